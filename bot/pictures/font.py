"""Turns any text into one line that the font can draw and that fits its place.

There is one typeface. It is installed with the bot, so it is the same on every machine.
"""

import re
import threading
import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from io import BytesIO

import pymupdf_fonts
from anyascii import anyascii
from arabic_reshaper import reshape
from PIL import Image, ImageDraw, ImageFont, features

# Each size of a font holds its own copy of the file, so all text is scaled down from these.
_MASTER_SIZES = (56, 140)
LINE_HEIGHT = 1.4
_CAP_HEIGHT = 0.69
_STEPS_A_PIXEL = 2  # Letters that all began on a whole pixel would be unevenly spaced.
_NOT_A_CHARACTER = "\uffff"
# Pillow shapes a script only where the system has the FriBiDi library.
_CAN_SHAPE = features.check_feature("raqm")

_lock = threading.Lock()  # A FreeType face serves one thread at a time.

_LONGEST = 160
_MOST_MARKS = 2  # On one letter.
_SMALLEST = 0.8  # Of the size asked for: past this, text is cut rather than shrunk.
_SHORT_ENDING = 4  # Such as " (2)", which is never cut.
_STAND_IN = "•••"
# Letters and symbols that draw nothing, and with which people make blank names.
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0\u2800"), " ")
# Latin, Greek and Cyrillic letters with no loose accent, and signs. Shaping them would only kern.
_NEEDS_NO_SHAPING = re.compile("[ -\u02ff\u0370-\u0482\u2010-\u2027\u2190-\u22ff]*")
_PLAIN = re.compile("[!-~]+(?: [!-~]+)*")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef]+(?:…? [\u0590-\u065f\u066e-\u06ef]+)*")
_VOWEL_DRAWN_FIRST = re.compile("([\u0915-\u0939]\u093c?)(\u093f)")  # In Devanagari.
_BETWEEN_NAMES = re.compile(r"( [&e+/·] )")
_LAST_WORD = re.compile(r" \S+(?: \(\d+\)| ↻)*$")


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    return _glyph(character) != _glyph(_NOT_A_CHARACTER)


def in_visual_order(text: str) -> str:
    """Returns the letters in the order of drawing. Each name turns by itself, in its place."""
    text = _VOWEL_DRAWN_FIRST.sub(r"\2\1", text)
    return _RIGHT_TO_LEFT.sub(lambda words: reshape(words[0])[::-1], text)


def length(text: str, size: float) -> float:
    """Returns the text's width in pixels at this size."""
    master, is_simple = _MASTER_SIZES[0], _NEEDS_NO_SHAPING.fullmatch(text)
    return (sum(map(_advance, text)) if is_simple else _master_length(text, master)) * size / master


def line(text: str, size: float) -> Image.Image:
    """Returns a mask one line high, with the capitals centred in it. Nothing spills outside it."""
    master = _MASTER_SIZES[size > _MASTER_SIZES[0]]
    mask = _master_line(text, master, _margin(master))
    scaled = (max(1, round(mask.width * size / master)), round(size * LINE_HEIGHT))
    return mask.resize(scaled, Image.Resampling.HAMMING)


def _margin(master: int) -> int:
    """Returns the room at each end of a line, for letters that reach past their own width."""
    return master // 20


def _line_of_letters(text: str, size: int) -> Image.Image:
    """Returns what `line` does, from letters that are kept. The text must need no shaping."""
    scale = size / _MASTER_SIZES[0]
    margin = _margin(_MASTER_SIZES[0]) * scale
    mask = Image.new("L", (round(length(text, size) + 2 * margin), round(size * LINE_HEIGHT)))
    draw, x = ImageDraw.Draw(mask), margin
    for letter in text:
        pixel, step = divmod(round(x * _STEPS_A_PIXEL), _STEPS_A_PIXEL)
        left, top, shape = _letter(letter, size, step)
        draw.bitmap((pixel + left, top), shape, 255)
        x += _advance(letter) * scale
    return mask


@lru_cache(maxsize=4096)
def _letter(letter: str, size: int, step: int) -> tuple[int, int, Image.Image]:
    """Returns a letter's left and top, and its mask, when it starts that far into a pixel."""
    master, margin = _MASTER_SIZES[0], size // 2  # An accent may reach over a neighbour.
    large, scale = _master_line(letter, master, margin=master), master / size
    start = master - (margin + step / _STEPS_A_PIXEL) * scale
    width, height = int((large.width - start) / scale) - 1, round(size * LINE_HEIGHT)
    box = start, 0, start + width * scale, large.height
    mask = large.resize((width, height), Image.Resampling.HAMMING, box)
    ink = mask.getbbox() or (0, 0, 1, 1)
    return ink[0] - margin, ink[1], mask.crop(ink)


def _master_line(text: str, master: int, margin: int) -> Image.Image:
    width = round(_master_length(text, master)) + 2 * margin
    mask = Image.new("L", (width, round(master * LINE_HEIGHT)))
    start = margin, (mask.height + master * _CAP_HEIGHT) // 2
    with _lock:
        face = _face_for(text, master)
        ImageDraw.Draw(mask).text(start, _for_pillow(text), fill=255, font=face, anchor="ls")
    return mask


@cache
def _advance(letter: str) -> float:
    return _master_length(letter, _MASTER_SIZES[0])


@lru_cache(maxsize=1024)
def _master_length(text: str, master: int) -> float:
    """Returns the text's width at a master size. Fitting one name asks for it many times."""
    with _lock:
        return _face_for(text, master).getlength(_for_pillow(text))


def _for_pillow(text: str) -> str:
    return text if _CAN_SHAPE else in_visual_order(text)


def _face_for(text: str, size: int) -> ImageFont.FreeTypeFont:
    """Returns a face that shapes only if it must, since shaping takes three times as long."""
    must_shape = _CAN_SHAPE and not _NEEDS_NO_SHAPING.fullmatch(text)
    return _face(size, ImageFont.Layout.RAQM if must_shape else ImageFont.Layout.BASIC)


def _glyph(character: str) -> bytes:
    with _lock:
        return bytes(_face(12, ImageFont.Layout.BASIC).getmask(character))


@cache
def _face(size: int, layout: ImageFont.Layout) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(pymupdf_fonts.myfont("figbo")), size, layout_engine=layout)


def drawable(text: str) -> str:
    """Returns the text without emoji, and in Latin letters where the font lacks its script."""
    if not text or _PLAIN.fullmatch(text):
        return text[:_LONGEST]
    text = unicodedata.normalize("NFC", text[: 4 * _LONGEST]).translate(_BLANKS)
    parts = _BETWEEN_NAMES.split(text)
    legible = (part if n % 2 else _legible(part) for n, part in enumerate(parts))
    return "".join(legible)[:_LONGEST]


def fitted(
    text: str, size: float, room: float, measure: Callable[[str, float], float] = length
) -> tuple[str, float]:
    """Returns the text and the size at which it fits the room: shrunk a little, and then cut."""
    smallest = size * _SMALLEST
    if measure(text, smallest) > room:
        limits = range(1, len(text))
        limit = bisect_left(limits, True, key=lambda n: measure(_cut(text, n), smallest) > room)
        text = _cut(text, limit) if limit else "…"
    return text, size * min(1, room / max(1, measure(text, size)))


@lru_cache(maxsize=256)
def lettering(text: str, size: int, room: int) -> Image.Image:
    """Returns the text's mask, at most `room` wide. It is shared: don't draw on it."""
    margins = size // 8 + 2
    text, fitting = fitted(drawable(text), size, room - margins)
    if fitting == size <= _MASTER_SIZES[0] and _NEEDS_NO_SHAPING.fullmatch(text):
        return _line_of_letters(text, size)
    return line(text, fitting)


def _legible(text: str) -> str:
    kept = []
    marks = _MOST_MARKS
    for character in text:
        kind = unicodedata.category(character)[0]
        if kind == "M":
            marks += 1
            if marks <= _MOST_MARKS and can_draw(character):
                kept.append(character)
        elif character.isspace():
            kept.append(" ")
            marks = _MOST_MARKS
        elif kind != "C" and can_draw(character):
            kept.append(character)
            marks = 0
        else:
            is_writing = kind in "LNP" or unicodedata.decomposition(character)
            kept.append(anyascii(character) if is_writing else "")
            marks = _MOST_MARKS
    return " ".join("".join(kept).split()) or _emoji_name(text) or _STAND_IN


def _emoji_name(text: str) -> str:
    """Returns the name of the first emoji, to show for a name that has nothing else."""
    symbols = (character for character in text if unicodedata.category(character) == "So")
    return anyascii(next(symbols, "")).strip(": ").replace("_", " ")


def _cut(text: str, limit: int) -> str:
    """Shortens each name of an entry alike, and keeps its last word for as long as it can."""
    parts = _BETWEEN_NAMES.split(text, maxsplit=2)
    for n in range(0, len(parts), 2):
        name = parts[n]
        if len(name) > limit + 1:
            ending = match[0] if (match := _LAST_WORD.search(name)) else ""
            start = name[: max(1, limit - len(ending))].rstrip(" …")
            if len(ending) > max(limit, _SHORT_ENDING):
                ending = f"{ending[: max(limit - 1, 2)]}…"
            parts[n] = f"{start}…{ending}"
    return "".join(parts)
