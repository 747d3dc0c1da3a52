from io import BytesIO

import pytest
from PIL import Image
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto
from telegram.error import BadRequest, Forbidden, InvalidToken

from bot.playground import Button, Change, Playground


def picture(width=40, height=30):
    file = BytesIO()
    Image.new("L", (width, height)).save(file, "JPEG")
    return file.getvalue()


def keys(*row_sizes, **fields):
    button = InlineKeyboardButton("x", **(fields or {"callback_data": "x"}))
    return InlineKeyboardMarkup([[button] * size for size in row_sizes])


def refused(words, kind=BadRequest):
    return pytest.raises(kind, match=f"(?i){words}")


def link(size):
    return "https://t.me/BriscolaBot?start=" + "a" * size


@pytest.mark.parametrize(
    ("most", "too_much", "words"),
    [
        ({"text": "<b>" + "&amp;" * 4096 + "</b>"}, {"text": "a" * 4097}, "too long"),
        ({"text": "😀" * 2048}, {"text": "😀" * 2049}, "too long"),
        ({"text": "<b>a</b> " * 100}, {"text": "<b>a</b> " * 101}, "entities_too_long"),
        ({"text": "a"}, {"text": "<b> </b>"}, "non-empty"),
        ({"reply_markup": keys(8)}, {"reply_markup": keys(9)}, "markup is too long"),
        ({"reply_markup": keys(*[5] * 20)}, {"reply_markup": keys(1, *[5] * 20)}, "too long"),
        (
            {"reply_markup": keys(1, callback_data="è" * 32)},
            {"reply_markup": keys(1, callback_data="è" * 32 + "a")},
            "button_data_invalid",
        ),
        (
            {"reply_markup": keys(1, url=link(64))},
            {"reply_markup": keys(1, url=link(65))},
            "button_url_invalid",
        ),
        (
            {"reply_markup": keys(1, callback_data="x", style="danger")},
            {"reply_markup": keys(1, callback_data="x", style="pink")},
            "style",
        ),
        ({}, {"reply_markup": keys(1, callback_data="")}, "text buttons are unallowed"),
    ],
)
async def test_a_message_passes_at_each_limit_and_not_past_it(bot, anna, most, too_much, words):
    usual = {"chat_id": anna.id, "text": "a", "parse_mode": "HTML"}
    await bot.send_message(**usual | most)
    with refused(words):
        await bot.send_message(**usual | too_much)
    assert len(anna.chat.messages) == 1


@pytest.mark.parametrize(
    ("most", "too_much", "words"),
    [
        (lambda: (picture(), "a" * 1024), lambda: (picture(), "a" * 1025), "caption is too long"),
        (lambda: (picture(200, 10),), lambda: (picture(201, 10),), "invalid_dimensions"),
        (lambda: (picture(9500, 500),), lambda: (picture(9500, 501),), "invalid_dimensions"),
        (lambda: (picture(),), lambda: (picture().ljust(10 * 2**20 + 1),), "too big"),
        (lambda: (picture(),), lambda: (b"no picture",), "image_process_failed"),
        (lambda: (picture(),), lambda: ("photo-99",), "wrong file identifier"),
    ],
)
async def test_a_photo_passes_at_each_limit_and_not_past_it(bot, anna, most, too_much, words):
    await bot.send_photo(anna.id, *most())
    with refused(words):
        await bot.send_photo(anna.id, *too_much())


async def test_the_bot_reaches_a_person_only_between_start_and_block(bot, playground, bruno):
    with refused("can't initiate conversation", Forbidden):
        await bot.send_message(bruno.id, "a")
    bruno.start()
    sent = await bot.send_message(bruno.id, "a")
    bruno.block()
    with refused("blocked by the user", Forbidden):
        await sent.edit_text("b")
    bruno.unblock()
    await sent.edit_text("b")
    bruno.deactivate()
    with refused("user is deactivated", Forbidden):
        await bot.send_message(bruno.id, "a")
    with refused("chat not found"):
        await bot.send_message(7, "a")
    assert [call.error.code for call in playground.refused] == [403, 403, 403, 400]


async def test_an_edit_replaces_text_and_buttons_and_must_change_something(bot, anna):
    markup = keys(1, callback_data="d", style="success")
    sent = await bot.send_message(anna.id, "a", reply_markup=markup, disable_notification=True)
    shown = anna.chat.last
    assert shown.buttons == [Button("x", data="d", style="success")]
    with refused("message is not modified"):
        await sent.edit_text("a\n", reply_markup=markup)
    await sent.edit_text("a")
    assert (shown.buttons, shown.edits, shown.silent) == ([], 1, True)


async def test_text_can_become_a_photo_but_never_go_back(bot, anna):
    sent = await bot.send_message(anna.id, "a")
    with refused("no caption in the message"):
        await sent.edit_caption("b")
    edited = await sent.edit_media(InputMediaPhoto(picture(), "<b>b</b>", parse_mode="HTML"))
    assert (anna.chat.last.photo, anna.chat.last.text) == (picture(), "b")
    with refused("there is no text in the message to edit"):
        await sent.edit_text("c")
    await sent.edit_caption("c")
    with refused("not modified"):
        await sent.edit_media(InputMediaPhoto(edited.photo[-1].file_id, "c"))


async def test_a_document_keeps_its_name_and_bytes(bot, anna):
    await bot.send_document(anna.id, b"a,b\r\n", filename="città.csv")
    document = anna.chat.last.document
    assert (document.name, document.data) == ("città.csv", b"a,b\r\n")


async def test_only_the_bots_own_living_messages_can_be_edited(bot, anna):
    sent = await bot.send_message(anna.id, "a")
    anna.chat.clear()
    with refused("message to edit not found"):
        await sent.edit_text("b")
    with refused("message to delete not found"):
        await sent.delete()
    with refused("message to be replied not found"):
        await bot.send_message(anna.id, "b", reply_to_message_id=sent.id)
    with refused("message can't be edited"):
        await bot.edit_message_text("b", anna.id, anna.say(anna.chat, "hi").id)


async def test_deleting_ends_after_48_hours_but_editing_does_not(bot, anna, clock):
    first, second = [await bot.send_message(anna.id, text) for text in "ab"]
    clock.time += 48 * 3600
    await first.delete()
    clock.time += 1
    with refused("message can't be deleted"):
        await second.delete()
    await second.edit_text("c")
    assert [message.text for message in anna.chat.messages] == ["c"]


async def test_listeners_hear_of_every_change(bot, playground, anna):
    heard = []
    playground.listeners.append(lambda change, message: heard.append((change, message.text)))
    sent = await bot.send_message(anna.id, "a")
    await sent.edit_text("b")
    await sent.delete()
    assert heard == [(Change.SENT, "a"), (Change.EDITED, "b"), (Change.DELETED, "b")]


async def test_a_listeners_failure_is_raised_when_the_playground_stops():
    playground = Playground()
    await playground.start()
    playground.listeners.append(lambda *_: 1 / 0)
    playground.add_person("Anna").start()
    with pytest.raises(ZeroDivisionError):
        await playground.stop()


async def test_a_wrong_token_is_refused(playground):
    with pytest.raises(InvalidToken):
        async with Bot("1:wrong", f"{playground.url}/bot"):
            pass


async def test_menus_and_descriptions_are_checked_and_kept(bot, playground):
    await bot.set_my_commands([("briscola", "Apri un tavolo")], language_code="it")
    assert playground.commands["default", "it"][0]["command"] == "briscola"
    with refused("bot_command_invalid"):
        await bot.set_my_commands([("Play", "Open a table")])
    with refused("description_invalid"):
        await bot.set_my_commands([("play", "a" * 257)])
    with refused("invalid language"):
        await bot.set_my_description("a", language_code="it-IT")
    with refused("bot_desc_invalid"):
        await bot.set_my_description("a" * 513)
    with refused("bot_sharetext_invalid"):
        await bot.set_my_short_description("a" * 121)
