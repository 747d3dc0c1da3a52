"""The frames that a page may send. A client can send anything, so each is checked strictly."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from bot.services.people.settings import AuctionOptionName, OptionName
from bot.views.prospects import Step
from bot.views.seat import OfferedLevel
from engine.players.levels import Level
from engine.signals import Signal
from storage.people.people import Deck
from storage.tables.talk import SetPhrase

Number = Annotated[int, Field(ge=0, lt=2**53)]


class Frame(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)
    id: Number | None = None  # With one, the frame is answered by `done` or `refused`.


class Hello(Frame):
    type: Literal["hello"]
    init_data: str = Field(repr=False)
    table: Number | None = None
    watch: str | None = Field(default=None, repr=False)
    visible: bool = True


class Ping(Frame):
    type: Literal["ping"]
    visible: bool = True


class Home(Frame):
    type: Literal["home"]


class PlayComputer(Frame):
    type: Literal["play_computer"]
    players: Number
    target: Number
    level: OfferedLevel


class PlayFriends(Frame):
    type: Literal["play_friends"]


class PlayDaily(Frame):
    type: Literal["play_daily"]


class Rules(Frame):
    type: Literal["rules"]


class SetLanguage(Frame):
    type: Literal["language"]
    language: str


class SetDeck(Frame):
    type: Literal["deck"]
    deck: Deck


class TakeStep(Frame):
    type: Literal["step"]
    tournament: Number
    step: Step
    subject: Annotated[int, Field(gt=-(2**53), lt=2**53)] = 0


class Standings(Frame):
    type: Literal["standings"]
    tournament: Number


class TableFrame(Frame):
    table: Number


class Open(TableFrame):
    type: Literal["open"]


class TurnFrame(TableFrame):
    deal: Number
    number: Number


class Shown(TurnFrame):
    type: Literal["shown"]


class Move(TurnFrame):
    type: Literal["move"]
    move: Annotated[str, Field(max_length=16, repr=False)]


class SendSignal(TableFrame):
    type: Literal["signal"]
    signal: Signal


class Hint(TableFrame):
    type: Literal["hint"]


class Leave(TableFrame):
    type: Literal["leave"]


class Back(TableFrame):
    type: Literal["back"]


class InviteSubstitute(TableFrame):
    type: Literal["invite_substitute"]


class Concede(TableFrame):
    type: Literal["concede"]


class SetLevel(TableFrame):
    type: Literal["level"]
    level: Level


class Review(TableFrame):
    type: Literal["review"]
    deal: Annotated[Number, Field(ge=1)]


class NextDeal(TableFrame):
    type: Literal["next_deal"]
    after: Number


class Rematch(TableFrame):
    type: Literal["rematch"]
    one_more: bool = False


class Say(TableFrame):
    type: Literal["say"]
    text: str = Field(default="", repr=False)
    phrase: SetPhrase | None = None


class Teach(TableFrame):
    type: Literal["teach"]
    on: bool


class Mute(TableFrame):
    type: Literal["mute"]
    muted: bool


class Remove(TableFrame):
    type: Literal["remove"]
    seat: Number


class LookBack(TableFrame):
    type: Literal["look_back"]
    deal: Annotated[Number, Field(ge=1)]  # As players count them.


class Daily(TableFrame):
    type: Literal["daily"]


class SetTerms(TableFrame):
    type: Literal["terms"]
    players: Number
    target: Number


class AddComputer(TableFrame):
    type: Literal["add_computer"]
    level: OfferedLevel
    seat: Number


class RemoveComputers(TableFrame):
    type: Literal["remove_computers"]


class SetClock(TableFrame):
    type: Literal["clock"]
    seconds: Number | None


class SetOption(TableFrame):
    type: Literal["option"]
    name: OptionName | AuctionOptionName
    on: bool


class ChangeSides(TableFrame):
    type: Literal["side"]
    side: Literal[0, 1]


class FreeSeats(TableFrame):
    type: Literal["free_seats"]


def _sendable(kind: type[Frame]) -> Iterator[type[Frame]]:
    """Yields each frame that derives from this one and has a `type` of its own."""
    for derived in kind.__subclasses__():
        yield from [derived] if "type" in derived.model_fields else _sendable(derived)


_ONE_OF: Any = Annotated[reduce(or_, _sendable(Frame)), Field(discriminator="type")]
_ANY_FRAME = TypeAdapter[Frame](_ONE_OF)


def parse(text: str) -> Frame | None:
    """Returns the frame, or None if it is not ours. The error is dropped, as it quotes the text."""
    try:
        return _ANY_FRAME.validate_json(text)
    except ValidationError:
        return None
