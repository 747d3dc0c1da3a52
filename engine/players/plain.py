"""The simplest player, which also plays for absent people. docs/rules.md gives its rule."""

from collections.abc import Sequence

from engine.cards import Card, Rank, Suit
from engine.moves import Bid, Move, NameSuit, Pass, Phase
from engine.rules import beats
from engine.view import SeatView

_LEAST_CARDS_TO_BID = 4


def plain_move(view: SeatView) -> Move:
    """Returns the plain player's bid, suit or card."""
    match view.public.phase:
        case Phase.AUCTION:
            return _plain_bid(view)
        case Phase.NAMING:
            return NameSuit(best_suit(view.hand))
        case _:
            return plain_card(view)


def absent_move(view: SeatView) -> Move:
    """Returns the move for someone away or out of time: the plain player's, but never a bid."""
    return Pass() if view.public.phase is Phase.AUCTION else plain_move(view)


def plain_card(view: SeatView) -> Card:
    """Returns the cheapest card that takes the trick from an opponent, or else the cheapest."""
    trick, trumps = view.public.trick, view.public.trumps
    choices = view.hand
    if len(choices) == 1:
        return choices[0]
    if trick.cards:
        winning, best = trick.best(trumps)
        if winning not in view.partners:
            choices = tuple(card for card in choices if beats(card, best, trumps)) or choices
    return min(choices, key=lambda card: (card.suit is trumps, card.points, card.rank, card.suit))


def best_suit(hand: Sequence[Card]) -> Suit:
    """Returns the suit with the most cards, then the most points, then the earliest."""

    def merit(suit: Suit) -> tuple[int, int]:
        points = [card.points for card in hand if card.suit is suit]
        return len(points), sum(points)

    return max(Suit, key=merit)


def _plain_bid(view: SeatView) -> Bid | Pass:
    """Bids the strongest open rank that its best suit lacks, and never below the jack.

    It passes unless that suit has four cards or more, with the ace or the three among them.
    """
    suit = best_suit(view.hand)
    held = {card.rank for card in view.hand if card.suit is suit}
    if len(held) < _LEAST_CARDS_TO_BID or max(held) < Rank.THREE:
        return Pass()
    bids = (move for move in view.legal_moves if isinstance(move, Bid))
    return next((bid for bid in bids if bid.rank >= Rank.JACK and bid.rank not in held), Pass())
