"""A picture in the making: a green background, and the shapes, text and cards drawn on it."""

from functools import cache, lru_cache
from io import BytesIO
from typing import Literal

from PIL import Image, ImageDraw, ImageOps

from bot.pictures import sprites
from bot.pictures.font import lettering
from bot.pictures.palette import BLACK, FELT_DARK, FELT_LIGHT, GOLD, INK, NIGHT, WHITE

Point = tuple[int, int]
Size = tuple[int, int]

WIDTH = 800  # About 2.5 pixels to a point of a phone's screen, so 30 is a small type size.
HEADER = 58
_LOWER_QUALITIES = (50, 40)
_HEAVY_BYTES = 75_000
_MOST_BYTES = 80_000
_OVERSAMPLING = 4


class Canvas:
    """An image to draw on. Things are placed by their centres, unless a method says otherwise."""

    quality = 62

    def __init__(self, height: int, width: int = WIDTH, plain: str | None = None) -> None:
        self.width, self.height = size = width, height
        self._image = Image.new("RGB", size, plain) if plain else _felt(size).copy()

    def put(self, sprite: Image.Image, at: Point) -> None:
        self._image.paste(sprite, _corner(at, sprite.size), sprite)

    def fill(self, box: tuple[int, int, int, int], colour: str) -> None:
        self._image.paste(colour, box)

    def panel(
        self, at: Point, size: Size, colour: str, radius: int = 12, opacity: float = 1
    ) -> None:
        """Draws a rounded rectangle."""
        (left, top), (width, height) = _corner(at, size), size
        radius = min(radius, min(size) // 2)
        if opacity < 1 or height <= 2 * radius:
            self._image.paste(colour, (left, top), _rounded(size, radius, opacity))
            return
        # A mask is slow, so only the ends get one.
        ends = _rounded((width, 2 * radius), radius, 1)
        self._image.paste(colour, (left, top), ends)
        self._image.paste(colour, (left, top + height - 2 * radius), ends)
        self.fill((left, top + radius, left + width, top + height - radius), colour)

    def line(self, start: Point, end: Point, colour: str) -> None:
        """Draws a horizontal or vertical line."""
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        self.fill((left - 2, top - 2, right + 2, bottom + 2), colour)

    def text(
        self,
        words: str,
        at: Point,
        size: int,
        room: int,
        colour: str = WHITE,
        align: Literal["left", "centre"] = "centre",
    ) -> None:
        """Draws one line of text, shrunk or cut to at most `room` pixels wide."""
        mask = lettering(words, size, room)
        x, y = _corner(at, mask.size)
        self._image.paste(colour, (at[0] if align == "left" else x, y), mask)

    def tag(self, words: str, at: Point, size: int, room: int, colour: str = NIGHT) -> None:
        """Draws text on a rounded background."""
        if words:
            height = size * 3 // 2
            self.panel(at, (lettering(words, size, room).width + size, height), colour, height // 2)
            self.text(words, at, size, room, INK if colour == GOLD else WHITE)

    def icon(self, name: str, at: Point, size: int, colour: str = WHITE) -> None:
        self.put(sprites.icon(name, size, colour), at)

    def card(self, sprite: Image.Image, at: Point) -> None:
        """Draws a card with a shadow."""
        width, height = sprite.size
        self.panel((at[0] + 1, at[1] + 3), (width + 2, height + 2), BLACK, width // 11 + 1, 0.3)
        self.put(sprite, at)

    def header(self, words: str) -> None:
        """Draws the title bar."""
        self.fill((0, 0, self.width, HEADER), NIGHT)
        self.text(words, (self.width // 2, HEADER // 2), 36, self.width - 40)

    def jpeg(self) -> bytes:
        """Returns the picture as a JPEG. Only a big one is optimised, which adds a fifth in time.

        One that is still heavy, as a page full of names is, gives up some quality.
        """
        jpeg = self._encode(self.quality, optimize=False)
        if len(jpeg) > _HEAVY_BYTES:
            for quality in (self.quality, *_LOWER_QUALITIES):
                jpeg = self._encode(quality, optimize=True)
                if len(jpeg) <= _MOST_BYTES:
                    break
        return jpeg

    def _encode(self, quality: int, *, optimize: bool) -> bytes:
        file = BytesIO()
        self._image.save(file, "JPEG", quality=quality, optimize=optimize)
        return file.getvalue()


def spread(centre: int, count: int, step: int) -> range:
    """Returns the coordinates of `count` things, `step` apart and centred on `centre`."""
    first = centre - (count - 1) * step // 2
    return range(first, first + count * step, step)


def _corner(centre: Point, size: Size) -> Point:
    return centre[0] - size[0] // 2, centre[1] - size[1] // 2


@lru_cache(maxsize=4)
def _felt(size: Size) -> Image.Image:
    light = Image.radial_gradient("L").resize(size, Image.Resampling.BILINEAR)
    return ImageOps.colorize(light, FELT_LIGHT, FELT_DARK, blackpoint=30)


@lru_cache(maxsize=128)
def _rounded(size: Size, radius: int, opacity: float) -> Image.Image:
    level = round(255 * opacity)
    radius = min(radius, min(size) // 2)
    mask = Image.new("L", size, level)
    disc = _disc(radius, level)
    for left, x in ((0, 0), (radius, size[0] - radius)):
        for top, y in ((0, 0), (radius, size[1] - radius)):
            mask.paste(disc.crop((left, top, left + radius, top + radius)), (x, y))
    return mask


@cache
def _disc(radius: int, level: int) -> Image.Image:
    side = 2 * radius * _OVERSAMPLING
    disc = Image.new("L", (side, side))
    ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), fill=level)
    return disc.reduce(_OVERSAMPLING)
