"""The yardstick, and the stand-in for an absent player. docs/rules.md fixes how it plays."""

from engine.cards import Card
from engine.rules import beats
from engine.view import SeatView


def plain_card(view: SeatView) -> Card:
    trick, trumps = view.public.trick, view.public.trumps
    choices = view.hand
    if trick.cards:
        winning, best = trick.best(trumps)
        if winning != view.partner:
            choices = tuple(card for card in choices if beats(card, best, trumps)) or choices
    return min(choices, key=lambda card: (card.suit is trumps, card.points, card.rank, card.suit))
