"""What tables, tournaments and people tell the rest of the bot. `bot.routes` says who listens."""

from collections.abc import Mapping
from dataclasses import dataclass

from storage.people import Person
from storage.table import Table


@dataclass(frozen=True, slots=True)
class DealEnded:
    table: Table


@dataclass(frozen=True, slots=True)
class TableEnded:
    """However it ended: the table has its `ending`, and its `winner` if there is one."""

    table: Table


@dataclass(frozen=True, slots=True)
class TableReopened:
    """A table's ending was undone."""

    table: Table


@dataclass(frozen=True, slots=True)
class TableDeserted:
    """Everyone is away, so it has paused."""

    table: Table


@dataclass(frozen=True, slots=True)
class SeatTaken:
    """A substitute answered a player's call. A listener may still raise a `Refusal`."""

    table: Table
    leaving: Person
    substitute: Person


@dataclass(frozen=True, slots=True)
class TournamentEnded:
    tournament_id: int
    group_id: int
    places: Mapping[int, int]  # Each person's best, by their id. The champions have 1.


@dataclass(frozen=True, slots=True)
class TournamentReopened:
    """An undo took back a tournament's end."""

    tournament_id: int


@dataclass(frozen=True, slots=True)
class PersonErasing:
    """They are about to be erased, and must leave whatever they still take part in."""

    person: Person
