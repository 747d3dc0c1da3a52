"""The tables that pages show, as last committed, so that telling a page reads no database."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic_core import to_json

from bot.clock import Clock
from bot.services.tables.flow import OFFLINE_SECONDS, TableDeadline
from bot.services.tables.play import Turn
from bot.services.tables.talk import heard_by
from bot.texts import Texts
from bot.texts.talk import spoken
from bot.views.lobby import lobby_view
from bot.web.connection import Connection
from bot.web.table import scores, views
from bot.web.table.views import Json
from engine.deal import Deal
from engine.result import DealResult
from engine.view import PublicView, SeatView, public_view, seat_view
from storage.database import Transaction
from storage.people.people import Person
from storage.tables.tables import Status, Table
from storage.tables.talk import Line

UNSTORED_SECONDS = 8.0  # Most turns are over sooner, and their clocks are then never stored.
_TALK_LINES = 20


@dataclass(eq=False, slots=True)
class Page:
    """One open page whose person is known. Its times are by the steady clock."""

    connection: Connection
    person_id: int
    t: Texts
    is_visible: bool
    heard_at: float
    feed: "Feed | None" = None
    is_watcher: bool = False
    seat: int | None = None  # Its person's, at the table that it shows, unless it only watches.
    mutes_talk: bool = False
    banned_from: set[int] = field(default_factory=set)  # The ids of groups.
    missed_a_turn: bool = False  # Its heartbeat then proves nothing, until it shows one.
    views_sent: int = 0
    signals_told: int = 0
    tables_told: list[Json] | None = None
    tournaments_told: dict[int, Json] = field(default_factory=dict)
    is_open: bool = True

    @property
    def is_between_matches(self) -> bool:
        """Whether it shows the home screen, or a match of its person's that is over."""
        if self.feed is None:
            return True
        return self.feed.table.status is Status.ENDED and not self.is_watcher

    def find_seat(self) -> None:
        feed = None if self.is_watcher else self.feed
        self.seat = feed.table.seat_of(self.person_id) if feed else None

    def send(self, kind: str, /, **fields: Any) -> None:
        self.connection.send(to_json({"type": kind, **fields}))


@dataclass(eq=False, slots=True)
class Feed:
    """One table, its latest deal, and the pages that show it."""

    clock: Clock
    table: Table
    turn_came_at: float  # By the steady clock, like every time here but `due_at`.
    deal: Deal | None = field(default=None, repr=False)
    fingerprint: str = ""
    due_at: float | None = None  # When the turn's time is up, once its clock is stored.
    counted_from: float | None = None  # When its clock started, until that is stored.
    results: dict[int, DealResult] = field(default_factory=dict)  # Of the deals that count.
    is_turn_shown: bool = False
    calm_until: float = 0.0  # Nobody needs handing back to the chat before then.
    tapped_at: float | None = None  # When the move that brought this turn came from a page.
    pages: list[Page] = field(default_factory=list)
    kept: dict[int, Person] = field(default_factory=dict)  # The seats that a rematch keeps.
    talk: list[Line] = field(default_factory=list)
    # For each person: when a page of theirs last showed this table, and how long to await another.
    seen_at: dict[int, float] = field(default_factory=dict)
    awaited_until: dict[int, float] = field(default_factory=dict)
    _is_new: bool = True  # It may have been loaded with the very change that it will be told of.
    # The parts of a view that a card leaves as they are, in each language.
    _parts: dict[Hashable, bytes] = field(default_factory=dict)
    _viewed: tuple[Deal, PublicView] | None = field(default=None, repr=False)  # The latest view.

    @classmethod
    async def load(cls, tx: Transaction, table: Table, clock: Clock) -> Self:
        feed = cls(clock, table, clock.steady(), talk=await tx.talk.at(table.id))
        if not table.deal_number:
            feed.kept = await tx.tables.kept_seats(table)
            return feed
        stored = await tx.deals.get(table, table.deal_number)
        feed.deal, feed.fingerprint = stored.deal, stored.fingerprint
        if deadline := await tx.deadlines.find(table.id, TableDeadline.TURN):
            feed.due_at = deadline.due_at
        for number in table.counted_deals:
            if result := (await tx.deals.get(table, number)).deal.result:
                feed.results[number] = result
        return feed

    def follow(self, table: Table) -> bool:
        """Takes the table's new state if more has changed than a card changes, and says so."""
        if not self._is_new and table.is_as(self.table):
            return False
        self.table, self._is_new, self._parts = table, False, {}
        for page in self.pages:
            page.find_seat()
        return True

    def set_clock(self, due_at: float | None, *, is_new_turn: bool) -> None:
        self.due_at, self.counted_from = due_at, None
        self.is_turn_shown &= due_at is not None
        if is_new_turn:
            self.turn_came_at, self.tapped_at = self.clock.steady(), None

    def counts_by_itself(self, seat: int) -> bool:
        """Whether the clock of that seat's turn is long enough to start without being stored."""
        table = self.table
        is_long = (table.turn_seconds or 0) >= 3 * UNSTORED_SECONDS and table.seconds_left is None
        return is_long and table.seats[seat].on_page and not table.clock_paused

    @property
    def awaited_seat(self) -> int | None:
        """The seat whose person the table is waiting for."""
        turn = self.deal.turn if self.deal else None
        return turn if turn is not None and self.table.awaits_person(turn) else None

    @property
    def turn(self) -> Turn | None:
        return Turn(self.table.id, self.table.deal_number, self.deal.move) if self.deal else None

    @property
    def public(self) -> PublicView | None:
        """What all can see of the deal. It is None before the first, or if it was cut short."""
        if self.deal is None or (self.table.status is Status.ENDED and not self.deal.is_over):
            return None
        if self._viewed is None or self._viewed[0] is not self.deal:
            self._viewed = self.deal, public_view(self.deal)
        return self._viewed[1]

    def show(self, pages: list[Page], events: list[Json] | None = None) -> None:
        """Sends each page its view. Without `events`, it is the first that the page gets."""
        table, public = self.table, self.public
        deal_part = None
        if public:
            deal_part = views.deal_part(table, public, self.fingerprint, self._turn_clock())
            if not events:  # Otherwise the page adds each trick to its pile by itself.
                deal_part["piles"] = scores.piles(public)
        shared, public_events = _encode(deal=deal_part), to_json(events or [])
        for page in pages:
            own, happened = b',"me":null,"pause":0', public_events
            if (seat := page.seat) is not None:
                view = seat_view(self.deal, seat, public=public) if self.deal and public else None
                own = self._own_part(page.t, seat, view)
                if view and view.signals and events is not None:
                    happened = to_json(events + views.new_signals(view, page.signals_told))
                page.signals_told = len(view.signals) if view else 0
            if table.status is Status.OPEN:
                own += _encode(lobby=lobby_view(page.t, table, self.kept, seat))
            page.views_sent += 1
            parts = page.views_sent, happened, self._table_part(page.t), shared, own
            page.connection.send(b'{"type":"view","seq":%d,"events":%b%b%b%b}' % parts)

    def show_scores(self, pages: list[Page]) -> None:
        """Sends the score sheet. It goes before the view that shows its last deal."""
        if pages and self.results:
            sheet = scores.score_sheet(self.table, self.results, self.public)
            for page in pages:
                page.send("scores", **sheet)

    def show_talk(self, pages: list[Page], said: Line | None = None) -> None:
        """Sends the players among them all that they have heard. `said` is the line that is new."""
        for page in pages:
            is_muted = said and page.mutes_talk and said.person_id != page.person_id
            if page.seat is None or is_muted:
                continue
            heard = heard_by(page.person_id, self.table, self.talk, muted=page.mutes_talk)
            lines = [{"seat": n, "text": spoken(page.t, line)} for n, line in heard[-_TALK_LINES:]]
            page.send(
                "talk", table=self.table.id, lines=lines, is_new=bool(said), muted=page.mutes_talk
            )

    def show_clock(self) -> None:
        if turn := self.turn:
            clock = self._turn_clock()
            for page in self.pages:
                page.send("clock", table=turn.table, deal=turn.deal, number=turn.move, clock=clock)

    def _table_part(self, t: Texts) -> bytes:
        if t not in self._parts:
            last = next(reversed(self.results), None)
            last_deal = views.deal_result(self.table, last, self.results[last]) if last else None
            self._parts[t] = _encode(table=views.table_part(t, self.table, last_deal))
        return self._parts[t]

    def _own_part(self, t: Texts, seat: int, view: SeatView | None) -> bytes:
        own = views.own_part(t, self.table, seat, view)
        key = t, seat, bool(own["moves"]), bool(own["hand"])
        if (lasting := self._parts.get(key)) is None:
            pause = OFFLINE_SECONDS if self.table.may_pause_clock(seat) else 0
            rest = _encode(**views.seat_part(t, self.table, seat, view))
            lasting = self._parts[key] = b'%b},"pause":%d' % (rest, pause)
        return b',"me":%b%b' % (to_json(own)[:-1], lasting)

    def _turn_clock(self) -> Json | None:
        if (seat := self.awaited_seat) is None:
            return None
        seconds, kept = self.table.seconds_for_turn(seat), self.table.seconds_left
        if self.table.clock_paused:
            return {"seconds": seconds, "left": seconds if kept is None else kept, "paused": True}
        if self.due_at is not None:
            left = self.due_at - self.clock.now()
        elif self.counted_from is not None:
            left = self.counted_from + (seconds or 0) - self.clock.steady()
        elif self.counts_by_itself(seat):  # Each page starts it on showing the turn.
            return {"seconds": seconds, "left": seconds, "waits": True}
        else:
            return None
        return {"seconds": seconds, "left": round(max(0, left), 1)}


def _encode(**fields: Any) -> bytes:
    """Returns fields as JSON that can follow others in an object."""
    return b"," + to_json(fields)[1:-1]
