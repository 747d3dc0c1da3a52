"""What a newcomer is taught: the rule that matters now, and why a trick went as it did."""

from collections.abc import Collection
from enum import Enum, StrEnum, auto

from engine.cards import Rank, Suit
from engine.moves import Phase
from engine.rules import Trick
from engine.view import SeatView


class Rule(StrEnum):
    """The rules that are taught. Of two that matter at once, the earlier comes first."""

    BIDDING = "bidding"
    NAMING = "naming"
    LAST_DRAW = "last_draw"
    ANY_CARD = "any_card"
    TRUMPS = "trumps"
    GOAL = "goal"
    CALLERS_GOAL = "callers_goal"
    SECRET_PARTNER = "secret_partner"
    PARTNERS = "partners"
    ORDER = "order"
    SUIT_LED = "suit_led"
    WINNER_LEADS = "winner_leads"
    DRAWING = "drawing"
    NO_STOCK = "no_stock"


class Taken(Enum):
    """The ways in which a card takes a trick."""

    ONLY_TRUMP = auto()
    HIGHEST_TRUMP = auto()
    HIGHEST_OF_SUIT = auto()
    UNANSWERED = auto()


def next_rule(view: SeatView, learnt: Collection[str]) -> Rule | None:
    """Returns the first rule not yet learnt that bears on the move that this seat is to make."""
    if not view.has_turn:
        return None
    return next((rule for rule in Rule if rule not in learnt and _matters(view)[rule]), None)


def how_taken(trick: Trick, trumps: Suit | None) -> Taken:
    suit = trick.best(trumps)[1].suit
    is_alone = sum(card.suit is suit for card in trick.cards) == 1
    if suit is trumps:
        return Taken.ONLY_TRUMP if is_alone else Taken.HIGHEST_TRUMP
    return Taken.UNANSWERED if is_alone else Taken.HIGHEST_OF_SUIT


def _matters(view: SeatView) -> dict[Rule, bool]:
    public = view.public
    played, trumps, auction = public.trick.cards, public.trumps, public.auction
    in_play, seen = public.phase is Phase.PLAY, (*view.hand, *played)
    is_contested = in_play and bool(played) and trumps is not None
    return {
        Rule.BIDDING: public.phase is Phase.AUCTION,
        Rule.NAMING: public.phase is Phase.NAMING,
        Rule.LAST_DRAW: public.stock == public.players,
        Rule.ANY_CARD: in_play,
        Rule.TRUMPS: any(card.suit is trumps for card in seen),
        Rule.GOAL: auction is None,
        Rule.CALLERS_GOAL: in_play and auction is not None,
        Rule.SECRET_PARTNER: bool(auction and auction.called) and public.called_partner is None,
        Rule.PARTNERS: is_contested and public.trick.winner(trumps) in view.partners,
        Rule.ORDER: in_play and any(card.rank >= Rank.THREE for card in seen),
        Rule.SUIT_LED: is_contested and all(card.suit is not trumps for card in played),
        Rule.WINNER_LEADS: bool(public.tricks) and not played,
        Rule.DRAWING: view.drawn is not None and public.stock > 0,
        Rule.NO_STOCK: auction is None and not public.stock,
    }
