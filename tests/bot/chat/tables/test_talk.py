"""Table talk, typed in the chat or sent from a page."""

import pytest

from bot import limits
from tests.support.club import hand_of, hands_of, move_buttons, said, turn_of
from tests.support.friends import friends_table
from tests.support.night import Night
from tests.support.pages import Page, web_settings
from tests.support.shortcuts import end, erase


async def types(club, person, text, **details):
    return await club.say(person, person.chat, text, **details)


def talk_in(hand):
    return [line for line in hand.text.splitlines() if line.startswith("💬")]


async def stored(club):
    return await club.query("SELECT table_id, text FROM talk ORDER BY id")


@pytest.mark.parametrize("game", ["duel", "trio", "", "chiamata", "six"])
async def test_typed_words_end_every_hand_and_reach_no_group(club, game):
    (anna, *others), group = await club.table(f"1 {game}")
    sent = len(anna.chat.bot_messages)

    for word in ("one", "two", "three", "four"):
        await types(club, anna, word)

    assert len(anna.chat.bot_messages) == sent
    assert hand_of(anna).text.endswith("💬 You: four")
    for hand in map(hand_of, others):
        assert talk_in(hand) == ["💬 Anna: two", "💬 Anna: three", "💬 Anna: four"]
        assert hand.text.endswith("four")
    assert not said(group, "four")


async def test_it_stays_one_line_of_text(club):
    (anna, bruno), _ = await friends_table(club)
    await types(club, anna, "<b>hi</b>\n💬 Bruno: \x01a&b /leave")
    assert talk_in(hand_of(bruno)) == ["💬 Anna: <b>hi</\u2060b> 💬 Bruno: a&b /\u2060leave"]


async def test_it_is_limited_in_length_and_rate(club):
    (anna, bruno), _ = await club.table("1 duel")
    await types(club, anna, "x" * (limits.TALK_LENGTH + 1))
    assert "120 characters at most" in anna.chat.last.text
    for _ in range(limits.TALK_LINES_A_MINUTE + 1):
        await types(club, anna, "🃏" * limits.TALK_LENGTH)
    assert "a lot of talk" in anna.chat.last.text
    assert len(await stored(club)) == limits.TALK_LINES_A_MINUTE
    assert len(hand_of(bruno).text.encode("utf-16-le")) // 2 <= 1024

    await club.wait(60)
    await types(club, anna, "again")
    assert hand_of(bruno).text.endswith("again")


async def test_what_is_meant_for_the_bot_is_never_talk(club):
    (anna, _), group = await club.table("1 duel")
    anna.forward(anna.chat, "a secret")
    await club.settle()
    await types(club, anna, "a caption", document=("notes.txt", b"words"))
    await types(club, anna, "/nosuchcommand")
    await types(club, anna, "/rules")
    await types(club, anna, "what?", reply_to=anna.chat.last)
    await club.say(anna, group, "in the group")
    assert not await stored(club)


async def test_an_open_question_comes_first_unless_they_reply_to_a_hand(club):
    night = await Night.open(club, "4 fixed 1", 2)
    anna, bruno = night.organiser, night.pairs[-1][-1]
    await friends_table(club, people=[anna, bruno])
    await night.organise("Settings", "Name")

    await types(club, anna, "ok")
    await types(club, anna, "one moment", reply_to=hand_of(anna))
    await types(club, anna, "Winter cup")
    await types(club, anna, "back again")

    assert await club.query("SELECT settings ->> 'name' FROM tournaments") == [("Winter cup",)]
    assert await stored(club) == [(1, "one moment"), (1, "back again")]


async def test_with_several_tables_it_asks_unless_they_reply(club):
    anna, bruno, carla = await club.people(3)
    await club.table("1 duel", people=[anna, bruno])
    await friends_table(club, people=[carla, anna])
    await types(club, anna, "first try")
    outdated = anna.chat.last
    hello = await types(club, anna, "hello")
    question = anna.chat.last
    assert not talk_in(hand_of(bruno)) + talk_in(hand_of(carla))
    assert "Type them again" in (await club.tap(anna, outdated, "Carla's table")).text

    await club.tap(anna, question, "Carla's table")
    reply_to = next(hand for hand in hands_of(anna) if "Bar Sport" in hand.text)
    await types(club, anna, "and you", reply_to=reply_to)

    assert question.deleted
    assert hello.deleted
    assert talk_in(hand_of(carla)) == ["💬 Anna: hello"]
    assert talk_in(hand_of(bruno)) == ["💬 Anna: and you"]
    unsent = await types(club, anna, "on second thoughts")
    await club.tap(anna, anna.chat.last, "Don't send it")
    assert unsent.deleted
    assert len(await stored(club)) == 2
    await types(club, anna, "never sent")
    await club.wait(900, leap=True)
    assert (None, "never sent") not in await stored(club)


async def test_against_the_computer_nobody_hears(club):
    (anna,) = await club.people(1)
    await types(club, anna, "/play")
    await types(club, anna, "hello")
    assert "Nobody else" in anna.chat.last.text


async def test_muting_hides_it_until_the_settings_turn_it_on(club):
    (anna, bruno), _ = await club.table("1 duel")
    await types(club, anna, "hello")
    await club.tap(bruno, hand_of(bruno), "Mute")
    await types(club, anna, "hello?")
    assert not talk_in(hand_of(bruno))

    await types(club, bruno, "/settings")
    await club.tap(bruno, bruno.chat.last, "Table talk")
    assert len(talk_in(hand_of(bruno))) == 2


async def test_a_hand_keeps_to_five_buttons_besides_its_cards(new_club):
    club = await new_club(**web_settings())
    (anna, bruno, carla, _), _ = await club.table()
    await types(club, carla, "/leave")
    await types(club, bruno, "where has she gone?")
    assert talk_in(hand := hand_of(anna))
    assert len(hand.buttons) - len(move_buttons(hand)) == 5


async def test_it_outlasts_a_restart_but_not_its_author_or_its_match(club):
    (anna, bruno, carla), _ = await club.table("1 trio")
    await types(club, anna, "mine")
    await types(club, bruno, "his")
    await club.restart()
    await erase(club, anna)
    assert talk_in(hand_of(carla)) == ["💬 Bruno: his"]
    assert await stored(club) == [(1, "his")]

    await end(club)
    assert not await stored(club)
    assert not said(carla.chat, "💬")


async def test_a_tournament_has_talk_only_while_its_organiser_allows(club):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    (_, bruno), (carla, _) = night.pairs
    await club.wait_for(lambda: hands_of(carla))
    await types(club, bruno, "psst")
    assert "off in this tournament" in bruno.chat.last.text

    await night.organise("Settings", "At the table", "Table talk")
    await types(club, bruno, "good luck")
    assert talk_in(hand_of(carla)) == [f"💬 {bruno.first_name}: good luck"]

    await club.tap(night.organiser, night.panel, "Table talk")
    assert not talk_in(hand_of(carla))
    assert not await stored(club)


async def test_a_turn_goes_out_before_talk(new_club):
    club = await new_club(paced=True)
    people, _ = await club.table("1 duel")
    await club.wait(30)
    first = await club.on_turn(people)
    (second,) = set(people) - {first}
    clock = await club.query("SELECT due_at FROM deadlines WHERE kind = 'turn'")
    for number in range(8):
        await types(club, first, f"line {number}")
        await club.wait(0.5)
    assert await club.query("SELECT due_at FROM deadlines WHERE kind = 'turn'") == clock

    hand, began = turn_of(first), club.clock.time
    await club.tap_data(first, hand, move_buttons(hand)[0].data)
    await club.wait_for(lambda: turn_of(second))

    assert club.clock.time - began < 1.5  # Telegram allows a chat one message a second.
    assert turn_of(second).text.endswith("line 7")


async def test_pages_and_the_chat_hear_each_other_but_a_watcher_hears_nothing(new_club):
    club = await new_club(**web_settings())
    people = [*await club.people(2), *await club.people(1, language="it")]
    (anna, bruno, carla), group = await club.table("1 trio", people=people)
    url = next(b.url for m in group.bot_messages for b in m.buttons if "Watch" in b.label)
    watcher = await Page.open(club, club.person(), watch=url.partition("=watch")[2])
    await types(club, bruno, "hello")
    page = await Page.open(club, anna)
    assert page.got("talk")[-1]["lines"] == [{"seat": 1, "text": "hello"}]

    await page.ask("say", phrase="well_played")
    assert hand_of(bruno).text.endswith("Anna: Well played!")
    assert hand_of(carla).text.endswith("Anna: Bella giocata!")
    assert (await page.ask("say", text=" "))["code"] == "NothingSaid"
    assert (await watcher.ask("say", text="play the ace"))["code"] == "NotYourTable"

    await page.ask("mute", muted=True)
    await types(club, bruno, "still there?")
    assert page.got("talk")[-1]["lines"] == [{"seat": 0, "text": "Well played!"}]
    await end(club)
    assert page.got("talk")[-1]["lines"] == []
    assert watcher.view
    assert not watcher.got("talk")


@pytest.mark.parametrize("was_away", [False, True])
async def test_a_banned_player_neither_reads_nor_writes(club, was_away):
    (anna, bruno, carla, _), group = await club.table()
    if was_away:
        await club.say(bruno, bruno.chat, "/leave")
    group.remove(bruno, ban=True)

    await types(club, anna, "good riddance")
    await club.say(bruno, bruno.chat, "/hand")
    await types(club, bruno, "boo", reply_to=hand_of(bruno))

    assert "no longer in that group" in bruno.chat.last.text
    assert not talk_in(hand_of(bruno))
    assert talk_in(hand_of(carla)) == ["💬 Anna: good riddance"]


async def test_a_ban_shuts_the_tables_page_until_they_are_let_back(new_club):
    club = await new_club(**web_settings())
    (anna, bruno, *_), group = await club.table()
    watch = group.last.button("Watch").url.partition("=watch")[2]
    pages = [await Page.open(club, bruno), await Page.open(club, bruno, watch=watch)]
    assert all(page.view for page in pages)

    group.remove(bruno, ban=True)
    await club.wait(10)
    pages += [await Page.open(club, bruno, **way) for way in ({}, {"table": 1}, {"watch": watch})]
    await types(club, anna, "good riddance")

    for page in pages:
        await page.ask("open", table=1)
        assert page.view is None
        assert "no longer in that group" in page.got("no_table")[-1]["reason"]
        assert page.got("tables")[-1]["tables"] == []
        assert "riddance" not in str(page.frames)
    assert (await pages[0].ask("say", table=1, text="boo"))["code"] == "NotInGroup"
    assert "🎴 Live table" not in hand_of(bruno).labels
    group.add(bruno)
    await club.settle()
    await pages[0].ask("open", table=1)
    assert "back" in pages[0].me["can"]


async def test_a_word_just_after_the_match_gets_one_line(club):
    (anna, _), _ = await club.table("1 duel")
    await end(club)

    await types(club, anna, "gg")
    assert anna.chat.last.text.startswith("The match is over, so nobody else reads that.")
    assert not anna.chat.last.buttons

    await club.wait(3600, leap=True)
    await types(club, anna, "hello")
    assert "🤖 Play the computer" in anna.chat.last.labels
