"""A tournament's bracket.

Five columns of names don't fit a phone. So every box has a row of its own, between the boxes
that feed it, and the columns overlap. A tall bracket is folded into two facing halves.
"""

from collections import defaultdict
from dataclasses import dataclass

from bot.pictures.canvas import HEADER, Canvas, spread
from bot.pictures.font import lettering
from bot.pictures.palette import FELT_DARK, GOLD, INK, MIST, NIGHT, OURS, PAPER, WHITE
from bot.pictures.scenes import BracketBox, BracketScene, BracketSide

_MOST_ROWS_UNFOLDED = 11

Rows = tuple[BracketBox, ...]

_MARGIN = 20
_BOX_HEIGHT, _ROW = 72, 80
_TOP = HEADER + 108
_LIVE = "#d6262e"
_FADED = "#77746a"
_LINE = "#7fb79c"
_HIGHLIGHT = "#ffe9a3"
_ROUNDS = ("#6fb7ff", "#b79cff", "#ff9ec4", "#ff9f45", GOLD)
_LEGEND_MARKS = {"↻": ("reentry", OURS), "●": ("live", _LIVE)}


@dataclass(frozen=True, slots=True)
class Layout:
    """The bracket's boxes in rows, from the top."""

    halves: tuple[Rows, ...]  # One, or the left and the right.
    final: BracketBox | None = None  # Under two halves, where they meet.


def lay_out(boxes: Rows) -> Layout:
    """Orders the boxes into rows, and folds a tall bracket into two halves."""
    columns = {box.key: box.column for box in boxes}
    feeders = defaultdict(list)
    roots = []
    for box in boxes:
        if box.feeds is not None and columns.get(box.feeds, -1) > box.column:
            feeders[box.feeds].append(box)
        else:
            roots.append(box)

    def rows(box: BracketBox) -> Rows:
        trees = [rows(feeder) for feeder in feeders[box.key]]
        return (*_joined(trees[:1]), box, *_joined(trees[1:]))

    if len(boxes) <= _MOST_ROWS_UNFOLDED:
        return Layout((_joined([rows(root) for root in roots]),))
    final = roots[0] if len(roots) == 1 else None
    trees = [rows(root) for root in (feeders[final.key] if final else roots)]
    folds = [(_joined(trees[:n]), _joined(trees[n:])) for n in range(len(trees), 0, -1)]
    return Layout(min(folds, key=lambda halves: max(map(len, halves))), final)


def _joined(trees: list[Rows]) -> Rows:
    return tuple(box for tree in trees for box in tree)


@dataclass(frozen=True, slots=True)
class _Spot:
    """A box, with the centre and width at which it is drawn."""

    box: BracketBox
    x: int
    y: int
    width: int
    facing: int = 1  # 1 when the winner leaves to the right, -1 to the left.

    @property
    def front(self) -> int:
        return self.x + self.facing * self.width // 2


def draw_bracket(scene: BracketScene) -> Canvas:
    layout = lay_out(scene.boxes)
    width = 1120 if len(layout.halves) > 1 else 800
    spots = _spots(layout, width)
    bottom = max((spot.y + _ROW // 2 for spot in spots), default=_TOP)
    height = bottom + 16 + 130 * bool(scene.third_place) + 44 * bool(scene.legend)
    canvas = Canvas(height, width, plain=FELT_DARK)
    canvas.header(scene.title)
    canvas.text(scene.subtitle, (width // 2, HEADER + 28), 30, width - 40, MIST)
    _rounds(canvas, scene.columns)
    _lines(canvas, spots, layout.final)
    for spot in spots:
        _box(canvas, spot, _round_colour(spot.box.column, len(scene.columns)))
    if scene.third_place:
        canvas.text(scene.third_place_label, (width // 2, bottom + 30), 28, 500, MIST)
        _box(canvas, _Spot(scene.third_place, width // 2, bottom + 90, 500), _LINE)
    _legend(canvas, scene.legend)
    return canvas


def _spots(layout: Layout, width: int) -> list[_Spot]:
    columns = sorted({box.column for half in layout.halves for box in half})
    folded = len(layout.halves) > 1
    span = width // 2 - _MARGIN - 16 if folded else width - 2 * _MARGIN
    box_width = 410 if folded else 460 if len(columns) > 1 else span
    indent = (span - box_width) // max(1, len(columns) - 1)
    spots = []
    for half, facing in zip(layout.halves, (1, -1), strict=False):
        for row, box in enumerate(half):
            inset = _MARGIN + columns.index(box.column) * indent + box_width // 2
            x = inset if facing == 1 else width - inset
            spots.append(_Spot(box, x, _TOP + row * _ROW + _ROW // 2, box_width, facing))
    if layout.final:
        y = max(spot.y for spot in spots) + _ROW + 12
        spots.append(_Spot(layout.final, width // 2, y, 500))
    return spots


def _lines(canvas: Canvas, spots: list[_Spot], final: BracketBox | None) -> None:
    by_key = {spot.box.key: spot for spot in spots}
    for spot in spots:
        if spot.box.feeds is None:
            continue
        target = by_key.get(spot.box.feeds)
        if target is None:
            x, y = spot.front + spot.facing * 12, spot.y
        elif target.box is final:
            x, y = target.x, target.y
        else:
            reach = min(abs(target.front - spot.front) // 2, 60)
            x, y = target.front - spot.facing * reach, target.y
        canvas.line((spot.x, spot.y), (x, spot.y), _LINE)
        canvas.line((x, spot.y), (x, y), _LINE)


def _round_colour(column: int, columns: int) -> str:
    """Counted from the end, so that the last round is always gold."""
    return _ROUNDS[(column - columns) % len(_ROUNDS)]


def _rounds(canvas: Canvas, names: tuple[str, ...]) -> None:
    step = (canvas.width - 2 * _MARGIN) // max(1, len(names))
    for column, x in enumerate(spread(canvas.width // 2, len(names), step)):
        room = max(40, step - 24)
        size = (lettering(names[column], 26, room).width + 18, 38)
        canvas.panel((x, HEADER + 76), size, _round_colour(column, len(names)), 10)
        canvas.text(names[column], (x, HEADER + 76), 26, room, INK)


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


def _box(canvas: Canvas, spot: _Spot, round_colour: str) -> None:
    box, at = spot.box, (spot.x, spot.y)
    left, right = spot.x - spot.width // 2, spot.x + spot.width // 2
    waiting = all(side.placeholder for side in box.sides)
    canvas.panel(at, (spot.width, _BOX_HEIGHT), round_colour, 10)
    canvas.panel(
        (spot.x + 7, spot.y), (spot.width - 14, _BOX_HEIGHT), NIGHT if waiting else PAPER, 8
    )
    decided = any(side.won for side in box.sides)
    for side, y in zip(box.sides, spread(spot.y, 2, _BOX_HEIGHT // 2), strict=True):
        if side.highlight:
            canvas.panel((spot.x + 7, y), (spot.width - 14, _BOX_HEIGHT // 2), _HIGHLIGHT, 8)
        faded = side.placeholder or (decided and not side.won)
        ink = _LINE if waiting else _FADED if faded else INK
        _side(canvas, side, (left + 20, right, y), ink, box.live)


def _side(
    canvas: Canvas, side: BracketSide, row: tuple[int, int, int], ink: str, live: bool
) -> None:
    left, right, y = row
    if side.score or side.won or live:
        cell = 68 if len(side.score) > 2 else 44
        at = (right - cell // 2 - 2, y)
        if live or side.won:
            canvas.panel(at, (cell, 32), _LIVE if live else "#1f7a4d", 7)
        canvas.text(side.score, at, 28, cell, WHITE if live or side.won else ink)
        if side.won and not side.score:
            canvas.icon("star", at, 24)
        right -= cell + 2
    if side.reentry:
        right -= 30
        canvas.icon("reentry", (right + 12, y), 24, OURS)
    canvas.text(side.label, (left, y), 29, right - left - 4, ink, "left")
