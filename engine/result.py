"""How a finished deal came out. All of it is public."""

from dataclasses import dataclass

from engine.cards import POINTS_IN_A_DEAL
from engine.moves import Bid


@dataclass(frozen=True, slots=True)
class CallResult:
    """How the caller's side fared in a deal of chiamata."""

    caller: int
    partner: int  # The caller's own seat, if it played alone.
    bid: Bid
    taken: int  # The side's points.
    multiplier: int  # For the bid, a cappotto and a cancelled deal together.

    @property
    def is_alone(self) -> bool:
        return self.partner == self.caller

    @property
    def is_made(self) -> bool:
        return self.taken >= self.bid.points

    @property
    def is_cappotto(self) -> bool:
        return self.taken == POINTS_IN_A_DEAL


@dataclass(frozen=True, slots=True)
class DealResult:
    """A deal's outcome, by side. With three and five players, each seat is a side."""

    points: tuple[int, ...]
    winners: tuple[int, ...]  # Empty after a tie for first.
    scores: tuple[int, ...] = ()  # Only chiamata has them.
    call: CallResult | None = None
    counts: bool = True  # False if nobody bid, or if the deal was cancelled.
    is_cancelled: bool = False
