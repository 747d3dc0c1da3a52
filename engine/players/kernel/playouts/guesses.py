"""Guesses at where the hidden cards lie, likelier ones more often.

It keeps trading cards between two places, and keeps a trade as often as it explains the bidding,
the signs and the play (the Metropolis method). The partner is whoever gets the called card.
"""

import numpy as np

from engine.players.kernel.guesses import shuffle
from engine.players.kernel.jit import compiled
from engine.players.kernel.playouts.policy import beginner_card, score, situation
from engine.players.kernel.playouts.position import SUITS, Position, suit_length
from engine.players.kernel.table import CARDS, NOBODY, Array, count, lowest, true_signs

_TRADES = 2  # Between one guess and the next,
_WARM_UP = 20  # and this many guesses are thrown away first.
_TRICKS_READ = 2  # In a game with a stock. Older cards say little about a hand.
_EXPERT, _BEGINNER, _WHIM = 0.5, 0.4, 0.05
_DOUBT = 0.5  # Scales the policy's scores: experts disagree.
_LIE = 0.01
_USUAL_LENGTH = 5.0  # Of a caller's trumps, by `suit_length`.
_SECOND_BEST_SUIT, _ALONE = 0.1, 0.05  # How much rarer such calls are.


@compiled
def guesses(
    weights: Array, history: Array, plays: Array, sizes: Array, signs: Array, wanted: int
) -> Array:
    """Returns positions with each hand filled up to its size, and the other cards in the stock.

    `history` has the position before each of `plays`, then the present one with the known cards.
    """
    now = history[-1]
    cards, ends = _hidden(now, sizes)
    past = history.copy()
    fits = np.ones(now.players + 1)  # By seat, then for the stock.
    for seat in range(now.players):
        fits[seat] = _fit(weights, past, plays, signs, cards, ends, seat)
    found = np.empty(wanted, history.dtype)
    for guess in range(-_WARM_UP, wanted):
        for _ in range(_TRADES if len(cards) else 0):
            _trade(weights, past, plays, signs, cards, ends, fits)
        if guess >= 0:
            found[guess] = now
            _deal_out(found[guess], cards, ends)
    return found


@compiled
def _hidden(now: Position, sizes: Array) -> tuple[Array, Array]:
    """Returns the hidden cards, shuffled. Seat n gets those from `ends[n]` to `ends[n + 1]`."""
    hidden = now.live & ~(1 << int(now.stock[0]) if now.stock_size else 0)
    ends = np.zeros(now.players + 2, np.int64)
    for seat in range(now.players):
        hidden &= ~now.hands[seat]
        ends[seat + 1] = ends[seat] + sizes[seat] - count(now.hands[seat])
    ends[-1] = count(hidden)
    cards = np.empty(ends[-1], np.int64)
    for n in range(len(cards)):
        cards[n] = lowest(hidden)
        hidden &= hidden - 1
    shuffle(cards, 0, len(cards))
    return cards, ends


@compiled
def _deal_out(position: Position, cards: Array, ends: Array) -> None:
    for seat in range(position.players):
        for n in range(ends[seat], ends[seat + 1]):
            position.hands[seat] |= 1 << cards[n]
    shuffle(cards, ends[-2], ends[-1])
    for n in range(ends[-2], ends[-1]):
        position.stock[1 + n - ends[-2]] = cards[n]


@compiled
def _trade(
    weights: Array, past: Array, plays: Array, signs: Array, cards: Array, ends: Array, fits: Array
) -> None:
    """Picks two places, swaps each card of the smaller on a coin's toss, and judges the result."""
    a, b = _any_place(ends), _any_place(ends)
    if a == b:
        return
    if ends[a + 1] - ends[a] > ends[b + 1] - ends[b]:
        a, b = b, a
    if past[-1].caller != NOBODY:  # With a stock, a hand's order says which card came last.
        shuffle(cards, ends[a], ends[a + 1])
        shuffle(cards, ends[b], ends[b + 1])
    which = int(np.random.random() * (1 << ends[a + 1] - ends[a]))
    _swap(cards, ends[a], ends[b], which)
    fit_a = _fit(weights, past, plays, signs, cards, ends, a)
    fit_b = _fit(weights, past, plays, signs, cards, ends, b)
    if np.random.random() * fits[a] * fits[b] <= fit_a * fit_b:
        fits[a], fits[b] = fit_a, fit_b
    else:
        _swap(cards, ends[a], ends[b], which)


@compiled
def _any_place(ends: Array) -> int:
    """Returns the seat, or the stock, that has a hidden card picked at random."""
    card, place = np.random.random() * ends[-1], 0
    while ends[place + 1] <= card:
        place += 1
    return place


@compiled
def _swap(cards: Array, first: int, second: int, which: int) -> None:
    while which:
        n = lowest(which)
        which &= which - 1
        cards[first + n], cards[second + n] = cards[second + n], cards[first + n]


@compiled
def _fit(
    weights: Array, past: Array, plays: Array, signs: Array, cards: Array, ends: Array, seat: int
) -> float:
    """Returns how well the seat's guessed hand explains what it has bid, signalled and played."""
    now = past[-1]
    if seat == now.players or ends[seat] == ends[seat + 1]:
        return 1.0
    hand, newest = now.hands[seat], ends[seat + 1]
    for n in range(ends[seat], newest):
        hand |= 1 << cards[n]
    fit = _LIE ** count(signs[seat] & ~true_signs(hand, now.trumps)) if signs[seat] else 1.0
    read = CARDS if now.caller != NOBODY else _TRICKS_READ * now.players
    for move in range(len(plays) - 1, max(len(plays) - read, 0) - 1, -1):
        then = past[move]
        if then.turn != seat:
            continue
        if then.stock_size > now.stock_size:  # It has drawn since.
            if hand >> int(now.stock[0]) & 1:
                hand ^= 1 << int(now.stock[0])
            elif newest > ends[seat]:
                newest -= 1
                hand ^= 1 << cards[newest]
        hand |= 1 << plays[move]
        then.hands[seat] = hand
        fit *= _chance_of(weights, then, plays[move])
    return fit * _chance_of_call(now, hand) if seat == now.caller else fit


@compiled
def _chance_of(weights: Array, position: Position, played: int) -> float:
    """Returns the chance of this card, from a blend of an expert, a beginner and a whim."""
    now, hand = situation(position), position.hands[position.turn]
    own, odds = score(weights, position, now, played), 0.0
    while hand:
        odds += np.exp(min(_DOUBT * (score(weights, position, now, lowest(hand)) - own), 30.0))
        hand &= hand - 1
    return _EXPERT / odds + _BEGINNER * (beginner_card(position) == played) + _WHIM


@compiled
def _chance_of_call(position: Position, hand: int) -> float:
    length = suit_length(hand, position.trumps)
    chance: float = 1 / (1 + np.exp(2 * (_USUAL_LENGTH - length)))
    for suit in range(SUITS):
        if suit_length(hand, suit) > length:
            chance *= _SECOND_BEST_SUIT
    return chance * _ALONE if hand >> position.called & 1 else chance
