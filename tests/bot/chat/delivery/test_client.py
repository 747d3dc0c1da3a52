import traceback

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from telegram.error import NetworkError, TimedOut

from bot.chat.api import new_bot
from bot.playground import Fault, Playground


@pytest.fixture
async def telegram():
    async with Playground() as playground:
        yield playground


@pytest.fixture
async def bot(telegram):
    async with new_bot(telegram.token, telegram.url) as connected:
        yield connected


async def test_a_file_arrives_whole_whatever_it_is_called(telegram, bot):
    anna = telegram.add_person("Anna", started=True)
    content = b"\r\n--\r\n" + bytes(range(256))

    await bot.send_document(anna.id, content, "più\r\ncarte", filename='caffè "7"\r\n.json')

    assert anna.chat.last.text.startswith("più")
    assert anna.chat.last.document.data == content
    assert anna.chat.last.document.name == "caffè %227%22%0D%0A.json"


async def test_silence_is_a_time_out(bot):
    with pytest.raises(TimedOut):
        await bot._post("getUpdates", {"timeout": 5}, read_timeout=0.01)


async def test_no_error_names_the_token(telegram, bot):
    telegram.faults.fail_next(Fault.DROPPED)
    with pytest.raises(NetworkError) as dropped:
        await bot.get_me()
    await telegram.stop()
    with pytest.raises(NetworkError) as refused:
        await bot.get_me()

    for caught in (dropped, refused):
        assert telegram.token not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(("no_proxy", "name"), [("", "Proxy"), ("127.0.0.1", "Briscola")])
async def test_the_usual_variables_choose_a_proxy(telegram, monkeypatch, no_proxy, name):
    async def answer(_):
        me = {"id": 1, "is_bot": True, "first_name": "Proxy"}
        return web.json_response({"ok": True, "result": me})

    application = web.Application()
    application.router.add_post("/{path:.*}", answer)
    async with TestServer(application) as proxy:
        monkeypatch.setenv("http_proxy", f"127.0.0.1:{proxy.port}")
        monkeypatch.setenv("no_proxy", no_proxy)
        async with new_bot(telegram.token, telegram.url) as bot:
            assert bot.first_name == name
