"""Short ways to set up a tournament. Entry n is players 10n and 10n+1."""

from itertools import count
from random import Random

from engine.match import Format
from engine.tournament import Competition, Kind, Settings


class InOrder(Random):
    """A lot that leaves the entries as they came."""

    _numbers = count()

    def getrandbits(self, _):
        return next(self._numbers)

    def sample(self, population, k):
        return list(population)[:k]


class Placed(InOrder):
    """A lot that places a bracket's entries in the given order."""

    def __init__(self, *order):
        super().__init__()
        self.order = order

    def sample(self, population, k):
        return sorted(population, key=self.order.index)[:k]


def sides(match):
    """Each side's entry, or else "bye" or "undecided"."""
    return tuple(s.id if s.entries else "bye" if s.is_bye else "undecided" for s in match.sides)


def score(state, match_id):
    return state.score(state.match(match_id))


def pair(number):
    return (10 * number, 10 * number + 1)


def night(kind, size, entries=None, teams=(), lot=None, **settings):
    settings.setdefault("format", Format(2))
    state = Competition.open(Settings(Kind(kind), size, **settings))
    for n in range(size if entries is None else entries):
        team = teams[n] if n < len(teams) else None
        state = state.enter(pair(n + 1), lot or InOrder(), team=team)
    return state


def between(state, one, other):
    """Their first match that has no result, or else their last."""
    theirs = [p for p in state.matches_of(one) if other in p.side_ids]
    return next((p for p in theirs if not p.is_decided), theirs[-1]).id


def play(state, *results):
    """Each result is like `(1, 2, 0, 3)`: entry 1 beat entry 3 by 2–0."""
    for one, ours, theirs, other in results:
        state = state.record(between(state, one, other), {one: ours, other: theirs})
    return state


def correct(state, one, ours, theirs, other, played=()):
    return state.set_result(between(state, one, other), {one: ours, other: theirs}, played)


def favourites_win(state, matches):
    """The lower id wins 2–0."""
    return play(state, *((min(p.entries), 2, 0, max(p.entries)) for p in matches))


def play_rounds(state):
    while state.reportable and not state.bracket:
        state = favourites_win(state, state.reportable)
    return state


def play_out(state):
    while state.reportable:
        state = favourites_win(state, state.reportable)
    return state


def meetings(state):
    return sorted(tuple(sorted(match.entries)) for match in state.in_play)


def order(state, table=0):
    return [row.id for row in state.standings[table].rows]


def row_of(state, entry):
    return next(row for table in state.standings for row in table.rows if row.id == entry)


def groups(state):
    return [sorted(row.id for row in table.rows) for table in state.standings]
