"""A rule of thumb that counts cards: weigh the trick at stake against the card spent on it."""

import json
from collections.abc import Sequence
from functools import cache
from math import comb
from pathlib import Path
from typing import NamedTuple

from engine.cards import Card
from engine.players.counting import hidden_cards
from engine.players.signalling import believed_signs, requested_cards, sign_for
from engine.rules import Trick, beats, side_of
from engine.view import SeatView

WEIGHTS_FILE = Path(__file__).with_name("weights") / "good.json"


class Weights(NamedTuple):
    """All in points, except the last three, which scale chances."""

    lead: float  # Of having to lead the next trick.
    trump: float  # Of keeping any trump.
    trump_rank: float  # Of keeping a trump, for each step of rank.
    trump_points: float  # Of keeping a trump, for each of its points.
    side_points: float  # Of keeping any other card, for each of its points.
    overtaken: float  # That the other side adds when it takes the trick from us.
    trumps_anything: float  # How readily a player spends a trump on an empty trick,
    trumps_points: float  # and how much more so for each point in it.
    partner_helps: float


@cache
def tuned_weights(players: int) -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[str(players)])


def good_card(view: SeatView, weights: Weights | None = None) -> Card:
    tuned = weights or tuned_weights(view.public.players)
    hidden = hidden_cards(view)
    return max(
        requested_cards(view) or view.hand,
        key=lambda card: _gain(view, card, hidden, tuned) - _worth_keeping(view, card, tuned),
    )


def _worth_keeping(view: SeatView, card: Card, weights: Weights) -> float:
    if card.suit is not view.public.trumps:
        return weights.side_points * card.points
    return weights.trump + weights.trump_rank * card.rank + weights.trump_points * card.points


def _gain(view: SeatView, card: Card, hidden: Sequence[Card], weights: Weights) -> float:
    """What this trick is likely to bring our side, less what it brings theirs."""
    public = view.public
    trick = public.trick.with_card(card)
    winning, best = trick.best(public.trumps)
    to_play = public.players - len(trick.cards)
    opponents_cards = (to_play + 1) // 2 * len(view.hand)
    overtaken = _chance_to_beat(view, trick, best, hidden, opponents_cards, weights)
    helped = _chance_of_help(view, trick, best, hidden, weights) if to_play >= 2 else 0.0
    if side_of(winning) == side_of(view.seat):
        ours = 1 - overtaken * (1 - helped)
        added = (1 - ours) * weights.overtaken
    else:
        ours, added = helped * (1 - overtaken), 0.0
    return (2 * ours - 1) * (trick.points + weights.lead) - added


def _chance_of_help(
    view: SeatView, trick: Trick, best: Card, hidden: Sequence[Card], weights: Weights
) -> float:
    """That the partner, who is still to play, can top the best card so far."""
    trumps = view.public.trumps
    if view.partner_hand is not None:
        return float(any(beats(card, best, trumps) for card in view.partner_hand))
    signs = believed_signs(view, view.partner)
    told = [card for card in hidden if card.suit is trumps and sign_for(card.rank, True) in signs]
    if any(card.points and beats(card, best, trumps) for card in told):
        return 1.0
    held = len(view.hand)
    return weights.partner_helps * _chance_to_beat(view, trick, best, hidden, held, weights)


def _chance_to_beat(
    view: SeatView, trick: Trick, best: Card, hidden: Sequence[Card], held: int, weights: Weights
) -> float:
    """That someone with this many of the hidden cards can beat `best`, and cares to."""
    if not held:
        return 0.0
    higher = [card for card in hidden if beats(card, best, view.public.trumps)]
    in_suit = _chance_to_hold(sum(card.suit is best.suit for card in higher), len(hidden), held)
    at_all = _chance_to_hold(len(higher), len(hidden), held)
    readiness = weights.trumps_anything + weights.trumps_points * trick.points
    return in_suit + (at_all - in_suit) * min(max(readiness, 0.0), 1.0)


def _chance_to_hold(wanted: int, among: int, held: int) -> float:
    return 1 - comb(among - wanted, held) / comb(among, held)
