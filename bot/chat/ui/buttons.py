"""Buttons: what one does, packed into Telegram's 64 bytes, and how they are laid out."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from bot.texts import CATALOGUES, Texts
from bot.texts.terms import format_label
from engine.match import OFFERED_FORMATS, Format
from storage.people.people import Language

_KINDS: dict[str, type["Action"]] = {}
EXACT_DEALS = (2, 3, 4, 5, 6, 7, 9, 11, 15)  # Those that menus offer.
CHIAMATA_DEALS = (3, 5, 6, 10, 12, 15)
_OWNER_MARK = ":@"
_TOO_BIG_TO_STORE = re.compile("[0-9_]{19}")


class Action(BaseModel):
    """What a button does. A client can send any data at all, so a handler checks who tapped.

    Buttons outlive releases: never reuse a code, and add fields only at the end, with a default.
    """

    model_config = ConfigDict(frozen=True)
    code: ClassVar[str]
    # Fields that change while the button stays the same to the eye, such as an arrow's page.
    drifting: ClassVar[tuple[str, ...]] = ()
    is_last_optional: ClassVar[bool] = False  # Empty fields at the end are left out of the data.

    def __init_subclass__(cls, code: str, **options: Any) -> None:
        super().__init_subclass__(**options)
        if _KINDS.setdefault(code, cls) is not cls:
            raise TypeError(f"two actions have the code {code!r}")
        cls.code = code

    def but(self, **changed: object) -> Self:
        """Returns the same button, with these fields changed."""
        return self.model_copy(update=changed)

    def is_same_button(self, other: "Action | None") -> bool:
        if not isinstance(other, type(self)):
            return False
        drifting = set(self.drifting)
        return self.model_dump(exclude=drifting) == other.model_dump(exclude=drifting)

    def pack(self) -> str:
        values = self.model_dump(mode="json").values()
        data = ":".join((self.code, *map(_spell, values)))
        return data.rstrip(":") if self.is_last_optional else data


def unpack(data: str) -> Action | None:
    """Returns the action that a button's data stands for, or None if it is malformed."""
    code, *values = data.split(":")
    kind = _KINDS.get(code)
    if kind is None or len(values) > len(kind.model_fields) or _TOO_BIG_TO_STORE.search(data):
        return None
    fields = {name: value for name, value in zip(kind.model_fields, values, strict=False) if value}
    try:
        return kind.model_validate(fields)
    except ValidationError:
        return None


def split_owner(data: str) -> tuple[str, str | None]:
    """Returns a button's data without its owner, and the owner's id if it has one."""
    action, mark, owner = data.partition(_OWNER_MARK)
    return action, owner if mark else None


def _spell(value: object) -> str:
    """Returns a field as data. None is left empty, and so reads back as the field's default."""
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


Target = Annotated[int, AfterValidator(lambda target: Format(target).target)]


class RunCommand(Action, code="cmd"):
    """Does what typing the command would."""

    is_last_optional = True
    name: str
    arguments: str = ""


class Dismiss(Action, code="x"):
    """Removes the menu that it is under."""


def _check_language(language: Language) -> Language:
    if language not in CATALOGUES:
        raise ValueError("there is no catalogue for this language")
    return language


class SetLanguage(Action, code="la"):
    language: Annotated[Language, AfterValidator(_check_language)]
    greeting: bool = False  # From the greeting, not from the settings.


Style = Literal["primary", "success", "danger"]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None


@dataclass(frozen=True, slots=True)
class PageButton(Button):
    """Opens its `url` as a Mini App. Telegram allows that only in a private chat."""


Keyboard = tuple[tuple[Button, ...], ...]


def button(label: str, action: Action, style: Style | None = None) -> Button:
    return Button(label, data=action.pack(), style=style)


def only_for(owner: int | None, button: Button) -> Button:
    """Returns the button with its owner in its data, so that it refuses everyone else."""
    # An action that names its owner is checked by its handler, and may have no room for it twice.
    if owner is None or button.data is None or hasattr(unpack(button.data), "owner"):
        return button
    return replace(button, data=f"{button.data}{_OWNER_MARK}{owner}")


def link(label: str, url: str | None, style: Style | None = None) -> Button | None:
    return Button(label, url=url, style=style) if url else None


def choice(label: str, action: Action, *, chosen: bool) -> Button:
    """Returns a button for one of several alternatives, highlighted if it is the current one."""
    return button(f"• {label} •" if chosen else label, action, "primary" if chosen else None)


def switch(label: str, action: Action, *, on: bool) -> Button:
    """Returns a button that turns something on or off."""
    return button(f"{'✅' if on else '⬜'} {label}", action)


def keyboard(*rows: Iterable[Button | None]) -> Keyboard:
    """Returns these rows as a keyboard, without any None or empty row."""
    kept = (tuple(button for button in row if button) for row in rows)
    return tuple(row for row in kept if row)


def in_rows(buttons: Sequence[Button], width: int) -> list[Sequence[Button]]:
    return [buttons[n : n + width] for n in range(0, len(buttons), width)]


def command_button(label: str, name: str, style: Style | None = None) -> Button:
    return button(label, RunCommand(name=name), style)


def format_rows(
    t: Texts,
    target: int,
    pick: Callable[[int], Action],
    offered: Sequence[Format] = OFFERED_FORMATS,
) -> list[Sequence[Button]]:
    buttons = [
        choice(format_label(t, match), pick(match.target), chosen=match.target == target)
        for match in sorted(offered, key=lambda match: match.target)
    ]
    return [row for row in (buttons[:3], buttons[3:5], buttons[5:]) if row]
