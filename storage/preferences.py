"""What a person or a group may choose about how the bot speaks and looks."""

from enum import StrEnum

Language = str  # A two-letter code, such as "it".


class Deck(StrEnum):
    FRENCH = "french"
    ITALIAN = "italian"
    TEXT = "text"
