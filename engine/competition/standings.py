"""League tables, for entries and for teams, with the order in which ties are settled."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from engine.competition.scores import Score
from engine.competition.settings import RankBy


class TieBreak(StrEnum):
    """In the order in which they are tried."""

    BUCHHOLZ = "buchholz"  # The sum of the opponents' wins. Only in a Swiss.
    WINS_AMONG_TIED = "wins among tied"
    DIFFERENCE_AMONG_TIED = "difference among tied"
    SCORE_AMONG_TIED = "score among tied"
    DIFFERENCE = "difference"
    SCORE = "score"
    LOT = "lot"


class Result(NamedTuple):
    """A decided match, from one side."""

    opponent: int | None  # None for a bye or a missed round.
    wins: float  # 1, a half or 0.
    scored: int
    conceded: int


MISSED_ROUND = Result(None, 0, 0, 0)


class Row(NamedTuple):
    place: int  # From 1, and never shared.
    id: int  # An entry's, or a team's.
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    buchholz: float | None  # None outside a Swiss.
    settled_by: TieBreak | None  # The step that left it alone, if it was tied.

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def wins(self) -> float:
        return self.won + self.drawn / 2

    @property
    def difference(self) -> int:
        return self.scored - self.conceded


class LeagueTable(NamedTuple):
    group: int | None
    rows: tuple[Row, ...]
    qualifying: tuple[int, ...]  # Who would go on to the knock-out now, best first.


def results_of(
    first: int, second: int, score: Score, *, both_forfeit: bool = False
) -> tuple[Result, Result]:
    ours, theirs = score
    if ours == theirs:
        share = 0 if both_forfeit else 0.5
        return Result(second, share, ours, theirs), Result(first, share, theirs, ours)
    return (
        Result(second, int(ours > theirs), ours, theirs),
        Result(first, int(ours < theirs), theirs, ours),
    )


def rank(
    results: Mapping[int, Sequence[Result]],
    lots: Mapping[int, int],
    by: RankBy,
    *,
    swiss: bool = False,
) -> tuple[Row, ...]:
    """A row for each key of `results`. With no opponents named, only the last three steps count."""
    ranking = _Ranking(results, lots, swiss)
    first = ranking.wins if by is RankBy.WINS else ranking.scored
    order = (found for tied in _split(results, first.__getitem__) for found in ranking.settle(tied))
    return tuple(ranking.row(place, *found) for place, found in enumerate(order, 1))


class _Ranking:
    def __init__(
        self, results: Mapping[int, Sequence[Result]], lots: Mapping[int, int], swiss: bool
    ) -> None:
        self.results, self.lots, self.swiss = results, lots, swiss
        self.wins: dict[int, float] = {}
        self.scored: dict[int, int] = {}
        self.conceded: dict[int, int] = {}
        for who, own in results.items():
            self.wins[who], self.scored[who], self.conceded[who] = _totals(own)
        self.buchholz = {
            who: sum([self.wins[r.opponent] for r in own if r.opponent is not None])
            for who, own in results.items()
            if swiss
        }

    def row(self, place: int, who: int, step: TieBreak | None) -> Row:
        shares = [result.wins for result in self.results[who]]
        counts = (shares.count(1), shares.count(0.5), shares.count(0))
        totals = (self.scored[who], self.conceded[who])
        return Row(place, who, *counts, *totals, self.buchholz.get(who), step)

    def settle(
        self, tied: list[int], step: TieBreak | None = None
    ) -> Iterator[tuple[int, TieBreak | None]]:
        """Best first. Those still level after a step that parts others start again."""
        if len(tied) == 1:
            yield tied[0], step
            return
        splits = ((name, _split(tied, key)) for name, key in self._steps(tied))
        name, parts = next(split for split in splits if len(split[1]) > 1)
        for part in parts:
            yield from self.settle(part, name)

    def _steps(self, tied: list[int]) -> Iterator[tuple[TieBreak, Callable[[int], float]]]:
        if self.swiss:
            yield TieBreak.BUCHHOLZ, self.buchholz.__getitem__
        members = set(tied)
        among = {who: [r for r in self.results[who] if r.opponent in members] for who in tied}
        if not self.swiss or all(len(met) == len(tied) - 1 for met in among.values()):
            totals = {who: _totals(met) for who, met in among.items()}
            yield TieBreak.WINS_AMONG_TIED, lambda who: totals[who][0]
            yield TieBreak.DIFFERENCE_AMONG_TIED, lambda who: totals[who][1] - totals[who][2]
            yield TieBreak.SCORE_AMONG_TIED, lambda who: totals[who][1]
        yield TieBreak.DIFFERENCE, lambda who: self.scored[who] - self.conceded[who]
        yield TieBreak.SCORE, self.scored.__getitem__
        drawn = {who: -n for n, who in enumerate(sorted(tied, key=lambda w: (self.lots[w], w)))}
        yield TieBreak.LOT, drawn.__getitem__


def _totals(results: Iterable[Result]) -> tuple[float, int, int]:
    wins, scored, conceded = 0.0, 0, 0
    for _, share, ours, theirs in results:
        wins += share
        scored += ours
        conceded += theirs
    return wins, scored, conceded


def _split(who: Iterable[int], key: Callable[[int], float]) -> list[list[int]]:
    return [list(level) for _, level in groupby(sorted(who, key=key, reverse=True), key)]
