"""The first layout: a full tree, with the entries so far placed by lot."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from random import Random

from engine.bracket.errors import BadLot
from engine.bracket.records import BYE, OPEN, Bout, EntryId, Origin, Role, Source
from engine.bracket.state import Bracket, Kind
from engine.bracket.third_place import fit_third_place

# Randomness, or the entries' ids in the order drawn. Used only if a draw falls due.
Lot = Random | Sequence[EntryId]


def draw_if_due(bracket: Bracket, lot: Lot) -> Bracket:
    """Lays out the bracket, unless that is done already or it is too early.

    It is due once registration has ended or, with re-entry, once play may start.
    """
    fills_as_it_plays = bracket.kind is Kind.REENTRY and not bracket.before_start
    if bracket.is_drawn or (bracket.is_open and not fills_as_it_plays):
        return bracket
    drawn = [Source(Origin.ENTRY, entry) for entry in _order(bracket, lot)]
    if bracket.closed:
        places = _with_byes(drawn, bracket.size)
    else:
        places = drawn + [OPEN] * (bracket.size - len(drawn))
    return fit_third_place(bracket.with_bouts(*_tree(places, bracket.last_bout_id + 1)))


def _order(bracket: Bracket, lot: Lot) -> Sequence[EntryId]:
    ids = [entry.id for entry in bracket.entries]
    if isinstance(lot, Random):
        return lot.sample(ids, len(ids))
    if sorted(lot) != ids:
        raise BadLot("the order must name each entry once")
    return lot


def _with_byes(drawn: list[Source], places: int) -> list[Source]:
    """Halving evenly spreads the byes, and keeps them apart if over half the places are taken."""
    if places == 1:
        return drawn or [BYE]
    half = (len(drawn) + 1) // 2
    return _with_byes(drawn[:half], places // 2) + _with_byes(drawn[half:], places // 2)


def _tree(places: list[Source], first_id: int) -> list[Bout]:
    ids = count(first_id)
    bouts: list[Bout] = []
    while len(places) > 1:
        level = [Bout(next(ids), pair) for pair in zip(places[::2], places[1::2], strict=True)]
        bouts += level
        places = [Source(Origin.WINNER, bout.id) for bout in level]
    return [*bouts[:-1], replace(bouts[-1], role=Role.FINAL)]
