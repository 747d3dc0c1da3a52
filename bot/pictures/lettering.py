"""Any text at all, made into one line that the font can draw and that fits its place."""

import re
import unicodedata
from bisect import bisect_left
from functools import lru_cache

from anyascii import anyascii
from PIL import Image

from bot.pictures import font

_LONGEST = 160
_MOST_MARKS = 2  # On one letter.
_SMALLEST = 0.8  # Of the size asked for: past this, text is cut rather than shrunk.
_STAND_IN = "•••"
# Letters and symbols that draw nothing, and with which people make blank names.
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0\u2800"), " ")
_BETWEEN_NAMES = re.compile(r"( [&+/·] )")
_SHORT_LAST_WORD = re.compile(r" \S{1,3}$")


def drawable(text: str) -> str:
    """Scripts that the font lacks are spelled in Latin letters, and emoji are left out."""
    if not text:
        return ""
    text = unicodedata.normalize("NFC", text[: 4 * _LONGEST]).translate(_BLANKS)
    parts = _BETWEEN_NAMES.split(text)
    return "".join(part if n % 2 else _legible(part) for n, part in enumerate(parts))[:_LONGEST]


@lru_cache(maxsize=1024)
def lettering(text: str, size: int, room: int) -> Image.Image:
    """The text's mask, at most `room` wide. It is shared: don't draw on it."""
    text = drawable(text)
    room -= size // 8 + 2  # The mask's margins.
    smallest = size * _SMALLEST
    if font.length(text, smallest) > room:
        limits = range(1, len(text))
        limit = bisect_left(limits, True, key=lambda n: font.length(_cut(text, n), smallest) > room)
        text = _cut(text, limit) if limit else "…"
    return font.line(text, size * min(1, room / max(1, font.length(text, size))))


def _legible(text: str) -> str:
    kept = []
    marks = _MOST_MARKS
    for character in text:
        kind = unicodedata.category(character)[0]
        if kind == "M":
            marks += 1
            if marks <= _MOST_MARKS and font.can_draw(character):
                kept.append(character)
        elif character.isspace():
            kept.append(" ")
            marks = _MOST_MARKS
        elif kind != "C" and font.can_draw(character):
            kept.append(character)
            marks = 0
        else:
            is_writing = kind in "LNP" or unicodedata.decomposition(character)
            kept.append(anyascii(character) if is_writing else "")
            marks = _MOST_MARKS
    return " ".join("".join(kept).split()) or _emoji_name(text) or _STAND_IN


def _emoji_name(text: str) -> str:
    """What a name made only of emoji is called by: its first one."""
    symbols = (character for character in text if unicodedata.category(character) == "So")
    return anyascii(next(symbols, "")).strip(": ").replace("_", " ")


def _cut(text: str, limit: int) -> str:
    """Shortens each name of a pair alike, and keeps the ending that tells namesakes apart."""
    parts = _BETWEEN_NAMES.split(text, maxsplit=1)
    for n in range(0, len(parts), 2):
        name = parts[n]
        ending = match[0] if (match := _SHORT_LAST_WORD.search(name)) else ""
        if len(name) - len(ending) > limit + 1:
            parts[n] = f"{name[:limit].rstrip()}…{ending}"
    return "".join(parts)
