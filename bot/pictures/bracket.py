"""A bracket, or a part of one, with its rounds from left to right.

Each player has a line of their own, so that three rounds fit the width of a phone.
"""

from bot.pictures.canvas import HEADER, Canvas, Point, Size, spread
from bot.pictures.font import lettering
from bot.pictures.layout import rows_of
from bot.pictures.palette import (
    BLUE,
    FADED,
    FELT_DARK,
    GOLD,
    HIGHLIGHT,
    INK,
    MIST,
    NIGHT,
    PAPER,
    WHITE,
    WON,
)
from bot.views.bracket import BracketView, Legend, Mark
from bot.views.match import MatchView, SideView

_WIDTH = 1000
_MARGIN = 14
_GAP = 26  # Between rounds.
_WIDEST_BOX = 640
_TYPE, _LINE_HEIGHT = 33, 37
_TOP = HEADER + 112
_LIVE = "#d6262e"
_LINE = "#7fb79c"
_RULE = "#d9d4c3"
_LEGEND_MARKS = {Mark.REENTRY: ("reentry", BLUE), Mark.LIVE: ("live", _LIVE)}


def draw_bracket(bracket: BracketView) -> Canvas:
    rows, rounds = rows_of(bracket.boxes), max(1, len(bracket.columns))
    matches = (*(box.match for box in bracket.boxes), *filter(None, [bracket.third_place]))
    lines = max((len(side.names) for match in matches for side in match.sides), default=1)
    width = min(_WIDEST_BOX, (_WIDTH - 2 * _MARGIN + _GAP) // rounds - _GAP)
    sides = max((len(match.sides) for match in matches), default=2)
    height = sides * (lines * _LINE_HEIGHT + 16)
    step = height + 20
    xs = spread(_WIDTH // 2, rounds, width + _GAP)
    spots = {
        match.id: (xs[column], _TOP + round(rows[match.id] * step) + height // 2)
        for match, column in bracket.boxes
    }
    last_round = (y for x, y in spots.values() if x == xs[-1])
    third_y = max(last_round, default=_TOP) + step + 60
    lowest = max((_TOP, *(y for _, y in spots.values()), third_y if bracket.third_place else 0))
    canvas = Canvas(lowest + height // 2 + 64, _WIDTH, plain=FELT_DARK)
    canvas.header(bracket.title)
    canvas.text(bracket.subtitle, (_WIDTH // 2, HEADER + 30), 32, _WIDTH - 40, MIST)
    for name, x in zip(bracket.columns, xs, strict=False):
        canvas.text(name, (x, _TOP - 28), 32, width, GOLD)
    for match, _ in bracket.boxes:
        if match.next is not None:
            _connect(canvas, spots[match.id], spots.get(match.next), width)
    for match, _ in bracket.boxes:
        _box(canvas, match, spots[match.id], (width, height), bracket.own_entry)
    if third := bracket.third_place:
        canvas.text(third.round_name, (xs[-1], third_y - height // 2 - 28), 32, width, GOLD)
        _box(canvas, third, (xs[-1], third_y), (width, height), bracket.own_entry)
    _legend(canvas, bracket.legend)
    return canvas


def _connect(canvas: Canvas, start: Point, end: Point | None, width: int) -> None:
    """Draws the line to the winner's next match or, with no `end`, off the picture's edge."""
    if end is None:
        canvas.line(start, (canvas.width, start[1]), _LINE)
        return
    bend = end[0] - (width + _GAP) // 2
    canvas.line(start, (bend, start[1]), _LINE)
    canvas.line((bend, start[1]), (bend, end[1]), _LINE)
    canvas.line((bend, end[1]), end, _LINE)


def _legend(canvas: Canvas, legend: Legend) -> None:
    step = min(360, (canvas.width - 2 * _MARGIN) // len(legend))
    y, room = canvas.height - 32, step - 44
    xs = spread(canvas.width // 2 + 20, len(legend), step)
    for (mark, meaning), x in zip(legend, xs, strict=True):
        icon, colour = _LEGEND_MARKS[mark]
        at = (x - lettering(meaning, 28, room).width // 2 - 22, y)
        canvas.panel(at, (32, 32), PAPER, 7)
        canvas.icon(icon, at, 24, colour)
        canvas.text(meaning, (x, y), 28, room, MIST)


def _box(canvas: Canvas, match: MatchView, at: Point, size: Size, own_entry: int | None) -> None:
    (x, y), (width, height) = at, size
    left, right = x - width // 2, x + width // 2
    waiting = all(side.is_empty for side in match.sides)
    canvas.panel(at, size, NIGHT if waiting else PAPER, 10)
    each = height // len(match.sides)
    middles = spread(y, len(match.sides), each)
    for side, middle in zip(match.sides, middles, strict=True):
        if own_entry is not None and side.entry == own_entry:
            canvas.panel((x, middle), (width, each), HIGHLIGHT, 10)
        faded = side.is_empty or (match.winner is not None and not side.won)
        ink = _LINE if waiting else FADED if faded else INK
        end = _marks(canvas, side, (right - 5, middle), ink, match.is_live)
        for name, line in zip(
            side.names, spread(middle, len(side.names), _LINE_HEIGHT), strict=True
        ):
            canvas.text(name, (left + 9, line), _TYPE, max(40, end - left - 11), ink, "left")
    for rule in (middle + each // 2 for middle in middles[:-1]):
        canvas.fill((left, rule - 1, right, rule + 1), FELT_DARK if waiting else _RULE)


def _marks(canvas: Canvas, side: SideView, end: Point, ink: str, live: bool) -> int:
    """Draws the score and the re-entry's mark leftwards from `end`, and returns their edge."""
    right, y = end
    if side.figure or side.won or live:
        cell = 64 if len(side.figure) > 2 else 40
        at = (right - cell // 2, y)
        if live or side.won:
            canvas.panel(at, (cell, 44), _LIVE if live else WON, 8)
        canvas.text(side.figure, at, _TYPE, cell, WHITE if live or side.won else ink)
        if side.won and not side.figure:
            canvas.icon("star", at, 26)
        right -= cell
    if side.is_reentry:
        right -= 30
        canvas.icon("reentry", (right + 14, y), 26, BLUE)
    return right
