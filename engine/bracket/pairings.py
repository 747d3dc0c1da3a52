"""Who is in each match, and how it stands: derived from the stored bouts in one pass."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum

from engine.bracket.records import SIDES, Bout, BoutId, EntryId, Origin, Role, Source


class Gap(Enum):
    """What stands in for an entry on one side of a match."""

    UNDECIDED = "undecided"  # Someone may yet come.
    BYE = "bye"  # Nobody will.


Side = EntryId | Gap


class Status(StrEnum):
    """How far a match has got, or how it was decided."""

    WAITING = "waiting"  # A side is undecided.
    SCHEDULED = "scheduled"  # Only the starting time is missing.
    IN_PLAY = "in play"
    PLAYED = "played"
    FORFEITED = "forfeited"
    BYE = "bye"


@dataclass(frozen=True, slots=True)
class Pairing:
    """A `Bout` with what follows from the rest of the bracket: its sides, status and winner."""

    bout: Bout
    sides: tuple[Side, Side]
    status: Status
    winner: Side
    round: int  # From 1: one more than the latest round that feeds it.
    # 0 for the final and the match for third place, 1 for a semi-final, and so on. None where an
    # early close cut the match off, because it sends nobody onward.
    to_final: int | None
    next: BoutId | None  # Where the winner goes.

    @property
    def id(self) -> BoutId:
        return self.bout.id

    @property
    def entries(self) -> tuple[EntryId, ...]:
        return tuple(side for side in self.sides if not isinstance(side, Gap))

    @property
    def is_decided(self) -> bool:
        return self.winner is not Gap.UNDECIDED

    @property
    def is_walkover(self) -> bool:
        """Whether a bye or a forfeit decides the match, now or once both sides are known."""
        return Gap.BYE in self.sides or any(self.bout.forfeits)

    @property
    def forfeited(self) -> tuple[EntryId, ...]:
        """The entries that have forfeited this match."""
        return tuple(e for e in self.entries if self.bout.forfeits[self.sides.index(e)])

    @property
    def beaten(self) -> Side:
        """The pair that lost at the table. One that forfeits does not play on for third place."""
        if self.status is Status.PLAYED:
            return self.sides[1 - self.sides.index(self.winner)]
        return Gap.BYE if self.is_decided else Gap.UNDECIDED


def resolve(bouts: Sequence[Bout], before_start: bool) -> dict[BoutId, Pairing]:
    """The pairing of each bout, ordered so that a match comes after those that feed it."""
    ordered = sorted(bouts, key=lambda bout: (bout.role is Role.THIRD_PLACE, bout.id))
    onward = {s.ref: bout.id for bout in ordered for s in bout.sources if s.origin is Origin.WINNER}
    to_final: dict[BoutId, int] = {}
    for bout in reversed(ordered):
        if bout.role is not Role.ROUND:
            to_final[bout.id] = 0
        elif onward.get(bout.id) in to_final:
            to_final[bout.id] = to_final[onward[bout.id]] + 1
    pairings: dict[BoutId, Pairing] = {}
    for bout in ordered:
        first, first_round = _arrival(bout.sources[0], pairings)
        second, second_round = _arrival(bout.sources[1], pairings)
        status, winner = _judge(bout, (first, second), before_start)
        pairings[bout.id] = Pairing(
            bout=bout,
            sides=(first, second),
            status=status,
            winner=winner,
            round=max(first_round, second_round) + 1,
            to_final=to_final.get(bout.id),
            next=onward.get(bout.id),
        )
    return pairings


def _arrival(source: Source, pairings: Mapping[BoutId, Pairing]) -> tuple[Side, int]:
    """Who comes from this source, and from which round."""
    match source.origin:
        case Origin.WINNER:
            return pairings[source.ref].winner, pairings[source.ref].round
        case Origin.ENTRY:
            return source.ref, 0
        case Origin.OPEN:
            return Gap.UNDECIDED, 0
        case Origin.BYE:
            return Gap.BYE, 0
        case Origin.LOSER:
            return pairings[source.ref].beaten, pairings[source.ref].round


def _judge(bout: Bout, sides: tuple[Side, Side], before_start: bool) -> tuple[Status, Side]:
    if Gap.UNDECIDED in sides:
        return Status.WAITING, Gap.UNDECIDED
    if bout.won_by is not None:
        return Status.PLAYED, sides[bout.won_by]
    present = [sides[n] for n in SIDES if sides[n] is not Gap.BYE and not bout.forfeits[n]]
    if len(present) == len(SIDES):
        return Status.SCHEDULED if before_start else Status.IN_PLAY, Gap.UNDECIDED
    return Status.FORFEITED if any(bout.forfeits) else Status.BYE, (*present, Gap.BYE)[0]
