"""The art as small images, each made once. They are shared: don't draw on them."""

from functools import cache, lru_cache
from io import BytesIO

import resvg_py
from PIL import Image, ImageFilter

from bot.pictures import deck, font
from bot.pictures.scenes import DeckStyle
from engine.cards import Card, Suit

LARGE, MEDIUM, SMALL, TINY = 128, 100, 60, 50  # The cards' widths.


def card_height(width: int) -> int:
    return width * deck.HEIGHT // deck.WIDTH


@cache
def face(card: Card, style: DeckStyle, width: int) -> Image.Image:
    unit = width / deck.WIDTH
    letter = deck.index(card.rank, style)
    if width <= SMALL:
        image = _small_face(card.suit, style, width).copy()
        mask = font.line(letter, 150 * unit)
        corner = ((width - mask.width) // 2, round(74 * unit - mask.height / 2))
    elif style is DeckStyle.ITALIAN:
        # Softening the fine lines is not seen on a phone, and makes the JPEG lighter.
        return _rasterise(deck.face(card, style), width).filter(ImageFilter.GaussianBlur(0.45))
    else:
        image = _rasterise(deck.face(card, style), width)
        mask = font.line(letter, 86 * unit)
        corner = (round(12 * unit), round(43 * unit - mask.height / 2))
    image.paste(deck.ink(card.suit, style), corner, mask)
    return image


@cache
def back(style: DeckStyle, width: int) -> Image.Image:
    return _rasterise(deck.back(style), width)


@cache
def token(suit: Suit, style: DeckStyle) -> Image.Image:
    return _rasterise(deck.token(suit, style), 116)


@cache
def icon(name: str, size: int, colour: str) -> Image.Image:
    return _rasterise(deck.icon(name, colour), size)


@lru_cache(maxsize=16)
def tilted_face(card: Card, style: DeckStyle, degrees: int) -> Image.Image:
    # The clear border gives the turned edges something to blend with.
    upright = face(card, style, LARGE)
    padded = upright.crop((-2, -2, upright.width + 2, upright.height + 2))
    return padded.rotate(degrees, Image.Resampling.BICUBIC, expand=True)


@cache
def _small_face(suit: Suit, style: DeckStyle, width: int) -> Image.Image:
    return _rasterise(deck.small_face(suit, style), width)


def _rasterise(svg: str, width: int) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGBA")
