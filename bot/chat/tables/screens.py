"""A table's other messages: its lobby, the group's live view, its results and a seat on offer."""

from collections.abc import Callable
from functools import partial
from typing import Self

from bot.chat.tables import buttons
from bot.chat.tables.hand import Hand
from bot.chat.tables.text import TableText, deal_name
from bot.chat.ui.buttons import (
    Action,
    Button,
    Keyboard,
    button,
    choice,
    format_rows,
    keyboard,
    link,
)
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, lines
from bot.texts.terms import format_label, format_name, level_name
from engine.cards import DECK
from engine.match import Match
from engine.rules import across_from, side_of
from engine.view import PublicView
from storage.database import Transaction
from storage.people.people import Person
from storage.tables.tables import Seat, Status, Table

HAND_LINK = "hand"  # A deep link's value, followed by a table's id.
_SIDES = ("🔵", "🔴")


class GroupTable(Screen, kind="table", key="table:{table}"):
    """The group's live message for a casual table: its lobby, and then what all can see."""

    follows_chat = True
    table: int
    formats_shown: bool = False

    @property
    def linked_from(self) -> Screen:
        return Hand(table=self.table)

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        table = await tx.tables.find(self.table)
        if table is None:
            return None
        text = TableText(reader.t, table, reader.deck)
        if table.status is Status.OPEN:
            return _lobby(text, await tx.tables.kept_seats(table), formats_shown=self.formats_shown)
        if table.status is Status.ENDED and table.winner is None:
            return Rendered(f"✖️ {text.outcome()}", silent=True)
        return _position(text, reader, *await tx.deals.seen_by_all(table))


class DealResult(Screen, kind="deal_result"):
    """A deal's points, with the match as it stood then: the table may move on before it is sent."""

    merges = True
    table: int
    deals: int
    wins: tuple[int, int]
    totals: tuple[int, int]
    points: tuple[int, int]

    @classmethod
    def of(cls, table: Table) -> Self:
        match, points = table.match, table.last_points
        assert points is not None
        return cls(
            table=table.id, deals=match.deals, wins=match.wins, totals=match.points, points=points
        )

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        holders = await tx.handovers.holders(await tx.tables.get(self.table))
        table = holders.table_at(self.deals, dict.fromkeys(holders.table.seats, len(DECK) - 1))
        table.set_score(Match(table.match.format, self.deals, self.wins, self.totals), self.points)
        text = TableText(reader.t, table)
        return Rendered(lines(dotted(f"🏁 {text.title}", text.last_deal()), text.standing()))


class MatchResult(Screen, kind="result"):
    merges = True
    table: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, table = reader.t, await tx.tables.get(self.table)
        text = TableText(t, table)
        # Results of several tables may share a message, so the button says whose it is.
        label = dotted(t("🔁 Rematch"), text.title if table.number > 1 else None)
        rematch = button(label, buttons.Rematch(table=table.id), "primary")
        return Rendered(
            lines(f"🏆 {text.outcome()}", dotted(text.title, text.last_deal())),
            keyboard([rematch], buttons.look_back_row(t, table)),
            text.result_scene(reader.style, t("Match over")),
        )


class SeatOffer(Screen, kind="substitute", key="substitute:{table}:{seat}"):
    """Asks the group for someone to take over an absent player's hand."""

    table: int
    seat: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        table = await tx.tables.get(self.table)
        if not table.is_under_way or not table.seats[self.seat].substitute_invited:
            return None
        t, text = reader.t, TableText(reader.t, table)
        words = t(
            "🆘 {name} needs a partner in place of {absent}. Who takes over the hand?",
            name=text.name(across_from(self.seat)),
            absent=text.name(self.seat),
        )
        take = buttons.TakeSeat(table=table.id, seat=self.seat)
        return Rendered(
            words, keyboard([button(t("🪑 Take the seat"), take, "primary")]), live=True
        )


class SoloMenu(Screen, kind="solo"):
    """The format and the level of a private game."""

    target: int
    players: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t = reader.t
        start = partial(buttons.StartSolo, target=self.target, players=self.players)
        levels = [
            button(f"▶️ {level_name(t, level)}", start(level=level), "success")
            for level in buttons.OFFERED_LEVELS
        ]
        formats = _formats(t, self.target, self.players, buttons.PickSolo)
        words = t("🤖 Against the computer: pick a level to start.")
        return Rendered(words, keyboard(levels, *formats))


def _position(text: TableText, reader: Reader, view: PublicView, fingerprint: str) -> Rendered:
    """What all can see of the deal. The final position stays in the chat, above the result."""
    t, table = text.t, text.table
    my_cards = link(t("🃏 My cards"), reader.start_link(f"{HAND_LINK}{table.id}"), "primary")
    note = None
    if table.status is Status.ENDED:
        banner = t("Match over")
    elif table.status is Status.PAUSED:
        banner, note = t("Paused"), t("Everyone is away. Play goes on when someone comes back.")
    elif view.turn is None:
        banner = t("Next deal in a moment")
    else:
        banner = t("{name} to play", name=text.bare_names[view.turn])
    return Rendered(
        lines(
            dotted(f"🃏 {bold(text.title)}", deal_name(t, table.deal_number), banner),
            text.play(view),
            note,
            text.fingerprint(fingerprint),
        ),
        keyboard([my_cards if table.is_under_way else None]),
        text.scene(view, reader.style, banner),
        silent=True,
        live=table.is_under_way,
    )


def _lobby(text: TableText, kept: dict[int, Person], *, formats_shown: bool) -> Rendered:
    t, table = text.t, text.table
    free = [seat for seat in table.free_seats if seat not in kept]
    expected = table.seats | {seat: Seat(person=person) for seat, person in kept.items()}
    everyone = TableText(t, table.model_copy(update={"seats": expected}))
    heading = dotted(f"🃏 {bold('Briscola')}", text.title, format_name(t, table.match.format))
    menu = _format_menu(t, table) if formats_shown else _main_menu(t, table, has_room=bool(free))
    words = lines(heading, _side(everyone, 0, kept), _side(everyone, 1, kept))
    rematch = []
    if kept:
        names = ", ".join(everyone.names[seat] for seat in kept)
        words = lines(words, t("🔁 Rematch: waiting for {names}.", names=names))
        rematch = [
            button(t("🔁 Rematch"), buttons.AnswerRematch(table=table.id, accepts=True), "primary"),
            button(t("🔓 Free the seats"), buttons.FreeSeats(table=table.id)),
        ]
    return Rendered(words, keyboard(rematch, _join_row(everyone), *menu), live=True)


def _side(text: TableText, side: int, kept: dict[int, Person]) -> str:
    t, names = text.t, []
    for n in range(side, text.table.players, 2):
        if (seat := text.table.seats.get(n)) is None:
            names.append(italic(t.context("seat", "free")))
        elif n in kept:
            names.append(f"⏳ {italic(text.names[n])}")
        else:
            names.append(text.names[n] + (f" ({level_name(t, seat.level)})" if seat.level else ""))
    return f"{_SIDES[side]} {dotted(*names)}"


def _join_row(text: TableText) -> list[Button]:
    t, table, row = text.t, text.table, []
    for side in sorted({side_of(seat) for seat in table.free_seats}):
        partner = text.side(side)
        label = t("Join {name}", name=partner) if partner else t.context("button", "Join")
        row.append(button(f"{_SIDES[side]} {label}", buttons.Join(table=table.id, side=side)))
    return row


def _main_menu(t: Texts, table: Table, *, has_room: bool) -> Keyboard:
    computers = [
        button(f"🤖 {level_name(t, level)}", buttons.AddComputer(table=table.id, level=level))
        for level in buttons.OFFERED_LEVELS
    ]
    show_formats = buttons.ShowFormats(table=table.id, shown=True)
    formats = button(f"🎯 {format_label(t, table.match.format)}", show_formats)
    leave = button(t("🚪 Leave"), buttons.Leave(table=table.id))
    close = button(t("✖️ Close"), buttons.Close(table=table.id))
    return keyboard(computers if has_room else [], [formats, leave, close])


def _format_menu(t: Texts, table: Table) -> Keyboard:
    remove = button(t("Remove the computer players"), buttons.RemoveComputers(table=table.id))
    return keyboard(
        *_formats(t, table.target, table.players, partial(buttons.SetFormat, table=table.id)),
        [remove if any(seat.level for seat in table.seats.values()) else None],
        [button(t("‹ Back"), buttons.ShowFormats(table=table.id, shown=False))],
    )


def _formats(t: Texts, target: int, players: int, pick: Callable[..., Action]) -> Keyboard:
    """`pick` makes a button's action from a `target` and a number of `players`."""
    sizes = [
        choice(label, pick(target=target, players=size), chosen=size == players)
        for size, label in ((4, t("Four players")), (2, t("Two players")))
    ]
    return keyboard(*format_rows(t, target, lambda to: pick(target=to, players=players)), sizes)
