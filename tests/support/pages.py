"""A stand-in for the live table's page: it speaks the protocol, on the club's clock."""

import asyncio
import json
from contextlib import suppress
from itertools import count
from operator import itemgetter

import aiohttp

from bot.playground.mini_app import init_data
from tests.support.shell import free_port

WITH_NO_TABLE = {
    "home",
    "play_computer",
    "play_friends",
    "play_daily",
    "rules",
    "language",
    "deck",
    "step",
    "standings",
}


def web_settings():
    port = free_port()
    return {"web_url": f"http://127.0.0.1:{port}", "web_listen": str(port)}


class Page:
    """It beats and acknowledges turns by itself, unless told otherwise."""

    def __init__(self, club, person, socket):
        self.person = person
        self.frames = []
        self.visible = self.beats = self.acknowledges = True
        self._club = club
        self._socket = socket
        self._ids = count(1)
        self._beat_at = club.clock.time
        self._acknowledged = 0
        self._closed_with = None

    @classmethod
    async def connect(cls, club, person=None, **options):
        """A socket that has said nothing yet."""
        url = f"{club.web_url}/table/socket"
        return cls(club, person, await club.http.ws_connect(url, autoping=False, **options))

    @classmethod
    async def open(
        cls, club, person, *, start_param=None, acknowledges=True, stays_home=False, **hello
    ):
        """From the home screen it goes to the table that waits for them, or else the newest."""
        page = await cls.connect(club, person)
        page.visible, page.acknowledges = hello.get("visible", True), acknowledges
        signed = init_data(club.telegram.token, person.to_json(), start_param, club.clock.time)
        await page.send("hello", **{"init_data": signed} | hello)
        club.pages.append(page)
        await club.settle()
        if page.got("home") and not stays_home and (tables := page.got("tables")[-1]["tables"]):
            await page.send("open", table=max(tables, key=itemgetter("on_turn", "id"))["id"])
            await page.catch_up()
            await club.settle()
        return page

    @property
    def close_code(self):
        return self._closed_with or (self._socket.close_code if self._socket.closed else None)

    def got(self, kind):
        return [frame for frame in self.frames if frame["type"] == kind]

    @property
    def view(self):
        """None if it shows no table."""
        screens = ("view", "no_table", "home")
        last = next((f for f in reversed(self.frames) if f["type"] in screens), {})
        return last if "table" in last else None

    @property
    def me(self):
        return self.view and self.view["me"]

    @property
    def on_turn(self):
        return bool(self.me and self.me["on_turn"])

    @property
    def turn(self):
        table, deal = self.view["table"], self.view["deal"]
        return {"table": table["id"], "deal": deal["deal"], "number": deal["number"]}

    @property
    def events(self):
        return [event for view in self.got("view") for event in view["events"]]

    async def send(self, kind, /, **fields):
        await self.send_text(json.dumps({"type": kind, **fields}, separators=(",", ":")))

    async def send_text(self, text):
        self._beat_at = self._club.clock.time
        with suppress(ConnectionError):
            await self._socket.send_str(text)

    async def ask(self, kind, /, **fields):
        """Returns the answer. It is about the table on show, unless another is named."""
        number = next(self._ids)
        if "table" not in fields and kind not in WITH_NO_TABLE:
            fields["table"] = self.view["table"]["id"]
        await self.send(kind, id=number, **fields)
        await self.catch_up()
        await self._club.settle()
        return next((frame for frame in self.frames if frame.get("id") == number), None)

    async def play(self):
        return await self.ask("move", **self.turn, move=self.me["moves"][0])

    async def set_visible(self, visible):
        self.visible = visible
        await self.send("ping", visible=visible)
        await self._club.settle()

    async def close(self):
        await self._socket.close()
        await self._club.settle()

    async def catch_up(self):
        """Reads until the server has dealt with all that was sent. The ping is no heartbeat."""
        with suppress(ConnectionError):
            await self._socket.ping()
        async with asyncio.timeout(30):
            while (message := await self._socket.receive()).type is aiohttp.WSMsgType.TEXT:
                self.frames.append(json.loads(message.data))
        if message.type is aiohttp.WSMsgType.CLOSE:
            self._closed_with = message.data

    async def keep_up(self):
        """Does what a page does by itself. Returns whether it sent anything."""
        await self.catch_up()
        if self._socket.closed or not self.beats:
            return False
        if self._club.clock.time >= self._beat_at + (3 if self.on_turn else 7):
            await self.send("ping", visible=self.visible)
            return True
        is_new = self.on_turn and self._acknowledged < self.view["seq"]
        if is_new and self.acknowledges and self.visible:
            self._acknowledged = self.view["seq"]
            await self.send("shown", **self.turn)
            return True
        return False
