"""One deal, hidden cards and all. Anything that shows or chooses a card uses `engine.view`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from engine.auction import Auction
from engine.cards import Card, Suit
from engine.errors import BadDeal, CardNotHeld, DealOver, IllegalMove, NotYourTurn
from engine.moves import Move, NameSuit, Phase
from engine.result import DealResult
from engine.rules import AuctionOptions, Options, Trick, draw_order
from engine.signals import SentSignal
from engine.variants import VARIANTS, Variant, variant_for

# A played card leaves a gap for the one drawn, so that the others keep their places.
HandSlots = tuple[Card | None, ...]

_AWAITED = {Phase.AUCTION: "a bid or a pass", Phase.NAMING: "a suit", Phase.PLAY: "a card"}


@dataclass(frozen=True, slots=True)
class Deal:
    """The whole state of one deal. A move returns a new `Deal`."""

    options: Options
    dealer: int
    # What is hidden stays out of the repr, and so out of logs and tracebacks.
    deck: tuple[Card, ...] = field(repr=False)
    hands: tuple[HandSlots, ...] = field(repr=False)
    stock: tuple[Card, ...] = field(repr=False)  # Top first, ending with the face-up card.
    drawn: HandSlots = field(repr=False)  # By seat, after the last trick.
    trick: Trick
    tricks: tuple[Trick, ...] = ()
    points: tuple[int, ...] = (0, 0)  # By side.
    signals: tuple[SentSignal, ...] = field(default=(), repr=False)
    auction: Auction | None = None

    @classmethod
    def start(
        cls,
        deck: tuple[Card, ...],
        players: int,
        dealer: int,
        options: Options,
        auction_options: AuctionOptions | None = None,
        doubled: bool = False,
    ) -> Self:
        """Deals from the top of `deck`. It is `doubled` if it follows a cancelled deal."""
        variant = variant_for(players)
        _check_start(variant, deck, dealer)
        leader = (dealer + 1) % players
        hands, stock = variant.deal_out(deck, leader)
        return cls(
            options=options,
            dealer=dealer,
            deck=deck,
            hands=hands,
            stock=stock,
            drawn=(None,) * players,
            trick=Trick(players, leader),
            points=(0,) * variant.sides,
            auction=variant.open_auction(leader, auction_options or AuctionOptions(), doubled),
        )

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def variant(self) -> Variant:
        return VARIANTS[len(self.hands)]

    @property
    def auction_options(self) -> AuctionOptions | None:
        return self.auction.options if self.auction else None

    @property
    def doubled(self) -> bool:
        return self.auction is not None and self.auction.doubled

    @property
    def face_up(self) -> Card | None:
        return self.variant.face_up(self.deck)

    @property
    def trumps(self) -> Suit | None:
        """The trump suit, which in chiamata is None until the caller names it."""
        face_up = self.face_up
        return face_up.suit if face_up else self.auction.suit if self.auction else None

    @property
    def move(self) -> int:
        """How many moves of any kind have been made, which is also the next move's number."""
        cards = len(self.tricks) * len(self.hands) + len(self.trick.cards)
        return cards + self.auction.move_count if self.auction else cards

    @property
    def plays(self) -> tuple[Card, ...]:
        """Every card played so far, in order."""
        return tuple(card for trick in (*self.tricks, self.trick) for card in trick.cards)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far, in order. With the deck, they are all that a replay needs."""
        if self.auction is None:
            return self.plays
        spoken = (move for _, move in self.auction.spoken)
        named = () if self.auction.suit is None else (NameSuit(self.auction.suit),)
        plays = self.plays
        early = self.players if self.auction.options.suit_after_first_trick else 0
        return (*spoken, *plays[:early], *named, *plays[early:])

    @property
    def phase(self) -> Phase:
        if self.is_over:
            return Phase.OVER
        return self.auction.phase(self.trick) if self.auction else Phase.PLAY

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def turn(self) -> int | None:
        """The seat that moves next, or None once the deal is over."""
        if len(self.tricks) * len(self.hands) == len(self.deck):
            return None
        if self.auction is None or self.auction.phase(self.trick) is Phase.PLAY:
            return self.trick.next_seat
        return self.auction.caller if self.auction.turn is None else self.auction.turn

    @property
    def result(self) -> DealResult | None:
        """How the deal came out, once it is over."""
        return self.variant.result(self.points, self.auction, self.tricks) if self.is_over else None

    def hand(self, seat: int) -> tuple[Card, ...]:
        return tuple([card for card in self.hands[seat] if card is not None])

    def make(self, seat: int, move: Move) -> "Deal":
        """Returns the deal after a move. Raises `DealOver`, `NotYourTurn` or `IllegalMove`."""
        if isinstance(move, Card):
            return self.play(seat, move)
        self._check_turn(seat)
        self._check_phase(Phase.NAMING if isinstance(move, NameSuit) else Phase.AUCTION)
        assert self.auction is not None
        if not isinstance(move, NameSuit):
            return replace(self, auction=self.auction.after(move, self.hand(seat)))
        named = replace(self, auction=replace(self.auction, suit=move.suit))
        return Deal._collect(named, self.trick, [*self.hands]) if self.trick.cards else named

    def play(self, seat: int, card: Card) -> "Deal":
        """Returns the deal after this card. Raises as `make` does, or `CardNotHeld`."""
        self._check_turn(seat)
        if self.auction:
            self._check_phase(Phase.PLAY)
        hands = list(self.hands)
        try:
            hands[seat] = _swap(hands[seat], card, None)
        except ValueError:
            raise CardNotHeld(f"seat {seat} does not hold that card") from None
        trick = self.trick.with_card(card)
        if trick.is_complete and self.trumps is not None:
            return self._collect(trick, hands)
        # Every replay spends its time here, and `replace` takes twice as long.
        return Deal(
            self.options,
            self.dealer,
            self.deck,
            tuple(hands),
            self.stock,
            self.drawn,
            trick,
            self.tricks,
            self.points,
            self.signals,
            self.auction,
        )

    def after(self, plays: Iterable[Move]) -> "Deal":
        """Returns the deal once each of these moves is made, by whoever has the turn."""
        deal = self
        for move in plays:
            deal = deal.make(deal.turn or 0, move)
        return deal

    def before(self, move: int) -> "Deal":
        """Returns the deal as it stood before the move with this number, without its signals."""
        rules = self.options, self.auction_options, self.doubled
        start = self.start(self.deck, self.players, self.dealer, *rules)
        return start.after(self.moves[:move])

    def with_signals(self, *sent: SentSignal) -> "Deal":
        return replace(self, signals=(*self.signals, *sent))

    def _check_turn(self, seat: int) -> None:
        turn = self.turn
        if turn is None:
            raise DealOver("the deal is already over")
        if seat != turn:
            raise NotYourTurn(f"it is seat {turn}'s turn")

    def _check_phase(self, phase: Phase) -> None:
        if self.phase is not phase:
            raise IllegalMove(f"the deal is waiting for {_AWAITED[self.phase]}")

    def _collect(self, trick: Trick, hands: list[HandSlots]) -> "Deal":
        winner = trick.winner(self.trumps)
        points = list(self.points)
        points[self.variant.side_of(winner)] += trick.points
        drawn: list[Card | None] = [None] * self.players
        order = draw_order(winner, self.players, self.options)
        for seat, card in zip(order, self.stock, strict=False):
            hands[seat] = _swap(hands[seat], None, card)
            drawn[seat] = card
        return replace(
            self,
            hands=tuple(hands),
            stock=self.stock[self.players :],
            drawn=tuple(drawn),
            trick=Trick(self.players, winner),
            tricks=(*self.tricks, trick),
            points=tuple(points),
        )


def _swap(places: HandSlots, old: Card | None, new: Card | None) -> HandSlots:
    place = places.index(old)
    return (*places[:place], new, *places[place + 1 :])


def _check_start(variant: Variant, deck: tuple[Card, ...], dealer: int) -> None:
    if not 0 <= dealer < variant.players:
        raise BadDeal(f"the dealer must be a seat from 0 to {variant.players - 1}")
    if len(deck) != len(variant.deck):
        raise BadDeal(f"the deck has {len(deck)} cards, not {len(variant.deck)}")
    cards = {(card.rank, card.suit) for card in deck}  # These hash quicker than cards do.
    if len(cards) != len(deck):
        twice = next(card for card in deck if deck.count(card) > 1)
        raise BadDeal(f"the deck has {twice} twice")
    for card in variant.left_out:
        if card in deck:
            raise BadDeal(f"the deck has {card}, which {variant.players} players leave out")
