"""A table that is filling, and the menu for a private game."""

from collections.abc import Callable, Sequence

from bot.screens import actions
from bot.screens.action import Action
from bot.screens.drawing import Button, Drawing, Keyboard, button, choice, keyboard
from bot.screens.screen import Reader, Screen
from bot.screens.table_text import TableText
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, lines
from engine.match import OFFERED_FORMATS
from engine.rules import side_of
from storage.transaction import Transaction

_SIDES = ("🔵", "🔴")


def lobby(text: TableText, *, formats_shown: bool) -> Drawing:
    t, table = text.t, text.table
    heading = dotted(f"🃏 {bold('Briscola')}", text.title, t.common.format(table.match.format))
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
                f"▶️ {t.common.level(level)}",
                actions.StartSolo(target=self.target, players=self.players, level=level),
                "success",
            )
            for level in actions.OFFERED_LEVELS
        ]
        formats = _formats(
            t, self.target, self.players, lambda to, n: actions.PickSolo(target=to, players=n)
        )
        return Drawing(t.lobby.pick_game, keyboard(levels, *formats))


def _side(text: TableText, side: int) -> str:
    t, names = text.t, []
    for n in range(side, text.table.players, 2):
        if (seat := text.table.seats.get(n)) is None:
            names.append(italic(t.lobby.free_seat))
        else:
            names.append(text.names[n] + (f" ({t.common.level(seat.level)})" if seat.level else ""))
    return f"{_SIDES[side]} {dotted(*names)}"


def _join(text: TableText, side: int) -> Button | None:
    if all(side_of(seat) != side for seat in text.table.free_seats):
        return None
    partner, words = text.side(side), text.t.lobby
    label = words.join_with(partner) if partner else words.join_free_side
    return button(f"{_SIDES[side]} {label}", actions.Join(table=text.table.id, side=side))


def _main_menu(text: TableText) -> Keyboard:
    t, table = text.t, text.table
    formats = actions.ShowFormats(table=table.id, shown=True)
    return keyboard(
        [
            button(f"🤖 {t.common.level(level)}", actions.AddComputer(table=table.id, level=level))
            for level in actions.OFFERED_LEVELS
        ],
        [
            button(f"🎯 {t.common.format_button(table.match.format)}", formats),
            button(t.lobby.leave, actions.Leave(table=table.id)),
            button(t.lobby.close, actions.Close(table=table.id)),
        ],
    )


def _format_menu(text: TableText) -> Keyboard:
    t, table = text.t, text.table
    remove = button(t.lobby.remove_computers, actions.RemoveComputers(table=table.id))
    return keyboard(
        *_formats(
            t,
            table.target,
            table.players,
            lambda to, n: actions.SetFormat(table=table.id, target=to, players=n),
        ),
        [remove if any(seat.level for seat in table.seats.values()) else None],
        [button(t.common.back, actions.ShowFormats(table=table.id, shown=False))],
    )


def _formats(
    t: Texts, target: int, players: int, pick: Callable[[int, int], Action]
) -> list[Sequence[Button]]:
    return [
        *format_rows(t, target, lambda to: pick(to, players)),
        [
            choice(label, pick(target, size), chosen=size == players)
            for size, label in ((4, t.lobby.pairs), (2, t.lobby.duel))
        ],
    ]


def format_rows(t: Texts, target: int, pick: Callable[[int], Action]) -> list[Sequence[Button]]:
    buttons = [
        choice(t.common.format_button(match), pick(match.target), chosen=match.target == target)
        for match in OFFERED_FORMATS
    ]
    return [buttons[:2], buttons[2:4], buttons[4:]]
