"""Inline keyboards, and what makes one invalid."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from bot.playground.errors import ApiError, Json, bad_request
from bot.playground.users import present

MAX_IN_ROW = 8
MAX_BUTTONS = 100
MAX_DATA_BYTES = 64
START_VALUE = re.compile(r"[A-Za-z0-9_-]{0,64}")

_URL = re.compile(r"(?:https?://[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#]\S*)?|tg://\S+)")
_STYLES = (None, "primary", "success", "danger")


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: str | None = None

    def to_json(self) -> Json:
        return present(text=self.label, callback_data=self.data, url=self.url, style=self.style)


Keyboard = tuple[tuple[Button, ...], ...]


def parse_keyboard(markup: Json) -> Keyboard:
    """Telegram cuts an oversized keyboard short without a word; here it is refused, to be seen."""
    rows = markup.get("inline_keyboard", [])
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" must be an Array of Arrays')
    if any(len(row) > MAX_IN_ROW for row in rows) or sum(map(len, rows)) > MAX_BUTTONS:
        raise bad_request("reply markup is too long")
    return tuple(tuple(map(_button, row)) for row in rows if row)


def keyboard_json(keyboard: Keyboard) -> list[list[Json]]:
    return [[button.to_json() for button in row] for row in keyboard]


def _button(fields: object) -> Button:
    if not isinstance(fields, dict) or not fields.get("text"):
        raise _unparsable('Can\'t find field "text"')
    data, url, style = fields.get("callback_data"), fields.get("url"), fields.get("style")
    if style not in _STYLES:
        raise _unparsable("Invalid button style specified")
    if url:
        if not _is_valid_url(str(url)):
            raise bad_request("BUTTON_URL_INVALID")
        return Button(str(fields["text"]), url=url, style=style)
    if not data:
        raise _unparsable("Text buttons are unallowed in the inline keyboard")
    if len(str(data).encode()) > MAX_DATA_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    return Button(str(fields["text"]), data=str(data), style=style)


def _is_valid_url(url: str) -> bool:
    if not _URL.fullmatch(url):
        return False
    parts = urlsplit(url)
    return parts.hostname != "t.me" or all(
        START_VALUE.fullmatch(value)
        for name, value in parse_qsl(parts.query)
        if name in ("start", "startgroup")
    )


def _unparsable(reason: str) -> ApiError:
    return bad_request(f"can't parse inline keyboard button: {reason}")
