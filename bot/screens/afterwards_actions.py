"""The buttons of records, reviews, rankings and privacy."""

from pydantic import NonNegativeInt, PositiveInt

from bot.screens.action import Action
from storage.periods import Span


class GetRecord(Action, code="a.r"):
    table: int


class LookBack(Action, code="a.l"):
    """Opens the step-through in a new message."""

    table: int
    deal: PositiveInt = 1
    trick: PositiveInt = 1


class Step(Action, code="a.s"):
    table: int
    deal: PositiveInt
    trick: PositiveInt
    ticket: str  # Stands in for the group, which a tap in private does not show.


class AskReview(Action, code="a.c"):
    table: int
    deal: PositiveInt


class ShowStats(Action, code="a.t"):
    span: Span
    page: NonNegativeInt = 0


class ExportData(Action, code="a.x"):
    before_table: int | None = None  # For the parts after the first.


class EraseData(Action, code="a.e"):
    confirmed: bool = False
