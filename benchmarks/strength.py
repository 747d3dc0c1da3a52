"""How each level fares against the others, and the processor time that a strong move takes."""

from typing import NamedTuple

import typer

from bot.cli.arena_runner import Matchup, run_arena
from engine.players.arena import CLUB_RULES
from engine.players.levels import Level
from engine.rules import Options

RANDOM, PLAIN, GOOD, STRONG = Level
SEED = 2026  # Nothing is trained or tuned on it.
MOST_MS = 50


class Cell(NamedTuple):
    levels: tuple[Level, ...]  # By seat.
    target: float = 0
    options: Options = Options()


CELLS = (
    Cell((STRONG, RANDOM), 0.94),
    Cell((STRONG, PLAIN), 0.77),
    Cell((STRONG, GOOD), 0.58),
    Cell((STRONG, RANDOM) * 2, 0.90),
    Cell((STRONG, PLAIN) * 2, 0.75),
    Cell((STRONG, GOOD) * 2, 0.56),
    Cell((STRONG, PLAIN, PLAIN, PLAIN)),
    *(Cell((GOOD, rival) * pairs) for pairs in (1, 2) for rival in (RANDOM, PLAIN)),
    Cell((GOOD, PLAIN, PLAIN, PLAIN)),
    *(Cell((PLAIN, RANDOM) * pairs) for pairs in (1, 2)),
    *(Cell((STRONG, PLAIN) * pairs, options=CLUB_RULES) for pairs in (1, 2)),
)


def measure(cell: Cell, deals: int) -> bool:
    """Prints the cell's line, and says whether it is within its targets."""
    result = run_arena(Matchup(cell.levels, cell.options, SEED), deals // 2)
    sides = " v ".join("+".join(cell.levels[side::2]) for side in (0, 1))
    rules = " (club rules)" if cell.options == CLUB_RULES else ""
    low, high = result.interval
    ms = result.ms_per_move[cell.levels[0]]
    met = result.share >= cell.target and ms <= MOST_MS
    print(
        f"{sides + rules:42} {result.share:.1%} ({low:.1%} to {high:.1%}) "
        f"{result.points[0]:5.1f} points {ms:5.2f} ms a move"
        + (f"  target {cell.target:.0%}" if cell.target else "")
        + ("" if met else "  MISSED"),
        flush=True,
    )
    return met


def main(deals: int = 4000) -> None:
    missed = [cell for cell in CELLS if not measure(cell, deals)]
    raise typer.Exit(1 if missed else 0)


if __name__ == "__main__":
    typer.run(main)
