"""A match: deals are played until a side reaches the target."""

from dataclasses import dataclass

from engine.errors import BadTarget
from engine.rules import leading_side

WINS = range(1, 16)
POINTS = range(100, 5001)


@dataclass(frozen=True, slots=True)
class Format:
    """What wins a match: `target` is a number of wins from 1 to 15, or of points from 100."""

    target: int

    def __post_init__(self) -> None:
        if self.target not in WINS and self.target not in POINTS:
            raise BadTarget("a target is 1 to 15 wins, or 100 to 5000 points")

    @property
    def counts_points(self) -> bool:
        return self.target in POINTS


# The four standard formats, then the short ones that clubs play.
OFFERED_FORMATS = tuple(map(Format, (5, 7, 500, 1000, 1, 2, 3)))
DEFAULT_FORMAT = OFFERED_FORMATS[0]


@dataclass(frozen=True, slots=True)
class Match:
    """A match's format and its totals so far, by side."""

    format: Format
    deals: int = 0  # Finished ones.
    wins: tuple[int, int] = (0, 0)
    points: tuple[int, int] = (0, 0)

    @property
    def score(self) -> tuple[int, int]:
        """The totals that count in this format: wins or points."""
        return self.points if self.format.counts_points else self.wins

    @property
    def winner(self) -> int | None:
        """The side that has won, if any. While the totals are level, play goes on."""
        return leading_side(self.score) if max(self.score) >= self.format.target else None

    def next_dealer(self, players: int) -> int:
        return self.deals % players

    def after_deal(self, points: tuple[int, int]) -> "Match":
        """The match after one more deal, in which the sides took these points."""
        side = leading_side(points)
        return Match(
            self.format,
            self.deals + 1,
            (self.wins[0] + (side == 0), self.wins[1] + (side == 1)),
            (self.points[0] + points[0], self.points[1] + points[1]),
        )
