"""A PDF in the making: A4 pages, and the lines, boxes and text drawn on them."""

from functools import cache
from io import BytesIO
from itertools import pairwise
from typing import Literal

import pymupdf_fonts
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from bot.pictures.font import drawable, fitted

_MARGIN = 36.0
_REGULAR, _BOLD = "figo", "figbo"
_LONGEST = 200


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
            return pdfmetrics.stringWidth(text, font, size)

        spelled = drawable(words, shaping=False)
        shown, size = fitted(spelled, size, room, measure)
        x = at[0] - measure(shown, size) * {"left": 0, "centre": 0.5, "right": 1}[align]
        pdf.setFont(font, size)
        pdf.setFillGray(grey)
        if spelled != words:  # So that a name spelled in Latin letters is still found as written.
            original = words[:_LONGEST].encode("utf-16-be", "replace").hex()
            pdf.addLiteral(f"/Span <</ActualText <feff{original}>>> BDC")
        pdf.drawString(x, self._height - at[1] - size * 0.35, shown)
        if spelled != words:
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


@cache
def _register_fonts() -> None:
    for name in (_REGULAR, _BOLD):
        pdfmetrics.registerFont(TTFont(name, BytesIO(pymupdf_fonts.myfont(name))))
