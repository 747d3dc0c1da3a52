"""The computer's levels, and the one way to ask any of them for a card."""

from enum import StrEnum
from random import Random

from engine.cards import Card
from engine.players.plain import plain_card
from engine.view import SeatView


class Level(StrEnum):
    RANDOM = "random"
    PLAIN = "plain"


def choose_card(level: Level, view: SeatView, random: Random) -> Card:
    match level:
        case Level.RANDOM:
            return random.choice(view.hand)
        case Level.PLAIN:
            return plain_card(view)
