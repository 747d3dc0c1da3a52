"""One deal, hidden cards and all. Anything that shows or chooses a card uses `engine.view`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from engine.cards import DECK, Card, Suit
from engine.errors import BadDeal, CardNotHeld, DealOver, NotYourTurn
from engine.rules import HAND_SIZE, TABLE_SIZES, Options, Trick, draw_order, side_of
from engine.signals import SentSignal

# A played card leaves a gap for the one drawn, so that the others keep their places.
Places = tuple[Card | None, ...]


@dataclass(frozen=True, slots=True)
class Deal:
    """The whole state of one deal. Playing a card returns a new `Deal`."""

    options: Options
    dealer: int
    # What is hidden stays out of the repr, and so out of logs and tracebacks.
    deck: tuple[Card, ...] = field(repr=False)
    hands: tuple[Places, ...] = field(repr=False)
    stock: tuple[Card, ...] = field(repr=False)  # Top first, ending with the face-up card.
    drawn: Places = field(repr=False)  # By seat, after the last trick.
    trick: Trick
    tricks: tuple[Trick, ...] = ()
    points: tuple[int, int] = (0, 0)
    signals: tuple[SentSignal, ...] = field(default=(), repr=False)

    @classmethod
    def start(cls, deck: tuple[Card, ...], players: int, dealer: int, options: Options) -> Self:
        """Deals three cards each from the top of `deck`, and turns up the next."""
        _check_start(deck, players, dealer)
        dealt = HAND_SIZE * players
        leader = (dealer + 1) % players
        return cls(
            options=options,
            dealer=dealer,
            deck=deck,
            hands=tuple(deck[(s - leader) % players : dealt : players] for s in range(players)),
            stock=(*deck[dealt + 1 :], deck[dealt]),
            drawn=(None,) * players,
            trick=Trick(players, leader),
        )

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def face_up(self) -> Card:
        return self.deck[HAND_SIZE * self.players]

    @property
    def trumps(self) -> Suit:
        return self.face_up.suit

    @property
    def move(self) -> int:
        """How many cards have been played, which is also the next move's number."""
        return len(self.tricks) * self.players + len(self.trick.cards)

    @property
    def plays(self) -> tuple[Card, ...]:
        """Every card played so far, in order."""
        return tuple(card for trick in (*self.tricks, self.trick) for card in trick.cards)

    @property
    def is_over(self) -> bool:
        return self.move == len(DECK)

    @property
    def turn(self) -> int | None:
        """The seat that plays next, or None once the deal is over."""
        return None if self.is_over else self.trick.next_seat

    def hand(self, seat: int) -> tuple[Card, ...]:
        return tuple(card for card in self.hands[seat] if card is not None)

    def play(self, seat: int, card: Card) -> "Deal":
        """The deal after this card. Raises `DealOver`, `NotYourTurn` or `CardNotHeld`."""
        if self.is_over:
            raise DealOver("the deal is already over")
        if seat != self.trick.next_seat:
            raise NotYourTurn(f"it is seat {self.trick.next_seat}'s turn")
        if card not in self.hands[seat]:
            raise CardNotHeld(f"seat {seat} does not hold that card")
        hands = list(self.hands)
        hands[seat] = _swap(hands[seat], card, None)
        trick = self.trick.with_card(card)
        if trick.is_complete:
            return self._collect(trick, hands)
        return replace(self, hands=tuple(hands), trick=trick)

    def after(self, plays: Iterable[Card]) -> "Deal":
        """The deal once each of these cards is played, by whoever has the turn."""
        deal = self
        for card in plays:
            deal = deal.play(deal.trick.next_seat, card)
        return deal

    def with_signals(self, *sent: SentSignal) -> "Deal":
        return replace(self, signals=(*self.signals, *sent))

    def _collect(self, trick: Trick, hands: list[Places]) -> "Deal":
        winner = trick.winner(self.trumps)
        points = list(self.points)
        points[side_of(winner)] += trick.points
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
            points=(points[0], points[1]),
        )


def _swap(places: Places, old: Card | None, new: Card | None) -> Places:
    place = places.index(old)
    return (*places[:place], new, *places[place + 1 :])


def _check_start(deck: tuple[Card, ...], players: int, dealer: int) -> None:
    if players not in TABLE_SIZES:
        raise BadDeal("a table has 2 or 4 players")
    if not 0 <= dealer < players:
        raise BadDeal(f"the dealer must be a seat from 0 to {players - 1}")
    if len(deck) != len(DECK):
        raise BadDeal(f"the deck has {len(deck)} cards, not {len(DECK)}")
    if len(set(deck)) != len(DECK):
        twice = next(card for card in deck if deck.count(card) > 1)
        raise BadDeal(f"the deck has {twice} twice")
