import asyncio

import pytest
from aiohttp import ClientSession, WSCloseCode, WSServerHandshakeError
from yarl import URL


@pytest.fixture
async def http(playground):
    async with ClientSession(playground.url) as session:
        yield session


class Visitor:
    def __init__(self, socket):
        self.socket = socket
        self.state = None

    async def act(self, do, **fields):
        await self.socket.send_json({"id": 1, "do": do, **fields})
        while "state" in (frame := await self.socket.receive_json()):
            self.state = frame["state"]
        return frame["result"]


@pytest.fixture
async def visitor(http, group):
    async with http.ws_connect("/page/socket?browser=en") as socket:
        yield Visitor(socket)


@pytest.mark.parametrize(
    "headers",
    [{"Host": "site.invalid"}, {"Origin": "http://site.invalid"}, {"Sec-Fetch-Site": "cross-site"}],
)
async def test_other_sites_get_neither_files_nor_the_socket(http, anna, headers):
    assert (await http.get("/page/app.js")).status == 200
    assert (await http.get("/page/app.js", headers=headers)).status == 403
    with pytest.raises(WSServerHandshakeError, match="403"):
        await http.ws_connect("/page/socket", headers=headers)


async def test_only_the_pages_own_files_are_served(http):
    assert "default-src 'self'" in (await http.get("/")).headers["Content-Security-Policy"]
    assert (await http.get("/page/..%2Froutes.py")).status == 404


async def test_a_document_downloads_under_its_name(http, bot, anna):
    sent = await bot.send_document(anna.id, b"<script>", filename="città.html")
    response = await http.get(f"/page/files/{sent.document.file_id}")
    assert response.content_disposition.type == "attachment"
    assert response.content_disposition.filename == "città.html"
    assert await response.read() == b"<script>"


async def test_the_first_person_takes_the_browsers_language(visitor, anna):
    await visitor.act("start")
    assert (visitor.state["language"], anna.language) == ("en", "en")


async def test_a_person_sees_and_touches_no_other_private_chat(visitor, bot, anna, bruno):
    await bot.send_message(anna.id, "the ace of hearts")
    await visitor.act("switch", number=bruno.id)
    assert "the ace of hearts" not in str(visitor.state)
    assert "error" in await visitor.act("delete", chat=anna.id, message=anna.chat.last.id)


async def test_a_new_person_joins_the_group_and_can_leave_it(visitor, group):
    assert "error" in await visitor.act("add_person", text="  ")
    await visitor.act("add_person", text=" Elena ")
    assert (visitor.state["me"]["username"], len(group.members)) == ("elena", 3)
    await visitor.act("toggle_presence", chat=group.id)
    assert not visitor.state["chats"][0]["joined"]


async def test_a_shortcut_runs_for_the_person_and_opens_its_chat(visitor, playground, anna):
    async def play(person):
        return person.start("solo").chat

    playground.add_shortcut({"en": "Play", "it": "Gioca"}, play)
    await visitor.act("language", text="it")
    assert visitor.state["shortcuts"] == ["Gioca"]
    assert await visitor.act("shortcut", number=0) == {"open": anna.id}


async def test_a_frame_that_is_no_action_closes_the_socket(visitor):
    await visitor.socket.send_str("{}")
    async for _ in visitor.socket:
        pass
    assert visitor.socket.close_code == WSCloseCode.UNSUPPORTED_DATA


async def test_a_page_that_is_reloaded_before_its_socket_opens_logs_nothing(
    http, playground, anna, caplog
):
    address = URL(playground.url)
    _, writer = await asyncio.open_connection(address.host, address.port)
    writer.write(
        f"GET /page/socket HTTP/1.1\r\nHost: {address.authority}\r\nConnection: Upgrade\r\n"
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    writer.close()

    async with http.ws_connect("/page/socket") as socket:
        assert "state" in await socket.receive_json()
    assert not caplog.text
