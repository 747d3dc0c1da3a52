"""Ranks entries or teams by their matches, and settles ties."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from engine.tournament.model import EntryId, Match


class TieBreak(StrEnum):
    """A tie-break is one way to put those who are level in order."""

    WINS = "wins"
    POINTS = "points"  # For places at a table of chiamata.
    SHARE = "share"  # The share of its matches that it has won.
    BY_HAND = "by hand"
    BUCHHOLZ = "buchholz"  # The sum of the opponents' wins.
    WINS_AMONG_TIED = "wins among tied"
    DIFFERENCE_AMONG_TIED = "difference among tied"
    SCORE_AMONG_TIED = "score among tied"
    DIFFERENCE = "difference"
    SCORE = "score"
    LOT = "lot"


AMONG_TIED = (TieBreak.WINS_AMONG_TIED, TieBreak.DIFFERENCE_AMONG_TIED, TieBreak.SCORE_AMONG_TIED)
USUAL_TIE_BREAKS = (*AMONG_TIED, TieBreak.DIFFERENCE, TieBreak.SCORE, TieBreak.LOT)


class Scoring(NamedTuple):
    """A scoring says what the standings go by, and in which order ties are broken."""

    first: TieBreak
    tie_breaks: tuple[TieBreak, ...] = USUAL_TIE_BREAKS
    all_must_have_met: bool = False  # Or else the matches among those tied do not count.


class Part(NamedTuple):
    """A part is what one entry takes from one round."""

    opponent: int | None  # None for a bye or a missed round.
    wins: float  # 1, a half or 0.
    scored: float  # It is whole, but for the mean that someone takes by sitting out.
    conceded: float
    points: float = 0


class Row(NamedTuple):
    """A row is one entry's or one team's line in the standings."""

    place: int  # From 1, and never shared.
    id: int
    won: int
    drawn: int
    lost: int
    scored: float
    conceded: float
    buchholz: float | None  # None unless it breaks ties.
    settled_by: TieBreak | None  # The step that left it alone, if it was tied.
    points: float = 0
    level: float = 0  # What the standings go by first. Rows with the same level are tied.

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def wins(self) -> float:
        return self.won + self.drawn / 2

    @property
    def difference(self) -> float:
        return self.scored - self.conceded


class Standings(NamedTuple):
    """The standings of all the rounds, or of one group."""

    group: int | None
    rows: tuple[Row, ...]
    qualifying: tuple[EntryId, ...]  # Who would go on to the knock-out now, best first.


class Tie(NamedTuple):
    """A tie is the entries or the teams that are level on what their standings go by."""

    of_teams: bool
    members: frozenset[int]
    by_hand: tuple[int, ...] = ()  # Those whom the organiser has put first, in that order.

    @property
    def is_settled(self) -> bool:
        return len(self.by_hand) >= len(self.members) - 1


def ties_in(rows: Iterable[Row], settled: Iterable[Tie], *, of_teams: bool) -> list[Tie]:
    """Returns the ties among these rows, the highest first."""
    known = {tie.members: tie for tie in settled if tie.of_teams == of_teams}
    levels = (frozenset(row.id for row in tied) for _, tied in groupby(rows, lambda row: row.level))
    return [known.get(members, Tie(of_teams, members)) for members in levels if len(members) > 1]


def parts_in(match: Match, scores: tuple[int, ...]) -> Iterator[tuple[EntryId, Part]]:
    """Yields each entry's part in a decided match of two sides, which has this score."""
    is_draw = not (match.winners or match.forfeits)
    (first, second), (ours, theirs) = match.meeting, scores
    for own, others, scored, conceded in (
        (first, second, ours, theirs),
        (second, first, theirs, ours),
    ):
        wins = 0.5 if is_draw else int(own == match.winners)
        for entry in own:
            yield entry, Part(others[0] if others else None, wins, scored, conceded)


def rank(
    parts: Mapping[int, Sequence[Part]],
    lots: Mapping[int, int],
    scoring: Scoring,
    settled: Iterable[Tie] = (),
) -> tuple[Row, ...]:
    """Returns a row for each key of `parts`, best first."""
    ranking = _Ranking(parts, lots, scoring)
    level_of = ranking.measure(scoring.first, list(parts))
    by_hand = {tie.members: tie.by_hand for tie in settled}
    order: list[tuple[int, TieBreak | None]] = []
    for tied in _split(parts, level_of):
        first = by_hand.get(frozenset(tied), ())
        order += ((who, TieBreak.BY_HAND) for who in first)
        rest = [who for who in tied if who not in first]
        order += ranking.settle(rest, TieBreak.BY_HAND if first else None)
    return tuple(
        ranking.row(place, who, step)._replace(level=level_of(who))
        for place, (who, step) in enumerate(order, 1)
    )


class _Totals(NamedTuple):
    wins: float
    difference: float
    score: float
    points: float


class _Ranking:
    def __init__(
        self, parts: Mapping[int, Sequence[Part]], lots: Mapping[int, int], scoring: Scoring
    ) -> None:
        self.parts, self.lots, self.scoring = parts, lots, scoring
        self.totals = {who: _totals(own) for who, own in parts.items()}
        self.buchholz = {
            who: sum([self.totals[part.opponent].wins for part in own if part.opponent])
            for who, own in parts.items()
            if TieBreak.BUCHHOLZ in scoring.tie_breaks
        }

    def row(self, place: int, who: int, step: TieBreak | None) -> Row:
        shares = [part.wins for part in self.parts[who]]
        counts = (shares.count(1), shares.count(0.5), shares.count(0))
        _, difference, score, points = self.totals[who]
        return Row(
            place, who, *counts, score, score - difference, self.buchholz.get(who), step, points
        )

    def settle(
        self, tied: list[int], step: TieBreak | None = None
    ) -> Iterator[tuple[int, TieBreak | None]]:
        """Yields the tied, best first. Any who are still level after a step start again."""
        if len(tied) == 1:
            yield tied[0], step
            return
        splits = ((s, _split(tied, self.measure(s, tied))) for s in self.scoring.tie_breaks)
        step, levels = next(split for split in splits if len(split[1]) > 1)
        for level in levels:
            yield from self.settle(level, step)

    def measure(self, step: TieBreak, tied: list[int]) -> Callable[[int], float]:
        """Returns what a tie-break goes by. More is better."""
        totals = self._among(tied) if step in AMONG_TIED else self.totals
        match step:
            case TieBreak.WINS | TieBreak.WINS_AMONG_TIED:
                return lambda who: totals[who].wins
            case TieBreak.DIFFERENCE | TieBreak.DIFFERENCE_AMONG_TIED:
                return lambda who: totals[who].difference
            case TieBreak.SCORE | TieBreak.SCORE_AMONG_TIED:
                return lambda who: totals[who].score
            case TieBreak.POINTS:
                return lambda who: totals[who].points
            case TieBreak.BUCHHOLZ:
                return self.buchholz.__getitem__
            case TieBreak.SHARE:
                return lambda who: totals[who].wins / (len(self.parts[who]) or 1)
            case TieBreak.BY_HAND:
                raise ValueError("the organiser's order is not measured")
            case TieBreak.LOT:
                drawn = sorted(tied, key=lambda who: (self.lots[who], who))
                return {who: -n for n, who in enumerate(drawn)}.__getitem__

    def _among(self, tied: list[int]) -> dict[int, _Totals]:
        members = set(tied)
        among = {who: [p for p in self.parts[who] if p.opponent in members] for who in tied}
        met = ({part.opponent for part in own} for own in among.values())
        if self.scoring.all_must_have_met and any(len(each) != len(tied) - 1 for each in met):
            return dict.fromkeys(tied, _totals(()))
        return {who: _totals(own) for who, own in among.items()}


def _totals(parts: Iterable[Part]) -> _Totals:
    wins: float = 0
    points = score = difference = wins
    for part in parts:
        wins += part.wins
        points += part.points
        score += part.scored
        difference += part.scored - part.conceded
    # Means are added up in different orders, and equal sums must still tie.
    return _Totals(wins, difference, round(score, 9), round(points, 9))


def _split(who: Iterable[int], key: Callable[[int], float]) -> list[list[int]]:
    return [list(level) for _, level in groupby(sorted(who, key=key, reverse=True), key)]
