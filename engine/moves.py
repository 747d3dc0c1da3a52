"""The moves of a deal, and their spelling: `Ac`, `K`, `2:65`, `pass`, `monte` and `suit:d`."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias
from unicodedata import normalize

from engine.cards import DECK, POINTS_IN_A_DEAL, Card, Rank, Suit, parse_card
from engine.errors import IllegalMove, UnknownCard, UnknownMove

LEAST_PROMISE = POINTS_IN_A_DEAL // 2 + 1


class Phase(StrEnum):
    """What a deal is waiting for."""

    AUCTION = "auction"  # A `Bid`, a `Pass` or a `Monte`.
    NAMING = "naming"  # The caller's `NameSuit`.
    PLAY = "play"  # A `Card`.
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Bid:
    """The rank that the bidder would call, and the points that its side would have to take."""

    rank: Rank
    points: int = LEAST_PROMISE

    def __post_init__(self) -> None:
        if not LEAST_PROMISE <= self.points <= POINTS_IN_A_DEAL:
            raise IllegalMove(f"a bid promises {LEAST_PROMISE} to {POINTS_IN_A_DEAL} points")
        if self.points > LEAST_PROMISE and self.rank is not Rank.TWO:
            raise IllegalMove("only a bid of the two can name points")

    def outbids(self, other: "Bid") -> bool:
        return self.rank < other.rank or self.points > other.points

    def __repr__(self) -> str:
        return self.rank.letter + (f":{self.points}" if self.points > LEAST_PROMISE else "")


@dataclass(frozen=True, slots=True)
class Pass:
    """A pass takes its player out of the auction for good."""

    def __repr__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Monte:
    """A monte cancels the deal. Only a hand with almost no points may say it."""

    def __repr__(self) -> str:
        return "monte"


@dataclass(frozen=True, slots=True)
class NameSuit:
    """The caller's choice of trumps, which is also the called card's suit."""

    suit: Suit

    def __repr__(self) -> str:
        return f"suit:{self.suit.letter}"


AuctionMove: TypeAlias = Bid | Pass | Monte
Move: TypeAlias = Card | AuctionMove | NameSuit

# From the lowest to the highest.
BIDS = (
    *map(Bid, reversed(Rank)),
    *(Bid(Rank.TWO, points) for points in range(LEAST_PROMISE + 1, POINTS_IN_A_DEAL + 1)),
)

_WORDS: tuple[Move, ...] = (Pass(), Monte(), *map(NameSuit, Suit))
_SPELLINGS = {str(move): move for move in _WORDS}
_CARDS = {str(card): card for card in DECK}  # Nearly every move is one, spelt like this.
_RANKS = {rank.letter.lower(): rank for rank in Rank} | {"1": Rank.ACE}
_BID = re.compile(r"(.)(?::([0-9]{1,4}))?")


def parse_move(text: str) -> Move:
    """Reads what `str` gives for a move, in any letter case. Raises `UnknownMove`."""
    if card := _CARDS.get(text):
        return card
    spelling = "".join(normalize("NFKC", text).split()).lower()
    if spelling in _SPELLINGS:
        return _SPELLINGS[spelling]
    try:
        if (bid := _BID.fullmatch(spelling)) and bid[1] in _RANKS:
            return Bid(_RANKS[bid[1]], int(bid[2] or LEAST_PROMISE))
        return parse_card(text)
    except IllegalMove as error:
        raise UnknownMove(f"{text[:12]!r} is not a bid: {error}") from None
    except UnknownCard:
        how = "write a bid like K, 2:65 or pass, and a card like Ac"
        raise UnknownMove(f"{text[:12]!r} is not a move ({how})") from None
