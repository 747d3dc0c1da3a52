"""The simplest player, which also plays for absent people. docs/rules.md gives its rule."""

from engine.cards import Card
from engine.rules import beats
from engine.view import SeatView


def plain_card(view: SeatView) -> Card:
    """The cheapest card that takes the trick from an opponent, or else the cheapest card."""
    trick, trumps = view.public.trick, view.public.trumps
    choices = view.hand
    if trick.cards:
        winning, best = trick.best(trumps)
        if winning != view.partner:
            choices = tuple(card for card in choices if beats(card, best, trumps)) or choices
    return min(choices, key=lambda card: (card.suit is trumps, card.points, card.rank, card.suit))
