"""The one typeface, which comes with the package and so is the same on every machine."""

import threading
import unicodedata
from functools import cache, lru_cache
from io import BytesIO

import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont, features

# Each size of a font holds its own copy of the file, so all text is scaled down from these.
_MASTER_SIZES = (56, 140)
LINE_HEIGHT = 1.4
_CAP_HEIGHT = 0.69
_NOT_A_CHARACTER = "\uffff"
# Pillow joins and orders these scripts only where the system has the FriBiDi library.
_SHAPED_SCRIPTS = ("ARABIC", "HEBREW", "DEVANAGARI")
_CAN_SHAPE = features.check_feature("raqm")

_lock = threading.Lock()  # A FreeType face serves one thread at a time.


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    if not _CAN_SHAPE and unicodedata.name(character, "").startswith(_SHAPED_SCRIPTS):
        return False
    return _glyph(character) != _glyph(_NOT_A_CHARACTER)


def length(text: str, size: float) -> float:
    return _master_length(text, _MASTER_SIZES[0]) * size / _MASTER_SIZES[0]


def line(text: str, size: float) -> Image.Image:
    """A mask one line high, with the capitals centred in it. Nothing spills outside it."""
    master = _MASTER_SIZES[size > _MASTER_SIZES[0]]
    margin = master // 20
    width = round(_master_length(text, master)) + 2 * margin
    with _lock:
        face = _face(master)
        mask = Image.new("L", (width, round(master * LINE_HEIGHT)))
        baseline = (mask.height + master * _CAP_HEIGHT) // 2
        ImageDraw.Draw(mask).text((margin, baseline), text, fill=255, font=face, anchor="ls")
    scaled = (max(1, round(width * size / master)), round(size * LINE_HEIGHT))
    return mask.resize(scaled, Image.Resampling.HAMMING)


@lru_cache(maxsize=1024)
def _master_length(text: str, master: int) -> float:
    """Fitting one name measures it many times."""
    with _lock:
        return _face(master).getlength(text)


def _glyph(character: str) -> bytes:
    with _lock:
        return bytes(_face(12, ImageFont.Layout.BASIC).getmask(character))


@cache
def _face(size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(pymupdf_fonts.myfont("figbo")), size, layout_engine=layout)
