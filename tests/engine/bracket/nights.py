"""Short ways to set up a bracket. Pair n is players 10n and 10n+1."""

from random import Random

from engine.bracket import Kind, enter, open_bracket, record_win


def pair(number):
    return (10 * number, 10 * number + 1)


def join(bracket, *numbers):
    """A draw that falls due leaves the entries in order."""
    for number in numbers:
        in_order = [*bracket.standings, bracket.last_entry_id + 1]
        bracket = enter(bracket, pair(number), in_order)
    return bracket


def reentry(size, pairs, **settings):
    return join(open_bracket(Kind.REENTRY, size, **settings), *range(1, pairs + 1))


def fixed(size, pairs=None, **settings):
    count = size if pairs is None else pairs
    return join(open_bracket(Kind.FIXED, size, **settings), *range(1, count + 1))


def bout_of(bracket, entry):
    return bracket.standing(entry).pairing.id


def win(bracket, *entries):
    for entry in entries:
        bracket = record_win(bracket, bout_of(bracket, entry), entry)
    return bracket


def play_out(bracket, seed=0):
    random = Random(seed)
    while bracket.in_play:
        bracket = win(bracket, random.choice(random.choice(bracket.in_play).entries))
    return bracket


def meetings(bracket):
    return [set(pairing.sides) for pairing in bracket.in_play]
