"""A PDF in the making: A4 pages, and the lines, boxes and text drawn on them."""

import re
from functools import cache
from io import BytesIO
from itertools import groupby, pairwise
from typing import Literal

import pymupdf_fonts
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from bot.pictures.font import drawable, fitted, in_visual_order

_MARGIN = 36.0
_REGULAR, _BOLD = "figo", "figbo"
_LONGEST = 200
# These fonts are the PDF reader's own, and it may lack them. So the Latin spelling follows.
_READERS_FONTS = {
    "STSong-Light": "[\u3041-\u30ff\u4e00-\u9fa5]",
    "HYGothic-Medium": "[\uac00-\ud7a3]",
}
_EAST_ASIAN = re.compile(f"((?:{'|'.join(_READERS_FONTS.values())})+)")


class Paper:
    """Pages to draw on in black and grey. Lengths are in points, from the top left corner."""

    def __init__(self, title: str) -> None:
        _register_fonts()
        width, self._height = A4
        # The space between the title and the foot.
        self.left, self.right = _MARGIN, width - _MARGIN
        self.top, self.bottom = _MARGIN + 52, self._height - _MARGIN - 12
        self._file = BytesIO()
        self._pdf = Canvas(self._file, A4, invariant=True)
        self._pdf.setTitle(drawable(title))
        self._pdf.setAuthor("")

    def finish_page(self, title: str, subtitle: str, legend: str, page: int, pages: int) -> None:
        """Adds the page's head and foot, and turns it."""
        room = self.right - _MARGIN
        self.text(title, (_MARGIN, _MARGIN + 8), 20, room, bold=True)
        self.text(subtitle, (_MARGIN, _MARGIN + 31), 12, room)
        self.text(legend, (_MARGIN, self.bottom + 14), 9, room - 50)
        if pages > 1:
            self.text(f"{page} / {pages}", (self.right, self.bottom + 14), 9, 45, align="right")
        self._pdf.showPage()

    def text(
        self,
        words: str,
        at: tuple[float, float],
        size: float,
        room: float,
        *,
        bold: bool = False,
        grey: float = 0,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """Draws one line with its middle at this height, shrunk or cut to fit the room."""
        if not words:
            return
        font, pdf = _BOLD if bold else _REGULAR, self._pdf

        def measure(text: str, size: float) -> float:
            return sum(pdfmetrics.stringWidth(*run, size) for run in _runs(text, font))

        spelled = _printable(words)
        shown, size = fitted(spelled, size, room, measure)
        x = at[0] - measure(shown, size) * {"left": 0, "centre": 0.5, "right": 1}[align]
        pdf.setFillGray(grey)
        is_changed = spelled != words or in_visual_order(shown) != shown
        if is_changed:  # So that the name is still found as it was written.
            original = words[:_LONGEST].encode("utf-16-be", "replace").hex()
            pdf.addLiteral(f"/Span <</ActualText <feff{original}>>> BDC")
        line = pdf.beginText(x, self._height - at[1] - size * 0.35)
        for run, its_font in _runs(shown, font):
            line.setFont(its_font, size)
            line.textOut(run)
        pdf.drawText(line)
        if is_changed:
            pdf.addLiteral("EMC")

    def line(self, *points: tuple[float, float], weight: float = 0.6) -> None:
        self._pdf.setLineWidth(weight)
        for (x, y), (next_x, next_y) in pairwise(points):
            self._pdf.line(x, self._height - y, next_x, self._height - next_y)

    def box(self, left: float, top: float, width: float, height: float) -> None:
        self._pdf.setLineWidth(0.8)
        self._pdf.rect(left, self._height - top - height, width, height)

    def pdf(self) -> bytes:
        self._pdf.save()
        return self._file.getvalue()


def _printable(text: str) -> str:
    """Returns what `drawable` does, with any Chinese, Japanese or Korean before its spelling."""
    spelled = drawable(text)
    for written in dict.fromkeys(_EAST_ASIAN.findall(text[:_LONGEST])):
        spelled = spelled.replace(drawable(written), f"{written} {drawable(written)}")
    return spelled


def _runs(text: str, font: str) -> list[tuple[str, str]]:
    """Returns the text's parts from left to right, each with its font."""

    def font_of(character: str) -> str:
        return next((n for n, has in _READERS_FONTS.items() if re.match(has, character)), font)

    if text.isascii():
        return [(text, font)]
    return [("".join(run), name) for name, run in groupby(in_visual_order(text), font_of)]


@cache
def _register_fonts() -> None:
    for name in (_REGULAR, _BOLD):
        pdfmetrics.registerFont(TTFont(name, BytesIO(pymupdf_fonts.myfont(name))))
    for name in _READERS_FONTS:
        pdfmetrics.registerFont(UnicodeCIDFont(name))
