"""A match: deals are played until a side reaches the target."""

from dataclasses import dataclass

from engine.errors import BadTarget
from engine.rules import leading_side

WINS = range(1, 16)
POINTS = range(100, 5001)


@dataclass(frozen=True, slots=True)
class Format:
    """First to `target`. The two ranges do not overlap, so the number says of what."""

    target: int
    # The rest are internal for now. With `exact`, all of `target` deals are played instead.
    exact: bool = False
    ties_stand: bool = False  # A 60–60 is one of those deals, and is not played again.
    needs_winner: bool = False  # In a knock-out, a level match goes on until a deal is won.

    def __post_init__(self) -> None:
        if self.exact and self.target not in WINS:
            raise BadTarget("an exact number of deals is 1 to 15")
        if self.target not in WINS and self.target not in POINTS:
            raise BadTarget("a target is 1 to 15 wins, or 100 to 5000 points")

    @property
    def counts_points(self) -> bool:
        return self.target in POINTS


# The four specified formats, then the short ones that clubs play.
OFFERED_FORMATS = tuple(map(Format, (5, 7, 500, 1000, 1, 2, 3)))
DEFAULT_FORMAT = OFFERED_FORMATS[0]


@dataclass(frozen=True, slots=True)
class Match:
    format: Format
    deals: int = 0  # Finished ones.
    wins: tuple[int, int] = (0, 0)
    points: tuple[int, int] = (0, 0)

    @property
    def score(self) -> tuple[int, int]:
        return self.points if self.format.counts_points else self.wins

    @property
    def winner(self) -> int | None:
        """The side that has won. Level totals past the target decide nothing."""
        if self.format.exact:
            return leading_side(self.wins) if self.is_over else None
        return leading_side(self.score) if max(self.score) >= self.format.target else None

    @property
    def is_over(self) -> bool:
        """No more deals are played. A match that is over and has no winner is a draw."""
        if not self.format.exact:
            return self.winner is not None
        counted = self.deals if self.format.ties_stand else sum(self.wins)
        plays_on = self.format.needs_winner and self.wins[0] == self.wins[1]
        return counted >= self.format.target and not plays_on

    def next_dealer(self, players: int) -> int:
        return self.deals % players

    def after_deal(self, points: tuple[int, int]) -> "Match":
        side = leading_side(points)
        return Match(
            self.format,
            self.deals + 1,
            (self.wins[0] + (side == 0), self.wins[1] + (side == 1)),
            (self.points[0] + points[0], self.points[1] + points[1]),
        )
