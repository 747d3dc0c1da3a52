"""The buttons for tables, scores and print."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import BaseModel, Field

from bot.chat.ui.buttons import Action
from engine.tournament import MOST_SCORE, EntryId

_Total = Annotated[int, Field(ge=0, le=MOST_SCORE)]
_Offset = Annotated[int, Field(ge=0, le=100_000)]


class Purpose(StrEnum):
    """What a score is given for. One letter each, to fit a button."""

    REPORT = "r"  # By a player.
    ENTER = "e"
    CORRECT = "c"


class _OfMatch(BaseModel):
    """It names the match's entries too, so that it cannot act on one that was drawn again."""

    tournament: int
    match: int
    first: EntryId
    second: EntryId

    @property
    def entries(self) -> tuple[EntryId, EntryId]:
        return self.first, self.second


class GiveScore(_OfMatch, Action, code="Sg"):
    purpose: Purpose
    scored: _Total  # By `first`.
    conceded: _Total
    confirmed: int | None = None  # Set when the score is known to be meant, however unusual.

    @property
    def scores(self) -> dict[EntryId, int]:
        return {self.first: self.scored, self.second: self.conceded}


class PickScore(_OfMatch, Action, code="Sp"):
    """Shows the usual scores or, with a `side`, the keypad for that side's number."""

    drifting = ("scored", "conceded")
    purpose: Purpose
    side: Annotated[int, Field(ge=0, le=1)] | None = None
    scored: _Total | None = None
    conceded: _Total | None = None

    @classmethod
    def of(cls, tournament: int, match: int, entries: tuple[int, ...], purpose: Purpose) -> Self:
        first, second = entries
        return cls(tournament=tournament, match=match, first=first, second=second, purpose=purpose)

    def giving(self, scored: int, conceded: int) -> GiveScore:
        return GiveScore(**dict(self) | {"scored": scored, "conceded": conceded})


class AnswerScoreQuestion(Action, code="Sq"):
    """Settles a question's first doubt, or several at once."""

    question: str
    version: str  # So that a second tap, or a late one, cannot answer the next doubt.
    reading: _Offset | None = None  # The one to take. With None, the doubts are dropped.
    all_new: bool = False  # Takes the new result of each doubt that has one.
    doubts: _Offset = 1  # How many it covers, from the first.


class AnswerReport(_OfMatch, Action, code="Sa"):
    scored: _Total  # By `first`.
    conceded: _Total
    agrees: bool


class ReportScore(Action, code="Sr"):
    """Opens the scores of the player's match or, with an `offset`, the list of their matches."""

    drifting = ("offset",)
    tournament: int
    offset: _Offset | None = None


class ShowTables(Action, code="St"):
    drifting = ("page",)
    tournament: int
    page: _Offset | None = None  # None for a new message.


class Sheet(StrEnum):
    TABLES = "tables"
    STANDINGS = "standings"
    BRACKET = "bracket"


class Print(Action, code="Sd"):
    tournament: int
    sheet: Sheet
