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
from bot.pictures.scenes import BracketBox, BracketScene, BracketSide

_WIDTH = 1000
_MARGIN = 14
_GAP = 26  # Between rounds.
_WIDEST_BOX = 640
_TYPE, _LINE_HEIGHT = 33, 37
_TOP = HEADER + 112
_LIVE = "#d6262e"
_LINE = "#7fb79c"
_RULE = "#d9d4c3"
_LEGEND_MARKS = {"↻": ("reentry", BLUE), "●": ("live", _LIVE)}


def draw_bracket(scene: BracketScene) -> Canvas:
    rows, rounds = rows_of(scene.boxes), max(1, len(scene.columns))
    every_box = (*scene.boxes, *filter(None, [scene.third_place]))
    lines = max((len(side.names) for box in every_box for side in box.sides), default=1)
    width = min(_WIDEST_BOX, (_WIDTH - 2 * _MARGIN + _GAP) // rounds - _GAP)
    height = 2 * (lines * _LINE_HEIGHT + 16)
    step = height + 20
    xs = spread(_WIDTH // 2, rounds, width + _GAP)
    spots = {
        box.key: (xs[box.column], _TOP + round(rows[box.key] * step) + height // 2)
        for box in scene.boxes
    }
    last_round = (y for x, y in spots.values() if x == xs[-1])
    third_y = max(last_round, default=_TOP) + step + 60
    lowest = max((_TOP, *(y for _, y in spots.values()), third_y if scene.third_place else 0))
    canvas = Canvas(lowest + height // 2 + 20 + 44 * bool(scene.legend), _WIDTH, plain=FELT_DARK)
    canvas.header(scene.title)
    canvas.text(scene.subtitle, (_WIDTH // 2, HEADER + 30), 32, _WIDTH - 40, MIST)
    for name, x in zip(scene.columns, xs, strict=False):
        canvas.text(name, (x, _TOP - 28), 32, width, GOLD)
    for box in scene.boxes:
        if box.feeds is not None:
            _connect(canvas, spots[box.key], spots.get(box.feeds), width)
    for box in scene.boxes:
        _box(canvas, box, spots[box.key], (width, height))
    if scene.third_place:
        canvas.text(scene.third_place_label, (xs[-1], third_y - height // 2 - 28), 32, width, GOLD)
        _box(canvas, scene.third_place, (xs[-1], third_y), (width, height))
    _legend(canvas, scene.legend)
    return canvas


def _connect(canvas: Canvas, start: Point, end: Point | None, width: int) -> None:
    """With no `end`, the winner goes on in another part, and the line runs off the edge."""
    if end is None:
        canvas.line(start, (canvas.width, start[1]), _LINE)
        return
    bend = end[0] - (width + _GAP) // 2
    canvas.line(start, (bend, start[1]), _LINE)
    canvas.line((bend, start[1]), (bend, end[1]), _LINE)
    canvas.line((bend, end[1]), end, _LINE)


def _legend(canvas: Canvas, legend: str) -> None:
    notes = legend.split(" · ")
    step = min(360, (canvas.width - 2 * _MARGIN) // len(notes))
    y = canvas.height - 32
    for note, x in zip(notes, spread(canvas.width // 2, len(notes), step), strict=True):
        room = max(40, step - 44)
        if mark := _LEGEND_MARKS.get(note[:1]):
            note, x = note[1:], x + 20
            at = (x - lettering(note, 28, room).width // 2 - 22, y)
            canvas.panel(at, (32, 32), PAPER, 7)
            canvas.icon(mark[0], at, 24, mark[1])
        canvas.text(note, (x, y), 28, room, MIST)


def _box(canvas: Canvas, box: BracketBox, at: Point, size: Size) -> None:
    (x, y), (width, height) = at, size
    left, right = x - width // 2, x + width // 2
    waiting = all(side.placeholder for side in box.sides)
    decided = any(side.won for side in box.sides)
    canvas.panel(at, size, NIGHT if waiting else PAPER, 10)
    for side, middle in zip(box.sides, spread(y, 2, height // 2), strict=True):
        if side.highlight:
            canvas.panel((x, middle), (width, height // 2), HIGHLIGHT, 10)
        faded = side.placeholder or (decided and not side.won)
        ink = _LINE if waiting else FADED if faded else INK
        end = _marks(canvas, side, (right - 5, middle), ink, box.live)
        for name, line in zip(
            side.names, spread(middle, len(side.names), _LINE_HEIGHT), strict=True
        ):
            canvas.text(name, (left + 9, line), _TYPE, max(40, end - left - 11), ink, "left")
    canvas.fill((left, y - 1, right, y + 1), FELT_DARK if waiting else _RULE)


def _marks(canvas: Canvas, side: BracketSide, end: Point, ink: str, live: bool) -> int:
    """Draws the score and the re-entry's mark leftwards from `end`, and returns their edge."""
    right, y = end
    if side.score or side.won or live:
        cell = 64 if len(side.score) > 2 else 40
        at = (right - cell // 2, y)
        if live or side.won:
            canvas.panel(at, (cell, 44), _LIVE if live else WON, 8)
        canvas.text(side.score, at, _TYPE, cell, WHITE if live or side.won else ink)
        if side.won and not side.score:
            canvas.icon("star", at, 26)
        right -= cell
    if side.reentry:
        right -= 30
        canvas.icon("reentry", (right + 14, y), 26, BLUE)
    return right
