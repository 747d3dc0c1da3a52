"""The frames that a page may send. A client can send anything, so each is checked strictly."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from engine.players.levels import Level
from engine.signals import Signal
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


class Rematch(TableFrame):
    type: Literal["rematch"]
    one_more: bool = False


class Say(TableFrame):
    type: Literal["say"]
    text: str = Field(default="", repr=False)
    phrase: SetPhrase | None = None


class Mute(TableFrame):
    type: Literal["mute"]
    muted: bool


class Remove(TableFrame):
    type: Literal["remove"]
    seat: Number


_ANY_FRAME: TypeAdapter[Frame] = TypeAdapter(
    Annotated[
        Hello
        | Ping
        | Open
        | Shown
        | Move
        | SendSignal
        | Hint
        | Leave
        | Back
        | InviteSubstitute
        | Concede
        | SetLevel
        | Review
        | Rematch
        | Say
        | Mute
        | Remove,
        Field(discriminator="type"),
    ]
)


def parse(text: str) -> Frame | None:
    """None if it is no frame of ours. The error is dropped, since it would quote the text."""
    try:
        return _ANY_FRAME.validate_json(text)
    except ValidationError:
        return None
