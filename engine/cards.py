"""The forty cards and their notation: rank, then suit, as in `Ac` or `7♦`."""

from dataclasses import dataclass
from enum import IntEnum
from unicodedata import normalize

from engine.errors import UnknownCard


class Suit(IntEnum):
    CUORI = 0
    DENARI = 1
    FIORI = 2
    SPADE = 3

    @property
    def letter(self) -> str:
        return "cdfs"[self]

    @property
    def sign(self) -> str:
        return "♥♦♣♠"[self]


class Rank(IntEnum):
    """A card's rank. A stronger one compares as greater."""

    TWO = 0
    FOUR = 1
    FIVE = 2
    SIX = 3
    SEVEN = 4
    JACK = 5
    QUEEN = 6
    KING = 7
    THREE = 8
    ACE = 9

    @property
    def letter(self) -> str:
        return "24567JQK3A"[self]

    @property
    def points(self) -> int:
        return (0, 0, 0, 0, 0, 2, 3, 4, 10, 11)[self]


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit

    @property
    def points(self) -> int:
        return self.rank.points

    @property
    def index(self) -> int:
        """The card's place in DECK."""
        return self.suit * len(Rank) + self.rank

    @property
    def label(self) -> str:
        """The card as people read it, like `A♥`. `str` gives the spelling in records, `Ac`."""
        return self.rank.letter + self.suit.sign

    def __repr__(self) -> str:
        return _WRITTEN[self.suit][self.rank]


_WRITTEN = [[rank.letter + suit.letter for rank in Rank] for suit in Suit]
DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
POINTS_IN_A_DEAL = sum(card.points for card in DECK)

_SPELLINGS = {spelling.lower(): card for card in DECK for spelling in (str(card), card.label)}
# The ace is also written 1, signs also come hollow, and phones add a variation selector to them.
_TIDY = str.maketrans("1♡♢♧♤", "a♥♦♣♠", "\ufe0f\ufe0e")


def parse_card(text: str) -> Card:
    """Reads a card written like `Ac`, `1c` or `A♥`, in any letter case."""
    spelling = "".join(normalize("NFKC", text).split()).lower().translate(_TIDY)
    try:
        return _SPELLINGS[spelling]
    except KeyError:
        raise UnknownCard(f"{text[:12]!r} is not a card (write it like Ac, 7d or K♠)") from None


def parse_cards(text: str) -> tuple[Card, ...]:
    """Reads cards with spaces between them."""
    return tuple(map(parse_card, text.split()))


def spell(cards: tuple[Card, ...]) -> str:
    """Writes cards with spaces between them, like `Ac 7d`."""
    return " ".join(map(str, cards))
