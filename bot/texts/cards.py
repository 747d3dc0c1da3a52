"""What a card is called, which depends on the reader's deck and not on their language."""

from engine.cards import Card, Rank, Suit
from storage.preferences import Deck

_SUITS = {Suit.CUORI: "coppe", Suit.DENARI: "denari", Suit.FIORI: "bastoni", Suit.SPADE: "spade"}
_RANKS = {Rank.ACE: "Asso", Rank.KING: "Re", Rank.QUEEN: "Cavallo", Rank.JACK: "Fante"}


def rank_name(rank: Rank, deck: Deck) -> str:
    return _RANKS.get(rank, rank.letter) if deck is Deck.ITALIAN else rank.letter


def card_name(card: Card, deck: Deck) -> str:
    if deck is not Deck.ITALIAN:
        return card.label
    return f"{rank_name(card.rank, deck)} di {_SUITS[card.suit]}"


def card_button_label(card: Card, deck: Deck) -> str:
    """Short enough for three in a row on a phone."""
    return card_name(card, deck).replace(" di ", " ").replace("Cavallo", "Cav.")
