"""The walls that someone has open: their routes, their sockets, and keeping them up to date.

A socket only says which version is the latest, and the page then fetches it. So a large bracket
is compressed once for the whole room, and a slow phone skips the versions that it missed.
"""

import asyncio
import json
import logging
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web

from bot.links import WebLinks
from bot.services import events
from bot.services.seasons.running import season_on_wall
from bot.services.tournaments.wall import tournament_on_wall
from bot.services.work import Listeners, Runner, Work
from bot.views.wall import season_wall_view, wall_view
from bot.web.addresses import client_address
from bot.web.assets import Asset
from bot.web.connection import Close, Connection
from bot.web.wall.layout import laid_out, qr_code
from storage.database import Transaction
from storage.people.people import Language
from storage.seasons.seasons import Season
from storage.tournaments.tournaments import Tournament

SOCKETS_AN_ADDRESS = 300  # A whole room may share one network.
SOCKETS_A_WALL = 600
SOCKETS_IN_ALL = 2000
IDLE_SECONDS = 90.0  # A browser lets a hidden tab's timers run only once a minute.
_REST_SECONDS = 0.4  # Between two updates, so that a burst of results costs one.
_REVIEW_SECONDS = 30.0  # For what comes with no event, such as a link's lapse or a new name.
_PRIVATE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex, nofollow"}

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Wall:
    tournament_id: int | None  # None on a season's wall.
    view: Asset
    qr_code: Asset
    heard_at: dict[Connection, float] = field(default_factory=dict)
    is_stale: bool = False


class Walls:
    """The open walls. Each is in its group's language, or else in the default one."""

    def __init__(self, runner: Runner, links: WebLinks, default_language: Language) -> None:
        self._runner = runner
        self._clock = runner.clock
        self._links = links
        self._default_language = default_language
        self._walls: dict[str, _Wall] = {}  # By token.
        self._open_from: Counter[str] = Counter()
        self._wake = asyncio.Event()

    @property
    def listeners(self) -> Listeners:
        return (
            *((kind, self._tournament_changed) for kind in events.kinds_of(events.TournamentEvent)),
            (events.SeasonChanged, self._anything_changed),
            (events.DealEnded, self._score_changed),
            (events.TableEnded, self._score_changed),
            (events.PersonErased, self._anything_changed),
            (events.GuestRenamed, self._anything_changed),
            (events.AppearanceChanged, self._anything_changed),
        )

    def routes(self, page: bytes) -> list[web.RouteDef]:
        wall = "/wall/{token:[0-9A-Za-z]+}"
        return [
            web.get(wall, partial(self._serve_page, page)),
            web.get(wall + "/socket", self._serve_socket),
            web.get(wall + "/{file:view.json|qr.svg}", self._serve_file),
        ]

    def close_all(self) -> None:
        for wall in self._walls.values():
            for connection in wall.heard_at:
                connection.close(Close.STOPPING)

    async def run(self) -> None:
        review_at = 0.0
        while True:
            self._wake = asyncio.Event()
            now = self._clock.steady()
            if is_review := now >= review_at:
                review_at = now + _REVIEW_SECONDS
                self._close_idle(now)
            due = [token for token, wall in self._walls.items() if wall.is_stale or is_review]
            for token in due:
                await self._update(token)
            if due:
                await self._clock.sleep(_REST_SECONDS)
            else:
                await self._clock.sleep(review_at - now if self._walls else math.inf, self._wake)

    async def _update(self, token: str) -> None:
        try:
            await self._runner.read(partial(self._refresh, token))
        except Exception:  # Other walls must go on. Its pages say that they are out of date.
            _log.exception("A wall page could not be brought up to date.")
            self._drop(token, Close.FAULT)

    async def _refresh(self, token: str, tx: Transaction) -> None:
        if (wall := self._walls.get(token)) is None:
            return
        wall.is_stale = False
        if (subject := await _subject(tx, token, self._clock.now())) is None:
            self._drop(token, Close.NO_SUCH_WALL)
        elif (view := await self._view(tx, subject)).etag != wall.view.etag:
            wall.view = view
            for connection in wall.heard_at:
                self._send_version(wall, connection)

    async def _view(self, tx: Transaction, subject: Tournament | Season) -> Asset:
        if isinstance(subject, Season):
            view = await season_wall_view(tx, subject, self._default_language)
        else:
            view = await wall_view(tx, subject, self._default_language, self._clock.now())
        return Asset.of(json.dumps(laid_out(view), separators=(",", ":")).encode(), ".json")

    def _send_version(self, wall: _Wall, connection: Connection) -> None:
        connection.send(json.dumps({"version": wall.view.etag, "now": self._clock.now()}).encode())

    def _drop(self, token: str, why: Close) -> None:
        if wall := self._walls.pop(token, None):
            for connection in wall.heard_at:
                connection.close(why)

    def _close_idle(self, now: float) -> None:
        for wall in self._walls.values():
            for connection, heard_at in wall.heard_at.items():
                if now - heard_at >= IDLE_SECONDS:
                    connection.close(Close.TOO_SLOW)

    # Requests.

    async def _serve_page(self, page: bytes, request: web.Request) -> web.Response:
        """Serves the page even for a dead link, which it explains in the visitor's language."""
        token, now = _token_of(request), self._clock.now()
        found = await self._runner.read(lambda tx: _subject(tx, token, now))
        status = 200 if found else 404
        return web.Response(body=page, status=status, content_type="text/html", headers=_PRIVATE)

    async def _serve_file(self, request: web.Request) -> web.Response:
        """Serves an open wall's file. Without a socket there is none, so this reads no database."""
        if (wall := self._walls.get(_token_of(request))) is None:
            raise web.HTTPNotFound(headers=_PRIVATE)
        asset = wall.qr_code if request.match_info["file"] == "qr.svg" else wall.view
        response = await asset.serve(request)
        response.headers.update(_PRIVATE)
        return response

    async def _serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        forwarded_for = ",".join(request.headers.getall("X-Forwarded-For", ()))
        address, token = client_address(request.remote, forwarded_for), _token_of(request)
        connection = Connection(request, self._clock)
        async with connection.opened():
            open_from = self._open_from
            if open_from[address] >= SOCKETS_AN_ADDRESS or open_from.total() >= SOCKETS_IN_ALL:
                connection.close(Close.TOO_MANY)
                return connection.response
            open_from[address] += 1
            try:
                if wall := await self._runner.read(partial(self._join, token, connection)):
                    await self._converse(wall, connection)
            finally:
                self._leave(token, connection)
                open_from[address] -= 1
                if not open_from[address]:
                    del open_from[address]
        return connection.response

    async def _join(self, token: str, connection: Connection, tx: Transaction) -> _Wall | None:
        if (subject := await _subject(tx, token, self._clock.now())) is None:
            connection.close(Close.NO_SUCH_WALL)
            return None
        if (wall := self._walls.get(token)) is None:
            code = Asset.of(qr_code(self._links.wall(token)), ".svg")
            tournament_id = subject.id if isinstance(subject, Tournament) else None
            wall = self._walls[token] = _Wall(tournament_id, await self._view(tx, subject), code)
            self._wake.set()
        if len(wall.heard_at) >= SOCKETS_A_WALL:
            connection.close(Close.TOO_MANY)
            return None
        wall.heard_at[connection] = self._clock.steady()
        return wall

    async def _converse(self, wall: _Wall, connection: Connection) -> None:
        self._send_version(wall, connection)
        while (text := await connection.receive()) is not None:
            if text == "ping":
                wall.heard_at[connection] = self._clock.steady()
                self._send_version(wall, connection)
            else:
                connection.close(Close.BAD_FRAME)

    def _leave(self, token: str, connection: Connection) -> None:
        if wall := self._walls.get(token):
            wall.heard_at.pop(connection, None)
            if not wall.heard_at:
                del self._walls[token]

    # Listeners. They run inside the transaction, and the reading that they cause waits for its end.

    async def _tournament_changed(self, _: Work, event: events.TournamentEvent) -> None:
        self._mark_stale(lambda wall: wall.tournament_id == event.state.id)

    async def _score_changed(self, _: Work, event: events.TableEvent) -> None:
        if tournament_id := event.table.tournament_id:
            self._mark_stale(lambda wall: wall.tournament_id == tournament_id)

    async def _anything_changed(self, _: Work, __: events.Event) -> None:
        self._mark_stale(lambda _: True)

    def _mark_stale(self, is_affected: Callable[[_Wall], bool]) -> None:
        for wall in filter(is_affected, self._walls.values()):
            wall.is_stale = True
            self._wake.set()


async def _subject(tx: Transaction, token: str, now: float) -> Tournament | Season | None:
    return await tournament_on_wall(tx, token, now) or await season_on_wall(tx, token, now)


def _token_of(request: web.Request) -> str:
    return request.match_info["token"].lower()  # It may have been typed with a remote control.
