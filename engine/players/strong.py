"""The strongest level: a network picks out the likely cards, and a search settles close calls."""

from collections.abc import Sequence
from random import Random

import numpy as np

from engine.cards import DECK, Card
from engine.players.counting import HALF_THE_POINTS
from engine.players.kernel.history import history_of
from engine.players.kernel.network import consult, policy, trained_network
from engine.players.kernel.search import final_points
from engine.players.kernel.table import Array
from engine.view import SeatView

K = np.array([2, 2, 0.5, 0.5, 0.4, 0.05, 0.4, 0.2])


def strong_card(view: SeatView, random: Random) -> Card:
    if len(view.hand) == 1:
        return view.hand[0]
    cards, outputs = consult(trained_network(view.public.players), history_of(view)[-1])
    return DECK[int(cards[policy(outputs, len(cards)).argmax()])]


def results(view: SeatView, cards: Sequence[Card], samples: int, random: Random) -> Array:
    """By card and guess at the hidden cards: 1 for a win, a half for a draw and 0 for a loss."""
    points = final_points(
        trained_network(view.public.players),
        history_of(view),
        np.array([card.index for card in cards]),
        samples,
        random.getrandbits(32),
        K,
    )
    return (np.sign(points - HALF_THE_POINTS) + 1) / 2  # type: ignore[no-any-return]
