"""What a player or an onlooker may see of a deal. A view has no field for a hidden card.

Nor has it one for chiamata's partner, who is worked out from the cards that the view shows.
"""

from dataclasses import dataclass, field

from engine.auction import Auction
from engine.cards import Card, Suit
from engine.deal import Deal
from engine.moves import Monte, Move, NameSuit, Pass, Phase
from engine.result import DealResult
from engine.rules import Options, Trick
from engine.signals import SentSignal
from engine.variants import VARIANTS, Variant


@dataclass(frozen=True, slots=True)
class PublicView:
    """A public view is what anyone who has watched the deal knows."""

    options: Options
    dealer: int
    face_up: Card | None  # Chiamata has none.
    stock: int  # Cards left to draw, counting the face-up one.
    hand_sizes: tuple[int, ...]
    trick: Trick
    tricks: tuple[Trick, ...]
    points: tuple[int, ...]  # By side.
    move: int
    turn: int | None  # None once the deal is over.
    auction: Auction | None = None

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def variant(self) -> Variant:
        return VARIANTS[len(self.hand_sizes)]

    @property
    def phase(self) -> Phase:
        if self.turn is None:
            return Phase.OVER
        return self.auction.phase(self.trick) if self.auction else Phase.PLAY

    @property
    def trumps(self) -> Suit | None:
        """The trump suit, which in chiamata is None until the caller names it."""
        return self.face_up.suit if self.face_up else self.auction.suit if self.auction else None

    @property
    def called_partner(self) -> int | None:
        """The seat that has played the called card, if any. It is the caller's own if alone."""
        return self.auction.partner((*self.tricks, self.trick)) if self.auction else None

    @property
    def result(self) -> DealResult | None:
        """How the deal came out, once it is over."""
        is_over = self.turn is None
        return self.variant.result(self.points, self.auction, self.tricks) if is_over else None

    @property
    def trick_began(self) -> int:
        """The number of the present trick's first move."""
        return self.move - len(self.trick.cards)

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else None

    @property
    def is_between_deals(self) -> bool:
        """Whether the deal is over, or its first trick has yet to be taken."""
        return self.turn is None or not self.tricks


@dataclass(frozen=True, slots=True)
class SeatView:
    """A seat's view is what one player knows."""

    public: PublicView
    seat: int
    hand: tuple[Card, ...] = field(repr=False)
    drawn: Card | None = field(repr=False)  # The newest card, while it is still held.
    partner_hand: tuple[Card, ...] | None = field(repr=False)  # If just one hand is open.
    signals: tuple[SentSignal, ...] = field(repr=False)  # This seat's and its teammates'.
    # Each teammate with its cards, only when the options open them.
    open_hands: tuple[tuple[int, tuple[Card, ...]], ...] = field(default=(), repr=False)

    @property
    def partners(self) -> tuple[int, ...]:
        """The seats that this one knows to be on its side. In chiamata that can be a secret."""
        public = self.public
        tricks = (*public.tricks, public.trick) if public.auction else ()
        return public.variant.known_partners(self.seat, self.hand, public.auction, tricks)

    @property
    def partner(self) -> int | None:
        """The teammate, in a game that gives each seat exactly one."""
        teammates = self.public.variant.teammates(self.seat)
        return teammates[0] if len(teammates) == 1 else None

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that this seat may make now."""
        phase, auction = self.public.phase, self.public.auction
        if not self.has_turn:
            return ()
        if auction is None or phase is Phase.PLAY:
            return self.hand
        if phase is Phase.NAMING:
            return tuple(map(NameSuit, Suit))
        monte = () if auction.why_not(Monte(), self.hand) else (Monte(),)
        return (*auction.open_bids, Pass(), *monte)

    @property
    def has_turn(self) -> bool:
        return self.public.turn == self.seat


def public_view(deal: Deal) -> PublicView:
    return PublicView(
        options=deal.options,
        dealer=deal.dealer,
        face_up=deal.face_up,
        stock=len(deal.stock),
        hand_sizes=tuple([len([card for card in hand if card]) for hand in deal.hands]),
        trick=deal.trick,
        tricks=deal.tricks,
        points=deal.points,
        move=deal.move,
        turn=deal.turn,
        auction=deal.auction,
    )


def seat_view(deal: Deal, seat: int, *, public: PublicView | None = None) -> SeatView:
    """Returns what that seat knows. Several seats can share the deal's `public` view."""
    hand = deal.hand(seat)
    teammates = deal.variant.teammates(seat)
    hands_are_open = deal.options.open_last_hands and not deal.stock
    open_hands = tuple([(mate, deal.hand(mate)) for mate in teammates]) if hands_are_open else ()
    drawn = deal.drawn[seat]
    return SeatView(
        public=public or public_view(deal),
        seat=seat,
        hand=hand,
        drawn=drawn if drawn in hand else None,
        partner_hand=open_hands[0][1] if len(open_hands) == 1 else None,
        signals=tuple([sent for sent in deal.signals if sent.seat in (seat, *teammates)]),
        open_hands=open_hands,
    )
