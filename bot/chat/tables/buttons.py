"""A table's buttons."""

from typing import Annotated, Literal, get_args

from pydantic import Field, PositiveInt

from bot.chat.ui.buttons import Action, Button, Target, button
from bot.texts import Texts
from engine.players.levels import Level
from engine.signals import Signal
from storage.tables.tables import Table

Players = Annotated[int, Field(ge=2, le=4, multiple_of=2)]
Side = Annotated[int, Field(ge=0, le=1)]
OfferedLevel = Literal[Level.PLAIN, Level.GOOD, Level.STRONG]
OFFERED_LEVELS: tuple[OfferedLevel, ...] = get_args(OfferedLevel)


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


class AnswerRematch(Action, code="ra"):
    """Takes the seat that a rematch keeps for this person, or gives it up."""

    table: int
    accepts: bool


class FreeSeats(Action, code="fs"):
    """Stops a rematch from waiting for its former players."""

    table: int


class PickSolo(Action, code="ps"):
    """Shows the menu for a private game, with these choices made."""

    drifting = ("target", "players")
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
    drifting = ("move",)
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


class GetRecord(Action, code="a.r"):
    table: int


class LookBack(Action, code="a.l"):
    """Opens the step-through in a new message."""

    table: int
    deal: PositiveInt = 1
    trick: PositiveInt = 1


class Step(Action, code="a.s"):
    """Goes to another trick in the step-through."""

    drifting = ("deal", "trick")
    table: int
    deal: PositiveInt
    trick: PositiveInt
    ticket: str  # Proves access to the table, since a tap in private names no group.


class AskReview(Action, code="a.c"):
    table: int
    deal: PositiveInt


def review_button(t: Texts, table: Table, deal: int) -> Button:
    return button(t.context("noun", "🎓 Review"), AskReview(table=table.id, deal=deal))


def look_back_row(t: Texts, table: Table, whose: str | None = None) -> list[Button]:
    """`whose` tells matches apart, where the results of several share a message."""
    if not table.finished_deals:
        return []
    return [
        button(f"🔎 {whose}" if whose else t("🔎 Look back"), LookBack(table=table.id)),
        button(t.context("noun", "📄 Record"), GetRecord(table=table.id)),
    ]
