"""A table that is filling, and the menu for a private game."""

from collections.abc import Callable, Sequence

from bot.screens import actions
from bot.screens.action import Action
from bot.screens.drawing import Button, Drawing, Keyboard, button, choice, keyboard
from bot.screens.screen import Reader, Screen
from bot.screens.table_text import TableText
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, lines
from bot.texts.terms import format_label, format_name, level_name
from engine.match import OFFERED_FORMATS
from engine.rules import side_of
from storage.transaction import Transaction

_SIDES = ("🔵", "🔴")


def lobby(text: TableText, *, formats_shown: bool) -> Drawing:
    t, table = text.t, text.table
    heading = dotted(f"🃏 {bold('Briscola')}", text.title, format_name(t, table.match.format))
    return Drawing(
        lines(heading, _side(text, 0), _side(text, 1)),
        keyboard(
            [_join(text, side) for side in (0, 1)],
            *(_format_menu(text) if formats_shown else _main_menu(text)),
        ),
        live=True,
    )


class SoloMenu(Screen, kind="solo"):
    target: int
    players: int

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        t = reader.t
        levels = [
            button(
                f"▶️ {level_name(t, level)}",
                actions.StartSolo(target=self.target, players=self.players, level=level),
                "success",
            )
            for level in actions.OFFERED_LEVELS
        ]
        formats = _formats(
            t, self.target, self.players, lambda to, n: actions.PickSolo(target=to, players=n)
        )
        return Drawing(
            t("🤖 Against the computer: pick a level to start."), keyboard(levels, *formats)
        )


def _side(text: TableText, side: int) -> str:
    t, names = text.t, []
    for n in range(side, text.table.players, 2):
        if (seat := text.table.seats.get(n)) is None:
            names.append(italic(t.context("seat", "free")))
        else:
            names.append(text.names[n] + (f" ({level_name(t, seat.level)})" if seat.level else ""))
    return f"{_SIDES[side]} {dotted(*names)}"


def _join(text: TableText, side: int) -> Button | None:
    if all(side_of(seat) != side for seat in text.table.free_seats):
        return None
    t, partner = text.t, text.side(side)
    label = t("Join {name}", name=partner) if partner else t.context("button", "Join")
    return button(f"{_SIDES[side]} {label}", actions.Join(table=text.table.id, side=side))


def _main_menu(text: TableText) -> Keyboard:
    t, table = text.t, text.table
    formats = actions.ShowFormats(table=table.id, shown=True)
    return keyboard(
        [
            button(f"🤖 {level_name(t, level)}", actions.AddComputer(table=table.id, level=level))
            for level in actions.OFFERED_LEVELS
        ],
        [
            button(f"🎯 {format_label(t, table.match.format)}", formats),
            button(t("🚪 Leave"), actions.Leave(table=table.id)),
            button(t("✖️ Close"), actions.Close(table=table.id)),
        ],
    )


def _format_menu(text: TableText) -> Keyboard:
    t, table = text.t, text.table
    remove = button(t("Remove the computer players"), actions.RemoveComputers(table=table.id))
    return keyboard(
        *_formats(
            t,
            table.target,
            table.players,
            lambda to, n: actions.SetFormat(table=table.id, target=to, players=n),
        ),
        [remove if any(seat.level for seat in table.seats.values()) else None],
        [button(t("‹ Back"), actions.ShowFormats(table=table.id, shown=False))],
    )


def _formats(
    t: Texts, target: int, players: int, pick: Callable[[int, int], Action]
) -> list[Sequence[Button]]:
    return [
        *format_rows(t, target, lambda to: pick(to, players)),
        [
            choice(label, pick(target, size), chosen=size == players)
            for size, label in ((4, t("Four players")), (2, t("Two players")))
        ],
    ]


def format_rows(t: Texts, target: int, pick: Callable[[int], Action]) -> list[Sequence[Button]]:
    buttons = [
        choice(format_label(t, match), pick(match.target), chosen=match.target == target)
        for match in OFFERED_FORMATS
    ]
    return [buttons[:2], buttons[2:4], buttons[4:]]
