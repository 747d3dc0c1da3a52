"""A match: deals are played until a side reaches the target, or until there have been enough."""

from dataclasses import dataclass, replace
from operator import add

from engine.errors import BadTarget
from engine.result import DealResult
from engine.rules import leading_side, places_by

WINS = range(1, 16)
POINTS = range(100, 5001)
DEALS = range(1, 16)
_MOST_DEALS_FOR_SIX = 18  # A real table of six rounds its deals of chiamata up.


@dataclass(frozen=True, slots=True)
class Format:
    """A format says what wins a match: a `target` of 1 to 15 wins, or of points from 100."""

    target: int
    exact: bool = False  # All of `target` deals are played instead.
    ties_stand: bool = False  # A 60–60 is one of those deals, and is not played again.
    needs_winner: bool = False  # In a knock-out, a level match goes on until a deal is won.

    def __post_init__(self) -> None:
        if self.exact and self.target not in DEALS:
            raise BadTarget("an exact number of deals is 1 to 15")
        if self.target not in WINS and self.target not in POINTS:
            raise BadTarget("a target is 1 to 15 wins, or 100 to 5000 points")

    @property
    def counts_points(self) -> bool:
        return self.target in POINTS

    def totals(self, match: "Match") -> tuple[int, ...]:
        """Returns the match's totals that count in this format."""
        return match.points if self.counts_points else match.wins

    def is_reached(self, match: "Match") -> bool:
        """Returns whether the match has ended. Only an exact number of deals can end level."""
        totals = self.totals(match)
        is_level = leading_side(totals) is None
        if not self.exact:
            return max(totals) >= self.target and not is_level
        counted = match.deals if self.ties_stand else sum(match.wins)
        return counted >= self.target and not (self.needs_winner and is_level)


class DealCount(Format):
    """Chiamata's format: `target` is a number of deals from 1 to 15, and the scores decide."""

    __slots__ = ()

    def __post_init__(self) -> None:
        if self.target not in DEALS and self.target != _MOST_DEALS_FOR_SIX:
            raise BadTarget("a match of chiamata is 1 to 15 deals")

    def totals(self, match: "Match") -> tuple[int, ...]:
        return match.scores

    def is_reached(self, match: "Match") -> bool:
        return match.deals >= self.target


# The four standard formats, then the short ones that clubs play.
OFFERED_FORMATS = tuple(map(Format, (5, 7, 500, 1000, 1, 2, 3)))
DEFAULT_FORMAT = OFFERED_FORMATS[0]


@dataclass(frozen=True, slots=True)
class Match:
    """A match's format and its totals so far, by side. `Variant.new_match` starts one."""

    format: Format
    deals: int = 0  # The finished deals that count.
    wins: tuple[int, ...] = (0, 0)
    points: tuple[int, ...] = (0, 0)
    scores: tuple[int, ...] = ()  # Only chiamata has them.
    unbid: int = 0  # Deals in which everyone passed.
    doubled: bool = False  # Whether the next deal that has a caller is doubled.

    @property
    def score(self) -> tuple[int, ...]:
        """The totals that count in this format: wins, points or chiamata's scores."""
        return self.format.totals(self)

    @property
    def is_over(self) -> bool:
        return self.format.is_reached(self)

    @property
    def winner(self) -> int | None:
        """The side that has won, if any. Chiamata and an exact number of deals can end level."""
        return leading_side(self.score) if self.is_over else None

    @property
    def places(self) -> tuple[int, ...]:
        """Each side's place, from 1. Level totals share a place."""
        return places_by(self.score)

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides in first place, once the match is over."""
        firsts = (side for side, place in enumerate(self.places) if place == 1)
        return tuple(firsts) if self.is_over else ()

    def next_dealer(self, players: int) -> int:
        return (self.deals + self.unbid) % players

    def after(self, result: DealResult) -> "Match":
        """Returns the match after one more deal, of any game."""
        if result.is_cancelled:
            return replace(self, doubled=True)
        if not result.counts:
            return replace(self, unbid=self.unbid + 1)
        return Match(
            self.format,
            self.deals + 1,
            tuple([wins + (side in result.winners) for side, wins in enumerate(self.wins)]),
            tuple(map(add, self.points, result.points)),
            tuple(map(add, self.scores, result.scores)),
            self.unbid,
        )
