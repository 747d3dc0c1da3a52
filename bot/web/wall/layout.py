"""What a wall page is sent: its view, cut into parts that each fit a television.

Anyone with the link reads it, so each field is picked by name, and no id is among them.
"""

from io import BytesIO
from typing import Any

from bot.pictures.layout import bracket_parts, rows_of, standings_parts
from bot.texts.markup import dotted
from bot.views.bracket import BracketView, legend_line
from bot.views.match import MatchView, SideView
from bot.views.standings import StandingsRow, StandingsView, halves
from bot.views.wall import WallView


def laid_out(wall: WallView) -> dict[str, Any]:
    """Returns the page's JSON, which `static/protocol.js` describes."""
    bracket = bracket_parts(wall.bracket) if wall.bracket else []
    standings = standings_parts(wall.standings) if wall.standings else []
    standings += [wall.season] if wall.season else []
    return {
        "language": wall.language,
        "title": wall.title,
        "subtitle": wall.subtitle,
        "news": wall.news,
        "playing": [_match(match) for match in wall.playing],
        "waiting": [_match(match) for match in wall.waiting],
        "bracket": [_bracket_part(part) for part in bracket],
        "standings": [_standings_part(part) for part in standings],
    }


def qr_code(url: str) -> bytes:
    """Returns the link's QR code as SVG, with no size of its own."""
    import segno  # Most clubs have no wall.

    picture = BytesIO()
    segno.make_qr(url, error="l").save(picture, kind="svg", omitsize=True, border=3, light="#fff")
    return picture.getvalue()


def _match(match: MatchView) -> dict[str, Any]:
    return {
        "sides": [side.label for side in match.sides],
        "round": match.round_name,
        "note": match.note,
        "score": match.scores or None,
        "table": match.table_number,
        "ends_at": match.ends_at,
        "seconds_left": match.seconds_left,
    }


def _bracket_part(part: BracketView) -> dict[str, Any]:
    rows = rows_of(part.boxes)
    spots = {match.id: (column, rows[match.id]) for match, column in part.boxes}
    boxes = [(match, *spots[match.id], "") for match, _ in part.boxes]
    if third := part.third_place:
        last, final = max(spots.values())
        boxes.append((third, last, final + 1.5, third.round_name))
    return {
        "columns": part.columns,
        "legend": legend_line(part.legend),
        "boxes": [
            {
                "column": column,
                "row": row,
                "label": label,
                "live": match.is_live,
                "sides": [_side(side) for side in match.sides],
                "goes_on": match.next is not None,
                "to": None if match.next is None else spots.get(match.next),
            }
            for match, column, row, label in boxes
        ],
    }


def _side(side: SideView) -> dict[str, Any]:
    return {
        "names": side.names,
        "score": side.figure,
        "reentry": side.is_reentry,
        "won": side.won,
        "placeholder": side.is_empty,
    }


def _standings_part(part: StandingsView) -> dict[str, Any]:
    return {
        "title": part.title,
        "qualifying_label": part.qualifying_label,
        "legend": dotted(*part.legend),
        "tables": [
            {
                "heading": table.heading,
                "columns": table.columns,
                "rows": [_row(row) for row in table.rows],
                "qualifiers": table.qualifiers,
                "ranked_by": table.ranked_by,
            }
            for table in part.tables
        ],
    }


def _row(row: StandingsRow) -> dict[str, Any]:
    return {
        "place": str(row.place),
        "names": [row.name],
        "figures": [halves(figure) for figure in row.figures],
        "note": row.small_print,
        "withdrawn": row.withdrawn,
    }
