"""A table's other messages: its lobby, the group's live view, its results and a seat on offer."""

from collections.abc import Callable
from functools import partial
from typing import Self

from bot.chat.tables import buttons
from bot.chat.tables.hand import Hand
from bot.chat.tables.picture_words import call_result_scene
from bot.chat.tables.play_text import play_lines
from bot.chat.tables.text import TableText, deal_name
from bot.chat.ui.buttons import (
    Action,
    Button,
    Keyboard,
    button,
    format_rows,
    in_rows,
    keyboard,
    link,
)
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.pictures.scenes import SIDE_MARKS
from bot.services.tables.lobby import can_grow, target_for
from bot.services.tables.review import finished_deal
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, lines
from bot.texts.terms import format_label, format_name, game_label, level_name
from engine.variants import PAIRS, VARIANTS
from engine.view import PublicView, public_view
from storage.database import Transaction
from storage.people.people import Person
from storage.tables.tables import Seat, Status, Table, Totals

HAND_LINK = "hand"  # A deep link's value, followed by a table's id.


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
        if table.status is Status.ENDED and not table.has_result:
            return Rendered(f"✖️ {text.outcome()}", silent=True)
        return _position(text, reader, *await tx.deals.seen_by_all(table))


class DealResult(Screen, kind="deal_result"):
    """A deal's points, with the match as it stood then: the table may move on before it is sent."""

    merges = True
    table: int
    deal: int
    totals: Totals

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(table=table.id, deal=table.finished_deals, totals=table.totals)

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        holders = await tx.handovers.holders(await tx.tables.get(self.table))
        view = public_view((await finished_deal(tx, holders.table, self.deal)).deal)
        table = holders.table_at(self.deal, dict.fromkeys(holders.table.seats, view.move - 1))
        table.deal_number = table.finished_deals = self.deal
        table.totals = self.totals
        text = TableText(reader.t, table, reader.deck)
        return Rendered(
            lines(dotted(f"🏁 {text.title}", text.last_deal(view)), text.standing()),
            picture=call_result_scene(
                reader.t, view, text.bare_names, table.match.scores, reader.style
            ),
        )


class MatchResult(Screen, kind="result"):
    merges = True
    table: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, table = reader.t, await tx.tables.get(self.table)
        text = TableText(t, table, reader.deck)
        # Results of several tables may share a message, so the button says whose it is.
        rematch = buttons.rematch_row(t, table, text.title if table.number > 1 else None)
        return Rendered(
            lines(
                f"🏆 {text.outcome()}",
                text.standing() if table.variant.sides > 2 else None,
                dotted(text.title, text.last_deal(await tx.deals.last_finished(table))),
            ),
            keyboard(rematch, buttons.look_back_row(t, table)),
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
        absent, partners = text.name(self.seat), table.variant.teammates(self.seat)
        if len(partners) == 1:
            words = t(
                "🆘 {name} needs a partner in place of {absent}. Who takes over the hand?",
                name=text.name(partners[0]),
                absent=absent,
            )
        else:
            words = t(
                "🆘 {table}: {absent} is away. Who takes over the hand?",
                table=text.title,
                absent=absent,
            )
        take = buttons.TakeSeat(table=table.id, seat=self.seat)
        return Rendered(
            words, keyboard([button(t("🪑 Take the seat"), take, "primary")]), live=True
        )


class SoloMenu(Screen, kind="solo"):
    """The game, the format and the level of a private game."""

    target: int
    players: int
    formats_shown: bool = False

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, variant = reader.t, VARIANTS[self.players]
        here = buttons.PickSolo(target=self.target, players=self.players)
        start = partial(buttons.StartSolo, target=self.target, players=self.players)
        levels = [
            button(f"▶️ {level_name(t, level)}", start(level=level), "success")
            for level in buttons.OFFERED_LEVELS
        ]
        words = lines(
            t("🤖 Against the computer: pick a level to start."), f"👥 {game_label(t, variant)}"
        )
        if self.formats_shown:
            formats = _formats(t, self.target, self.players, buttons.PickSolo)
            return Rendered(words, keyboard(levels, *formats))
        length = format_label(t, variant.format(self.target))
        games = _game_rows(t, self.target, self.players, buttons.PickSolo)
        show_formats = button(f"🎯 {length}", here.but(formats_shown=True))
        return Rendered(words, keyboard(levels, *games, [show_formats]))


def _position(text: TableText, reader: Reader, view: PublicView, fingerprint: str) -> Rendered:
    """What all can see of the deal. The final position stays in the chat, above the result."""
    t, table = text.t, text.table
    my_cards = link(t("🃏 My cards"), reader.start_link(f"{HAND_LINK}{table.id}"), "primary")
    join = button(t("🙋 Join next"), buttons.JoinNext(table=table.id))
    watch_url = reader.links.watch_from_group(table, reader.bot_username) if reader.links else None
    watch = link(t("👀 Watch"), watch_url)
    offered = [*filter(None, (my_cards, watch, join if can_grow(table) else None))]
    note = None
    if table.status is Status.ENDED:
        banner = t("Match over")
    elif table.status is Status.PAUSED:
        banner, note = t("Paused"), t("Everyone is away. Play goes on when someone comes back.")
    elif view.turn is None:
        banner = t("Next deal in a moment")
        note = text.last_deal(view) if table.deal_number in table.totals.void else None
    else:
        banner = text.waiting_for(view)
    return Rendered(
        lines(
            dotted(
                f"🃏 {bold(text.title)}", deal_name(t, table.ordinal(table.deal_number)), banner
            ),
            play_lines(text, view),
            note,
            text.fingerprint(fingerprint),
        ),
        keyboard(*in_rows(offered, 2)) if table.is_under_way else (),
        text.scene(view, reader.style, banner),
        silent=True,
        live=table.is_under_way,
    )


def _lobby(text: TableText, kept: dict[int, Person], *, formats_shown: bool) -> Rendered:
    t, table = text.t, text.table
    free = [seat for seat in table.free_seats if seat not in kept]
    expected = table.seats | {seat: Seat(person=person) for seat, person in kept.items()}
    everyone = TableText(t, table.model_copy(update={"seats": expected}))
    game = "Briscola" if table.variant is PAIRS else game_label(t, table.variant)
    heading = dotted(f"🃏 {bold(game)}", text.title, format_name(t, table.format))
    if formats_shown:
        menu = _format_menu(t, table)
    else:
        menu = _main_menu(t, table, has_room=bool(free), has_games=not kept)
    words = lines(heading, _seats(everyone, kept))
    rematch = []
    if kept:
        names = ", ".join(everyone.names[seat] for seat in kept)
        words = lines(words, t("🔁 Rematch: waiting for {names}.", names=names))
        rematch = [
            button(t("🔁 Rematch"), buttons.AnswerRematch(table=table.id, accepts=True), "primary"),
            button(t("🔓 Free the seats"), buttons.FreeSeats(table=table.id)),
        ]
    return Rendered(words, keyboard(rematch, _join_row(everyone), *menu), live=True)


def _seats(text: TableText, kept: dict[int, Person]) -> str:
    t, variant = text.t, text.table.variant

    def name(n: int) -> str:
        if (seat := text.table.seats.get(n)) is None:
            return italic(t.context("seat", "free"))
        if n in kept:
            return f"⏳ {italic(text.names[n])}"
        return text.names[n] + (f" ({level_name(t, seat.level)})" if seat.level else "")

    gap = " " if variant.sides == 2 else "\u00a0"  # Many sides share a line.
    sides = [
        f"{SIDE_MARKS[side]}{gap}{dotted(*map(name, variant.seats_of(side)))}"
        for side in range(variant.sides)
    ]
    return lines(*sides) if variant.sides == 2 else "  ".join(sides)


def _join_row(text: TableText) -> list[Button]:
    """The verb comes first, so that a long name cannot push it off the button."""
    t, table, row = text.t, text.table, []
    join = t.context("button", "Join")
    if table.variant.sides > 2:
        return [button(f"🪑 {join}", buttons.Join(table=table.id, side=0))] * bool(table.free_seats)
    for side in sorted(set(map(table.variant.side_of, table.free_seats))):
        partners = text.side(side)
        label = t("Join {name}", name=partners) if partners else join
        row.append(button(f"{SIDE_MARKS[side]} {label}", buttons.Join(table=table.id, side=side)))
    return row


def _main_menu(t: Texts, table: Table, *, has_room: bool, has_games: bool) -> Keyboard:
    computers = [
        button(f"🤖 {level_name(t, level)}", buttons.AddComputer(table=table.id, level=level))
        for level in buttons.OFFERED_LEVELS
    ]
    games = _game_rows(t, table.target, table.players, partial(buttons.SetFormat, table=table.id))
    show_formats = buttons.ShowFormats(table=table.id, shown=True)
    formats = button(f"🎯 {format_label(t, table.match.format)}", show_formats)
    leave = button(t("🚪 Leave"), buttons.Leave(table=table.id))
    close = button(t("✖️ Close"), buttons.Close(table=table.id))
    return keyboard(
        computers if has_room else [], *(games if has_games else ()), [formats, leave, close]
    )


def _format_menu(t: Texts, table: Table) -> Keyboard:
    remove = button(t("Remove the computer players"), buttons.RemoveComputers(table=table.id))
    return keyboard(
        *_formats(t, table.target, table.players, partial(buttons.SetFormat, table=table.id)),
        [remove if any(seat.level for seat in table.seats.values()) else None],
        [button(t("‹ Back"), buttons.ShowFormats(table=table.id, shown=False))],
    )


def _formats(t: Texts, target: int, players: int, pick: Callable[..., Action]) -> Keyboard:
    """`pick` makes a button's action from a `target` and a number of `players`."""
    offered = VARIANTS[players].offered_formats
    return keyboard(*format_rows(t, target, lambda to: pick(target=to, players=players), offered))


def _game_rows(t: Texts, target: int, players: int, pick: Callable[..., Action]) -> Keyboard:
    """A button for each of the other games. `pick` is as for `_formats`."""
    games = [
        button(game_label(t, variant), pick(target=target_for(n, target, players), players=n))
        for n, variant in VARIANTS.items()
        if n != players
    ]
    return keyboard(*in_rows(games, 2))
