"""A table: who sits there, what they play, and how far the match has come. It holds no card."""

from collections.abc import Iterator
from enum import StrEnum

from pydantic import BaseModel

from engine.cards import POINTS_IN_A_DEAL
from engine.match import Format, Match
from engine.players.levels import Level
from engine.rules import side_of
from storage.groups import Group
from storage.people import Person
from storage.preferences import Language
from storage.sql import OptionsColumn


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


class Seat(BaseModel):
    """A person's, or the computer's if it has a level."""

    person: Person | None = None
    level: Level | None = None
    computer_name: str | None = None
    away: bool = False
    substitute_invited: bool = False
    time_outs: int = 0  # In a row.
    has_had_turn: bool = False
    tapped_at: float | None = None


class Table(BaseModel):
    id: int = 0
    group: Group | None  # None for a private game against the computer.
    thread_id: int | None = None
    number: int = 1  # Tells a group's live tables apart.
    opener_id: int | None = None
    tournament_id: int | None = None
    stage: dict[Language, str] = {}  # Where it stands in its tournament, as in "Final".
    seats: dict[int, Seat] = {}  # A seat that is still free is missing.
    players: int
    target: int
    options: OptionsColumn
    turn_seconds: int | None
    no_show_seconds: int | None = None
    status: Status = Status.OPEN
    on_hold: bool = False  # Paused by an organiser.
    clock_started: bool = False  # For the present turn.
    deal_number: int = 0  # The latest deal's, from 1.
    finished_deals: int = 0
    wins_0: int = 0
    wins_1: int = 0
    points_0: int = 0
    points_1: int = 0
    last_points_0: int | None = None
    ending: Ending | None = None
    winner: int | None = None  # A side.
    rematch_id: int | None = None
    opened_at: float
    ended_at: float | None = None

    @property
    def match(self) -> Match:
        wins, points = (self.wins_0, self.wins_1), (self.points_0, self.points_1)
        return Match(Format(self.target), self.finished_deals, wins, points)

    @property
    def last_points(self) -> tuple[int, int] | None:
        """The latest finished deal's."""
        first = self.last_points_0
        return None if first is None else (first, POINTS_IN_A_DEAL - first)

    @property
    def is_under_way(self) -> bool:
        return self.status in (Status.PLAYING, Status.PAUSED)

    @property
    def is_casual(self) -> bool:
        return self.tournament_id is None

    @property
    def has_signals(self) -> bool:
        """A duel has no partner to signal to."""
        return self.options.signals and self.players == 4

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.seats]

    def count_deal(self, points: tuple[int, int]) -> None:
        match = self.match.after_deal(points)
        self.finished_deals, self.last_points_0 = match.deals, points[0]
        self.wins_0, self.wins_1 = match.wins
        self.points_0, self.points_1 = match.points

    def people(self) -> Iterator[tuple[int, Person]]:
        """Each seat that a person holds, with that person."""
        return ((n, seat.person) for n, seat in sorted(self.seats.items()) if seat.person)

    def seat_of(self, person_id: int) -> int | None:
        return next((seat for seat, person in self.people() if person.id == person_id), None)

    def has_present(self, person_id: int) -> bool:
        seat = self.seat_of(person_id)
        return seat is not None and not self.seats[seat].away

    def seconds_for_turn(self, seat: int) -> int | None:
        """A player's first turn gets longer, since they may not be looking yet."""
        if self.turn_seconds is None or self.seats[seat].has_had_turn:
            return self.turn_seconds
        if self.no_show_seconds is None:
            return 2 * self.turn_seconds
        return max(self.no_show_seconds, self.turn_seconds)

    def side_is_away(self, side: int) -> bool:
        return all(seat.away for n, seat in self.seats.items() if side_of(n) == side)

    @property
    def everyone_is_away(self) -> bool:
        """False for a table of computer players alone, which nobody has left."""
        absences = [self.seats[seat].away for seat, _ in self.people()]
        return bool(absences) and all(absences)
