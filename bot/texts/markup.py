"""Texts are plain, and become HTML in one place, so a name cannot be left unescaped.

Formatting travels as control characters, which `bot.texts.names.clean` removes from users' text.
"""

import html
import re
from collections.abc import Sequence

_TAGS = {"\x01": "<b>", "\x02": "</b>", "\x03": "<i>", "\x04": "</i>"}
_TAGS |= {"\x05": "<code>", "\x06": "</code>"}
_TAGS |= {"\x07": "<blockquote expandable>", "\x08": "</blockquote>"}
_MENTION = re.compile("\x0e([0-9]+)\x0f(.*?)\x10")
_TO_HTML = str.maketrans(_TAGS)
_TO_PLAIN = str.maketrans(dict.fromkeys(_TAGS))
_MOST_SIDES_WITHOUT_SIGNS = 3  # Chiamata has more, and its totals may be below zero.


def bold(text: str) -> str:
    return f"\x01{text}\x02"


def italic(text: str) -> str:
    return f"\x03{text}\x04"


def code(text: str) -> str:
    return f"\x05{text}\x06"


def folded(text: str) -> str:
    """Returns whole lines as a quotation, of which Telegram shows three until it is tapped."""
    return f"\x07{text}\x08"


def mention(name: str, person_id: int) -> str:
    return f"\x0e{person_id}\x0f{name}\x10" if person_id > 0 else name


def from_tags(message: str) -> str:
    """Reads the `<b>` tags that a message or its translation may have. Not for users' text."""
    return message.replace("<b>", "\x01").replace("</b>", "\x02")


def to_html(text: str) -> str:
    tagged = html.escape(text, quote=False).translate(_TO_HTML)
    return _MENTION.sub(r'<a href="tg://user?id=\1">\2</a>', tagged)


def to_plain(text: str) -> str:
    return _MENTION.sub(r"\2", text).translate(_TO_PLAIN)


def length(text: str) -> int:
    """Returns the text's length as Telegram counts it."""
    return len(to_plain(text).encode("utf-16-le")) // 2


def entities(text: str) -> int:
    return sum(text.count(opening) for opening in "\x01\x03\x05\x07\x0e")


def lines(*parts: str | None) -> str:
    """Joins the parts as lines. None is left out, and an empty string is a blank line."""
    return "\n".join(part for part in parts if part is not None)


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def score(totals: Sequence[float], first: int = 0) -> str:
    """Returns every side's total, starting with that side's."""
    in_order = (*totals[first:], *totals[:first])
    if len(totals) > _MOST_SIDES_WITHOUT_SIGNS:
        return " ".join(map(figure, in_order))
    return "–".join(f"{round(total, 1):g}" for total in in_order)


def figure(total: float, *, signed: bool = True) -> str:
    """Returns a total, with its sign unless it is zero."""
    return f"{total:+}".replace("-", "−") if signed and total else str(total)


def duration(seconds: float) -> str:
    """Returns a length of time in units that read the same in every language."""
    hours, minutes = divmod(round(seconds / 60), 60)
    if seconds <= 90:
        return f"{round(seconds)} s"
    return " ".join(f"{n} {unit}" for n, unit in ((hours, "h"), (minutes, "min")) if n)
