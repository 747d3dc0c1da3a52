"""How each level fares against the others, and the processor time that a strong move takes."""

from typing import Annotated, NamedTuple

import typer

from bot.cli.arena_runner import Matchup, run_arena
from engine.players.arena import CLUB_RULES
from engine.players.levels import Level
from engine.rules import Options
from engine.variants import VARIANTS

RANDOM, PLAIN, GOOD, STRONG = Level
SEED = 2026  # Nothing is trained or tuned on it.
MOST_MS = 50


class Cell(NamedTuple):
    levels: tuple[Level, ...]  # By seat.
    target: float = 0  # A share of the deals, or in chiamata a score.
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
    Cell((STRONG, PLAIN, PLAIN), 0.55),
    Cell((STRONG, PLAIN) * 3, 0.72),
    Cell((STRONG, *[PLAIN] * 4), 0.6),
    *(
        Cell(levels)
        for a, b in ((STRONG, GOOD), (GOOD, PLAIN))
        for levels in ((a, b, b), (a, b) * 3, (a, b, b, b, b))
    ),
)


def measure(cell: Cell, deals: int) -> bool:
    """Prints the cell's line, and says whether it is within its targets."""
    variant = VARIANTS[len(cell.levels)]
    result = run_arena(Matchup(cell.levels, cell.options, SEED), deals // variant.sides)
    sides = " v ".join(
        "+".join(cell.levels[seat] for seat in variant.seats_of(side))
        for side in range(variant.sides)
    )
    rules = " (club rules)" if cell.options == CLUB_RULES else ""
    low, high = result.interval
    ms = result.ms_per_move[cell.levels[0]]
    figure = result.share if result.score is None else result.score
    met = figure >= cell.target and ms <= MOST_MS
    score = ""
    if result.score_interval:
        score = "  score {:+.2f} ({:+.2f} to {:+.2f})".format(figure, *result.score_interval)
    print(
        f"{sides + rules:42} {result.share:.1%} ({low:.1%} to {high:.1%}) "
        f"{result.points[0]:5.1f} points {ms:5.2f} ms a move{score}"
        + (f"  target {cell.target:.2f}" if cell.target else "")
        + ("" if met else "  MISSED"),
        flush=True,
    )
    return met


def main(players: Annotated[list[int] | None, typer.Argument()] = None, deals: int = 4000) -> None:
    cells = [cell for cell in CELLS if len(cell.levels) in (players or VARIANTS)]
    missed = [cell for cell in cells if not measure(cell, deals)]
    raise typer.Exit(1 if missed else 0)


if __name__ == "__main__":
    typer.run(main)
