"""What a player or an onlooker may see of a deal. A view has no field for a hidden card."""

from dataclasses import dataclass, field

from engine.cards import Card, Suit
from engine.deal import Deal
from engine.rules import Options, Trick, partner_of
from engine.signals import SentSignal


@dataclass(frozen=True, slots=True)
class PublicView:
    """What anyone who has watched the deal knows."""

    options: Options
    dealer: int
    face_up: Card
    stock: int  # Cards left to draw, counting the face-up one.
    hand_sizes: tuple[int, ...]
    trick: Trick
    tricks: tuple[Trick, ...]
    points: tuple[int, int]
    move: int
    turn: int | None  # None once the deal is over.

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def trumps(self) -> Suit:
        return self.face_up.suit

    @property
    def trick_began(self) -> int:
        """The number of the present trick's first move."""
        return self.move - len(self.trick.cards)

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else None

    @property
    def is_between_deals(self) -> bool:
        """True from a deal's last card until the next deal's first trick is taken."""
        return self.turn is None or not self.tricks


@dataclass(frozen=True, slots=True)
class SeatView:
    """What one player knows."""

    public: PublicView
    seat: int
    hand: tuple[Card, ...] = field(repr=False)
    drawn: Card | None = field(repr=False)  # The newest card, while it is still held.
    partner_hand: tuple[Card, ...] | None = field(repr=False)  # Only when the options open it.
    signals: tuple[SentSignal, ...] = field(repr=False)  # This seat's and its partner's.

    @property
    def partner(self) -> int | None:
        return partner_of(self.seat, self.public.players)

    @property
    def has_turn(self) -> bool:
        return self.public.turn == self.seat


def public_view(deal: Deal) -> PublicView:
    return PublicView(
        options=deal.options,
        dealer=deal.dealer,
        face_up=deal.face_up,
        stock=len(deal.stock),
        hand_sizes=tuple(len(deal.hand(seat)) for seat in range(deal.players)),
        trick=deal.trick,
        tricks=deal.tricks,
        points=deal.points,
        move=deal.move,
        turn=deal.turn,
    )


def seat_view(deal: Deal, seat: int) -> SeatView:
    hand = deal.hand(seat)
    partner = partner_of(seat, deal.players)
    hands_are_open = deal.options.open_last_hands and not deal.stock
    return SeatView(
        public=public_view(deal),
        seat=seat,
        hand=hand,
        drawn=deal.drawn[seat] if deal.drawn[seat] in hand else None,
        partner_hand=deal.hand(partner) if hands_are_open and partner is not None else None,
        signals=tuple(sent for sent in deal.signals if sent.seat in (seat, partner)),
    )
