"""Judges who is really looking at a page, and hands everyone else back to the chat.

A phone may drop a socket without a word, so only heartbeats and shown turns count as proof.
"""

import asyncio
import logging

from bot.services.tables.presence import arrive_on_page, return_to_chat
from bot.services.work import Runner
from bot.tasks import Tasks
from bot.web.table.hub import Hub
from bot.web.table.rooms import Page, Room
from engine.errors import RuleError
from storage.database import Transaction
from storage.errors import Damaged
from storage.tables.tables import Status

HEARTBEAT_SECONDS = 3
SILENT_SECONDS = 7.0  # Two heartbeats, and some slack.
SHOW_SECONDS = 5.0  # For a page to acknowledge a turn.
RETURN_SECONDS = 2.0  # A page that reloads or reconnects within this costs no message.
RESTART_SECONDS = 6.0  # The same after a start, when pages are backing off.
_LATE_SECONDS = HEARTBEAT_SECONDS + 0.5
_LAST_SECONDS = 1.0
_ROOMS_AT_ONCE = 50  # A card that comes meanwhile waits for these only.

_log = logging.getLogger(__name__)


class Presence:
    def __init__(self, hub: Hub, runner: Runner, tasks: Tasks) -> None:
        self._hub = hub
        self._runner = runner
        self._clock = runner.clock
        self._tasks = tasks
        self._moving: set[tuple[int, int]] = set()  # Tables and people, while it is being stored.

    async def resume(self, tx: Transaction) -> None:
        """Waits a moment for those who were on a page when the bot stopped."""
        for table in await tx.tables.on_pages():
            try:
                room, now = await self._hub.room_for(tx, table), self._clock.steady()
            except RuleError:  # One unreadable deal must not stop the start.
                _log.exception("Table %d could not be read.", table.id)
                continue
            for _, person in table.people():
                room.seen_at[person.id], room.awaited_until[person.id] = now, now + RESTART_SECONDS

    def heard(self, page: Page) -> None:
        page.heard_at = self._clock.steady()
        if page.room and page.is_visible and not page.is_watcher:
            page.room.seen_at[page.person_id] = page.heard_at

    def looks_away(self, page: Page) -> None:
        """To be called before the page closes, hides or turns to another table."""
        now = self._clock.steady()
        if page.room and _is_looking(page, now):
            page.room.awaited_until[page.person_id] = now + RETURN_SECONDS

    async def judge_all(self) -> None:
        for count, table_id in enumerate(list(self._hub.rooms), 1):
            if room := self._hub.rooms.get(table_id):
                self.judge(room)
                self._hub.drop_if_idle(room)
            if count % _ROOMS_AT_ONCE == 0:
                await asyncio.sleep(0)

    def judge(self, room: Room) -> None:
        now, table = self._clock.steady(), room.table
        looking = {page.person_id for page in room.pages if _is_looking(page, now)}
        awaited = room.awaited_seat
        for seat, sitter in table.seats.items():
            if sitter.person is None or (table.id, sitter.person.id) in self._moving:
                continue
            person_id, owes_turn = sitter.person.id, seat == awaited and not room.is_turn_shown
            if not sitter.on_page:
                if person_id in looking and not owes_turn and table.status is not Status.ENDED:
                    self._move(room, person_id, to_page=True)
            elif owes_turn and now >= room.turn_came_at + SHOW_SECONDS:
                for page in room.pages:
                    page.missed_a_turn |= page.person_id == person_id
                self._move(room, person_id, to_page=False)
            elif (person_id not in looking and now >= room.awaited_until.get(person_id, 0)) or (
                seat == awaited and self._may_time_out_unseen(room, person_id, now)
            ):
                self._move(room, person_id, to_page=False)

    def _may_time_out_unseen(self, room: Room, person_id: int, now: float) -> bool:
        """With the time almost up, one late heartbeat is enough to go by."""
        is_ending = room.due_at is not None and room.due_at - self._clock.now() <= _LAST_SECONDS
        is_late = now - room.seen_at.get(person_id, now) > _LATE_SECONDS
        return is_ending and is_late and room.table.seconds_left is None

    def _move(self, room: Room, person_id: int, *, to_page: bool) -> None:
        self._moving.add((room.table.id, person_id))
        self._tasks.spawn(self._store(room, person_id, to_page))

    async def _store(self, room: Room, person_id: int, to_page: bool) -> None:
        table_id = room.table.id
        seen = self._clock.from_steady(room.seen_at.get(person_id, self._clock.steady()))
        try:
            if to_page:
                await self._runner.run(lambda work: arrive_on_page(work, person_id, table_id))
            else:
                await self._runner.run(lambda work: return_to_chat(work, person_id, table_id, seen))
                if (seat := room.table.seat_of(person_id)) is not None:
                    room.table.seats[seat].on_page = False  # Even if the table has been deleted.
        except Damaged:
            raise
        except Exception:
            _log.exception("A player's place at table %d could not be stored.", table_id)
            await self._clock.sleep(SILENT_SECONDS)
        finally:
            self._moving.remove((table_id, person_id))


def _is_looking(page: Page, now: float) -> bool:
    is_awake = now - page.heard_at < SILENT_SECONDS and not page.missed_a_turn
    return page.is_visible and is_awake and not page.is_watcher
