"""What is stored beside the bracket's `Entry` and `Bout`, and the values that callers pass."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.bracket import (
    Bout,
    BoutId,
    EntryId,
    Gap,
    Origin,
    Pairing,
    PlayerId,
    Role,
    Side,
    Source,
    Status,
)
from engine.competition.scores import Score
from engine.rules import leading_side

TeamId = int
Players = tuple[PlayerId, ...]

NO_FORFEITS = (False, False)


@dataclass(frozen=True, slots=True)
class Details:
    """More about an entry. In a plain knock-out, only entries with a team have them."""

    lot: int  # Drawn once. The lower number comes first, in a draw and in a tie.
    team: TeamId | None = None
    group: int | None = None  # From 1.
    # It has withdrawn, and forfeits each match from this round on that has no result.
    withdrawn_from: int | None = None


@dataclass(frozen=True)
class Fixture:
    """A match of a league, a group or a Swiss. Its id is from the same series as the bouts'."""

    id: BoutId
    round: int  # From 1.
    first: EntryId
    second: EntryId | None  # None for a bye in a Swiss.
    started: bool = False  # Stored, so that no earlier match can take its entries away.
    score: Score | None = None
    forfeits: tuple[bool, bool] = NO_FORFEITS

    @cached_property
    def entries(self) -> tuple[EntryId, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @cached_property
    def has_result(self) -> bool:
        """A bye is not one."""
        return self.score is not None or any(self.forfeits)

    @cached_property
    def is_decided(self) -> bool:
        return self.has_result or self.second is None

    # Kept here, where they outlive one state of the tournament, so that a result remakes few.
    @cached_property
    def pairing(self) -> Pairing:
        return self._pairing(Status.WAITING)

    @cached_property
    def uncalled_pairing(self) -> Pairing:
        return self._pairing(Status.SCHEDULED)

    def _pairing(self, idle: Status) -> Pairing:
        sides: tuple[Side, Side] = (self.first, Gap.BYE if self.second is None else self.second)
        won_by = None if self.score is None else leading_side(self.score)
        winner: Side
        if self.second is None:
            status, winner = Status.BYE, self.first
        elif self.score is not None:
            status, winner = Status.PLAYED, Gap.BYE if won_by is None else sides[won_by]
        elif any(self.forfeits):
            status = Status.FORFEITED
            winner = Gap.BYE if all(self.forfeits) else sides[self.forfeits.index(False)]
        else:
            status, winner = Status.IN_PLAY if self.started else idle, Gap.UNDECIDED
        sources = (source_of(self.first), source_of(self.second))
        bout = Bout(self.id, sources, Role.ROUND, won_by, self.forfeits)
        return _FixturePairing(bout, sides, status, winner, self.round, None, None)


class _FixturePairing(Pairing):
    """It can be a draw: `PLAYED`, with `Gap.BYE` for its winner."""

    __slots__ = ()

    @property
    def beaten(self) -> Side:
        return Gap.BYE if self.winner is Gap.BYE else super().beaten


def source_of(entry: EntryId | None) -> Source:
    return Source(Origin.BYE) if entry is None else Source(Origin.ENTRY, entry)


def has_result(pairing: Pairing) -> bool:
    """It was played or forfeited. A bye is not a result."""
    return pairing.status is Status.PLAYED or any(pairing.bout.forfeits)


class Entrant(NamedTuple):
    players: Players
    team: TeamId | None = None


@dataclass(frozen=True, slots=True)
class Forfeit:
    entries: tuple[EntryId, ...]  # One side of a match, or both.


# A score names its entries, so that one meant for a match since redrawn is refused.
Outcome = Mapping[EntryId, int] | Forfeit


class RoundName(NamedTuple):
    """What a screen needs to name a match's round."""

    number: int  # From 1. A knock-out after other rounds counts from 1 again.
    group: int | None = None
    to_final: int | None = None  # In a knock-out: 0 for the final, 1 for a semi-final.
    is_third_place: bool = False
