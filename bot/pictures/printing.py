"""The tables, the standings or the bracket as an A4 PDF, with room to write scores."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

from bot.pictures.layout import bracket_parts, rows_of, standings_parts
from bot.pictures.scenes import PrintScene
from bot.texts.markup import dotted
from bot.views.bracket import BracketView, Mark
from bot.views.match import MatchView
from bot.views.room import RoomView
from bot.views.standings import StandingsTable, StandingsView, halves

if TYPE_CHECKING:
    from bot.pictures.paper import Paper

_MATCHES_A_PAGE = 14
_LISTS_A_PAGE = 5  # Tables of five or six.
_ROWS_A_PAGE = 26
_LETTERS_A_LINE = 70
_ROUNDS_A_PAGE = 4
_GREY = 0.35

_lock = threading.Lock()  # reportlab's fonts serve one document at a time.


def print_pdf(scene: PrintScene) -> bytes:
    """Returns the whole scene, on as many pages as it needs. It is slow: call it in a thread."""
    from bot.pictures.paper import Paper  # reportlab is loaded only when someone prints.

    with _lock:
        paper = Paper(scene.title)
        match scene:
            case RoomView():
                _tables(paper, scene)
            case StandingsView():
                _standings(paper, scene)
            case BracketView():
                _bracket(paper, scene)
        return paper.pdf()


def _tables(paper: Paper, scene: RoomView) -> None:
    matches = scene.playing + scene.waiting
    is_listed = any(match.sides[2:] for match in matches)
    most, draw = (_LISTS_A_PAGE, _players) if is_listed else (_MATCHES_A_PAGE, _two_sides)
    rows: list[MatchView | str] = [*matches, *wrap(scene.sitting_out, _LETTERS_A_LINE)]
    starts = range(0, len(rows) or 1, most)
    top = paper.top + 18
    height = (paper.bottom - top) / most
    middle = (paper.left + 70 + paper.right) / 2
    for page, start in enumerate(starts, 1):
        paper.text(scene.table_heading, (paper.left + 30, top - 10), 10, 60, align="centre")
        paper.text(scene.score_heading, (middle, top - 10), 10, 120, align="centre")
        paper.line((paper.left, top), (paper.right, top), weight=1.2)
        for n, match in enumerate(rows[start : start + most], 1):
            bottom = top + n * height
            if isinstance(match, str):
                paper.text(match, (paper.left, bottom - height / 2), 13, paper.right - paper.left)
                continue
            _number(paper, match, bottom - height / 2)
            draw(paper, match, (middle, bottom - height / 2))
            paper.line((paper.left, bottom), (paper.right, bottom))
        paper.finish_page(scene.title, scene.subtitle, "", page, len(starts))


def _number(paper: Paper, match: MatchView, y: float) -> None:
    number = "" if match.table_number is None else str(match.table_number)
    paper.text(number, (paper.left + 30, y - 6), 20, 60, bold=True, align="centre")
    paper.text(match.round_name, (paper.left + 30, y + 14), 8, 68, grey=_GREY, align="centre")


def _players(paper: Paper, match: MatchView, at: tuple[float, float]) -> None:
    """Draws a line for each player, with a box for their total and room for notes."""
    (middle, y), left, step = at, paper.left + 70, 21
    paper.text(match.note, (middle + 30, y - 2.5 * step), 9, paper.right - middle - 30, grey=_GREY)
    for name, line in _lines([side.name for side in match.sides], y, step):
        paper.text(name, (left, line), 13, middle - 28 - left)
        paper.box(middle - 21, line - step / 2, 42, step)
        paper.line((middle + 30, line + step / 2), (paper.right, line + step / 2), weight=0.2)


def _two_sides(paper: Paper, match: MatchView, at: tuple[float, float]) -> None:
    middle, y = at
    room = paper.right - middle - 56
    for side, direction in enumerate((-1, 1)):
        x = middle + 24 * direction
        paper.box(x - 21, y - 16, 42, 32)
        for name, line in _lines(match.sides[side].names, y, 14.5):
            edge = (middle + 56 * direction, line)
            paper.text(name, edge, 13, room, align="left" if side else "right")


def _standings(paper: Paper, scene: StandingsView) -> None:
    parts = standings_parts(scene, _ROWS_A_PAGE)
    height = (paper.bottom - paper.top) / _ROWS_A_PAGE
    for page, part in enumerate(parts, 1):
        top = paper.top
        for table in part.tables:
            _standings_table(paper, table, top + height, height, scene)
            top += height * (len(table.rows) + 2)
        paper.finish_page(scene.title, scene.subtitle, dotted(*scene.legend), page, len(parts))


def _standings_table(
    paper: Paper, table: StandingsTable, top: float, height: float, scene: StandingsView
) -> None:
    """Draws one table, with two empty columns at the right for the next results."""
    width, left = 40, paper.left + 34
    edges = [paper.right - width * n for n in range(len(table.columns) + 2, -1, -1)]
    room = edges[0] - left - 6
    paper.text(table.heading, (paper.left, top - 11), 13, room + 34, bold=True)
    for heading, x in zip(table.columns, edges, strict=False):
        paper.text(heading, (x + width / 2, top - 10), 10, width - 3, align="centre")
    paper.line((paper.left, top), (paper.right, top), weight=1.2)
    bottom = top
    for n, row in enumerate(table.rows, 1):
        bottom, grey = top + n * height, _GREY * row.withdrawn
        y = bottom - height / 2
        is_last_in = n == table.qualifiers
        label = scene.qualifying_label * (n <= table.qualifiers)
        paper.text(str(row.place), (left - 8, y), 12, 26, bold=n <= table.qualifiers, align="right")
        paper.text(row.name, (left, y - 5 * bool(row.small_print or label)), 12, room, grey=grey)
        paper.text(row.small_print, (left, y + 7), 8, room - 94 * bool(label), grey=_GREY)
        paper.text(label, (left + room, y + 7), 8, 90, bold=True, align="right")
        for column, (figure, x) in enumerate(zip(row.figures, edges, strict=False)):
            at, bold = (x + width / 2, y), column == table.ranked_by
            paper.text(halves(figure), at, 12, width - 4, bold=bold, grey=grey, align="centre")
        paper.line((paper.left, bottom), (paper.right, bottom), weight=2.5 if is_last_in else 0.4)
    for x in edges:
        paper.line((x, top), (x, bottom), weight=0.4)


def _bracket(paper: Paper, scene: BracketView) -> None:
    parts = bracket_parts(scene, _ROUNDS_A_PAGE, overlap=1)
    pages = {box.match.id: page for page, part in enumerate(parts, 1) for box in part.boxes}
    # A live match is over by the time that the sheet is read.
    legend = dotted(*(f"* {meaning}" for mark, meaning in scene.legend if mark is Mark.REENTRY))
    for page, part in enumerate(parts, 1):
        _bracket_page(paper, part, pages)
        paper.finish_page(scene.title, scene.subtitle, legend, page, len(parts))


def _bracket_page(paper: Paper, part: BracketView, pages: dict[int, int]) -> None:
    rows, gap, top = rows_of(part.boxes), 14, paper.top + 20
    height = 37 * max((len(match.sides) for match, _ in part.boxes), default=2)
    pitch = (paper.right - paper.left + gap) / max(2, len(part.columns))
    step = min(height + 76, (paper.bottom - top) / (max(rows.values(), default=0) + 1))
    width = pitch - gap
    spots = {
        match.id: (paper.left + column * pitch, top + (rows[match.id] + 0.5) * step)
        for match, column in part.boxes
    }
    for column, name in enumerate(part.columns):
        paper.text(name, (paper.left + column * pitch, top - 10), 11, width, bold=True)
    for match, _ in part.boxes:
        x, y = spots[match.id]
        _bracket_box(paper, match, (x, y), (width, height))
        if match.next in spots:
            next_x, next_y = spots[match.next]
            bend = next_x - gap / 2
            paper.line((x + width, y), (bend, y), (bend, next_y), (next_x, next_y))
        elif match.next in pages:
            onward = f"→ {pages[match.next]} / {max(pages.values())}"
            paper.text(onward, (x + width, y + height / 2 + 10), 9, width, align="right")
    if part.third_place:
        x, y = max(spots.values(), default=(paper.left, top))
        y += height + 60
        paper.text(part.third_place.round_name, (x, y - height / 2 - 10), 11, width, bold=True)
        _bracket_box(paper, part.third_place, (x, y), (width, height))


def _bracket_box(
    paper: Paper, match: MatchView, at: tuple[float, float], size: tuple[float, float]
) -> None:
    """Draws a match from the middle of its left edge. An undecided place is left to write in."""
    (left, middle), (width, height), cell = at, size, 24
    each = height / len(match.sides)
    for n, side in enumerate(match.sides):
        top = middle - height / 2 + n * each
        y = top + each / 2
        paper.box(left, top, width - cell, each)
        paper.box(left + width - cell, top, cell, each)
        if side.is_empty:
            paper.text(side.name, (left + 3, top + 6), 6.5, width - cell - 6, grey=_GREY)
            continue
        for name, line in _lines(side.names, y, 11.5):
            paper.text(
                name, (left + 4, line), 10.5, width - cell - 7 - 5 * side.is_reentry, bold=side.won
            )
        paper.text("*" * side.is_reentry, (left + width - cell - 7, top + 8), 11, 6)
        score = "" if match.is_live else side.figure
        paper.text(score, (left + width - cell / 2, y), 12, cell - 3, bold=side.won, align="centre")


def _lines(names: Sequence[str], middle: float, step: float) -> list[tuple[str, float]]:
    return [(name, middle + (n - (len(names) - 1) / 2) * step) for n, name in enumerate(names)]
