"""Short ways to set up a tournament. Entry n is players 10n and 10n+1."""

from itertools import count
from random import Random

from engine.competition import Kind, Settings, open_competition
from engine.match import Format


class InOrder(Random):
    """A lot that leaves the entries as they came."""

    _numbers = count()

    def getrandbits(self, _):
        return next(self._numbers)

    def sample(self, population, k):
        return list(population)[:k]


def pair(number):
    return (10 * number, 10 * number + 1)


def night(kind, size, entries=None, teams=(), lot=None, **settings):
    settings.setdefault("format", Format(2))
    state = open_competition(Settings(Kind(kind), size, **settings))
    for n in range(size if entries is None else entries):
        team = teams[n] if n < len(teams) else None
        state = state.enter(pair(n + 1), lot or InOrder(), team=team)
    return state


def between(state, one, other):
    """Their first match that has no result, or else their last."""
    theirs = [p for p in state.matches_of(one) if other in p.sides]
    return next((p for p in theirs if not p.is_decided), theirs[-1]).id


def play(state, *results):
    """Each result is like `(1, 2, 0, 3)`: entry 1 beat entry 3 by 2–0."""
    for one, ours, theirs, other in results:
        state = state.record(between(state, one, other), {one: ours, other: theirs})
    return state


def correct(state, one, ours, theirs, other, played=()):
    return state.correct(between(state, one, other), {one: ours, other: theirs}, played)


def favourites_win(state, pairings):
    """The lower id wins 2–0."""
    return play(state, *((min(p.entries), 2, 0, max(p.entries)) for p in pairings))


def play_rounds(state):
    while state.reportable and state.bracket is None:
        state = favourites_win(state, state.reportable)
    return state


def play_out(state):
    while state.reportable:
        state = favourites_win(state, state.reportable)
    return state


def meetings(state):
    return sorted(tuple(sorted(pairing.entries)) for pairing in state.in_play)


def order(state, table=0):
    return [row.id for row in state.league_tables[table].rows]


def row_of(state, entry):
    return next(row for table in state.league_tables for row in table.rows if row.id == entry)


def groups(state):
    return [sorted(row.id for row in table.rows) for table in state.league_tables]
