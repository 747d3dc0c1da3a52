"""Guesses at where the hidden cards lie, likelier ones more often."""

import numpy as np

from engine.players.kernel.beginner import beginner_card
from engine.players.kernel.jit import compiled
from engine.players.kernel.network import Network, consult, policy
from engine.players.kernel.table import (
    ALL_CARDS,
    CARDS,
    Array,
    Table,
    any_card,
    count,
    true_signs,
)
from engine.rules import HAND_SIZE

_LIE = 0.01  # How much less likely a guess is for each of the partner's signs that it makes false.
_TRIES = 300  # To find a guess that fits the signs, which may be impossible.
_WEIGHED = 2  # Guesses made for each one kept.
_TRICKS_READ = 2
# Every card by every player is read as the same blend of these, so no style is ever detected.
_EXPERT, _BEGINNER, _WHIM = 0.5, 0.4, 0.05
_DOUBT = 0.5  # Scales the network's scores: experts disagree.


@compiled
def guesses(network: Network, history: Array, wanted: int, seed: int) -> Array:
    """Returns tables with the hidden cards filled in, to fit all that the seat has seen."""
    np.random.seed(seed)
    now = history[-1]
    tables = np.empty(_WEIGHED * wanted, history.dtype)
    weights = np.empty(len(tables))
    known = now.played | 1 << now.face_up
    for seat in range(now.players):
        known |= now.hands[seat]
    hidden = np.array([card for card in range(CARDS) if (ALL_CARDS & ~known) >> card & 1])
    for n in range(len(tables)):
        for _ in range(_TRIES):
            tables[n] = now
            _deal_out(tables[n], hidden)
            if _fits_signs(tables[n]):
                break
        weights[n] = _likelihood(network, history, tables[n])
    # Evenly spaced picks along the weights: the least noise that keeps them in proportion.
    bounds = np.cumsum(weights)
    picks = np.empty(wanted, history.dtype)
    at = 0
    for n in range(wanted):
        while bounds[at] < (n + 0.5) / wanted * bounds[-1]:
            at += 1
        picks[n] = tables[at]
        shuffle(picks[n].stock, 1, now.stock_size)
    return picks


@compiled
def shuffle(cards: Array, start: int, end: int) -> None:
    for n in range(start, end - 1):
        other = n + int(np.random.random() * (end - n))
        cards[n], cards[other] = cards[other], cards[n]


@compiled
def _deal_out(table: Table, hidden: Array) -> None:
    shuffle(hidden, 0, len(hidden))
    full_hand = count(table.hands[table.turn])
    still_to_play = table.players - table.move % table.players
    dealt = 0
    for distance in range(1, table.players):
        seat = (table.turn + distance) % table.players
        while count(table.hands[seat]) < full_hand - (distance >= still_to_play):
            table.hands[seat] |= 1 << hidden[dealt]
            dealt += 1
    for n in range(dealt, len(hidden)):
        table.stock[1 + n - dealt] = hidden[n]


@compiled
def _fits_signs(table: Table) -> bool:
    partner = (table.turn + 2) % 4
    if not table.signs[partner] or (table.open_last_hands and not table.stock_size):
        return True
    lies = count(table.signs[partner] & ~true_signs(table.hands[partner], table.trumps))
    return np.random.random() < _LIE**lies


@compiled
def _likelihood(network: Network, history: Array, guess: Table) -> float:
    """Returns how well the guess explains the others' latest cards, taken back one by one."""
    likelihood = 1.0
    past = np.empty(1, history.dtype)
    hands = guess.hands.copy()
    for move in range(guess.move - 1, max(guess.move - _TRICKS_READ * guess.players, 0) - 1, -1):
        past[0] = history[move]
        table, seat = past[0], history[move].turn
        if seat == guess.turn:
            continue
        if count(hands[seat]) == HAND_SIZE:  # It has drawn since.
            drew_face_up = hands[seat] >> guess.face_up & 1
            hands[seat] ^= 1 << (guess.face_up if drew_face_up else any_card(hands[seat]))
        played = np.int64(history[move + 1].last[seat])
        hands[seat] |= 1 << played
        table.hands[seat] = hands[seat]
        cards, outputs = consult(network, table)
        chances = policy(outputs * np.float32(_DOUBT), len(cards))
        for n in range(len(cards)):
            if cards[n] == played:
                is_beginners = beginner_card(table) == played
                likelihood *= _EXPERT * chances[n] + _BEGINNER * is_beginners + _WHIM
    return likelihood
