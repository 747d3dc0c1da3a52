"""The strongest level: a network chooses, and a search checks it over the last tricks.

That is for two and four players. `sampling` plays the other games.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from engine.cards import DECK, Card
from engine.players.counting import HALF_THE_POINTS
from engine.players.kernel.history import history_of
from engine.players.kernel.jit import affordable
from engine.players.kernel.network import consult, trained_network
from engine.players.kernel.search import final_points
from engine.players.kernel.table import Array
from engine.players.sampling import sampled_card, sampled_results
from engine.players.signalling import requested_cards
from engine.rules import TABLE_SIZES
from engine.view import SeatView

# Earlier than this, play-outs are too long and noisy to improve on the network.
_SEARCH_FROM_MOVE = {2: 28, 4: 24}
_SAMPLES = 64
_HOPELESS = 12.0  # A card that the network scores this far below its favourite is not tried.
_TRUST = 0.004  # The chance of winning that each point of the network's score stands for.
_REQUEST_SAMPLES = 400
_COURTESY = 0.1  # A partner knows its own hand, so its request may seem to cost this much.


def strong_card(view: SeatView, random: Random) -> Card:
    """Returns the card that the `strong` level plays."""
    if view.public.players not in TABLE_SIZES:
        return sampled_card(view, random)
    if len(view.hand) == 1:
        return view.hand[0]
    public = view.public
    scores = _scores(view)
    asked = requested_cards(view)
    if asked:
        leanings = {card: _TRUST * score + _COURTESY * (card in asked) for card, score in scores}
        return _search(view, leanings, _REQUEST_SAMPLES, random)
    likely = {card: _TRUST * score for card, score in scores if score > -_HOPELESS}
    is_settled = max(public.points) > HALF_THE_POINTS
    if len(likely) == 1 or is_settled or public.move < _SEARCH_FROM_MOVE[public.players]:
        return max(likely, key=likely.__getitem__)
    return _search(view, likely, _SAMPLES, random)


def results(view: SeatView, cards: Sequence[Card], samples: int, random: Random) -> Array:
    """Plays each card out on `samples` guesses at the hidden cards.

    Returns a row for each card: 1 for a win, a half for a draw and 0 for a loss.
    """
    if view.public.players not in TABLE_SIZES:
        return sampled_results(view, cards, samples, random)
    points = final_points(
        trained_network(view.public.players),
        history_of(view),
        np.array([card.index for card in cards]),
        affordable(samples),
        random.getrandbits(32),
    )
    return (np.sign(points - HALF_THE_POINTS) + 1) / 2  # type: ignore[no-any-return]


def _scores(view: SeatView) -> list[tuple[Card, float]]:
    """Returns the network's opinion of each card, from 0 for its favourite down to -_HOPELESS."""
    cards, outputs = consult(trained_network(view.public.players), history_of(view)[-1])
    scores = outputs[: len(cards)].tolist()
    return [
        (DECK[card], max(score - max(scores), -_HOPELESS))
        for card, score in zip(cards.tolist(), scores, strict=True)
    ]


def _search(view: SeatView, leanings: dict[Card, float], samples: int, random: Random) -> Card:
    cards = list(leanings)
    merits = results(view, cards, samples, random).mean(axis=1) + list(leanings.values())
    return cards[int(merits.argmax())]
