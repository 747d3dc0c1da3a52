"""What a wall page is sent: the scene, cut into parts that each fit a television."""

from dataclasses import asdict, replace
from io import BytesIO
from typing import Any

import segno

from bot.pictures.layout import bracket_parts, rows_of, standings_parts
from bot.pictures.scenes import BracketScene, WallScene


def view_of(scene: WallScene) -> dict[str, Any]:
    """`static/protocol.js` describes it."""
    bracket = bracket_parts(scene.bracket) if scene.bracket else []
    standings = standings_parts(scene.standings) if scene.standings else []
    return asdict(replace(scene, bracket=None, standings=None)) | {
        "bracket": [_bracket_part(part) for part in bracket],
        "standings": [asdict(part) for part in standings],
    }


def qr_code(url: str) -> bytes:
    """As SVG, with no size of its own."""
    picture = BytesIO()
    segno.make_qr(url, error="l").save(picture, kind="svg", omitsize=True, border=3, light="#fff")
    return picture.getvalue()


def _bracket_part(part: BracketScene) -> dict[str, Any]:
    """Rows take the place of the boxes' keys, which are the matches' ids."""
    rows = rows_of(part.boxes)
    boxes = [(box, box.column, rows[box.key], "") for box in part.boxes]
    columns = {box.key: box.column for box in part.boxes}
    if part.third_place:
        last = len(part.columns) - 1
        final = max(row for _, column, row, _ in boxes if column == last)
        boxes.append((part.third_place, last, final + 1.5, part.third_place_label))
    return {
        "columns": part.columns,
        "legend": part.legend,
        "boxes": [
            {
                "column": column,
                "row": row,
                "label": label,
                "live": box.live,
                "sides": [asdict(side) for side in box.sides],
                "goes_on": box.feeds is not None,
                "to": [columns[box.feeds], rows[box.feeds]] if box.feeds in rows else None,
            }
            for box, column, row, label in boxes
        ],
    }
