"""Inline keyboards, taps on their buttons, and the bot's answers to taps."""

import asyncio
import re
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from bot.playground.errors import ApiError, Json, bad_request
from bot.playground.users import without_none

MAX_IN_ROW = 8
MAX_BUTTONS = 100
MAX_DATA_BYTES = 64
START_VALUE = re.compile(r"[A-Za-z0-9_-]{0,64}")

_URL = re.compile(r"(?:https?://[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#]\S*)?|tg://\S+)")
# Telegram wants HTTPS. Loopback is let through here, so that the demo needs no certificate.
_WEB_APP_URL = re.compile(
    r"https://\S+|http://(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?(?:/\S*)?"
)
_STYLES = (None, "primary", "success", "danger")

ANSWER_WITHIN = 15


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    web_app: str | None = None  # A Mini App's address.

    def to_json(self) -> Json:
        return without_none(
            text=self.label,
            callback_data=self.data,
            url=self.url,
            style=self.style,
            web_app=self.web_app and {"url": self.web_app},
        )


Keyboard = tuple[tuple[Button, ...], ...]


def parse_keyboard(markup: Json) -> Keyboard:
    """Reads a `reply_markup`. An oversized one is refused, where Telegram silently cuts it."""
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
    if (web_app := fields.get("web_app")) is not None:
        page = str(web_app.get("url", "")) if isinstance(web_app, dict) else ""
        if not _WEB_APP_URL.fullmatch(page):
            raise bad_request(f"inline keyboard button Web App URL '{page}' is invalid")
        return Button(str(fields["text"]), style=style, web_app=page)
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
        if name in ("start", "startgroup", "startapp")
    )


def _unparsable(reason: str) -> ApiError:
    return bad_request(f"can't parse inline keyboard button: {reason}")


@dataclass(eq=False, slots=True)
class Tap:
    """One tap on a callback button, and the bot's answer once it comes."""

    id: str
    data: str
    at: float
    text: str = ""
    show_alert: bool = False
    url: str | None = None
    _answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def answered(self) -> bool:
        return self._answered.is_set()

    @property
    def start_value(self) -> str | None:
        """What pressing Start sends, if the answer opens the private chat."""
        return self.url.partition("?start=")[2] if self.url else None

    def answer(self, text: str, show_alert: bool, url: str | None) -> None:
        self.text, self.show_alert, self.url = text, show_alert, url
        self._answered.set()

    async def wait(self, seconds: float = ANSWER_WITHIN) -> "Tap":
        """Waits for the answer in real time; raises TimeoutError if none comes."""
        await asyncio.wait_for(self._answered.wait(), seconds)
        return self


class Taps:
    """The taps that are recent enough to be answered."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._ids = count(4 * 10**18)
        self._recent: OrderedDict[str, Tap] = OrderedDict()

    def add(self, data: str) -> Tap:
        while self._recent and self._is_old(next(iter(self._recent.values()))):
            self._recent.popitem(last=False)
        tap = Tap(str(next(self._ids)), data, self._now())
        self._recent[tap.id] = tap
        return tap

    def unanswered(self, tap_id: str) -> Tap:
        """Returns the tap with this id. Raises if it is unknown, answered or too old."""
        tap = self._recent.get(tap_id)
        if not tap or tap.answered or self._is_old(tap):
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        return tap

    def _is_old(self, tap: Tap) -> bool:
        return self._now() - tap.at > ANSWER_WITHIN
