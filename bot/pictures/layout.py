"""Where a bracket's boxes go, and how long views are cut into parts, on a screen or on paper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from bot.views.bracket import Box, BracketView
from bot.views.standings import StandingsTable, StandingsView

ROUNDS_A_PICTURE = 3
ROWS_A_PICTURE = 18


def rows_of(boxes: Sequence[Box]) -> dict[int, float]:
    """Returns each box's row by its match's id. A match lies midway between its feeders."""
    roots, feeders = _trees(boxes)
    rows: dict[int, float] = {}
    free = count()

    def place(box: Box) -> float:
        fed_by = [place(feeder) for feeder in feeders[box.match.id]]
        rows[box.match.id] = sum(fed_by) / len(fed_by) if fed_by else next(free)
        return rows[box.match.id]

    for root in roots:
        place(root)
    return rows


def bracket_parts(
    whole: BracketView, rounds: int = ROUNDS_A_PICTURE, overlap: int = 2
) -> list[BracketView]:
    """Cuts a bracket into trees of at most so many rounds, the earliest first.

    The last has the final and the match for third place. Where it has room, it repeats up to
    `overlap` rounds of the others.
    """
    roots, feeders = _trees(whole.boxes)

    def tree(box: Box, first: int) -> Iterator[Box]:
        if box.column >= first:
            for feeder in feeders[box.match.id]:
                yield from tree(feeder, first)
            yield box

    def below(box: Box, last: int) -> list[Box]:
        if box.column <= last:
            return [box]
        return [found for feeder in feeders[box.match.id] for found in below(feeder, last)]

    parts: list[BracketView] = []
    for root in sorted(roots, key=lambda box: box.column):
        lasts = range(rounds - 1, root.column, rounds)
        tops = {top.match.id: top for last in lasts for top in below(root, last)}
        for top in (*tops.values(), root):
            repeated = min(overlap, rounds - 1 - top.column % rounds)
            boxes = list(tree(top, top.column // rounds * rounds - repeated))
            first = min(box.column for box in boxes)
            shifted = tuple(Box(box.match, box.column - first) for box in boxes)
            columns = whole.columns[first : top.column + 1]
            parts.append(replace(whole, columns=columns, boxes=shifted, third_place=None))
    return [*parts[:-1], replace(parts[-1], third_place=whole.third_place)] if parts else [whole]


def standings_parts(whole: StandingsView, rows: int = ROWS_A_PICTURE) -> list[StandingsView]:
    """Cuts standings into parts of at most so many rows, a heading counting as two."""
    parts: list[list[StandingsTable]] = [[]]
    room, most = rows, rows - 2
    for table in whole.tables:
        for start in range(0, len(table.rows) or 1, most):
            qualifiers = max(0, table.qualifiers - start)
            piece = replace(table, rows=table.rows[start : start + most], qualifiers=qualifiers)
            # A table with no heading saves a row, so that twelve entries and three teams fit.
            needed = len(piece.rows) + 1 + bool(piece.heading)
            if needed > room:
                parts.append([])
                room = rows
            parts[-1].append(piece)
            room -= needed
    return [replace(whole, tables=tuple(tables)) for tables in parts]


def _trees(boxes: Sequence[Box]) -> tuple[list[Box], dict[int, list[Box]]]:
    """Returns the boxes that feed none of the others, and each box's feeders by its match's id."""
    columns = {box.match.id: box.column for box in boxes}
    feeders = defaultdict(list)
    roots = []
    for box in boxes:
        if box.match.next is not None and columns.get(box.match.next, -1) > box.column:
            feeders[box.match.next].append(box)
        else:
            roots.append(box)
    return roots, feeders
