"""The art as small images, each made once. They are shared: don't draw on them."""

from functools import cache, lru_cache
from io import BytesIO

import resvg_py
from PIL import Image, ImageFilter

from bot.pictures import deck, font
from bot.pictures.scenes import DeckStyle
from engine.cards import Card, Suit

# The cards' widths. From NARROW down, a face is one large index and one large sign.
WIDTHS = LARGE, MEDIUM, NARROW, SMALL, TINY = 136, 100, 83, 52, 42

Part = tuple[int, Image.Image, Image.Image | None]  # How far down it starts, its image and mask.


def card_height(width: int) -> int:
    return width * deck.HEIGHT // deck.WIDTH


@lru_cache(maxsize=32)
def face(card: Card, style: DeckStyle, width: int) -> Image.Image:
    if width > NARROW:
        # Softening the fine lines is not seen on a phone, and makes the JPEG lighter.
        return _rasterise(deck.face(card, style), width).filter(ImageFilter.GaussianBlur(0.45))
    unit, image = width / deck.WIDTH, _small_face(card.suit, style, width).copy()
    mask = font.line(deck.index(card.rank, style), 150 * unit)
    corner = ((width - mask.width) // 2, round(74 * unit - mask.height / 2))
    image.paste(deck.ink(card.suit, style), corner, mask)
    return image


@cache
def face_parts(card: Card, style: DeckStyle, width: int) -> tuple[Part, ...]:
    """Returns a face as two rounded ends and a solid middle, which is far quicker to paste."""
    image = face(card, style, width)
    corner, bottom = width // 10 + 1, image.height
    top_end = image.crop((0, 0, width, corner))
    middle = image.crop((0, corner, width, bottom - corner)).convert("RGB")
    bottom_end = image.crop((0, bottom - corner, width, bottom))
    return (0, top_end, top_end), (corner, middle, None), (bottom - corner, bottom_end, bottom_end)


@cache
def back(style: DeckStyle, width: int) -> Image.Image:
    return _rasterise(deck.back(style), width)


@cache
def token(suit: Suit, style: DeckStyle) -> Image.Image:
    return _rasterise(deck.token(suit, style), 116)


@cache
def icon(name: str, size: int, colour: str) -> Image.Image:
    return _rasterise(deck.icon(name, colour), size)


@cache
def _small_face(suit: Suit, style: DeckStyle, width: int) -> Image.Image:
    return _rasterise(deck.small_face(suit, style), width)


def _rasterise(svg: str, width: int) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGBA")
