"""What speaks for a move, as a player would put it. Each reason is a fact of the seat's view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.cards import Card, Suit
from engine.moves import LEAST_PROMISE, Bid, Monte, Move, NameSuit
from engine.players.bidding import suits_by_worth
from engine.players.counting import HALF_THE_POINTS, hidden_cards
from engine.rules import beats, draw_order
from engine.view import SeatView

_FEW_POINTS = 4
_SHORT_SUIT = 3


class Why(StrEnum):
    """The kinds of reason. `bot.texts.reasons` has the sentence for each."""

    ONLY_CARD = auto()
    WINS_DEAL = auto()
    DRAWS_FACE_UP = auto()
    ENOUGH = auto()
    TAKES_POINTS = auto()
    TAKES_LEAD = auto()
    UNBEATABLE = auto()
    GOES_AHEAD = auto()
    FEEDS_PARTNER = auto()
    PARTNER_AHEAD = auto()
    WORTHLESS_TRICK = auto()
    POOR_TRICK = auto()
    CANNOT_TAKE = auto()
    KEEPS_TRUMPS = auto()
    RISKS_NOTHING = auto()
    RISKS_LESS = auto()
    AVOIDS_LEAD = auto()
    FEW_BEAT_IT = auto()
    TRUMPS_UNKNOWN = auto()
    GOOD_SUIT = auto()
    LOWER_BID = auto()
    ALONE = auto()
    HIGH_PROMISE = auto()
    SHORT_SUITS = auto()
    CALLER_PAYS = auto()
    POOR_HAND = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    """A reason, with the number of points or cards and the suit that its sentence names."""

    why: Why
    count: int = 0
    suit: Suit | None = None


def reason_for(view: SeatView, move: Move, instead_of: Move | None = None) -> Reason:
    """Returns the most telling reason for a move, rather than that other one or any other."""
    if not isinstance(move, Card):
        return _for_call(view, move, instead_of)
    others = [card for card in view.hand if card != move]
    if not others:
        return Reason(Why.ONLY_CARD)
    return next(_for_card(view, move, [instead_of] if isinstance(instead_of, Card) else others))


def _for_card(view: SeatView, card: Card, others: Sequence[Card]) -> Iterator[Reason]:
    """Yields reasons that are true of the card, the most telling first. There is always one."""
    trick, trumps = view.public.trick, view.public.trumps
    if trumps is not None:
        yield from _for_the_deal(view, card, others)
        if not trick.cards:
            if not _threats(view, card):
                yield Reason(Why.UNBEATABLE)
        elif _is_ahead(view, card):
            yield from _for_taking(view, card, others)
        else:
            yield from _for_leaving(view, card, others)
    yield from _for_thrift(card, others, trumps)
    if trumps is None:
        yield Reason(Why.TRUMPS_UNKNOWN)
    yield Reason(Why.AVOIDS_LEAD) if trick.cards else Reason(Why.FEW_BEAT_IT, _threats(view, card))


def _for_thrift(card: Card, others: Sequence[Card], trumps: Suit | None) -> Iterator[Reason]:
    if card.suit is not trumps and all(other.suit is trumps for other in others):
        yield Reason(Why.KEEPS_TRUMPS)
    if not card.points and any(other.points for other in others):
        yield Reason(Why.RISKS_NOTHING)
    if card.suit is not trumps and any(other.suit is trumps for other in others):
        yield Reason(Why.KEEPS_TRUMPS)
    if all(card.points < other.points for other in others):
        yield Reason(Why.RISKS_LESS, card.points)
    if not card.points:
        yield Reason(Why.RISKS_NOTHING)


def _for_the_deal(view: SeatView, card: Card, others: Sequence[Card]) -> Iterator[Reason]:
    public = view.public
    trick = public.trick.with_card(card)
    winner, best = trick.best(public.trumps)
    is_ours = winner in (view.seat, *view.partners)
    if public.auction is None and is_ours and (trick.is_complete or not _threats(view, best)):
        ours = public.points[public.variant.side_of(view.seat)]
        if ours <= HALF_THE_POINTS < ours + trick.points:
            yield Reason(Why.WINS_DEAL)
    if _draws_face_up(view, card) and not all(_draws_face_up(view, other) for other in others):
        yield Reason(Why.DRAWS_FACE_UP)


def _for_taking(view: SeatView, card: Card, others: Sequence[Card]) -> Iterator[Reason]:
    trick, trumps = view.public.trick.with_card(card), view.public.trumps
    if all(o.suit is trumps and beats(o, card, trumps) and o.points >= card.points for o in others):
        yield Reason(Why.ENOUGH)
    if trick.is_complete:
        yield Reason(Why.TAKES_POINTS, trick.points) if trick.points else Reason(Why.TAKES_LEAD)
    if not _threats(view, card):
        yield Reason(Why.UNBEATABLE)
    yield Reason(Why.GOES_AHEAD)


def _for_leaving(view: SeatView, card: Card, others: Sequence[Card]) -> Iterator[Reason]:
    trick, trumps = view.public.trick, view.public.trumps
    if trick.winner(trumps) in view.partners:
        yield Reason(Why.FEEDS_PARTNER, card.points) if card.points else Reason(Why.PARTNER_AHEAD)
    if card.suit is not trumps and any(o.suit is trumps and _is_ahead(view, o) for o in others):
        if not trick.points:
            yield Reason(Why.WORTHLESS_TRICK)
        elif trick.points <= _FEW_POINTS:
            yield Reason(Why.POOR_TRICK, trick.points)
    if all(card.points <= held.points and not _is_ahead(view, held) for held in view.hand):
        yield Reason(Why.CANNOT_TAKE)


def _is_ahead(view: SeatView, card: Card) -> bool:
    return view.public.trick.with_card(card).winner(view.public.trumps) == view.seat


def _threats(view: SeatView, best: Card) -> int:
    """Counts the cards that beat this one, and that another seat may hold."""
    out = (*hidden_cards(view), *(card for _, hand in view.open_hands for card in hand))
    return sum(beats(card, best, view.public.trumps) for card in out)


def _draws_face_up(view: SeatView, card: Card) -> bool:
    public = view.public
    trick = public.trick.with_card(card)
    if public.stock != public.players or not trick.is_complete:
        return False
    return draw_order(trick.winner(public.trumps), public.players, public.options)[-1] == view.seat


def _for_call(view: SeatView, said: Move, instead_of: Move | None) -> Reason:
    auction, hand = view.public.auction, view.hand
    assert auction is not None
    lengths = Counter(card.suit for card in hand)
    match said:
        case Monte():
            return Reason(Why.POOR_HAND, sum(card.points for card in hand))
        case NameSuit(suit) if auction.bid and Card(auction.bid.rank, suit) in hand:
            return Reason(Why.ALONE)
        case NameSuit(suit):
            return Reason(Why.GOOD_SUIT, lengths[suit], suit)
        case Bid() if isinstance(instead_of, Bid) and instead_of.outbids(said):
            return Reason(Why.LOWER_BID)
        case Bid():
            best = suits_by_worth(hand)[0]
            return Reason(Why.GOOD_SUIT, lengths[best], best)
    if (promise := auction.open_bids[0].points) > LEAST_PROMISE:
        return Reason(Why.HIGH_PROMISE, promise)
    if (longest := max(lengths.values())) <= _SHORT_SUIT:
        return Reason(Why.SHORT_SUITS, longest)
    return Reason(Why.CALLER_PAYS)
