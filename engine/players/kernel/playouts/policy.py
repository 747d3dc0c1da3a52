"""A quick way to choose a card from one seat's view: add up a few learned weights for each.

A weight belongs to a combination of facts, such as "an ace, on a friend's trick, playing last".
"""

from functools import cache
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.cards import POINTS_IN_A_DEAL
from engine.players.kernel.beginner import cheapest_card
from engine.players.kernel.features import face
from engine.players.kernel.jit import compiled
from engine.players.kernel.playouts.position import Position, in_suit, known_sides, points_of
from engine.players.kernel.table import NOBODY, POINTS, RANKS, Array, beats, count, lowest

WEIGHTS_FILE = Path(__file__).parents[2] / "weights" / "playouts.npz"

# By `face`: blank, picture, three, ace; then the trumps: blank, picture, three, ace.
_KINDS = np.array([0] * 5 + [1] * 3 + [2, 3] + [4] * 5 + [5] * 3 + [6, 7])
_POTS = np.array([0] + [1] * 4 + [2] * 5 + [3] * 4 + [4] * 6 + [5] * POINTS_IN_A_DEAL)
_LEADING, _FRIEND, _FOE, _STRANGER = range(4)  # Who is winning the trick.
_ACTS = 7  # Leading; or, for each of the other three, leaving the trick or taking it.
# How many values each fact takes, for each of the combinations in `combinations`.
_SHAPES = (
    (_ACTS, 20),
    (_ACTS, 8, 6, 6, 4),
    (_ACTS, 8, 6, 4, 3),
    (_ACTS, 8, 13, 4),
    (_ACTS, 8, 4, 2, 4),
    (_ACTS, 8, 4, 6),
    (_ACTS, 8, 4, 3, 3),
    (_ACTS, 9, 3),
    (_ACTS, 8, 4, 3),
)
_STARTS = tuple(sum(map(prod, _SHAPES[:n])) for n in range(len(_SHAPES)))
WEIGHTS = sum(map(prod, _SHAPES))


class Situation(NamedTuple):
    """The facts that are the same for every card in the hand."""

    winning: int
    role: int  # In chiamata: caller, partner or neither, before and after the called card.
    behind: int  # How many are still to play.
    callers_behind: int  # A bit for the caller, and one for a partner who is known.
    threats: int  # How many of those behind are not known friends, up to 3.
    unseen: int
    own_trumps: int
    last_draw: int  # What the face-up card is worth and who gets it, if this trick decides.
    we_need: int  # Points.
    they_need: int


@cache
def trained_weights(players: int) -> Array:
    with np.load(WEIGHTS_FILE) as games:
        return np.ascontiguousarray(games[str(players)], np.float32)


@compiled
def situation(position: Position) -> Situation:
    """Returns what the seat with the turn can see. It reads no other hand, and no hidden stock."""
    seat, players = position.turn, position.players
    hand = position.hands[seat]
    friends, foes = known_sides(position, seat)
    winning = _LEADING
    if position.place:
        winner = 1 << position.best_seat
        winning = _FRIEND if friends & winner else _FOE if foes & winner else _STRANGER
    behind = players - 1 - position.place
    later = (1 << behind) - 1 << seat + 1
    later = (later | later >> players) & (1 << players) - 1
    role = callers_behind = last_draw = 0
    we_need = they_need = position.promise
    if position.caller != NOBODY:
        is_calling = friends >> position.caller & 1
        role = (0 if seat == position.caller else 2 - is_calling) + 3 * (position.partner != NOBODY)
        callers_behind = later >> position.caller & 1
        if position.partner != NOBODY:
            callers_behind += 2 * (later >> position.partner & 1)
        rest = POINTS_IN_A_DEAL + 1 - position.promise
        we_need, they_need = (we_need, rest) if is_calling else (rest, they_need)
    if position.stock_size == players:
        worth = _KINDS[position.stock[0] % RANKS]
        last_draw = 1 + 2 * worth + position.winner_draws_first
    return Situation(
        winning,
        role,
        behind,
        callers_behind,
        min(count(later & ~friends), 3),
        position.live & ~hand,
        min(count(in_suit(hand, position.trumps)), 3),
        last_draw,
        we_need - points_of(position, friends),
        they_need - points_of(position, foes),
    )


@compiled
def combinations(position: Position, now: Situation, card: int) -> tuple[int, ...]:
    """Returns where this card's weights are."""
    trumps = position.trumps
    takes = not position.place or beats(card, position.best, trumps)
    act = 2 * now.winning - 1 + takes
    best = card if takes else position.best
    higher = in_suit(now.unseen, best // RANKS) >> best % RANKS
    above, best_is_trump = min(count(higher), 3), best // RANKS == trumps
    own = in_suit(now.unseen, card // RANKS) >> RANKS - 2  # Its suit's ace and three, if out.
    stake = position.pot + POINTS[card]
    decides = (stake >= now.we_need) + 2 * (stake >= now.they_need)
    near, trumps_out = min(now.behind, 2), min(count(in_suit(now.unseen, trumps)), 5)
    k = act * 8 + _KINDS[face(card, trumps)]
    return (
        _STARTS[0] + act * 20 + face(card, trumps),
        _STARTS[1] + ((k * 6 + now.role) * 6 + now.behind) * 4 + now.callers_behind,
        _STARTS[2] + ((k * 6 + _POTS[position.pot]) * 4 + now.threats) * 3 + now.role % 3,
        _STARTS[3] + (k * 13 + position.tricks_left - 1) * 4 + now.threats,
        _STARTS[4] + ((k * 4 + above) * 2 + best_is_trump) * 4 + now.threats,
        _STARTS[5] + (k * 4 + now.own_trumps) * 6 + trumps_out,
        _STARTS[6] + ((k * 4 + own) * 3 + near) * 3 + now.role % 3,
        _STARTS[7] + (act * 9 + now.last_draw) * 3 + near,
        _STARTS[8] + (k * 4 + decides) * 3 + near,
    )


@compiled
def score(weights: Array, position: Position, now: Situation, card: int) -> float:
    """Returns how much the policy likes the card. The odds of playing it are e to this power."""
    total = 0.0
    for place in combinations(position, now, card):
        total += weights[np.uint64(place)]
    return total


@compiled
def policy_card(weights: Array, position: Position) -> int:
    """Returns the card with the best score."""
    hand = position.hands[position.turn]
    choice, most = lowest(hand), -1e9
    if hand & hand - 1:
        now = situation(position)
        while hand:
            card = lowest(hand)
            hand &= hand - 1
            merit = score(weights, position, now, card)
            if merit > most:
                choice, most = card, merit
    return choice


@compiled
def beginner_card(position: Position) -> int:
    """Returns the cheapest card that takes the trick, or the cheapest if a friend has it."""
    friends, _ = known_sides(position, position.turn)
    must_take = position.place != 0 and not friends >> position.best_seat & 1
    return cheapest_card(position.hands[position.turn], position.trumps, position.best, must_take)
