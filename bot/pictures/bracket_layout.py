"""Where a bracket's boxes go.

Five columns of names don't fit a phone. So every box has a row of its own, between the boxes
that feed it, and the columns overlap. A tall bracket is folded into two facing halves.
"""

from collections import defaultdict
from dataclasses import dataclass

from bot.pictures.scenes import BracketBox

_MOST_ROWS_UNFOLDED = 11

Rows = tuple[BracketBox, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    halves: tuple[Rows, ...]  # One, or the left and the right.
    final: BracketBox | None = None  # Under two halves, where they meet.


def lay_out(boxes: Rows) -> Layout:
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
