"""What a player may tell a partner, truthfully or not."""

from dataclasses import dataclass
from enum import StrEnum


class Signal(StrEnum):
    """A sign about the sender's hand, or a request for the partner's card."""

    # Signs: what the sender claims to hold. The first six are about trumps.
    ACE = "ace"
    THREE = "three"
    KING = "king"
    QUEEN = "queen"
    JACK = "jack"
    SMALL_TRUMP = "small"
    NO_TRUMP = "none"
    HIGH_OFF_TRUMPS = "high"
    # Requests: what the sender wants played on this trick.
    CARICO = "carico"
    LISCIO = "liscio"
    BRISCOLA = "briscola"
    PRENDO_IO = "prendo"


@dataclass(frozen=True, slots=True)
class SentSignal:
    """A signal, with who sent it and when."""

    seat: int
    move: int  # How many cards of the deal had been played.
    signal: Signal
