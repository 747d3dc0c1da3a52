"""A tournament's buttons."""

from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.screens.action import Action
from bot.screens.actions import Target
from engine.bracket import SIZES, Kind, check_size
from storage.tournaments.logbook import Deed


def _checked_size(size: int) -> int:
    check_size(size)
    return size


class Plan(Action, code="Tp"):
    """The opening menu, with these choices made."""

    owner: int
    kind: Kind
    size: Annotated[int, AfterValidator(_checked_size)]
    target: Target
    pairs: Annotated[int, Field(ge=2, le=SIZES[-1])]
    opens: bool = False

    def but(self, **changed: object) -> "Plan":
        return self.model_copy(update=changed)


class Register(Action, code="Tr"):
    tournament: int
    anyone: bool = False


class Invite(Action, code="Ti"):
    tournament: int
    partner: int


class Reply(Action, code="Ta"):
    tournament: int
    inviter: int
    accepts: bool


class Reenter(Action, code="Te"):
    tournament: int


class TakeBack(Action, code="Tt"):
    tournament: int


class GoHome(Action, code="Th"):
    tournament: int


class Withdraw(Action, code="Tw"):
    tournament: int
    entry: int
    confirmed: bool = False


class StepIn(Action, code="Ts"):
    tournament: int
    leaving: int


class ShowBracket(Action, code="Tb"):
    tournament: int
    page: int | None = None  # None for a new message, open at the reader's own place.


class Page(StrEnum):
    MAIN = "main"
    SETTINGS = "settings"
    NAME = "name"
    CAP = "cap"
    FORMATS = "formats"
    FORMAT = "format"
    CLOCKS = "clocks"
    START_TIME = "start"
    CLOSING_TIME = "closing"
    DEADLINES = "deadlines"
    DEADLINE = "deadline"
    TIME_ZONE = "zone"
    HOLD = "hold"
    REQUESTS = "requests"
    PAIRS = "pairs"
    PAIR = "pair"
    SUBSTITUTE = "substitute"
    MATCHES = "matches"
    MATCH = "match"
    CLOSE = "close"
    UNDO = "undo"
    LOG = "log"
    CANCEL = "cancel"


class Turn(Action, code="Tg"):
    """To a page of the organiser's panel."""

    tournament: int
    page: Page = Page.MAIN
    subject: int | None = None  # A round, an entry, a bout or a person, as the page needs.
    offset: Annotated[int, Field(ge=0, le=100_000)] = 0  # Into a list, or the times on offer.


class Order(Action, code="To"):
    """Something that an organiser does."""

    tournament: int
    deed: Deed
    subject: int | None = None
    value: int | None = None


class Export(Action, code="Tx"):
    tournament: int
