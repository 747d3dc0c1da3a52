"""The buttons for tables, scores and print."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Self
from zlib import crc32

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer

from bot.chat.ui.buttons import Action
from engine.tournament import MOST_SCORE, EntryId, Match, Scores

_Total = Annotated[int, Field(ge=-MOST_SCORE, le=MOST_SCORE)]
# The totals of the sides after the second, as one field.
_MoreTotals = Annotated[
    tuple[_Total, ...],
    Field(max_length=4),
    BeforeValidator(lambda v: v.replace(",", " ").split() if isinstance(v, str) else v),
    PlainSerializer(lambda totals: ",".join(map(str, totals))),
]
_Offset = Annotated[int, Field(ge=0, le=100_000)]


class Purpose(StrEnum):
    """What a score is given for. One letter each, to fit a button."""

    REPORT = "r"  # By a player.
    ENTER = "e"
    CORRECT = "c"


def _checksum(match: Match) -> str | None:
    """Stands for a match's entries where there are more than two, which no button has room for."""
    return f"{crc32(repr(match.meeting).encode()) % 256:x}" if match.entries[2:] else None


class _OfMatch(BaseModel):
    """A match's button names its entries too, so it cannot act on one that was drawn again."""

    tournament: int
    match: int
    first: EntryId  # The ids of the first two sides, in the order of the totals.
    second: EntryId

    def sides_in(self, match: Match) -> tuple[EntryId, ...]:
        """Returns the ids of all the sides, in the order of the totals."""
        return self.first, self.second, *match.side_ids[2:]


class GiveScore(_OfMatch, Action, code="Sg"):
    """Gives a match's score."""

    is_last_optional = True
    purpose: Purpose
    scored: _Total  # By `first`.
    conceded: _Total
    confirmed: int | None = None  # Set when the score is known to be meant, however unusual.
    checksum: str | None = None
    more: _MoreTotals = ()

    @property
    def totals(self) -> tuple[int, ...]:
        return self.scored, self.conceded, *self.more


class PickScore(_OfMatch, Action, code="Sp"):
    """Shows the usual scores or, with a `side`, the keypad for that side's number."""

    drifting = ("scored", "conceded", "more", "minus")
    is_last_optional = True
    purpose: Purpose
    side: Annotated[int, Field(ge=0, le=5)] | None = None
    scored: _Total | None = None
    conceded: _Total | None = None
    checksum: str | None = None
    more: _MoreTotals = ()
    minus: bool | None = None  # The minus sign is typed, and no digit yet.

    @classmethod
    def of(cls, tournament: int, match: Match, purpose: Purpose, first: EntryId = 0) -> Self:
        """Returns the match's pad. Of two sides, `first` comes first; more keep their order."""
        one, other, *rest = match.side_ids
        if first == other and not rest:
            one, other = other, one
        return cls(
            tournament=tournament,
            match=match.id,
            first=one,
            second=other,
            purpose=purpose,
            checksum=_checksum(match),
        )

    @property
    def totals(self) -> tuple[int, ...]:
        """The totals that are typed so far."""
        return tuple(n for n in (self.scored, self.conceded, *self.more) if n is not None)

    def typing(self, side: int, totals: Sequence[int]) -> Self:
        """Returns the keypad for that side, with these totals typed."""
        scored, conceded, *_ = *totals, None, None
        more = tuple(totals[2:])
        return self.but(side=side, scored=scored, conceded=conceded, more=more, minus=None)

    def giving(self, *totals: int) -> GiveScore:
        return GiveScore(**dict(self.typing(0, totals)))


class AnswerScoreQuestion(Action, code="Sq"):
    """Settles a question's first doubt, or several at once."""

    question: str
    version: str  # So that a second tap, or a late one, cannot answer the next doubt.
    reading: _Offset | None = None  # The one to take. With None, the doubts are dropped.
    all_new: bool = False  # Takes the new result of each doubt that has one.
    doubts: _Offset = 1  # How many it covers, from the first.


class AnswerReport(_OfMatch, Action, code="Sa"):
    """Confirms or disputes the score that another side has reported."""

    is_last_optional = True
    scored: _Total  # By `first`.
    conceded: _Total
    agrees: bool
    checksum: str | None = None
    more: _MoreTotals = ()

    @property
    def totals(self) -> tuple[int, ...]:
        return self.scored, self.conceded, *self.more


def is_for(at: PickScore | GiveScore | AnswerReport, match: Match) -> bool:
    """Returns whether the match still has the entries that the button was made for."""
    has_sides = sorted(match.side_ids) == sorted(at.sides_in(match))
    is_whole = isinstance(at, PickScore) or len(at.totals) == len(match.sides)
    return has_sides and is_whole and at.checksum == _checksum(match)


def scores_in(at: GiveScore | AnswerReport, match: Match) -> Scores:
    """Returns the button's totals by side, for a match that it is for."""
    return dict(zip(at.sides_in(match), at.totals, strict=True))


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
