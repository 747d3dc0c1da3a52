"""Tables and their seats: who sits there, what they play, and how far the match has come."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, TypeAdapter
from pydantic_core import from_json

from engine.match import Format, Match
from engine.players.levels import Level
from engine.result import DealResult
from engine.rules import AuctionOptions
from engine.tournament import Round
from engine.variants import VARIANTS, Variant
from storage.memory import Connection
from storage.people.groups import Group, Groups
from storage.people.people import PERSON, People, Person
from storage.sql import AuctionOptionsColumn, Columns, OptionsColumn, Parameters, Store, insertion

_SLOW_CLOCK_SECONDS = 300
_ROUND = TypeAdapter[Round | None](Round | None)


class Status(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    PAUSED = "paused"
    ENDED = "ended"


class Ending(StrEnum):
    PLAYED = "played"
    CONCEDED = "conceded"
    FORFEITED = "forfeited"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


@dataclass(slots=True)
class Seat:
    """A person's, or the computer's if it has a level."""

    person: Person | None = None
    level: Level | None = None
    computer_name: str | None = None
    away: bool = False
    substitute_invited: bool = False
    time_outs: int = 0  # In a row.
    has_had_turn: bool = False
    tapped_at: float | None = None  # A move changes it only where `Table.minds_taps`.
    on_page: bool = False  # Its person is at the live table, and so not looking at the chat.
    offline: bool = False  # Its person's page went silent, and they have not been heard from since.
    paused_in_deal: int | None = None  # The latest deal in which the clock was paused for that.
    concedes: bool = False  # Its person would give up the match, and waits for a partner to agree.


class Totals(BaseModel):
    """What a match's finished deals add up to. The figures are by side, and start empty."""

    model_config = ConfigDict(frozen=True)
    wins: tuple[int, ...] = ()
    points: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    void: tuple[int, ...] = ()  # The numbers of the deals that had no bid, or were cancelled.
    unbid: int = 0
    doubled: bool = False

    def match(self, variant: Variant, match_format: Format, finished_deals: int) -> Match:
        if not self.wins:
            return replace(variant.new_match(match_format.target), format=match_format)
        deals = finished_deals - len(self.void)
        return Match(
            match_format, deals, self.wins, self.points, self.scores, self.unbid, self.doubled
        )


@dataclass(slots=True)
class Table:
    """One match at one table. It holds no card: those are in its deals."""

    group: Group | None  # None for a private game against the computer, or a table for friends.
    options: OptionsColumn
    turn_seconds: int | None
    opened_at: float
    players: int
    target: int  # This and the next three are the fields of its `Format`.
    exact: bool = False
    ties_stand: bool = False
    needs_winner: bool = False
    id: int = 0
    link_token: str | None = field(default=None, repr=False)  # Only a table for friends has one.
    thread_id: int | None = None
    number: int = 1  # Tells a group's live tables apart.
    opener_id: int | None = None
    tournament_id: int | None = None
    round: Round | None = None
    day: int | None = None  # The date's ordinal, if it is an attempt at the deal of the day.
    auction_options: AuctionOptionsColumn = AuctionOptions()
    no_show_seconds: int | None = None
    status: Status = Status.OPEN
    on_hold: bool = False  # Paused by an organiser.
    talk_allowed: bool = False  # By its tournament's organiser.
    clock_started: bool = False  # For the present turn.
    seconds_left: float | None = None  # Of the present turn, if its clock has been stopped.
    clock_paused: bool = False  # The player on turn is offline, and is being given time to return.
    deal_number: int = 0  # The latest deal's, from 1.
    finished_deals: int = 0  # With those that do not count.
    totals: Totals = Totals()
    ending: Ending | None = None
    winner: int | None = None  # A side. A match that was played out may end level, with none.
    latecomer_id: int | None = None  # The person who has asked for an extra seat in its rematch.
    rematch_id: int | None = None
    ended_at: float | None = None
    seats: dict[int, Seat] = field(default_factory=dict)  # A seat that is still free is missing.

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.players]

    @property
    def format(self) -> Format:
        if self.exact:
            return Format(self.target, self.exact, self.ties_stand, self.needs_winner)
        return self.variant.format(self.target)

    @property
    def match(self) -> Match:
        return self.totals.match(self.variant, self.format, self.finished_deals)

    @property
    def counted_deals(self) -> list[int]:
        """The numbers of the finished deals that count."""
        return [n for n in range(1, self.finished_deals + 1) if n not in self.totals.void]

    @property
    def is_between_deals(self) -> bool:
        """Whether a deal has ended and play goes on with another."""
        has_ended = self.finished_deals == self.deal_number
        return has_ended and self.status is Status.PLAYING and not self.match.is_over

    @property
    def may_ask_for_deal(self) -> bool:
        """Whether a deal's result is on show to a lone player, who may put it away."""
        is_void = self.deal_number in self.totals.void
        return self.is_between_deals and self.is_for_one and not is_void

    @property
    def has_result(self) -> bool:
        """Whether it has ended with a winner, or level."""
        return self.winner is not None or self.ending is Ending.PLAYED

    @property
    def places(self) -> tuple[int, ...]:
        """Each side's place, once it has a result."""
        if self.ending is Ending.PLAYED:
            return self.match.places
        return tuple(1 if side == self.winner else 2 for side in range(self.variant.sides))

    @property
    def is_under_way(self) -> bool:
        return self.status in (Status.PLAYING, Status.PAUSED)

    @property
    def is_casual(self) -> bool:
        return self.tournament_id is None

    @property
    def has_slow_clock(self) -> bool:
        """Whether a turn may take so long that nobody is expected to be watching their hand."""
        return self.turn_seconds is None or self.turn_seconds >= _SLOW_CLOCK_SECONDS

    @property
    def minds_taps(self) -> bool:
        """Whether anything depends on when its players last tapped. If not, a card writes less."""
        return self.has_slow_clock or not self.is_casual

    @property
    def is_for_friends(self) -> bool:
        """People join it by its link, and not in a group."""
        return self.link_token is not None

    @property
    def is_solo(self) -> bool:
        """A private game against the computer, other than the deal of the day."""
        return self.group is None and not self.is_for_friends and not self.day

    @property
    def is_for_one(self) -> bool:
        """Whether one person plays among computers, and nobody waits for the match to end."""
        return self.is_casual and self.latecomer_id is None and len([*self.people()]) == 1

    @property
    def has_talk(self) -> bool:
        return self.is_casual or self.talk_allowed

    @property
    def has_company(self) -> bool:
        """Whether more than one person sits here."""
        return sum(seat.person is not None for seat in self.seats.values()) > 1

    @property
    def is_all_on_pages(self) -> bool:
        """Whether people sit here, and all of them are at the live table."""
        return {seat.on_page for seat in self.seats.values() if seat.person} == {True}

    @property
    def has_signals(self) -> bool:
        return self.variant.has_signals(self.options)

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.seats]

    def count_deal(self, result: DealResult) -> None:
        match, before = self.match.after(result), self.totals
        self.finished_deals += 1
        self.totals = Totals(
            wins=match.wins,
            points=match.points,
            scores=match.scores,
            void=before.void if result.counts else (*before.void, self.finished_deals),
            unbid=match.unbid,
            doubled=match.doubled,
        )

    def is_as(self, other: Self) -> bool:
        """Whether all is the same, names included, but for what may change with every card."""
        return (
            _LASTING(self) == _LASTING(other)
            and self.seats.keys() == other.seats.keys()
            and all(
                _LASTING_SEAT(self.seats[n]) == _LASTING_SEAT(other.seats[n]) for n in self.seats
            )
        )

    def ordinal(self, deal: int) -> int:
        """What players call the deal with this number: those that do not count are skipped."""
        return deal - sum(void < deal for void in self.totals.void)

    def awaits_person(self, turn: int) -> bool:
        """Whether play waits for a person when that seat has the turn."""
        seat = self.seats[turn]
        return self.status is Status.PLAYING and seat.person is not None and not seat.away

    def people(self) -> Iterator[tuple[int, Person]]:
        """Each seat that a person holds, with that person."""
        return ((n, seat.person) for n, seat in sorted(self.seats.items()) if seat.person)

    def seat_of(self, person_id: int) -> int | None:
        for n, seat in self.seats.items():
            if seat.person and seat.person.id == person_id:
                return n
        return None

    def is_in_any(self, group_ids: Container[int]) -> bool:
        return self.group is not None and self.group.id in group_ids

    def has_present(self, person_id: int) -> bool:
        seat = self.seat_of(person_id)
        return seat is not None and not self.seats[seat].away

    def seconds_for_turn(self, seat: int) -> int | None:
        """A player's first turn gets longer, since they may not be looking yet."""
        if self.seats[seat].has_had_turn:
            return self.turn_seconds
        if self.no_show_seconds is None:
            return self.turn_seconds and 2 * self.turn_seconds
        return max(self.no_show_seconds, self.turn_seconds or 0)

    def may_pause_clock(self, seat: int) -> bool:
        """Whether the clock would wait for this player if they went offline: once in a deal."""
        is_timed = self.seconds_for_turn(seat) is not None
        return is_timed and self.seats[seat].paused_in_deal != self.deal_number

    def side_is_away(self, side: int) -> bool:
        return all(seat.away for n, seat in self.seats.items() if self.variant.side_of(n) == side)

    def missed_by(self, seat: int) -> list[int]:
        """The away seats for which this one may invite a substitute."""
        if self.variant.can_concede:
            return [n for n in self.variant.teammates(seat) if self.seats[n].away]
        return [] if self.seats[seat].away else [n for n in self.seats if self.seats[n].away]

    @property
    def everyone_is_away(self) -> bool:
        """False for a table of computer players alone, which nobody has left."""
        absences = [seat.away for seat in self.seats.values() if seat.person]
        return bool(absences) and all(absences)


_TABLE = Columns(Table, but=("group", "seats"))
_SEAT = Columns(Seat, but=("person",))
_LASTING = Columns(Table, but=("seats", "clock_started")).values
_LASTING_SEAT = Columns(Seat, but=("tapped_at",)).values
_SEAT_COLUMNS = ("table_id", "seat", "person_id", *_SEAT.names)
_Values = tuple[Any, ...]


class _Stored(NamedTuple):
    """The values of a table's fields and its seats', with ids in place of its group and people."""

    group_id: int | None
    table: _Values
    sitters: tuple[tuple[int, int | None], ...]  # Each seat, with its person.
    seats: tuple[_Values, ...]

    @classmethod
    def of(cls, table: Table) -> Self:
        seats = sorted(table.seats.items())
        return cls(
            table.group.id if table.group else None,
            _TABLE.values(table),
            tuple([(n, seat.person.id if seat.person else None) for n, seat in seats]),
            tuple([_SEAT.values(seat) for _, seat in seats]),
        )


class Tables(Store):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.saved: dict[int, Table] = {}  # In this transaction, for the pages once it commits.
        self._people, self._groups = People(connection), Groups(connection)

    async def find(self, table_id: int) -> Table | None:
        if (stored := self._stored(table_id)) is None:
            return None
        seats = {
            n: Seat(None if person_id is None else await self._people.find(person_id), *values)
            for (n, person_id), values in zip(stored.sitters, stored.seats, strict=True)
        }
        group = None if stored.group_id is None else await self._groups.get(stored.group_id)
        return Table(group, *stored.table, seats=seats)  # type: ignore[misc]

    async def get(self, table_id: int) -> Table:
        table = await self.find(table_id)
        if table is None:
            raise LookupError(f"no table {table_id}")
        return table

    async def casual_in(self, group_id: int) -> list[Table]:
        """The group's casual tables that have not ended, oldest first."""
        return await self._load(
            "group_id = ? AND status != 'ended' AND tournament_id IS NULL ORDER BY id", (group_id,)
        )

    async def of_person(self, person_id: int) -> list[Table]:
        """Where the person sits now, oldest first. Their history is not looked through."""
        return await self._load(
            """status != 'ended' AND id IN (
                SELECT table_id FROM seats WHERE person_id = ? AND table_id >= (
                    SELECT min(id) FROM tables INDEXED BY live_tables WHERE status != 'ended'
                )
            ) ORDER BY id""",
            (person_id,),
        )

    async def has_played_since(self, person_id: int, since: float) -> bool:
        """Whether a match of the person's has ended after that time."""
        query = """SELECT 1 FROM seats JOIN tables ON id = table_id
            WHERE person_id = ? AND deal_number > 0 AND ended_at > ? LIMIT 1"""
        return bool(await self._value(query, (person_id, since)))

    async def on_pages(self) -> list[Table]:
        return await self._load("id IN (SELECT table_id FROM seats WHERE on_page)", ())

    async def add(self, table: Table) -> None:
        table.id = await self._insert("tables", _columns(table, _TABLE.names) | {"id": None})
        self._write_seats(table)
        self.saved[table.id] = table

    async def save(self, table: Table) -> None:
        """Writes only what differs, since each index that is touched adds a page to the commit."""
        stored, now = self._stored(table.id), _Stored.of(table)
        if stored is None:
            raise LookupError(f"no table {table.id}")
        if now != stored:
            await self._write_changes(table, now, stored)
            stored = now
        self._memory.tables.put(table.id, stored)
        self.saved[table.id] = table

    async def _write_changes(self, table: Table, now: _Stored, stored: _Stored) -> None:
        self._memory.tables.forget(table.id)
        if (now.group_id, now.table) != (stored.group_id, stored.table):
            columns = _columns(table, ["id", *_differences(_TABLE, now.table, stored.table)])
            if now.group_id == stored.group_id:
                del columns["group_id"]
            await self._update("tables", columns)
        if now.sitters != stored.sitters:
            self._run_known("DELETE FROM seats WHERE table_id = ?", (table.id,))
            self._write_seats(table)
        else:
            for (n, _), values, before in zip(now.sitters, now.seats, stored.seats, strict=True):
                if values != before:
                    self._change_seat(table, n, _differences(_SEAT, values, before))

    async def start_clock(self, table: Table) -> None:
        table.clock_started = True
        await self._update("tables", {"id": table.id, "clock_started": True})

    async def set_round(self, table_id: int, which: Round) -> None:
        await self._update("tables", {"id": table_id, "round": _ROUND.dump_json(which).decode()})

    async def set_on_page(self, table: Table, seat: int, on_page: bool) -> None:
        table.seats[seat].on_page = on_page
        self._memory.tables.forget(table.id)
        self._change_seat(table, seat, {"on_page": on_page})

    async def remember_former_seat(self, table: Table, person_id: int, seat: int) -> None:
        await self._run(
            "INSERT OR IGNORE INTO former_seats VALUES (?, ?, ?)", (table.id, person_id, seat)
        )

    async def former_seat(self, table: Table, person_id: int) -> int | None:
        seat: int | None = await self._value(
            "SELECT seat FROM former_seats WHERE table_id = ? AND person_id = ?",
            (table.id, person_id),
        )
        return seat

    async def kept_seats(self, table: Table) -> dict[int, Person]:
        """The free seats that a rematch keeps, each with the person whom it waits for."""
        rows = await self._run(
            """SELECT seat, people.* FROM kept_seats
            JOIN people ON people.id = person_id WHERE table_id = ? ORDER BY seat""",
            (table.id,),
        )
        return {row["seat"]: PERSON.read(row) for row in rows}

    async def keep_seat(self, table: Table, seat: int, person_id: int) -> None:
        await self._run("INSERT INTO kept_seats VALUES (?, ?, ?)", (table.id, seat, person_id))

    async def stop_keeping(self, table: Table, person_id: int | None = None) -> bool:
        """That person's seat, or all of them. False if none was kept."""
        return bool(
            await self._run(
                """DELETE FROM kept_seats WHERE table_id = ? AND person_id = coalesce(?, person_id)
                RETURNING 1""",
                (table.id, person_id),
            )
        )

    async def note_removed(self, table: Table, person_id: int) -> None:
        await self._run("INSERT INTO removed_players VALUES (?, ?)", (table.id, person_id))

    async def was_removed(self, table: Table, person_id: int) -> bool:
        query = "SELECT 1 FROM removed_players WHERE table_id = ? AND person_id = ?"
        return bool(await self._value(query, (table.id, person_id)))

    async def forget_removed(self, table: Table) -> None:
        await self._run("DELETE FROM removed_players WHERE table_id = ?", (table.id,))

    async def allow_talk(self, tournament_id: int, allowed: bool) -> list[Table]:
        """At all the tournament's tables, since an undo may reopen one. Returns the live ones."""
        query = "UPDATE tables SET talk_allowed = ? WHERE tournament_id = ?"
        await self._run(query, (allowed, tournament_id))
        return await self._load("tournament_id = ? AND status != 'ended'", (tournament_id,))

    async def awaiting(self, person_id: int) -> list[Table]:
        """The rematches that keep a seat for the person."""
        return await self._load(
            "id IN (SELECT table_id FROM kept_seats WHERE person_id = ?) AND status = 'open'",
            (person_id,),
        )

    async def asked_for_by(self, person_id: int) -> list[Table]:
        """Returns the live tables whose latecomer the person is."""
        return await self._load("latecomer_id = ? AND status != 'ended'", (person_id,))

    async def _load(self, condition: str, parameters: Parameters) -> list[Table]:
        ids = await self._column(f"SELECT id FROM tables WHERE {condition}", parameters)
        return [await self.get(table_id) for table_id in ids]

    def _stored(self, table_id: int) -> _Stored | None:
        stored: _Stored | None = self._memory.tables.values.get(table_id)
        if stored:
            return stored
        if not (rows := self._run_known("SELECT * FROM tables WHERE id = ?", (table_id,))):
            return None
        (row,) = rows
        nested = {name: from_json(row[name]) for name in ("round", "totals")}
        seats = self._run_known("SELECT * FROM seats WHERE table_id = ? ORDER BY seat", (table_id,))
        stored = _Stored(
            row["group_id"],
            _TABLE.values(_TABLE.read(row, group=None, **nested)),
            tuple([(seat["seat"], seat["person_id"]) for seat in seats]),
            tuple([_SEAT.values(_SEAT.read(seat)) for seat in seats]),
        )
        self._memory.tables.put(table_id, stored)
        return stored

    def _write_seats(self, table: Table) -> None:
        for n, seat in table.seats.items():
            whose = {"table_id": table.id, "seat": n, "person_id": seat.person and seat.person.id}
            self._run_known(insertion("seats", _SEAT_COLUMNS), _SEAT.write(seat) | whose)

    def _change_seat(self, table: Table, seat: int, changes: dict[str, Any]) -> None:
        self._run_known(
            f"UPDATE seats SET {' = ?, '.join(changes)} = ? WHERE table_id = ? AND seat = ?",
            (*changes.values(), table.id, seat),
        )


def _differences(columns: Columns[Any], wanted: _Values, stored: _Values) -> dict[str, Any]:
    each = zip(columns.names, wanted, stored, strict=True)
    return {name: value for name, value, before in each if value != before}


def _columns(table: Table, names: Sequence[str]) -> dict[str, Any]:
    """The columns of `tables` that hold these fields, and its group."""
    columns = _TABLE.write(table, names) | {"group_id": table.group and table.group.id}
    if "totals" in names:
        columns["totals"] = table.totals.model_dump_json(exclude_defaults=True)
    if "round" in names:
        columns["round"] = _ROUND.dump_json(table.round).decode()
    return columns
