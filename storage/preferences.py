"""What a person or a group may choose about how the bot speaks and looks."""

from enum import StrEnum


class Language(StrEnum):
    ITALIAN = "it"
    ENGLISH = "en"


class Deck(StrEnum):
    FRENCH = "french"
    ITALIAN = "italian"
    TEXT = "text"
