"""People who play on pages, and time how long each card takes to reach the other seats."""

import asyncio
import json
import time
from dataclasses import dataclass
from random import Random
from typing import Any

from aiohttp import ClientWebSocketResponse, WSMsgType
from pydantic_core import from_json

from bot.tasks import Tasks
from bot.web.table.presence import HEARTBEAT_SECONDS

_OTHER_SEATS = 3


@dataclass(slots=True)
class Tap:
    at: float
    by: ClientWebSocketResponse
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
        await _send(socket, "hello", init_data=init_data, table=self._id)
        shown = asyncio.Event()
        self._tasks.spawn(self._read(socket, shown))
        await shown.wait()
        if not self._bare:
            self._tasks.spawn(_beat(socket, Random(init_data).uniform(0, HEARTBEAT_SECONDS)))

    def begin(self) -> None:
        self._begun.set()

    async def _read(self, socket: ClientWebSocketResponse, shown: asyncio.Event) -> None:
        while (message := await socket.receive()).type is WSMsgType.TEXT:
            frame = from_json(message.data)
            if frame["type"] == "view":
                shown.set()
                await self._see(socket, frame)
            elif frame["type"] in ("refused", "no_table"):
                raise RuntimeError(f"Table {self._id} was told: {frame['reason']}")
        raise RuntimeError(f"A socket of table {self._id} was closed ({socket.close_code}).")

    async def _see(self, socket: ClientWebSocketResponse, view: dict[str, Any]) -> None:
        deal, number = view["deal"]["deal"], view["deal"]["number"]
        if (tap := self.taps.get((deal, number - 1))) and tap.by is not socket:
            tap.unseen_by -= 1
            if not tap.unseen_by:
                tap.seen_at = time.monotonic()
        if (moves := view["me"]["moves"]) and (deal, number) > self._turn:
            self._turn = deal, number
            if not self._bare:
                await _send(socket, "shown", table=self._id, deal=deal, number=number)
            self._tasks.spawn(self._play(socket, deal, number, moves[0]))

    async def _play(
        self, socket: ClientWebSocketResponse, deal: int, number: int, move: str
    ) -> None:
        await self._begun.wait()
        await asyncio.sleep(self._random.uniform(*self._thinking))
        self.taps[deal, number] = Tap(time.monotonic(), socket)
        await _send(socket, "move", id=number, table=self._id, deal=deal, number=number, move=move)


async def _beat(socket: ClientWebSocketResponse, first_after: float) -> None:
    await asyncio.sleep(first_after)
    while True:
        await _send(socket, "ping", visible=True)
        await asyncio.sleep(HEARTBEAT_SECONDS)


async def _send(socket: ClientWebSocketResponse, kind: str, **fields: object) -> None:
    await socket.send_str(json.dumps({"type": kind, **fields}))
