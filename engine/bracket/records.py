"""What is stored of a bracket. Each record is one row; everything else is derived from them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

PlayerId = int
EntryId = int
BoutId = int
Pair = tuple[PlayerId, PlayerId]

SIDES = (0, 1)


@dataclass(frozen=True, slots=True)
class Entry:
    """One registration of a pair. A pair that enters again gets a new entry."""

    id: EntryId  # Rises in order of registration, and is never used again.
    players: Pair
    registered: Pair  # Before any substitute: the people whose entry this counts as.


class Origin(StrEnum):
    """The kinds of `Source`."""

    OPEN = "open"  # A first-round place that nobody has taken yet.
    BYE = "bye"
    ENTRY = "entry"
    WINNER = "winner"
    LOSER = "loser"


@dataclass(frozen=True, slots=True)
class Source:
    """Where one side of a bout comes from."""

    origin: Origin
    ref: int = 0  # An entry's id for ENTRY, a bout's for WINNER and LOSER.


OPEN = Source(Origin.OPEN)
BYE = Source(Origin.BYE)


class Role(StrEnum):
    """Whether a bout is the final, the match for third place, or any other."""

    ROUND = "round"
    FINAL = "final"
    THIRD_PLACE = "third"


@dataclass(frozen=True, slots=True)
class Bout:
    """A match as the bracket knows it; `engine.match.Match` keeps its score."""

    id: BoutId  # Never used again. Higher than its sources', except in the match for third place.
    sources: tuple[Source, Source]
    role: Role = Role.ROUND
    won_by: int | None = None  # The side that won at the table.
    # A pair that withdraws forfeits ahead of time, even if its opponent is not known yet.
    forfeits: tuple[bool, bool] = (False, False)
    relaid: bool = False  # Made when registration closed early.

    def with_source(self, side: int, source: Source) -> Self:
        first, second = self.sources
        return replace(self, sources=(first, source) if side else (source, second))

    def with_forfeit(self, side: int, forfeits: bool) -> Self:
        first, second = self.forfeits
        return replace(self, forfeits=(first, forfeits) if side else (forfeits, second))
