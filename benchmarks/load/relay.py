"""The live table's limit: it commits each move with full sync, and passes it to the other seats.

It knows no rules, checks nobody and keeps no clock. Turns simply go round.
"""

import asyncio
import json
import pickle
import sqlite3
import sys
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web

_SEATS = 4
_CARDS = 40


@dataclass
class _Table:
    deal: int
    number: int
    sockets: list[web.WebSocketResponse] = field(default_factory=list)

    async def show(self, socket: web.WebSocketResponse) -> None:
        on_turn = self.number < _CARDS and self.sockets.index(socket) == self.number % _SEATS
        deal = {"deal": self.deal, "number": self.number}
        me = {"moves": ["Ac"] if on_turn else []}
        await socket.send_str(json.dumps({"type": "view", "deal": deal, "me": me}))

    async def deal_again(self, pause: float) -> None:
        await asyncio.sleep(pause)
        self.deal, self.number = self.deal + 1, 0
        for socket in self.sockets:
            await self.show(socket)


def serve(port: int, folder: Path) -> None:
    pause, played = pickle.loads((folder / "positions").read_bytes())
    tables = {table: _Table(1, number) for table, number in played.items()}
    database = sqlite3.connect(folder / "relay.db", isolation_level=None)
    database.executescript(
        """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
        CREATE TABLE moves (table_id, deal, number, move)"""
    )

    async def converse(request: web.Request) -> web.WebSocketResponse:
        await (socket := web.WebSocketResponse(compress=False)).prepare(request)
        table = tables[(await socket.receive_json())["table"]]
        table.sockets.append(socket)
        await table.show(socket)
        async for message in socket:
            move = message.json()
            database.execute("INSERT INTO moves VALUES (:table, :deal, :number, :move)", move)
            table.number += 1
            for other in table.sockets:
                if other is not socket:
                    await table.show(other)
            if table.number == _CARDS:
                await table.deal_again(pause)
        return socket

    application = web.Application()
    application.router.add_get("/table/socket", converse)
    web.run_app(application, host="127.0.0.1", port=port, print=None, access_log=None)


if __name__ == "__main__":
    serve(int(sys.argv[1]), Path(sys.argv[2]))
