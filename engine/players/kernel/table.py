"""A deal as one flat, mutable record, and the rules again in a form that numba compiles.

A card is its `Card.index`, and a set of cards is a bit mask. Tests hold this to `engine.deal`.
"""

from typing import Any, TypeAlias

import numpy as np

from engine.cards import DECK, Rank
from engine.players.kernel.jit import compiled
from engine.players.signalling import SIGNS, sign_for
from engine.signals import Signal

CARDS = len(DECK)
RANKS = len(Rank)
ALL_CARDS = (1 << CARDS) - 1
NOBODY = -1
NO_TRUMP_SIGN = 1 << SIGNS.index(Signal.NO_TRUMP)

POINTS = np.array([card.points for card in DECK])
# By whether a card is a trump, then by rank: the bit of the sign that tells of it, or 0.
_SIGN_BITS = np.array(
    [
        [1 << SIGNS.index(sign) if (sign := sign_for(rank, trump)) else 0 for rank in Rank]
        for trump in (False, True)
    ]
)

TABLE = np.dtype(
    [
        ("players", "i8"),
        ("winner_draws_first", "i8"),
        ("open_last_hands", "i8"),
        ("trumps", "i8"),
        ("face_up", "i8"),
        ("face_up_holder", "i8"),  # NOBODY until it is drawn.
        ("move", "i8"),
        ("turn", "i8"),
        ("best", "i8"),  # The card that is winning this trick, once it has one.
        ("best_seat", "i8"),
        ("pot", "i8"),  # The points in this trick.
        ("played", "i8"),
        ("stock_size", "i8"),
        ("hands", "i8", 4),
        ("points", "i8", 2),
        ("signs", "i2", 4),  # By seat, what it has told its partner: a bit for each of SIGNS.
        ("last", "i1", 4),  # By seat, its latest card, or NOBODY.
        ("before_last", "i1", 4),
        ("passed_up", "i1", 4),  # By seat, the points that its latest card left to the other side.
        ("stock", "i1", CARDS),  # Bottom first, so the face-up card is at 0.
    ],
    align=True,
)

Table: TypeAlias = Any  # One TABLE record, whose fields are read as attributes.
Array: TypeAlias = np.ndarray[Any, Any]


def blank_tables(count: int) -> Array:
    """Tables before any card is dealt."""
    tables = np.zeros(count, (np.record, TABLE))
    for field in ("face_up_holder", "last", "before_last"):
        tables[field] = NOBODY
    return tables


@compiled
def count(cards: int) -> int:
    """Returns how many cards are in the mask."""
    total = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


@compiled
def lowest(cards: int) -> int:
    """Returns the card with the lowest index in the mask."""
    return count((cards & -cards) - 1)


@compiled
def any_card(cards: int) -> int:
    """Returns a random card from the mask."""
    for _ in range(int(np.random.random() * count(cards))):
        cards &= cards - 1
    return lowest(cards)


@compiled
def beats(card: int, best: int, trumps: int) -> bool:
    return card > best if card // RANKS == best // RANKS else card // RANKS == trumps


@compiled
def sign_bit(card: int, trumps: int) -> int:
    """Returns the bit of the sign that claims to hold this card."""
    return _SIGN_BITS[int(card // RANKS == trumps), card % RANKS]  # type: ignore[no-any-return]


@compiled
def true_signs(hand: int, trumps: int) -> int:
    """Returns a mask of the signs that would be true of this hand."""
    signs = 0 if hand >> trumps * RANKS & (1 << RANKS) - 1 else NO_TRUMP_SIGN
    while hand:
        signs |= sign_bit(lowest(hand), trumps)
        hand &= hand - 1
    return signs


@compiled
def play(table: Table, card: int) -> None:
    """Plays a card for whoever has the turn, then collects and draws if that ends the trick."""
    seat = table.turn
    table.hands[seat] &= ~(1 << card)
    table.played |= 1 << card
    table.signs[seat] &= ~sign_bit(card, table.trumps)
    table.before_last[seat] = table.last[seat]
    table.last[seat] = card
    if table.move % table.players == 0 or beats(card, table.best, table.trumps):
        table.best = card
        table.best_seat = seat
    table.passed_up[seat] = table.pot if (table.best_seat - seat) % 2 else 0
    table.pot += POINTS[card]
    table.move += 1
    table.turn = (seat + 1) % table.players
    if table.move % table.players:
        return
    table.turn = table.best_seat
    table.points[table.best_seat % 2] += table.pot
    table.pot = 0
    if table.stock_size:
        for place in range(table.players):
            seat = (table.best_seat + place + 1 - table.winner_draws_first) % table.players
            table.stock_size -= 1
            table.hands[seat] |= 1 << np.int64(table.stock[table.stock_size])
        if not table.stock_size:
            table.face_up_holder = seat
