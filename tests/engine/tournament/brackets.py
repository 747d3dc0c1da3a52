"""Short ways to set up a knock-out. Pair n is players 10n and 10n+1."""

from random import Random

from engine.tournament import Competition, Kind, Settings, changes
from tests.engine.tournament.nights import InOrder, pair

LOT = Random(0)


def opened(kind, size, *, before_start=False, **settings):
    bracket = Competition.open(Settings(kind, size, **settings))
    return bracket.postpone() if before_start else bracket


def configured(bracket, **settings):
    return bracket.configure(bracket.settings.but(**settings))


def undo(bracket, match_id, played=()):
    return bracket.set_result(match_id, None, played)


def unmade(before, after, but):
    """The sides of each match that a change has called off."""
    return [match.side_ids for match in changes(before, after).unmade if match.id != but]


def join(bracket, *numbers):
    """A draw that falls due leaves the entries in order."""
    for number in numbers:
        bracket = bracket.enter(pair(number), InOrder())
    return bracket


def reentry(size, pairs, **settings):
    return join(opened(Kind.REENTRY, size, **settings), *range(1, pairs + 1))


def fixed(size, pairs=None, **settings):
    count = size if pairs is None else pairs
    return join(opened(Kind.FIXED, size, **settings), *range(1, count + 1))


def match_of(bracket, entry):
    return bracket.progress[entry].match.id


def record_win(bracket, match_id, winner):
    return bracket.record(match_id, dict.fromkeys(bracket.match(match_id).entries, 0) | {winner: 2})


def double_forfeit(bracket, match_id):
    return bracket.forfeit(match_id, *bracket.match(match_id).entries)


def win(bracket, *entries):
    for entry in entries:
        bracket = record_win(bracket, match_of(bracket, entry), entry)
    return bracket


def play_out(bracket, seed=0):
    random = Random(seed)
    while bracket.in_play:
        bracket = win(bracket, random.choice(random.choice(bracket.in_play).entries))
    return bracket


def meetings(bracket):
    return [set(match.entries) for match in bracket.in_play]
