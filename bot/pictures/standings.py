"""Standings: one table or several, each with its qualifying line."""

from bot.pictures.canvas import HEADER, WIDTH, Canvas
from bot.pictures.font import drawable, length
from bot.pictures.palette import FADED, FELT_DARK, GOLD, HIGHLIGHT, INK, MIST, PAPER, WHITE, WON
from bot.views.standings import StandingsRow, StandingsTable, StandingsView, halves

_MARGIN = 14
_NAMES_LEFT = _MARGIN + 68
_TYPE = 29
_HEADING, _ROW, _NOTE, _QUALIFYING_LABEL, _QUALIFYING_LINE = 58, 52, 24, 30, 6
_STRIPE = "#f1eddf"
_WIDEST_COLUMN = 110


def draw_standings(standings: StandingsView) -> Canvas:
    top = HEADER + 50
    height = top + sum(map(_height, standings.tables)) + 34 * len(standings.legend) + 24
    canvas = Canvas(height, plain=FELT_DARK)
    canvas.header(standings.title)
    canvas.text(standings.subtitle, (WIDTH // 2, HEADER + 30), 28, WIDTH - 40, MIST)
    for table in standings.tables:
        _table(canvas, table, top, standings)
        top += _height(table)
    for n, note in enumerate(standings.legend):
        canvas.text(note, (WIDTH // 2, top + 30 + 34 * n), 25, WIDTH - 2 * _MARGIN, MIST)
    return canvas


def _height(table: StandingsTable) -> int:
    has_line = 0 < table.qualifiers <= len(table.rows)
    qualifying = _QUALIFYING_LABEL * bool(table.qualifiers) + _QUALIFYING_LINE * has_line
    return _HEADING + sum(map(_row_height, table.rows)) + qualifying


def _row_height(row: StandingsRow) -> int:
    return _ROW + _NOTE * bool(row.small_print)


def _table(canvas: Canvas, table: StandingsTable, top: int, standings: StandingsView) -> None:
    columns = _columns(table)
    room = WIDTH - _MARGIN - _NAMES_LEFT - sum(width for _, width in columns) - 8
    y = top + _HEADING - 23
    canvas.text(table.heading, (_MARGIN + 6, y), 30, room + 60, GOLD, "left")
    for heading, (x, width) in zip(table.columns, columns, strict=True):
        canvas.text(heading, (x, y), 25, width, MIST)
    top += _HEADING
    if table.qualifiers:
        canvas.fill((_MARGIN, top, WIDTH - _MARGIN, top + _QUALIFYING_LABEL), WON)
        at = (_NAMES_LEFT, top + _QUALIFYING_LABEL // 2)
        canvas.text(standings.qualifying_label, at, 22, room, WHITE, "left")
        top += _QUALIFYING_LABEL
    for n, row in enumerate(table.rows, 1):
        bottom = top + _row_height(row)
        y = (top + bottom) // 2
        paper = HIGHLIGHT if standings.is_own(row) else PAPER if n % 2 else _STRIPE
        canvas.fill((_MARGIN, top, WIDTH - _MARGIN, bottom), paper)
        ink, qualifies = FADED if row.withdrawn else INK, n <= table.qualifiers
        if qualifies:
            canvas.panel((_MARGIN + 33, y), (54, 40), WON, 8)
        canvas.text(str(row.place), (_MARGIN + 33, y), _TYPE, 54, WHITE if qualifies else ink)
        canvas.text(row.name, (_NAMES_LEFT, top + _ROW // 2), _TYPE, room, ink, "left")
        canvas.text(row.small_print, (_NAMES_LEFT, bottom - 20), 24, room, FADED, "left")
        for column, (figure, (x, width)) in enumerate(zip(row.figures, columns, strict=True)):
            colour = ink if column == table.ranked_by else FADED
            canvas.text(halves(figure), (x, y), _TYPE, width, colour)
        top = bottom
        if n == table.qualifiers:
            canvas.fill((_MARGIN, top, WIDTH - _MARGIN, top + _QUALIFYING_LINE), GOLD)
            top += _QUALIFYING_LINE


def _columns(table: StandingsTable) -> list[tuple[int, int]]:
    """Returns each column's centre and width, as narrow as can be to leave room for names."""
    columns, right = [], WIDTH - _MARGIN - 4
    for n, heading in reversed(list(enumerate(table.columns))):
        widths = (length(halves(row.figures[n]), _TYPE) for row in table.rows)
        widest = max((length(drawable(heading), 25), *widths))
        width = min(_WIDEST_COLUMN, max(46, round(widest) + 20))
        columns.append((right - width // 2, width))
        right -= width
    return columns[::-1]
