"""What the network is told: the view of the seat that has the turn, as numbers.

Suits appear only as trumps or not, and seats only by their distance from the viewer.
"""

import numpy as np

from engine.players.counting import HALF_THE_POINTS
from engine.players.kernel.jit import compiled
from engine.players.kernel.table import (
    ALL_CARDS,
    CARDS,
    NOBODY,
    POINTS,
    RANKS,
    Array,
    Table,
    beats,
    count,
    lowest,
    true_signs,
)

_SUIT = (1 << RANKS) - 1
_SUIT_POINTS = np.array(
    [sum(POINTS[rank] for rank in range(RANKS) if ranks >> rank & 1) for ranks in range(_SUIT + 1)]
)
# By `face`: blank, picture, ace or three; then low trump, high trump.
_KINDS = np.array([0] * 5 + [1] * 3 + [2] * 2 + [3] * 7 + [4] * 3)

# Where each group starts. What only four players need comes last.
_PER_CARD, _PER_SEAT = 34, 11
_UNSEEN = 3 * _PER_CARD
_STAGE = _UNSEEN + 18
_SCORE = _STAGE + 22
_TRICK = _SCORE + 10
_SEATS = _TRICK + 28
_SIGNS = _SEATS + 3 * _PER_SEAT
FEATURES = {2: _SEATS + _PER_SEAT, 4: _SIGNS + 9}


@compiled
def face(card: int, trumps: int) -> int:
    """Returns a card as the network sees it: its rank, plus ten for a trump. From 0 to 19."""
    return card % RANKS + RANKS * (card // RANKS == trumps)


@compiled
def _suit(cards: int, suit: int) -> int:
    return cards >> suit * RANKS & _SUIT


@compiled
def encode(table: Table, x: Array, cards: Array) -> int:
    """Fills `x` with the inputs and `cards` with the hand, in output order. Returns its size."""
    for n in range(len(x)):
        x[n] = 0
    hand = table.hands[table.turn]
    unseen = ALL_CARDS & ~(table.played | hand)
    held = 0
    while hand:
        card = lowest(hand)
        hand &= hand - 1
        key = (face(card, table.trumps) << RANKS | _suit(unseen, card // RANKS)) * CARDS + card
        place = held
        while place and cards[place - 1] > key:
            cards[place] = cards[place - 1]
            place -= 1
        cards[place] = key
        held += 1
    for place in range(held):
        cards[place] %= CARDS
        _encode_card(table, cards[place], unseen, x, place * _PER_CARD)
    _encode_progress(table, unseen, x)
    _encode_others(table, unseen, x)
    return held


@compiled
def _encode_card(table: Table, card: int, unseen: int, x: Array, at: int) -> None:
    suit, rank, side = card // RANKS, card % RANKS, table.turn % 2
    out = _suit(unseen, suit)
    higher = out >> rank << rank
    stake = table.pot + POINTS[card]
    x[at + face(card, table.trumps)] = 1
    x[at + 20] = suit == table.trumps
    x[at + 21] = POINTS[card] / 8
    x[at + 22] = count(higher) / 4
    x[at + 23] = higher == 0
    x[at + 24] = out >> 9 & 1
    x[at + 25] = out >> 8 & 1
    x[at + 26] = _SUIT_POINTS[higher] / 20
    x[at + 27] = count(out) / 6
    x[at + 28] = count(_suit(table.hands[table.turn], suit)) - 1
    x[at + 29] = table.points[side] + stake > HALF_THE_POINTS
    x[at + 30] = table.points[1 - side] + stake > HALF_THE_POINTS
    if table.move % table.players and beats(card, table.best, table.trumps):
        x[at + 31] = 1
        x[at + 32] = stake / 10
        x[at + 33] = suit == table.best // RANKS


@compiled
def _encode_progress(table: Table, unseen: int, x: Array) -> None:
    trumps = _suit(unseen, table.trumps)
    for rank in range(RANKS):
        x[_UNSEEN + rank] = trumps >> rank & 1
        others = count(unseen >> rank & 0x40100401) - (trumps >> rank & 1)  # One bit a suit.
        x[_UNSEEN + 10 + max(rank - 4, 0)] += others / (2 if rank > 4 else 10)
    x[_UNSEEN + 16] = count(trumps) / 4
    x[_UNSEEN + 17] = 3 * count(trumps) / count(unseen)

    tricks_left = CARDS // table.players - table.move // table.players
    x[_STAGE + min(tricks_left - 2, 7)] = 1
    x[_STAGE + 8] = table.move / 20 - 1
    x[_STAGE + 9] = 2 * table.winner_draws_first - 1
    if unseen >> table.face_up & 1:
        x[_STAGE + 10] = table.face_up % RANKS / 5
        x[_STAGE + 11] = POINTS[table.face_up] / 8
        if table.face_up_holder != NOBODY:
            x[_STAGE + 12 + (table.face_up_holder - table.turn) % table.players] = 1
    if 0 < table.stock_size <= 2 * table.players:  # Who will draw the face-up card is at stake.
        at = _STAGE + (16 if table.stock_size == table.players else 19)
        for n in range(3):
            x[at + n] = x[_STAGE + 9] * (x[_STAGE + 9 + n] if n else 1)

    ours, theirs = table.points[table.turn % 2], table.points[1 - table.turn % 2]
    x[_SCORE] = (ours - theirs) / 30
    x[_SCORE + 1] = np.tanh((ours - theirs) / (130 - ours - theirs))
    for n in range(2):
        points = theirs if n else ours
        x[_SCORE + 2 + n] = points / 40
        x[_SCORE + 4 + n] = points > HALF_THE_POINTS
        x[_SCORE + 6 + n] = min(max(points - 49, 0), 12) / 8
        x[_SCORE + 8 + n] = min(max(points - 38, 0), 12) / 12


@compiled
def _encode_others(table: Table, unseen: int, x: Array) -> None:
    place = table.move % table.players
    x[_TRICK + place] = 1
    if place:
        x[_TRICK + 4 + face(table.best, table.trumps)] = 1
        x[_TRICK + 24] = (table.best_seat - table.turn) % 2 == 0
        x[_TRICK + 25] = table.pot / 8
        x[_TRICK + 26] = table.best // RANKS == table.trumps
        x[_TRICK + 27] = count(_suit(unseen, table.best // RANKS) >> table.best % RANKS) / 3
    for distance in range(1, table.players):
        seat, at = (table.turn + distance) % table.players, _SEATS + (distance - 1) * _PER_SEAT
        if table.last[seat] != NOBODY:
            x[at + _KINDS[face(table.last[seat], table.trumps)]] = 1
        if table.before_last[seat] != NOBODY:
            x[at + 5 + _KINDS[face(table.before_last[seat], table.trumps)]] = 1
        x[at + 10] = table.passed_up[seat] / 8
    if table.players == 4:
        partner = (table.turn + 2) % 4
        signs = table.signs[partner]
        if table.open_last_hands and not table.stock_size:
            signs = true_signs(table.hands[partner], table.trumps)
            x[_SIGNS + 8] = 1
        for n in range(8):
            x[_SIGNS + n] = signs >> n & 1
