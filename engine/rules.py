"""What a table may vary, who takes a trick, and who draws first."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.cards import Card, Suit

HAND_SIZE = 3
TABLE_SIZES = (2, 4)  # The numbers of players whose games use the whole deck and a stock.


@dataclass(frozen=True, slots=True)
class Options:
    """The rules that a table may vary; see docs/rules.md."""

    winner_draws_first: bool = False
    show_score: bool = False
    open_last_hands: bool = False
    signals: bool = False


@dataclass(frozen=True, slots=True)
class AuctionOptions:
    """The further rules that a table of chiamata may vary. The other games ignore them."""

    suit_after_first_trick: bool = False
    flat_scores: bool = False
    a_monte: bool = False


def leading_side(totals: tuple[int, ...]) -> int | None:
    """Returns the side with the largest total, or None if the top two are level."""
    most = max(totals)
    return totals.index(most) if totals.count(most) == 1 else None


def beats(card: Card, best: Card, trumps: Suit | None) -> bool:
    """Returns whether `card` takes the lead from the best card so far."""
    return card.rank > best.rank if card.suit is best.suit else card.suit is trumps


@dataclass(frozen=True, slots=True)
class Trick:
    """The cards of one trick so far, in the order played from the seat `leader`."""

    players: int
    leader: int
    cards: tuple[Card, ...] = ()

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == self.players

    @property
    def next_seat(self) -> int:
        return (self.leader + len(self.cards)) % self.players

    @property
    def points(self) -> int:
        return sum(card.points for card in self.cards)

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Each seat with its card, in the order played."""
        return tuple(((self.leader + n) % self.players, card) for n, card in enumerate(self.cards))

    def with_card(self, card: Card) -> "Trick":
        return Trick(self.players, self.leader, (*self.cards, card))

    def best(self, trumps: Suit | None) -> tuple[int, Card]:
        """Returns the seat that is winning so far, and its card. The trick must have a card."""
        place = 0
        for n, card in enumerate(self.cards):
            if beats(card, self.cards[place], trumps):
                place = n
        return (self.leader + place) % self.players, self.cards[place]

    def winner(self, trumps: Suit | None) -> int:
        return self.best(trumps)[0]


def draw_order(winner: int, players: int, options: Options) -> tuple[int, ...]:
    """Returns the seats in the order in which they draw, after `winner` has taken a trick."""
    first = winner if options.winner_draws_first else winner + 1
    return tuple((first + n) % players for n in range(players))


def places_by(totals: Sequence[int]) -> tuple[int, ...]:
    """Returns each side's place, from 1. Level totals share a place."""
    return tuple(1 + sum(other > total for other in totals) for total in totals)
