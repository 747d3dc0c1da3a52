"""A message's text, buttons and picture, ready to send."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.pictures.scenes import Scene
from bot.screens.action import Action

Style = Literal["primary", "success", "danger"]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None


Keyboard = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class TurnShown:
    table: int
    deal: int
    move: int


@dataclass(frozen=True, slots=True, repr=False)  # A hand must stay out of logs.
class Drawing:
    text: str  # With `bot.texts.markup`'s formatting. It carries everything that the picture does.
    buttons: Keyboard = ()
    picture: Scene | None = None
    file: File | None = None
    silent: bool = False  # If it goes out as a new message.
    live: bool = False  # Whether to remember the message, for editing it later.
    turn: TurnShown | None = None  # Its clock starts once Telegram has accepted this.


def button(label: str, action: Action, style: Style | None = None) -> Button:
    return Button(label, data=action.pack(), style=style)


def link(label: str, url: str | None, style: Style | None = None) -> Button | None:
    return Button(label, url=url, style=style) if url else None


def choice(label: str, action: Action, *, chosen: bool) -> Button:
    return button(f"• {label} •" if chosen else label, action, "primary" if chosen else None)


def switch(label: str, action: Action, *, on: bool) -> Button:
    return button(f"{'✅' if on else '⬜'} {label}", action)


def keyboard(*rows: Iterable[Button | None]) -> Keyboard:
    """Leaves out None, and rows that are left empty."""
    kept = (tuple(button for button in row if button) for row in rows)
    return tuple(row for row in kept if row)


def in_rows(buttons: Sequence[Button], width: int) -> list[Sequence[Button]]:
    return [buttons[n : n + width] for n in range(0, len(buttons), width)]
