"""The computer's levels, and the one way to ask any of them for a move."""

from enum import StrEnum
from random import Random

from engine.cards import Card
from engine.moves import Move, Phase
from engine.players.bidding import good_call
from engine.players.good import good_card
from engine.players.plain import plain_card, plain_move
from engine.view import SeatView


class Level(StrEnum):
    """How well a computer player plays; see docs/computer.md."""

    RANDOM = "random"
    PLAIN = "plain"
    GOOD = "good"
    STRONG = "strong"

    @property
    def uses_signals(self) -> bool:
        return self in (Level.GOOD, Level.STRONG)


def choose_move(level: Level, view: SeatView, random: Random) -> Move:
    """Returns the move to make, in any game and phase. The view's seat must have the turn."""
    if view.public.phase is Phase.PLAY:
        return choose_card(level, view, random)
    match level:
        case Level.RANDOM:
            return random.choice(view.legal_moves)
        case Level.PLAIN:
            return plain_move(view)
        case Level.GOOD:
            return good_call(view)
        case Level.STRONG:
            from engine.players.sampling import sampled_call  # Loads numba, which takes a while.

            return sampled_call(view, random)[0]


def choose_card(level: Level, view: SeatView, random: Random) -> Card:
    """Returns the card to play. The view must be of the seat that has the turn."""
    match level:
        case Level.RANDOM:
            return random.choice(view.hand)
        case Level.PLAIN:
            return plain_card(view)
        case Level.GOOD:
            return good_card(view)
        case Level.STRONG:
            from engine.players.strong import strong_card  # Loads numba, which takes a while.

            return strong_card(view, random)
