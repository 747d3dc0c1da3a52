"""The buttons of tables, settings and help."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from bot.screens.action import Action
from bot.texts import CATALOGUES
from engine.match import Format
from engine.players.levels import Level
from engine.signals import Signal
from storage.preferences import Deck, Language

Target = Annotated[int, AfterValidator(lambda target: Format(target).target)]
Players = Annotated[int, Field(ge=2, le=4, multiple_of=2)]
Side = Annotated[int, Field(ge=0, le=1)]
OfferedLevel = Literal[Level.PLAIN, Level.GOOD, Level.STRONG]
OFFERED_LEVELS: tuple[OfferedLevel, ...] = get_args(OfferedLevel)
OptionName = Literal["winner_draws_first", "show_score", "open_last_hands", "signals"]


class RunCommand(Action, code="cmd"):
    """Does what typing the bare command would."""

    name: str


class ActAsMe(Action, code="me"):
    token: str


class Dismiss(Action, code="x"):
    pass


class Join(Action, code="j"):
    table: int
    side: Side


class AddComputer(Action, code="ac"):
    table: int
    level: OfferedLevel


class RemoveComputers(Action, code="rc"):
    table: int


class ShowFormats(Action, code="sf"):
    table: int
    shown: bool


class SetFormat(Action, code="f"):
    table: int
    target: Target
    players: Players


class Leave(Action, code="l"):
    table: int


class Close(Action, code="cl"):
    table: int
    confirmed: bool = False


class Rematch(Action, code="r"):
    table: int


class PickSolo(Action, code="ps"):
    target: Target
    players: Players


class StartSolo(Action, code="ss"):
    target: Target
    players: Players
    level: OfferedLevel


class SetSoloLevel(Action, code="sl"):
    table: int
    level: OfferedLevel


class PlayCard(Action, code="c"):
    table: int
    deal: int
    move: int
    card: str


class ComeBack(Action, code="b"):
    table: int


class InviteSubstitute(Action, code="is"):
    table: int


class TakeSeat(Action, code="ts"):
    table: int
    seat: int


class Concede(Action, code="co"):
    table: int
    confirmed: bool = False


class SendSignal(Action, code="s"):
    table: int
    signal: Signal


class AskHint(Action, code="h"):
    table: int


class ShowRules(Action, code="ru"):
    page: Annotated[int, Field(ge=0, le=3)]


def _spoken(language: Language) -> Language:
    if language not in CATALOGUES:
        raise ValueError("there is no catalogue for this language")
    return language


class SetLanguage(Action, code="la"):
    language: Annotated[Language, AfterValidator(_spoken)]
    greeting: bool = False  # From the greeting, not from the settings.


class SetDeck(Action, code="de"):
    deck: Deck


class SetOption(Action, code="op"):
    name: OptionName
    on: bool


class UseClubRules(Action, code="cr"):
    pass


class SetClock(Action, code="ck"):
    seconds: int | None = None


class SetOrganisers(Action, code="og"):
    only_admins: bool
