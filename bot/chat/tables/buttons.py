"""A table's buttons."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from bot.chat.ui.buttons import Action, Button, Target, button, unpack
from bot.services.people.settings import AuctionOptionName, OptionName
from bot.texts import Texts
from bot.texts.markup import dotted
from bot.views.seat import OfferedLevel
from engine.moves import Move, parse_move
from engine.signals import Signal
from engine.variants import VARIANTS
from storage.tables.tables import Table

Players = Annotated[int, Field(ge=min(VARIANTS), le=max(VARIANTS))]
Side = Annotated[int, Field(ge=0, le=1)]
LobbyPage = Literal["main", "game", "format", "clock", "remove", "options"]


class Join(Action, code="j"):
    table: int
    side: Side


class JoinNext(Action, code="jn"):
    """Asks a full table's players for the game with one more seat."""

    table: int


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
    is_last_optional = True
    table: int
    one_more: bool | None = None  # The game for one more player.


class AnswerRematch(Action, code="ra"):
    """Takes the seat that a rematch keeps for this person, or gives it up."""

    table: int
    accepts: bool


class FreeSeats(Action, code="fs"):
    """Stops a rematch from waiting for its former players."""

    table: int


class OpenForFriends(Action, code="fo"):
    pass


class ShowLobby(Action, code="fm"):
    """Turns to a page of a table that is filling."""

    table: int
    page: LobbyPage


class SetTableClock(Action, code="fk"):
    table: int
    seconds: int | None = None


class SetTableOption(Action, code="fp"):
    table: int
    name: OptionName | AuctionOptionName
    on: bool


class RemovePlayer(Action, code="fr"):
    table: int
    person: int


class SayAt(Action, code="sa"):
    """Says which table some typed words were for."""

    is_last_optional = True
    draft: int
    table: int | None = None  # None to throw them away.
    typed: int | None = None  # The id of the message that has them.


class MuteTalk(Action, code="mu"):
    muted: bool
    in_settings: bool = False


class SetTeaching(Action, code="tc"):
    on: bool
    in_settings: bool = False


class PickSolo(Action, code="ps"):
    """Shows the menu for a private game, with these choices made."""

    drifting = ("target", "players")
    is_last_optional = True
    target: Target
    players: Players
    formats_shown: bool | None = None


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


class Speak(Action, code="m"):
    """A bid, a pass, a monte or a suit."""

    drifting = ("move",)
    table: int
    deal: int
    move: int
    said: str  # The move's spelling, with "=" for the colon that separates a button's fields.

    @staticmethod
    def spell(move: Move) -> str:
        return str(move).replace(":", "=")

    def read(self) -> Move:
        """Raises `UnknownMove`."""
        return parse_move(self.said.replace("=", ":"))


class ShowInHand(Action, code="hm"):
    """Opens the signals or the number pad in a hand, or with neither closes them."""

    drifting = ("pad",)
    table: int
    signals: bool = False
    pad: Annotated[int, Field(ge=61, le=120)] | None = None  # A total on the pad's page.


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


class ShowTrick(Action, code="a.s"):
    """Goes to another trick in the step-through."""

    drifting = ("deal", "trick")
    table: int
    deal: PositiveInt
    trick: PositiveInt
    ticket: str  # Proves access to the table, since a tap in private names no group.


class AskReview(Action, code="a.c"):
    table: int
    deal: PositiveInt


def is_move(shown: Button) -> bool:
    return isinstance(unpack(shown.data or ""), PlayCard | Speak)


def review_button(t: Texts, table: Table, deal: int) -> Button:
    return button(t.context("noun", "🎓 Review"), AskReview(table=table.id, deal=deal))


def rematch_row(
    t: Texts, table: Table, whose: str | None = None, *, one_more: bool
) -> list[Button]:
    """Returns the button for a rematch and, with `one_more`, the one for the next larger game."""
    row = [button(dotted(t("🔁 Rematch"), whose), Rematch(table=table.id), "primary")]
    if one_more:
        label = t("🙋 Play with {players}", players=table.players + 1)
        row.append(button(dotted(label, whose), Rematch(table=table.id, one_more=True)))
    return row


def look_back_row(t: Texts, table: Table, whose: str | None = None) -> list[Button]:
    """Returns Look back and Record. `whose` tells apart the matches that share a message."""
    if not (deals := table.counted_deals):
        return []
    return [
        button(
            f"🔎 {whose}" if whose else t("🔎 Look back"),
            LookBack(table=table.id, deal=deals[0]),
        ),
        button(t.context("noun", "📄 Record"), GetRecord(table=table.id)),
    ]
