"""People who play on pages, and time how long each card takes to reach the other seats."""

import asyncio
import time
from dataclasses import dataclass
from random import Random
from typing import Any

from aiohttp import ClientWebSocketResponse, WSMsgType
from pydantic_core import from_json, to_json

from bot.tasks import Tasks
from bot.web.table.presence import HEARTBEAT_SECONDS, SLOW_HEARTBEAT_SECONDS

_OTHER_SEATS = 3


class _Page:
    """One socket. Like the real page, it pings whenever it has sent nothing for a heartbeat."""

    def __init__(self, socket: ClientWebSocketResponse) -> None:
        self.socket = socket
        self.on_turn = False
        self._sent_at = 0.0

    async def send(self, kind: str, **fields: object) -> None:
        self._sent_at = time.monotonic()
        await self.socket.send_str(to_json({"type": kind, **fields}).decode())

    async def beat(self) -> None:
        while True:
            seconds = HEARTBEAT_SECONDS if self.on_turn else SLOW_HEARTBEAT_SECONDS
            if (early := self._sent_at + seconds - time.monotonic()) > 0:
                await asyncio.sleep(min(early, HEARTBEAT_SECONDS))  # The turn may come meanwhile.
            else:
                await self.send("ping", visible=True)


@dataclass(slots=True)
class Tap:
    at: float
    by: _Page
    unseen_by: int = _OTHER_SEATS
    seen_at: float | None = None  # By all the other seats.


class PageTable:
    """One table's four pages. Bare ones send nothing but moves, which is all that a relay needs."""

    def __init__(
        self, table: int, thinking: tuple[float, float], seed: int, tasks: Tasks, *, bare: bool
    ) -> None:
        self.taps: dict[tuple[int, int], Tap] = {}  # By deal and number.
        self._id = table
        self._thinking = thinking
        self._random = Random(f"{seed} {table}")  # So people think as long with either server.
        self._tasks = tasks
        self._bare = bare
        self._turn = (0, 0)
        self._begun = asyncio.Event()

    async def join(self, socket: ClientWebSocketResponse, init_data: str) -> None:
        """Returns once the page shows the table."""
        page = _Page(socket)
        await page.send("hello", init_data=init_data, table=self._id)
        shown = asyncio.Event()
        self._tasks.spawn(self._read(page, shown))
        await shown.wait()
        if not self._bare:
            self._tasks.spawn(page.beat())

    def begin(self) -> None:
        self._begun.set()

    async def _read(self, page: _Page, shown: asyncio.Event) -> None:
        while (message := await page.socket.receive()).type is WSMsgType.TEXT:
            frame = from_json(message.data)
            if frame["type"] == "view":
                shown.set()
                await self._see(page, frame)
            elif frame["type"] in ("refused", "no_table"):
                raise RuntimeError(f"Table {self._id} was told: {frame['reason']}")
        raise RuntimeError(f"A socket of table {self._id} was closed ({page.socket.close_code}).")

    async def _see(self, page: _Page, view: dict[str, Any]) -> None:
        deal, number = view["deal"]["deal"], view["deal"]["number"]
        if (tap := self.taps.get((deal, number - 1))) and tap.by is not page:
            tap.unseen_by -= 1
            if not tap.unseen_by:
                tap.seen_at = time.monotonic()
        page.on_turn = bool(moves := view["me"]["moves"])
        if moves and (deal, number) > self._turn:
            self._turn = deal, number
            if not self._bare:
                await page.send("shown", table=self._id, deal=deal, number=number)
            self._tasks.spawn(self._play(page, deal, number, moves[0]))

    async def _play(self, page: _Page, deal: int, number: int, move: str) -> None:
        await self._begun.wait()
        await asyncio.sleep(self._random.uniform(*self._thinking))
        self.taps[deal, number] = Tap(time.monotonic(), page)
        await page.send("move", id=number, table=self._id, deal=deal, number=number, move=move)
