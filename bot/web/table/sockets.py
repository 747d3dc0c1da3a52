"""The life of a live table's socket: who it is, which table it shows, and each of its frames."""

import asyncio
import logging
import math
from collections import Counter
from collections.abc import Callable

from aiohttp import web

from bot.config import Settings
from bot.links import WATCH_LINK, WebLinks, table_in
from bot.services import errors, members
from bot.services.tables.daily import day_at
from bot.services.tables.play import Turn, start_clock
from bot.services.work import Runner, Work
from bot.tasks import Tasks
from bot.texts import CATALOGUES, texts_for
from bot.texts.terms import language_name
from bot.views.daily import daily_view
from bot.web.addresses import client_address
from bot.web.connection import Close, Connection
from bot.web.identity import Visitor, identify
from bot.web.table import frames, sheets
from bot.web.table.feeds import Page
from bot.web.table.handlers import HANDLERS, Asker
from bot.web.table.hub import Hub
from bot.web.table.presence import HEARTBEAT_SECONDS, SLOW_HEARTBEAT_SECONDS, Presence
from bot.web.table.refusals import explain
from bot.web.table.tournaments import Tournaments
from bot.web.table.views import Json
from storage.database import Transaction
from storage.errors import Damaged
from storage.people.people import Deck

HELLO_SECONDS = 5.0
IDLE_SECONDS = 90.0  # A browser lets a hidden tab's timers run only once a minute.
SOCKETS_A_PERSON = 8
UNIDENTIFIED_AN_ADDRESS = 256  # After a restart, a whole club reconnects from one address.
_TICK_SECONDS = 0.5
_USUAL_PING = '{"type":"ping","visible":true}'
_PONG = b'{"type":"pong"}'

_log = logging.getLogger(__name__)


class Sockets:
    """Serves every socket. `limited` is whether frames are counted, which most tests turn off."""

    def __init__(
        self,
        hub: Hub,
        runner: Runner,
        tasks: Tasks,
        settings: Settings,
        links: WebLinks,
        bot_username: str,
        *,
        limited: bool,
    ) -> None:
        # Each hears how long a move took from arriving to being shown on the next player's page.
        self.on_shown: list[Callable[[float], None]] = []
        self.hub = hub
        self.presence = Presence(hub, runner, tasks)
        self._tournaments = Tournaments(hub, runner, tasks)
        self._runner = runner
        self._clock = runner.clock
        self._tasks = tasks
        self._settings = settings
        self._links = links
        self._bot_username = bot_username
        self._limited = limited
        self._open: set[Connection] = set()
        self._unidentified: dict[Connection, tuple[str, float]] = {}  # From where, and since when.
        self._unidentified_from: Counter[str] = Counter()
        self._wake = asyncio.Event()

    def count(self) -> int:
        return len(self._open)

    def after_commit(self, tx: Transaction) -> None:
        self.hub.after_commit(tx)
        self._tournaments.tell_soon()
        if self.hub.feeds:  # A commit can bring one back after the last socket has gone.
            self._wake.set()
        if tx.deadlines.were_all_moved and self.hub.feeds:
            self._tasks.spawn(self._runner.read(self.hub.read_clocks))

    async def run(self) -> None:
        """Runs one timer for all sockets, which is far cheaper than one each."""
        longest_silent_since = self._clock.steady()
        while True:
            self._wake = asyncio.Event()
            if not (self._open or self.hub.feeds):
                await self._clock.sleep(math.inf, self._wake)
            await self._clock.sleep(_TICK_SECONDS)
            now = self._clock.steady()
            for connection, (_, since) in self._unidentified.items():
                if now - since >= HELLO_SECONDS:
                    connection.close(Close.TOO_SLOW)
            if now - longest_silent_since >= IDLE_SECONDS:
                longest_silent_since = self._close_idle(now)
            await self.presence.judge_all()
            self._runner.make_room(len(self.hub.feeds))

    def _close_idle(self, now: float) -> float:
        """Closes the pages that have long been silent. Returns the others' oldest sign of life."""
        oldest = now
        for pages in self.hub.pages.values():
            for page in pages:
                if now - page.heard_at >= IDLE_SECONDS:
                    page.connection.close(Close.TOO_SLOW)
                else:
                    oldest = min(oldest, page.heard_at)
        return oldest

    def close_all(self) -> None:
        for connection in self._open:
            connection.close(Close.STOPPING)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        forwarded_for = ",".join(request.headers.getall("X-Forwarded-For", ()))
        address = client_address(request.remote, forwarded_for)
        connection = Connection(request, self._clock, limited=self._limited)
        async with connection.opened():
            if self._unidentified_from[address] >= UNIDENTIFIED_AN_ADDRESS:
                connection.close(Close.TOO_FAST)
                return connection.response
            self._open.add(connection)
            self._unidentified[connection] = address, self._clock.steady()
            self._unidentified_from[address] += 1
            self._wake.set()
            try:
                await self._converse(connection)
            except Damaged as error:
                self._tasks.fail(error)
            except Exception:
                _log.exception("A page's frame could not be handled.")
                connection.close(Close.FAULT)
            finally:
                self._open.remove(connection)
                self._stop_counting(connection)
        return connection.response

    async def _converse(self, connection: Connection) -> None:
        if (text := await connection.receive()) is None:
            return
        if not isinstance(hello := frames.parse(text), frames.Hello):
            connection.close(Close.BAD_FRAME)
            return
        if (visitor := self._identify(hello)) is None:
            connection.close(Close.NOT_IDENTIFIED)
            return
        self._stop_counting(connection)
        page = Page(connection, visitor.id, texts_for(None), hello.visible, self._clock.steady())
        try:
            await self._greet(page, visitor, hello)
            del hello, visitor  # Or else each open page would keep its initData.
            while (text := await connection.receive()) is not None:
                if text == _USUAL_PING and page.is_visible:  # Two frames in five are.
                    connection.send(_PONG)
                    self._note_life(page)
                else:
                    await self._answer(page, text)
        finally:
            self.presence.looks_away(page)
            self.hub.remove(page)

    def _identify(self, hello: frames.Hello) -> Visitor | None:
        return identify(hello.init_data, self._settings.token.get_secret_value(), self._clock.now())

    def _stop_counting(self, connection: Connection) -> None:
        if counted := self._unidentified.pop(connection, None):
            self._unidentified_from -= Counter([counted[0]])

    async def _greet(self, page: Page, visitor: Visitor, hello: frames.Hello) -> None:
        """Welcomes a page. It stores nothing, since the bot may never have met a watcher."""
        watch = hello.watch
        if watch is None and hello.table is None and visitor.start_param.startswith(WATCH_LINK):
            watch = visitor.start_param.removeprefix(WATCH_LINK)

        async def greet(tx: Transaction) -> None:
            self.hub.remove(page)  # A read that fails is tried again.
            person = await tx.people.find(visitor.id)
            language = (person and person.language) or visitor.language
            page.t = texts_for(language if language in CATALOGUES else self._settings.language)
            page.mutes_talk = bool(person and person.mutes_talk)
            await self.hub.add(tx, page)
            page.send(
                "welcome",
                language=page.t.language,
                deck=Deck.ITALIAN if person and person.deck is Deck.ITALIAN else Deck.FRENCH,
                has_chosen_deck=bool(person and person.has_chosen_deck),
                languages={code: language_name(t) for code, t in CATALOGUES.items()},
                heartbeat=HEARTBEAT_SECONDS,
                slow_heartbeat=SLOW_HEARTBEAT_SECONDS,
                bot=self._bot_username,
            )
            if watch is not None:
                await self._watch(tx, page, watch)
            elif hello.table is not None:
                await self._sit(tx, page, hello.table)
            else:
                await self._go_home(tx, page)

        await self._runner.read(greet)
        # The oldest give way, since they are the likeliest to be dead.
        for old in self.hub.pages[page.person_id][:-SOCKETS_A_PERSON]:
            old.connection.close(Close.TOO_MANY)
        self._note_life(page)

    async def _go_home(self, tx: Transaction, page: Page) -> None:
        person = await tx.people.find(page.person_id)
        self.presence.looks_away(page)
        self.hub.leave(page)
        self.hub.list_tables(page)
        daily = await daily_view(tx, page.t, day_at(self._clock.now()), page.person_id)
        page.send("home", **sheets.home(page.t, person), daily=daily)
        await self._tournaments.greet(tx, page)

    async def _turn_to(self, tx: Transaction, page: Page, table_id: int) -> Json | None:
        """Turns to a table. A watcher may follow one to its rematch, and gets its token."""
        is_rematch = page.is_watcher and page.feed and page.feed.table.rematch_id == table_id
        table = await tx.tables.find(table_id) if is_rematch else None
        if table is None or table.seat_of(page.person_id) is not None:
            await self._sit(tx, page, table_id)
            return None
        token = self._links.watch_token(table)
        await self._watch(tx, page, token)
        return {"watch": token}

    async def _watch(self, tx: Transaction, page: Page, token: str) -> None:
        table = await tx.tables.find(table_in(token) or 0)
        if table and self._links.may_watch(table, token):
            self.hub.enter(page, await self.hub.feed_for(tx, table), as_watcher=True)
        else:
            self.hub.turn_away(page, page.t("That table is closed."))

    async def _sit(self, tx: Transaction, page: Page, table_id: int) -> None:
        table = await tx.tables.find(table_id)
        page.banned_from = await tx.groups.banning(page.person_id)  # They may have been let back.
        if page.feed is None or page.feed.table.id != table_id:
            self.presence.looks_away(page)
        if table and table.seat_of(page.person_id) is not None:
            self.hub.enter(page, await self.hub.feed_for(tx, table))
            await self._tournaments.greet(tx, page)
        else:
            self.hub.turn_away(page, page.t("You aren't playing at that table."))

    async def _answer(self, page: Page, text: str) -> None:
        if (frame := frames.parse(text)) is None or isinstance(frame, frames.Hello):
            page.connection.close(Close.BAD_FRAME)
            return
        try:
            answer = await self._handle(page, frame)
        except errors.Refusal as refusal:
            code, reason = type(refusal).__name__, explain(page.t, refusal)
            page.send("refused", id=frame.id, code=code, reason=reason)
        else:
            if frame.id is not None:
                page.send("done", id=frame.id, **answer or {})
        self._note_life(page)

    async def _handle(self, page: Page, frame: frames.Frame) -> Json | None:
        self.presence.heard(page)
        match frame:
            case frames.Ping():
                if page.is_visible != frame.visible:
                    self.presence.looks_away(page)
                    page.is_visible, page.missed_a_turn = frame.visible, False
                page.connection.send(_PONG)
            case frames.Open():
                return await self._runner.read(lambda tx: self._turn_to(tx, page, frame.table))
            case frames.Home():
                await self._runner.read(lambda tx: self._go_home(tx, page))
            case frames.Rules():
                return {"rules": sheets.rules(page.t)}
            case frames.Shown():
                await self._note_shown(page, Turn(frame.table, frame.deal, frame.number))
            case _:
                return await self._act(page, frame)
        return None

    async def _note_shown(self, page: Page, turn: Turn) -> None:
        feed, seat = page.feed, page.seat
        if feed is None or seat is None or (feed.turn, feed.awaited_seat) != (turn, seat):
            return
        feed.is_turn_shown, page.missed_a_turn = True, False
        if feed.tapped_at is not None:
            for notify in self.on_shown:
                notify(self._clock.steady() - feed.tapped_at)
            feed.tapped_at = None
        if (feed.due_at, feed.counted_from) != (None, None) or feed.table.turn_seconds is None:
            return
        if feed.counts_by_itself(seat):
            feed.counted_from = self._clock.steady()
        else:
            await self._runner.run(lambda work: start_clock(work, turn))

    async def _act(self, page: Page, frame: frames.Frame) -> Json | None:
        async def act(work: Work) -> Json | None:
            if (person := await work.tx.people.find(page.person_id)) is None:
                is_at_table = isinstance(frame, frames.TableFrame)
                raise errors.NotYourTable if is_at_table else errors.Unreachable
            return await HANDLERS[type(frame)](work, Asker(person, page.t), frame)

        feed, arrived_at = page.feed, page.heard_at
        turn = feed and feed.turn
        try:
            answer = await self._runner.run(act)
        except errors.NotInGroup as refusal:  # What Telegram said went with the rollback.
            told = refusal.group, refusal.person_id, refusal.membership
            await self._runner.run(lambda work: members.note(work, *told))
            raise
        if isinstance(frame, frames.Move) and feed and feed.turn != turn:
            feed.tapped_at, page.missed_a_turn = arrived_at, False
        return answer

    def _note_life(self, page: Page) -> None:
        self.presence.heard(page)
        if (
            page.feed
            and (seat := page.seat) is not None
            and not page.feed.table.seats[seat].on_page
        ):
            self.presence.judge(page.feed)
