"""Where a bracket's boxes go, and how long scenes are cut into parts, on a screen or on paper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from bot.pictures.scenes import BracketBox, BracketScene, StandingsScene, StandingsTable

ROUNDS_A_PICTURE = 3
ROWS_A_PICTURE = 18


def rows_of(boxes: Sequence[BracketBox]) -> dict[int, float]:
    """Each box's row by its key, from 0. A match lies midway between those that feed it."""
    roots, feeders = _trees(boxes)
    rows: dict[int, float] = {}
    free = count()

    def place(box: BracketBox) -> float:
        fed_by = [place(feeder) for feeder in feeders[box.key]]
        rows[box.key] = sum(fed_by) / len(fed_by) if fed_by else next(free)
        return rows[box.key]

    for root in roots:
        place(root)
    return rows


def bracket_parts(
    scene: BracketScene, rounds: int = ROUNDS_A_PICTURE, overlap: int = 2
) -> list[BracketScene]:
    """Trees of at most so many rounds, the earliest first.

    The last has the final and the match for third place. Where it has room, it repeats up to
    `overlap` rounds of the others.
    """
    roots, feeders = _trees(scene.boxes)

    def tree(box: BracketBox, first: int) -> Iterator[BracketBox]:
        if box.column >= first:
            for feeder in feeders[box.key]:
                yield from tree(feeder, first)
            yield box

    def below(box: BracketBox, last: int) -> list[BracketBox]:
        if box.column <= last:
            return [box]
        return [found for feeder in feeders[box.key] for found in below(feeder, last)]

    parts: list[BracketScene] = []
    for root in sorted(roots, key=lambda box: box.column):
        lasts = range(rounds - 1, root.column, rounds)
        tops = {top.key: top for last in lasts for top in below(root, last)}
        for top in (*tops.values(), root):
            repeated = min(overlap, rounds - 1 - top.column % rounds)
            boxes = list(tree(top, top.column // rounds * rounds - repeated))
            first = min(box.column for box in boxes)
            shifted = tuple(replace(box, column=box.column - first) for box in boxes)
            columns = scene.columns[first : top.column + 1]
            parts.append(replace(scene, columns=columns, boxes=shifted, third_place=None))
    return [*parts[:-1], replace(parts[-1], third_place=scene.third_place)] if parts else [scene]


def standings_parts(scene: StandingsScene, rows: int = ROWS_A_PICTURE) -> list[StandingsScene]:
    """Parts of at most so many rows, a heading counting as two. A table that fits stays whole."""
    parts: list[list[StandingsTable]] = [[]]
    room, most = rows, rows - 2
    for table in scene.tables:
        for start in range(0, len(table.rows) or 1, most):
            qualifiers = max(0, table.qualifiers - start)
            piece = replace(table, rows=table.rows[start : start + most], qualifiers=qualifiers)
            if len(piece.rows) + 2 > room:
                parts.append([])
                room = rows
            parts[-1].append(piece)
            room -= len(piece.rows) + 2
    return [replace(scene, tables=tuple(tables)) for tables in parts]


def _trees(boxes: Sequence[BracketBox]) -> tuple[list[BracketBox], dict[int, list[BracketBox]]]:
    """The boxes that feed none of the others, and each box's feeders by its key."""
    columns = {box.key: box.column for box in boxes}
    feeders = defaultdict(list)
    roots = []
    for box in boxes:
        if box.feeds is not None and columns.get(box.feeds, -1) > box.column:
            feeders[box.feeds].append(box)
        else:
            roots.append(box)
    return roots, feeders
