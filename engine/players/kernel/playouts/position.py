"""A deal's cards as one flat, mutable record, with the rules for three, five and six players.

Cards and masks are as in `kernel.table`. Tests hold this to `engine.deal`.
"""

from typing import Any, TypeAlias

import numpy as np

from engine.cards import POINTS_IN_A_DEAL
from engine.moves import LEAST_PROMISE
from engine.players.kernel.jit import compiled
from engine.players.kernel.table import CARDS, NOBODY, POINTS, RANKS, Array, beats, count
from engine.variants import VARIANTS, Variant

SEATS = max(VARIANTS)
SUITS = CARDS // RANKS
WHOLE_SUIT = (1 << RANKS) - 1

POSITION = np.dtype(
    [
        ("players", "i8"),
        ("winner_draws_first", "i8"),
        ("trumps", "i8"),
        ("turn", "i8"),
        ("place", "i8"),  # How many cards this trick has.
        ("best", "i8"),  # The card that is winning this trick, once it has one.
        ("best_seat", "i8"),
        ("pot", "i8"),
        ("live", "i8"),  # The cards not yet played.
        ("tricks_left", "i8"),
        ("stock_size", "i8"),
        ("caller", "i8"),  # NOBODY in a game without an auction.
        ("called", "i8"),
        ("partner", "i8"),  # NOBODY until the called card is played.
        ("promise", "i8"),
        ("hands", "i8", SEATS),
        ("points", "i2", SEATS),  # By seat.
        ("teams", "i1", SEATS),  # By seat, a bit for itself and for each fixed teammate.
        ("stock", "i1", CARDS),  # Bottom first, so the face-up card is at 0.
    ],
    align=True,
)

Position: TypeAlias = Any  # One POSITION record.


def blank_positions(variant: Variant, size: int) -> Array:
    """Positions of this game before any card is dealt."""
    positions = np.zeros(size, (np.record, POSITION))
    positions["players"], positions["tricks_left"] = variant.players, variant.tricks
    positions["live"] = sum(1 << card.index for card in variant.deck)
    positions["stock_size"] = len(variant.deck) - variant.players * variant.hand_size
    positions["caller"] = positions["partner"] = positions["called"] = NOBODY
    positions["promise"] = LEAST_PROMISE
    for seat in range(variant.players):
        positions["teams"][:, seat] = sum(1 << s for s in (seat, *variant.teammates(seat)))
    return positions


@compiled
def in_suit(cards: int, suit: int) -> int:
    """Returns the ranks that the mask has in this suit."""
    return cards >> suit * RANKS & WHOLE_SUIT


@compiled
def suit_length(hand: int, suit: int) -> float:
    """Returns how many cards of the suit the hand has, with a card more for every ten points."""
    length = float(count(in_suit(hand, suit)))
    for card in range(suit * RANKS, (suit + 1) * RANKS):
        length += (hand >> card & 1) * POINTS[card] / 10
    return length


@compiled
def known_sides(position: Position, seat: int) -> tuple[int, int]:
    """Returns masks of the seats that this one knows as friends, itself included, and as foes."""
    everyone = (1 << position.players) - 1
    friends = int(position.teams[seat])
    if position.caller != NOBODY:
        partner = seat if position.hands[seat] >> position.called & 1 else position.partner
        if partner == NOBODY:
            return friends, 1 << position.caller & ~friends
        calling = 1 << position.caller | 1 << partner
        friends = calling if calling >> seat & 1 else everyone & ~calling
    return friends, everyone & ~friends


@compiled
def points_of(position: Position, seats: int) -> int:
    total = 0
    for seat in range(position.players):
        total += position.points[seat] * (seats >> seat & 1)
    return total


@compiled
def outcome(position: Position, seat: int) -> tuple[float, float]:
    """Returns the seat's share of a finished deal, and by how many points its side won or lost."""
    friends, _ = known_sides(position, seat)
    ours = points_of(position, friends)
    if position.caller != NOBODY:
        is_calling = friends >> position.caller & 1
        needed = position.promise if is_calling else POINTS_IN_A_DEAL + 1 - position.promise
        return 1.0 * (ours >= needed), ours - needed + 0.5
    theirs, level = 0, 0
    for other in range(position.players):
        points = points_of(position, position.teams[other])
        level += points == ours
        if not friends >> other & 1:
            theirs = max(theirs, points)
    return (count(friends) / level if ours >= theirs else 0.0), (ours - theirs) / 2


@compiled
def play(position: Position, card: int) -> None:
    """Plays a card for whoever has the turn, then collects and draws if that ends the trick."""
    seat = position.turn
    position.hands[seat] &= ~(1 << card)
    position.live &= ~(1 << card)
    if card == position.called:
        position.partner = seat
    if not position.place or beats(card, position.best, position.trumps):
        position.best, position.best_seat = card, seat
    position.pot += POINTS[card]
    position.place += 1
    position.turn = seat + 1 if seat + 1 < position.players else 0
    if position.place < position.players:
        return
    position.turn = position.best_seat
    position.points[position.turn] += position.pot
    position.pot = position.place = 0
    position.tricks_left -= 1
    seat = position.turn - position.winner_draws_first
    for _ in range(min(position.players, position.stock_size)):
        seat = seat + 1 if seat + 1 < position.players else 0
        position.stock_size -= 1
        position.hands[seat] |= 1 << int(position.stock[position.stock_size])
