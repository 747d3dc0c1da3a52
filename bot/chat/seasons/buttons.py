"""The buttons of seasons and of the history."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field, NonNegativeInt

from bot.chat.ui.buttons import Action

MOST_POINTS = 1000
MOST_BEST = 99
POINT_LISTS = ((), (9, 6, 4, 3, 2, 1), (10, 8, 6, 5, 4, 3, 2, 1))  # Those that have a button.


class Form(StrEnum):
    """The forms that a season's table comes in."""

    TEXT = "text"
    PICTURE = "picture"
    PDF = "pdf"
    CSV = "csv"


class Part(StrEnum):
    """The pages on which admins run a season."""

    MAIN = "main"
    POINTS = "points"
    BEST = "best"
    EVENINGS = "evenings"
    TYPE = "type"
    END = "end"


class ShowSeason(Action, code="sn"):
    """Shows a season's table. With no page, it comes as a new message."""

    drifting = ("page",)
    season: int
    page: NonNegativeInt | None = None
    form: Form = Form.TEXT


class ManageSeason(Action, code="sn.m"):
    drifting = ("offset",)
    season: int
    part: Part = Part.MAIN
    offset: NonNegativeInt = 0


class SetSeasonRule(Action, code="sn.r"):
    """Changes the rules that it has a value for."""

    season: int
    points: Annotated[int, Field(ge=0, lt=len(POINT_LISTS))] | None = None
    best: Annotated[int, Field(ge=0, le=MOST_BEST)] | None = None  # 0 for all results.
    for_taking_part: Annotated[int, Field(ge=0, le=MOST_POINTS)] | None = None


class CountEvening(Action, code="sn.c"):
    season: int
    evening: int
    counts: bool
    offset: NonNegativeInt = 0


class SetSeasonOpen(Action, code="sn.o"):
    season: int
    is_open: bool


class SeasonWall(Action, code="sn.w"):
    """Shows the wall page's link. With `on`, it first makes the link or revokes it."""

    season: int
    on: bool | None = None


class ShowHistory(Action, code="hy"):
    """Shows the history from that line on, as text or as a button for each line."""

    drifting = ("offset",)
    group: int
    offset: NonNegativeInt = 0
    as_buttons: bool = False


class ShowPast(Action, code="hy.t"):
    """Shows a finished tournament's podium."""

    tournament: int
