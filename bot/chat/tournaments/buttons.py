"""A tournament's buttons."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator
from telegram.constants import InlineKeyboardButtonLimit

from bot.chat.ui.buttons import Action, Target
from bot.chat.ui.screen import PersonId
from bot.services.tournaments import (
    co_organisers,
    door,
    guests,
    idleness,
    merging,
    organiser,
    payments,
    revisions,
    rounds,
    settings,
    wall,
)
from bot.services.tournaments.organiser import OrganiserAction
from bot.services.tournaments.standings import SetTeam, SettleTie, UnsettleTie
from engine.errors import BadTarget
from engine.match import Format
from engine.tournament import Kind, Settings
from engine.tournament.settings import SIZES
from storage.tournaments.log import ActionKind
from storage.tournaments.settings import Unit, described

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
    payments.SetAllPaid: (None, "paid"),
    payments.CorrectFee: (None, "mistaken"),
    door.SetHere: ("player", "here"),
    door.SetAllHere: (None, "here"),
    door.StartWithThoseHere: (None, "left_out"),
    door.BackToTheDoor: (None, None),
    co_organisers.SetCoOrganiser: ("person", "on"),
    revisions.CloseRegistration: (None, "with_computers"),
    organiser.Pause: (None, None),
    organiser.Resume: (None, None),
    organiser.Forfeit: ("match", "entry"),
    organiser.DoubleForfeit: ("match", None),
    organiser.WithdrawEntry: ("entry", None),
    organiser.ReplacePlayer: ("leaving", "joining"),
    organiser.InviteReplacement: ("leaving", None),
    revisions.UndoForfeit: ("match", None),
    revisions.ClearResult: ("match", "stamp"),
    revisions.UncallRound: (None, "number"),
    organiser.Reinstate: ("entry", None),
    organiser.Reconsider: ("rejection", None),
    organiser.Cancel: (None, None),
    revisions.UndoWithdrawal: ("entry", None),
    rounds.CallRound: (None, "number"),
    rounds.StartMatch: ("match", None),
    rounds.SwapEntries: ("one", "other"),
    idleness.TakeUp: (None, None),
    guests.TakeBackList: ("logged", None),
    guests.ReenterGuests: ("entry", None),
    guests.EraseTeam: ("team", None),
    SetTeam: ("entry", "team"),
    SettleTie: ("who", "of_teams"),
    UnsettleTie: ("who", "of_teams"),
    settings.EraseNameAndNotice: (None, None),
    guests.EraseGuest: ("guest", None),
    merging.MergeGuests: ("guest", "into"),
    merging.SomeoneElse: ("player", None),
    merging.JoinGuest: ("guest", "member"),
    wall.SetWall: (None, "on"),
    settings.RepeatWeekly: ("first", "last"),
    settings.HoldPlaces: (None, "places"),
}
_ACTIONS = {action.kind: action for action in _PACKING}


class Step(StrEnum):
    """The opening menu's pages, besides its recommendation. One letter each, to fit a button."""

    WHERE = "w"
    HOW_MANY = "n"
    HOW_MANY_MORE = "N"
    HOW_LONG = "t"
    MORE = "m"
    KIND = "k"
    SIZE = "s"
    FORMAT = "f"
    DEALS = "d"
    ENTRANTS = "e"
    ROUNDS = "r"


class Entrants(StrEnum):
    """Who enters, where that is not pairs."""

    SINGLES = "1"
    TRIOS = "3"
    BY_LOT = "l"


_KINDS_BY_INITIAL = {kind[0]: kind for kind in Kind}


class Plan(Action, code="Tp"):
    """The opening menu, with these choices made."""

    drifting = ("kind", "size", "target", "pairs", "rounds")
    is_last_optional = True
    owner: PersonId
    kind: Annotated[Kind, BeforeValidator(lambda spelt: _KINDS_BY_INITIAL.get(spelt, spelt))]
    size: int
    target: Target
    pairs: Annotated[int, Field(ge=2, le=SIZES[-1])]
    opens: bool = False
    starts_at: Annotated[int, Field(gt=0, lt=2**33)] | None = None
    step: Step | None = None
    entrants: Entrants | None = None
    # Each of these is True or None, which takes no room.
    cards: bool | None = None
    exact: bool | None = None  # The target is a number of deals.
    weekly: bool | None = None
    rounds: Annotated[int, Field(ge=1, le=SIZES[-1])] | None = None
    hours: Annotated[int, Field(ge=1, le=9)] | None = None  # For people who come alone.
    check_in: bool | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        _ = self.settings  # It raises a ValueError for a size or a format that does not fit.
        return self

    def pack(self) -> str:
        """Packs the button, with only the kind's initial if the whole word does not fit."""
        fits = len(data := super().pack()) <= InlineKeyboardButtonLimit.MAX_CALLBACK_DATA
        return data if fits else data.replace(self.kind, self.kind[0])

    @property
    def format(self) -> Format:
        return Format(self.target, bool(self.exact) or self.kind is Kind.CHIAMATA)

    @property
    def entry_size(self) -> int:
        if self.kind.is_for_individuals or self.entrants is Entrants.SINGLES:
            return 1
        return 3 if self.entrants is Entrants.TRIOS else 2

    @property
    def settings(self) -> Settings:
        return Settings(
            self.kind,
            self.size,
            self.format,
            entry_size=self.entry_size,
            partners_by_lot=self.entrants is Entrants.BY_LOT and self.entry_size > 1,
            rounds=self.rounds if "rounds" in self.kind.options else None,
            check_in=bool(self.check_in),
            called_rounds=bool(self.weekly) and "called_rounds" in self.kind.options,
        )

    def following(self, advice: Settings) -> Self:
        """Returns the page that recommends these settings."""
        weekly, target = advice.called_rounds or None, advice.format.target
        return self.but(
            kind=advice.kind,
            size=advice.size,
            target=target,
            weekly=weekly,
            exact=None,
            step=None,
            rounds=advice.rounds,
        )


class Register(Action, code="Tr"):
    """Looks for a partner or, with `anyone`, takes the next who is free."""

    tournament: int
    anyone: bool = False


class Invite(Action, code="Ti"):
    tournament: int
    partner: int


class RegisterWith(Action, code="TW"):
    """Does what /register would with that partner, who is a person's id or else a username."""

    is_last_optional = True
    tournament: int
    partner: int | None = None
    username: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{2,31}$")] | None = None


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


class CheckIn(Action, code="TH"):
    """Says that the player's entry is here or, with `here` off, that it is not after all."""

    tournament: int
    here: bool = True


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


class Ready(Action, code="Ty"):
    """Says that the player is ready for a match or, with `ready` off, no longer is."""

    tournament: int
    match: int
    ready: bool = True


class PickColumns(Action, code="TC"):
    """Says what a list's column holds, enters the list, or drops it."""

    tournament: int
    rows: int  # The list's fingerprint.
    choice: Literal["player", "team", "none", "enter", "cancel"] = "cancel"
    column: int | None = None


class EnterLine(Action, code="TE"):
    """Enters a line that was unlike the rest of its list or, with no entry, drops them all."""

    tournament: int
    entry: int | None = None  # Its fingerprint.


class EnterLate(Action, code="TL"):
    """Answers whether to enter the lines of a list for which no place was left."""

    tournament: int
    accepts: bool


class ShowBracket(Action, code="Tb"):
    drifting = ("page",)
    tournament: int
    page: int | None = None  # None for a new message, open at the reader's own place.


class ShowStandings(Action, code="Tl"):
    drifting = ("page",)
    tournament: int
    page: int | None = None  # None for a new message, open at the reader's own place.
    as_picture: bool = False


class PageName(StrEnum):
    """The pages of the organiser's panel, besides the one that each setting has by its name."""

    MAIN = "main"
    SETTINGS = "settings"
    FORMATS = "formats"
    FORMAT = "format"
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
    MORE = "more"
    REGISTRATION = "registration"
    PLAY = "play"
    GAME = "game"
    DEALS = "deals"
    OPTIONS = "options"
    SWAP = "swap"
    RESULTS = "results"
    SCORE = "score"
    PLAYED = "played"
    ADD = "add"
    PAYMENTS = "payments"
    START = "start_here"
    BACK_TO_DOOR = "back_to_door"
    EARLIER_FEES = "earlier_fees"
    CO_ORGANISERS = "co_organisers"
    WALL = "wall"
    REVOKE_WALL = "revoke"
    PRINT = "print"
    GUEST = "guest"
    ERASE_GUEST = "erase"
    SAME_AS = "same"
    SOMEONE_ELSE = "else"
    JOIN_GUEST = "join"
    TEAM = "team"
    PICK_TEAM = "pick_team"
    TIES = "ties"
    TIE = "tie"
    TEAM_TIE = "team_tie"
    ERASE_TEAM = "erase_team"


class OpenPage(Action, code="Tg"):
    """Opens a page of the organiser's panel."""

    drifting = ("offset",)
    tournament: int
    page: Annotated[PageName | str, Field(union_mode="left_to_right")] = PageName.MAIN
    subject: PersonId | None = None  # A round, an entry, a match or a person, as the page needs.
    offset: Annotated[int, Field(ge=0, le=100_000)] = 0  # Into a list, or the times on offer.


class Organise(Action, code="To"):
    """An organiser's action, packed into two numbers. Use `of` and `action`, not the numbers."""

    tournament: int
    kind: Annotated[ActionKind | str, Field(union_mode="left_to_right")]  # Or a setting's name.
    subject: int | None = None
    value: int | None = None
    confirmed: int | None = None  # On the answer to a question: the latest entry when it was asked.

    @classmethod
    def of(cls, tournament: int, action: OrganiserAction) -> Self:
        subject: int | None
        value: int | None
        if isinstance(action, settings.ChangeSetting):
            subject, value = action.round, _as_number(action)
            return cls(tournament=tournament, kind=action.name, subject=subject, value=value)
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
        """Returns the button that asks before it cancels, unlike `of(Cancel())`."""
        return cls(tournament=tournament, kind=ActionKind.CANCEL)

    def action(self) -> OrganiserAction | None:
        """Returns the action, or None if the numbers make none."""
        if not isinstance(self.kind, ActionKind):
            return _change_of(self.kind, self.subject, self.value)
        if self.kind is ActionKind.TIME_ZONE and self.value in range(len(OFFERED_ZONES)):
            return settings.SetZone(zone=OFFERED_ZONES[self.value or 0])
        if (action := _ACTIONS.get(self.kind)) is None:
            return None
        packed = zip(_PACKING[action], (self.subject, self.value), strict=True)
        try:
            return action.model_validate({name: n for name, n in packed if name and n is not None})
        except ValidationError:
            return None


def _as_number(change: settings.ChangeSetting) -> int | None:
    """Returns the number that stands for the value in a button. No button holds a text."""
    setting, value = described()[change.name], change.value
    if setting.unit is Unit.SWITCH:
        return setting.switch.index(value)
    if isinstance(value, Format):
        return -value.target if value.exact else value.target
    return value if isinstance(value, int) else None


def _change_of(name: str, subject: int | None, number: int | None) -> OrganiserAction | None:
    """Reverses `_as_number`."""
    setting = described().get(name)
    if setting is None or (subject is None) != (setting.rounds is None):
        return None
    value: object = number
    if setting.unit is Unit.SWITCH:
        value = setting.switch[bool(number)]
    elif setting.unit in (Unit.LINE, Unit.TEXT):
        value = ""
    elif setting.unit is Unit.FORMAT and number is not None:
        try:
            value = Format(abs(number), exact=number < 0)
        except BadTarget:
            return None
    return settings.ChangeSetting(name=name, value=value, round=subject)


class AnswerReplacement(Action, code="TR"):
    """This button answers whether a typed name is to take over a player's place."""

    tournament: int
    accepts: bool


class Again(Action, code="TA"):
    """Opens a tournament with the settings of that one, or else of the group's latest."""

    like: int | None = None
    starts_at: Annotated[int, Field(gt=0, lt=2**33)] | None = None


class BringStep(StrEnum):
    """The pages of Bring in, and what its other buttons do."""

    LIST = "list"
    SOURCES = "from"
    HOW_MANY = "many"
    SEASON = "season"
    OPEN = "open"
    TICK = "tick"
    SOURCE = "source"
    BEST = "best"
    CONFIRM = "yes"
    CLOSE = "close"


class Bring(Action, code="TB"):
    """A button of Bring in. Its number is an offset, a count or an id, as the step needs."""

    tournament: int
    step: BringStep = BringStep.OPEN
    number: Annotated[int, Field(ge=0)] = 0
    on: bool = False  # Of a tick, or for the best of the season.


class AskToMerge(Action, code="TM"):
    """Asks whether two guests are one person."""

    tournament: int
    guest: int
    into: int


class GetSpreadsheet(Action, code="Tx"):
    tournament: int
