"""A tournament's buttons."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, Field, ValidationError

from bot.chat.ui.buttons import Action, Target
from bot.chat.ui.screen import PersonId
from bot.services.tournaments import organiser, settings
from bot.services.tournaments.organiser import OrganiserAction
from engine.bracket import SIZES, Kind, check_size
from storage.tournaments.log import ActionKind

# Buttons name them by position, so add only at the end.
OFFERED_ZONES = (
    "Europe/Rome",
    "Europe/London",
    "America/New_York",
    "America/Los_Angeles",
    "America/Argentina/Buenos_Aires",
    "Australia/Sydney",
)

# Each organiser's action, with the fields that its button packs as `subject` and as `value`.
_PACKING: dict[type[OrganiserAction], tuple[str | None, str | None]] = {
    organiser.Approve: ("inviter", "paid"),
    organiser.Reject: ("inviter", None),
    organiser.SetPaid: ("entry", "paid"),
    organiser.CloseRegistration: (None, "with_computers"),
    organiser.Pause: (None, None),
    organiser.Resume: (None, None),
    organiser.Forfeit: ("bout", "entry"),
    organiser.DoubleForfeit: ("bout", None),
    organiser.WithdrawEntry: ("entry", None),
    organiser.ReplacePlayer: ("leaving", "joining"),
    organiser.InviteReplacement: ("leaving", None),
    organiser.UndoForfeit: ("bout", None),
    organiser.Reinstate: ("entry", None),
    organiser.Reconsider: ("rejection", None),
    organiser.Cancel: (None, None),
    settings.SetCap: (None, "cap"),
    settings.SetThirdPlace: (None, "on"),
    settings.HoldPlaces: (None, "places"),
    settings.SetApproval: (None, "on"),
    settings.SetMatchFormat: ("to_final", "target"),
    settings.SetTurnClock: (None, "seconds"),
    settings.SetNoShowTime: (None, "seconds"),
    settings.SetStartTime: (None, "at"),
    settings.SetClosingTime: (None, "at"),
    settings.SetRoundDeadline: ("to_final", "at"),
}
_ACTIONS = {action.kind: action for action in _PACKING}


def _checked_size(size: int) -> int:
    check_size(size)
    return size


class Plan(Action, code="Tp"):
    """The opening menu, with these choices made."""

    drifting = ("kind", "size", "target", "pairs")
    is_last_optional = True
    owner: PersonId
    kind: Kind
    size: Annotated[int, AfterValidator(_checked_size)]
    target: Target
    pairs: Annotated[int, Field(ge=2, le=SIZES[-1])]
    opens: bool = False
    starts_at: Annotated[int, Field(gt=0, lt=2**33)] | None = None


class Register(Action, code="Tr"):
    """Looks for a partner or, with `anyone`, takes the next who is free."""

    tournament: int
    anyone: bool = False


class Invite(Action, code="Ti"):
    tournament: int
    partner: int


class Reply(Action, code="Ta"):
    """Accepts or declines an invitation."""

    tournament: int
    inviter: int
    accepts: bool


class Reenter(Action, code="Te"):
    tournament: int


class TakeBack(Action, code="Tt"):
    """Withdraws an invitation, or a request that waits for an organiser."""

    tournament: int


class GoHome(Action, code="Th"):
    """Says that the player will not enter again."""

    tournament: int


class Withdraw(Action, code="Tw"):
    tournament: int
    entry: int
    confirmed: bool = False


class StepIn(Action, code="Ts"):
    """Takes a place that is offered to the group."""

    tournament: int
    leaving: int


class ShowBracket(Action, code="Tb"):
    drifting = ("page",)
    tournament: int
    page: int | None = None  # None for a new message, open at the reader's own place.


class Page(StrEnum):
    """The pages of the organiser's panel."""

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


class OpenPage(Action, code="Tg"):
    """Opens a page of the organiser's panel."""

    drifting = ("offset",)
    tournament: int
    page: Page = Page.MAIN
    subject: PersonId | None = None  # A round, an entry, a bout or a person, as the page needs.
    offset: Annotated[int, Field(ge=0, le=100_000)] = 0  # Into a list, or the times on offer.


class Organise(Action, code="To"):
    """An organiser's action, packed into two numbers. Use `of` and `action`, not the numbers."""

    tournament: int
    kind: ActionKind
    subject: int | None = None
    value: int | None = None
    confirmed: int | None = None  # On the answer to a question: the latest entry when it was asked.

    @classmethod
    def of(cls, tournament: int, action: OrganiserAction) -> Self:
        subject: int | None
        value: int | None
        if isinstance(action, settings.SetZone):
            subject, value = None, OFFERED_ZONES.index(action.zone)
        elif isinstance(action, organiser.Cancel):
            subject, value = None, 1
        else:
            fields = action.model_dump(exclude_defaults=True)
            subject, value = (fields.get(name or "") for name in _PACKING[type(action)])
        return cls(tournament=tournament, kind=action.kind, subject=subject, value=value)

    @classmethod
    def to_cancel(cls, tournament: int) -> Self:
        """Unlike `of(Cancel())`, it asks first."""
        return cls(tournament=tournament, kind=ActionKind.CANCEL)

    def action(self) -> OrganiserAction | None:
        """None if the numbers make no such action."""
        if self.kind is ActionKind.TIME_ZONE and self.value in range(len(OFFERED_ZONES)):
            return settings.SetZone(zone=OFFERED_ZONES[self.value or 0])
        if (action := _ACTIONS.get(self.kind)) is None:
            return None
        packed = zip(_PACKING[action], (self.subject, self.value), strict=True)
        try:
            return action.model_validate({name: n for name, n in packed if name and n is not None})
        except ValidationError:
            return None


class GetSpreadsheet(Action, code="Tx"):
    tournament: int
