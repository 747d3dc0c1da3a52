import traceback

import pytest

from bot.chat import api
from bot.playground import ApiError
from bot.playground.files import MAX_DOWNLOAD_BYTES


@pytest.fixture
async def bot(telegram):
    async with api.new_bot(telegram.token, telegram.url) as bot:
        assert bot.base_file_url.startswith(telegram.url)
        yield bot


def sent(telegram, content):
    anna = telegram.add_person("Anna")
    return anna.say(anna.chat, "/add", document=("list.txt", content)).document


async def test_a_person_s_document_comes_with_its_caption_and_can_be_downloaded(telegram, bot):
    sent(telegram, b"Rossi & Neri")
    message = (await bot.get_updates())[-1].message

    assert (message.text, message.caption, message.document.file_name) == (None, "/add", "list.txt")
    assert message.caption_entities[0].type == "bot_command"
    assert await api.download(bot, message.document.file_id, 12) == b"Rossi & Neri"


@pytest.mark.parametrize(("size", "limit"), [(13, 12), (MAX_DOWNLOAD_BYTES + 1, 2**30)])
async def test_a_file_past_our_limit_or_telegram_s_is_refused(telegram, bot, size, limit):
    with pytest.raises(api.FileTooBig):
        await api.download(bot, sent(telegram, bytes(size)).id, limit)


async def test_a_false_size_does_not_lift_the_limit(telegram, bot, monkeypatch):
    offer = telegram.files.offer
    monkeypatch.setattr(telegram.files, "offer", lambda file: offer(file) | {"file_size": 1})
    with pytest.raises(api.FileTooBig):
        await api.download(bot, sent(telegram, bytes(5000)).id, 100)


async def test_a_lapsed_link_is_no_wrong_token_and_does_not_show_it(telegram, bot, monkeypatch):
    monkeypatch.setattr(telegram.files, "offer", lambda _: {"file_path": "documents/gone"})
    with pytest.raises(api.FileUnavailable, match="404") as failure:
        await api.download(bot, "gone", 100)
    assert telegram.token.split(":")[1] not in "".join(traceback.format_exception(failure.value))


@pytest.mark.parametrize("code", [400, 404, 502])
async def test_a_refused_get_file_is_only_an_unavailable_file(telegram, bot, code):
    file = sent(telegram, b"x")
    telegram.faults.fail_next(ApiError(code, "No"))
    with pytest.raises(api.FileUnavailable):
        await api.download(bot, file.id, 100)
