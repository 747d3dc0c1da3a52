"""A short hash that commits to a deck before it is played; see docs/records.md."""

from hashlib import sha256

from engine.cards import Card, spell

SALT_DIGITS = 32
FINGERPRINT_DIGITS = 16


def fingerprint(deck: tuple[Card, ...], salt: str) -> str:
    """Returns the hash of a deck and a salt, which stops anyone from testing guesses at it."""
    return sha256(f"{salt} {spell(deck)}".encode()).hexdigest()[:FINGERPRINT_DIGITS]
