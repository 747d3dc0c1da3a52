"""Converts a seat's view to the kernel's tables. No hidden card can enter the kernel."""

from collections.abc import Iterable

import numpy as np

from engine.cards import Card
from engine.players.kernel.jit import compiled
from engine.players.kernel.table import CARDS, NOBODY, Array, blank_tables, play
from engine.players.signalling import SIGNS, believed_signs
from engine.rules import HAND_SIZE
from engine.view import SeatView


def history_of(view: SeatView) -> Array:
    """Returns the table before each move so far, and then the present one with the known hands."""
    public = view.public
    assert public.face_up is not None
    history = blank_tables(public.move + 1)
    start, now = history[0], history[-1]
    start["players"] = public.players
    start["winner_draws_first"] = public.options.winner_draws_first
    start["trumps"] = public.trumps
    start["face_up"] = start["stock"][0] = public.face_up.index
    start["turn"] = (public.dealer + 1) % public.players
    start["stock_size"] = CARDS - HAND_SIZE * public.players
    plays = [card.index for trick in (*public.tricks, public.trick) for card in trick.cards]
    _replay(history, np.array(plays, np.int64))
    now["hands"][view.seat] = as_mask(view.hand)
    if view.partner is not None:
        now["open_last_hands"] = public.options.open_last_hands
        now["hands"][view.partner] |= as_mask(view.partner_hand or ())
        for seat in (view.seat, view.partner):
            now["signs"][seat] = sum(1 << SIGNS.index(sign) for sign in believed_signs(view, seat))
    return history


def as_mask(cards: Iterable[Card]) -> int:
    """Returns the cards as a bit mask, by `Card.index`."""
    return sum(1 << card.index for card in cards)


@compiled
def _replay(history: Array, plays: Array) -> None:
    for move in range(len(plays)):
        history[move + 1] = history[move]
        table = history[move + 1]
        play(table, plays[move])
        # Of the cards drawn, all that anyone sees is where the face-up one goes.
        table.hands[:] = 0
        if table.face_up_holder != NOBODY:
            table.hands[table.face_up_holder] = 1 << table.face_up & ~table.played
