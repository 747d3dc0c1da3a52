"""Judges who is really looking at a page, and hands everyone else back to the chat.

A phone may drop a socket without a word, so only heartbeats and shown turns count as proof.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.services.tables.play import start_clock
from bot.services.tables.presence import arrive_on_page, return_to_chat
from bot.services.work import Runner, Work
from bot.tasks import Tasks
from bot.web.table.feeds import UNSTORED_SECONDS, Feed, Page
from bot.web.table.hub import Hub
from engine.errors import RuleError
from storage.database import Transaction
from storage.errors import Damaged
from storage.tables.tables import Status

# A page pings when it has sent nothing for this long: on its player's turn, and otherwise.
HEARTBEAT_SECONDS, SLOW_HEARTBEAT_SECONDS = 3, 7
SILENT_SECONDS, SLOW_SILENT_SECONDS = 8.0, 9.5  # Either way, the chat has the hand within 10 s.
SHOW_SECONDS = 5.0  # For a page to acknowledge a turn.
RETURN_SECONDS = 2.0  # A page that reloads or reconnects within this costs no message.
RESTART_SECONDS = 6.0  # The same after a start, when pages are backing off.
_LATE_SECONDS = HEARTBEAT_SECONDS + 0.5
_LAST_SECONDS = 1.0
_CALM_SECONDS = RETURN_SECONDS  # Nothing that happens sends anyone to the chat sooner.
# Any longer was spent waiting for the database, when no move could be made.
_MOST_UNSTORED_SECONDS = UNSTORED_SECONDS + _CALM_SECONDS + 1
_FEEDS_AT_ONCE = 50  # A card that comes meanwhile waits for these only.

_log = logging.getLogger(__name__)


class Presence:
    def __init__(self, hub: Hub, runner: Runner, tasks: Tasks) -> None:
        self._hub = hub
        self._runner = runner
        self._clock = runner.clock
        self._tasks = tasks
        self._moving: set[tuple[int, int]] = set()  # Tables and people, while it is being stored.
        self._storing_clock: set[int] = set()  # Tables.

    async def resume(self, tx: Transaction) -> None:
        """Waits a moment for those who were on a page when the bot stopped."""
        for table in await tx.tables.on_pages():
            try:
                feed, now = await self._hub.feed_for(tx, table), self._clock.steady()
            except RuleError:  # One unreadable deal must not stop the start.
                _log.exception("Table %d could not be read.", table.id)
                continue
            for _, person in table.people():
                feed.seen_at[person.id], feed.awaited_until[person.id] = now, now + RESTART_SECONDS

    def heard(self, page: Page) -> None:
        page.heard_at = self._clock.steady()
        if page.feed and page.is_visible and not page.is_watcher:
            page.feed.seen_at[page.person_id] = page.heard_at

    def looks_away(self, page: Page) -> None:
        """Gives the page a moment to return. Call it before it closes, hides or turns away."""
        now = self._clock.steady()
        if page.feed and _is_looking(page, now):
            page.feed.awaited_until[page.person_id] = now + RETURN_SECONDS

    async def judge_all(self) -> None:
        """Judges every table, but for those at which nothing can have fallen due."""
        now = self._clock.steady()
        restless = [feed for feed in self._hub.feeds.values() if now >= feed.calm_until]
        for count, feed in enumerate(restless, 1):
            if self._hub.feeds.get(feed.table.id) is feed:
                self._store_clock_if_due(feed)
                self._judge_unless_calm(feed)
                self._hub.drop_if_idle(feed)
            if count % _FEEDS_AT_ONCE == 0:
                await asyncio.sleep(0)

    def judge(self, feed: Feed) -> None:
        now = self._clock.steady()
        for seat, to_page in self._moves_due(feed, now):
            person_id = dict(feed.table.people())[seat].id
            if seat == feed.awaited_seat and _is_turn_missed(feed, now):
                for page in feed.pages:
                    page.missed_a_turn |= page.person_id == person_id
            self._move(feed, person_id, to_page=to_page)

    def _judge_unless_calm(self, feed: Feed) -> None:
        """A table at which nothing falls due soon is left alone until then."""
        now = self._clock.steady()
        if self._moves_due(feed, now + _CALM_SECONDS):
            self.judge(feed)
        else:
            feed.calm_until = now + _CALM_SECONDS

    def _store_clock_if_due(self, feed: Feed) -> None:
        if feed.counted_from is None or feed.table.id in self._storing_clock:
            return
        if self._clock.steady() - feed.counted_from >= UNSTORED_SECONDS:
            self._storing_clock.add(feed.table.id)
            self._tasks.spawn(self._store_clock(feed))

    async def _store_clock(self, feed: Feed) -> None:
        async with self._storing(feed):
            await self._runner.run(lambda work: self._start_clock(work, feed))
        self._storing_clock.remove(feed.table.id)

    async def _start_clock(self, work: Work, feed: Feed) -> None:
        if feed.counted_from is not None and (turn := feed.turn):
            seconds = min(self._clock.steady() - feed.counted_from, _MOST_UNSTORED_SECONDS)
            await start_clock(work, turn, seconds_ago=seconds)

    def _moves_due(self, feed: Feed, now: float) -> list[tuple[int, bool]]:
        """Each seat that should move by then, if no frame comes, and whether to the page."""
        table, awaited, moves = feed.table, feed.awaited_seat, []
        looking = {page.person_id for page in feed.pages if _is_looking(page, now)}
        for seat, sitter in table.seats.items():
            if sitter.person is None or (table.id, sitter.person.id) in self._moving:
                continue
            person_id, owes_turn = sitter.person.id, seat == awaited and not feed.is_turn_shown
            if not sitter.on_page:
                if person_id in looking and not owes_turn and table.status is not Status.ENDED:
                    moves.append((seat, True))
            elif (
                (seat == awaited and _is_turn_missed(feed, now))
                or (person_id not in looking and now >= feed.awaited_until.get(person_id, 0))
                or (seat == awaited and self._may_time_out_unseen(feed, seat, person_id, now))
            ):
                moves.append((seat, False))
        return moves

    def _may_time_out_unseen(self, feed: Feed, seat: int, person_id: int, now: float) -> bool:
        """Returns whether the time is almost up, and a heartbeat is late."""
        if feed.due_at is None or self._clock.to_steady(feed.due_at) - now > _LAST_SECONDS:
            return False
        can_stop = feed.table.seconds_left is None or feed.table.may_pause_clock(seat)
        return can_stop and _is_late(feed, person_id, now)

    def _move(self, feed: Feed, person_id: int, *, to_page: bool) -> None:
        self._moving.add((feed.table.id, person_id))
        self._tasks.spawn(self._store(feed, person_id, to_page))

    async def _store(self, feed: Feed, person_id: int, to_page: bool) -> None:
        table_id = feed.table.id
        seen = self._clock.from_steady(feed.seen_at.get(person_id, self._clock.steady()))
        offline = _is_offline(feed, person_id, self._clock.steady())

        async def leave_page(work: Work) -> None:
            await self._start_clock(work, feed)  # So that what has run of it is not given back.
            await return_to_chat(work, person_id, table_id, seen, offline=offline)

        async with self._storing(feed):
            if to_page:
                await self._runner.run(lambda work: arrive_on_page(work, person_id, table_id))
            else:
                await self._runner.run(leave_page)
                if (seat := feed.table.seat_of(person_id)) is not None:
                    feed.table.seats[seat].on_page = False  # Even if the table has been deleted.
        self._moving.remove((table_id, person_id))

    @asynccontextmanager
    async def _storing(self, feed: Feed) -> AsyncIterator[None]:
        """Logs a fault of our own, and puts off the next try."""
        try:
            yield
        except Damaged:
            raise
        except Exception:
            _log.exception("A place or a clock at table %d could not be stored.", feed.table.id)
            await self._clock.sleep(SILENT_SECONDS)


def _is_turn_missed(feed: Feed, now: float) -> bool:
    return not feed.is_turn_shown and now >= feed.turn_came_at + SHOW_SECONDS


def _is_late(feed: Feed, person_id: int, now: float) -> bool:
    return now - feed.seen_at.get(person_id, now) > _LATE_SECONDS


def _is_offline(feed: Feed, person_id: int, now: float) -> bool:
    """Returns whether the person's page has gone silent without being closed or hidden."""
    own = (page for page in feed.pages if page.person_id == person_id and not page.is_watcher)
    return any(page.is_visible for page in own) and _is_late(feed, person_id, now)


def _is_looking(page: Page, now: float) -> bool:
    is_awake = not _is_silent(page, now) and not page.missed_a_turn
    return page.is_visible and is_awake and not page.is_watcher


def _is_silent(page: Page, now: float) -> bool:
    """Returns whether it has missed its heartbeat, which is quicker once it knows of its turn."""
    if (seconds := now - page.heard_at) < SILENT_SECONDS:
        return False
    feed = page.feed
    is_quick = feed and page.seat == feed.awaited_seat and page.heard_at >= feed.turn_came_at
    return bool(is_quick) or seconds >= SLOW_SILENT_SECONDS
