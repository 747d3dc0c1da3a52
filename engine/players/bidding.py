"""What a hand is worth in chiamata, and how the `good` level bids with it."""

from collections.abc import Sequence

from engine.cards import Card, Rank, Suit
from engine.moves import LEAST_PROMISE, Bid, Monte, Move, NameSuit, Pass, Phase
from engine.view import SeatView

# Roughly, the points that a card adds to the caller's side.
_TRUMP_WORTH = dict(zip(Rank, (5, 5, 5, 6, 6, 7, 9, 11, 16, 20), strict=True))
_SIDE_WORTH = {Rank.ACE: 4, Rank.THREE: 3, Rank.KING: 1}
_WORTH_TO_BID = 44  # Among equals, a call of this worth is made a little over half the time.
_ALONE = 20  # What having no partner costs.


def call_worth(hand: Sequence[Card], called: Card) -> int:
    """Returns what this hand is worth to a caller, together with the called card."""
    worth = sum(
        _TRUMP_WORTH[card.rank] if card.suit is called.suit else _SIDE_WORTH.get(card.rank, 0)
        for card in hand
    )
    return worth + (-_ALONE if called in hand else _TRUMP_WORTH[called.rank])


def suits_by_worth(hand: Sequence[Card], rank: Rank | None = None) -> list[Suit]:
    """Returns the suits, best first: as trumps, or as the suit of a called card of this rank."""

    def worth(suit: Suit) -> int:
        if rank is not None:
            return call_worth(hand, Card(rank, suit))
        return sum(_TRUMP_WORTH[card.rank] for card in hand if card.suit is suit)

    return sorted(Suit, key=worth, reverse=True)


def lowest_bid(bids: Sequence[Bid], hand: Sequence[Card], suit: Suit) -> Bid | None:
    """Returns the first of these bids that calls a card which the hand lacks in this suit."""
    held = {card.rank for card in hand if card.suit is suit}
    return next((bid for bid in bids if bid.rank not in held), None)


def good_call(view: SeatView) -> Move:
    """Returns the bid, pass or suit of the `good` level."""
    auction, hand = view.public.auction, view.hand
    assert auction is not None
    if auction.bid and view.public.phase is Phase.NAMING:
        return NameSuit(suits_by_worth(hand, auction.bid.rank)[0])
    suit = suits_by_worth(hand)[0]
    bid = lowest_bid(auction.open_bids, hand, suit)
    if bid and call_worth(hand, Card(bid.rank, suit)) >= _WORTH_TO_BID + bid.points - LEAST_PROMISE:
        return bid
    return Monte() if Monte() in view.legal_moves else Pass()
