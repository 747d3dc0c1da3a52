"""A rule of thumb that counts cards: weigh the trick at stake against the card spent on it."""

import json
from collections.abc import Sequence
from functools import cache
from math import comb
from pathlib import Path
from typing import NamedTuple

from engine.cards import Card, Rank
from engine.players.counting import HALF_THE_POINTS, hidden_cards
from engine.players.sides import friendliness
from engine.players.signalling import believed_signs, requested_cards, sign_for
from engine.rules import TABLE_SIZES, Trick, beats
from engine.view import SeatView

WEIGHTS_FILE = Path(__file__).with_name("weights") / "good.json"


class Weights(NamedTuple):
    """The weights say what things are worth, in points. The last four are factors."""

    forcing: float  # Of making the other side spend a card to take the trick from us.
    deciding: float  # Of a trick that would settle the deal.
    trump: float  # Of keeping any trump.
    trump_rank: float  # Of keeping a trump, for each step of rank.
    trump_points: float  # Of keeping a trump, for each of its points.
    trump_prey: float  # Of keeping a trump, for each ace or three still to be caught.
    side_points: float  # Of keeping any other card, for each of its points.
    face_up: float  # How much it matters who draws the face-up card.
    trumps_anything: float  # How readily a player spends a trump on an empty trick,
    trumps_points: float  # and how much more so for each point in it.
    partner_helps: float


@cache
def tuned_weights(players: int) -> Weights:
    """Returns the weights that were tuned for this number of players."""
    return Weights(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[str(players)])


def good_card(view: SeatView, weights: Weights | None = None) -> Card:
    """Returns the card that the `good` level plays."""
    tuned = weights or tuned_weights(view.public.players)
    hidden, friends = hidden_cards(view), friendliness(view)

    def merit(card: Card) -> tuple[float, int]:
        gain = _gain(view, card, hidden, friends, tuned)
        return gain - _worth_keeping(view, card, hidden, tuned), -card.rank

    return max(requested_cards(view) or view.hand, key=merit)


def _worth_keeping(view: SeatView, card: Card, hidden: Sequence[Card], weights: Weights) -> float:
    if card.suit is not view.public.trumps:
        return weights.side_points * card.points
    prey = sum(other.rank >= Rank.THREE and other.suit is not card.suit for other in hidden)
    strength = weights.trump_rank * card.rank + weights.trump_points * card.points
    return weights.trump + strength + weights.trump_prey * prey


def _gain(
    view: SeatView, card: Card, hidden: Sequence[Card], friends: Sequence[float], weights: Weights
) -> float:
    """Returns what this trick is likely to bring our side, less what it brings theirs."""
    public = view.public
    trick = public.trick.with_card(card)
    winning, best = trick.best(public.trumps)
    if public.players in TABLE_SIZES:
        ours = _ours_against_one_side(view, trick, best, hidden, friends[winning], weights)
    else:
        ours = _ours_seat_by_seat(view, trick, hidden, friends, weights)
    gain = friends[winning] * (1 - ours) * weights.forcing
    stake = float(trick.points)
    if public.face_up and public.stock == public.players:  # The last to draw gets that card.
        prize = weights.face_up * _worth_keeping(view, public.face_up, hidden, weights)
        stake += -prize if public.options.winner_draws_first else prize
    for side, points in enumerate(public.points):
        if points <= HALF_THE_POINTS < points + trick.points:
            gain += weights.deciding * (ours if friends[side] else ours - 1)
    return gain + (2 * ours - 1) * stake


def _ours_against_one_side(
    view: SeatView, trick: Trick, best: Card, hidden: Sequence[Card], ours: float, weights: Weights
) -> float:
    """Returns our chance of the trick with two or four players. `ours` is 1 if we lead it now."""
    to_play = trick.players - len(trick.cards)
    opponents_cards = (to_play + 1) // 2 * len(view.hand)
    overtaken = _chance_to_beat(view, trick, best, hidden, opponents_cards, weights)
    helped = _chance_of_help(view, trick, best, hidden, weights) if to_play >= 2 else 0.0
    return 1 - overtaken * (1 - helped) if ours else helped * (1 - overtaken)


def _ours_seat_by_seat(
    view: SeatView, trick: Trick, hidden: Sequence[Card], friends: Sequence[float], weights: Weights
) -> float:
    """Returns our chance of the trick with any sides, as each later seat may take the lead."""
    trumps, open_hands = view.public.trumps, dict(view.open_hands)
    winning, best = trick.best(trumps)
    ours, to_play = friends[winning], trick.players - len(trick.cards)
    overtakes = _chance_to_beat(view, trick, best, hidden, to_play and len(view.hand), weights)
    for distance in range(1, to_play + 1):
        seat = (view.seat + distance) % trick.players
        chance = overtakes * (1 + friends[seat] * (min(weights.partner_helps, 1.0) - 1))
        if seat in open_hands:
            chance = any(beats(card, best, trumps) for card in open_hands[seat])
        ours += chance * (friends[seat] - ours)
        overtakes *= 1 - chance / 2  # Each card that takes the lead is harder to beat.
    return ours


def _chance_of_help(
    view: SeatView, trick: Trick, best: Card, hidden: Sequence[Card], weights: Weights
) -> float:
    """Returns the chance that the partner, still to play, can beat the best card so far."""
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
    """Returns the chance that someone with so many hidden cards can and will beat `best`."""
    if not held:
        return 0.0
    higher = [card for card in hidden if beats(card, best, view.public.trumps)]
    in_suit = _chance_to_hold(sum(card.suit is best.suit for card in higher), len(hidden), held)
    at_all = _chance_to_hold(len(higher), len(hidden), held)
    readiness = weights.trumps_anything + weights.trumps_points * trick.points
    return in_suit + (at_all - in_suit) * min(max(readiness, 0.0), 1.0)


def _chance_to_hold(wanted: int, among: int, held: int) -> float:
    return 1 - comb(among - wanted, held) / comb(among, held)
