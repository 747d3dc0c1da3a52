"""What the bot can carry on one core, with the flood limits lifted."""

import argparse
import os
import sys
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.load.plan import Load, Trial
from benchmarks.load.report import print_table, verdict
from benchmarks.load.trial import Outcome, side_by_side
from engine.cards import DECK

LEAST_CARDS_A_SECOND = 100
MOST_MB = 200
MOST_START_SECONDS = 3
MOST_WITH_HISTORY = 1.2
MOST_LATE_IN_MATCH = 1.1  # The same, with an allowance for noise.

CORE = max(os.sched_getaffinity(0))

Row = tuple[str, str, str, bool | None]  # None where there is no target.


def throughput(seconds: float) -> Iterator[Row]:
    """People who never think, at enough tables to keep the core busy."""
    load = Load("throughput", 40, limits=None, thinking=(0, 0))
    for pictures in (False, True):
        (outcome,) = side_by_side([Trial(load, seconds, 5, pictures=pictures, core=CORE)])
        rate = outcome.cards_a_second
        name = f"pictures on ({outcome.with_picture:.0%} of turns)" if pictures else "text only"
        target = f"≥ {LEAST_CARDS_A_SECOND}"
        yield f"Cards a second, {name}", f"{rate:.0f}", target, rate >= LEAST_CARDS_A_SECOND
        yield "… a card's CPU time", _cost_text(outcome), "", None


def crowd(seconds: float) -> Iterator[Row]:
    (outcome,) = side_by_side([Trial(Load("crowd", 10_000, limits=None), seconds, 0, core=CORE)])
    memory, start = outcome.peak_mb, outcome.first_answer
    yield "10,000 tables: peak memory", f"{memory:.0f} MB", f"< {MOST_MB} MB", memory < MOST_MB
    yield (
        "10,000 tables: start-up to the first answered tap",
        f"{start:.2f} s",
        f"< {MOST_START_SECONDS} s",
        start < MOST_START_SECONDS,
    )


def history(seconds: float) -> Iterator[Row]:
    """One deal at each table. In text and at ease, so that the store's share is at its largest."""
    warm_up = 5  # A start checks a large file in the background, which is no card's cost.
    thinking = (warm_up + seconds) / len(DECK)
    first = Load("first", 8, limits=None, thinking=(thinking / 2, thinking * 1.5), staggered=False)
    loads = (first, replace(first, stored_deals=100_000), replace(first, deal_number=30))
    empty, full, late = side_by_side(
        [Trial(load, seconds, warm_up, pictures=False, core=CORE) for load in loads]
    )
    yield "A card's CPU time: first deal, empty database", _cost_text(empty), "", None
    for name, outcome, most in (
        ("with 100,000 finished deals stored", full, MOST_WITH_HISTORY),
        ("in a match's 30th deal", late, MOST_LATE_IN_MATCH),
    ):
        ratio = _cost(outcome) / _cost(empty)
        yield f"… {name}", f"{ratio:.2f} times that", f"≤ {most}", ratio <= most


def _cost(outcome: Outcome) -> float:
    return outcome.cpu_seconds / outcome.cards


def _cost_text(outcome: Outcome) -> str:
    return f"{_cost(outcome) * 1000:.1f} ms, for {outcome.messages / outcome.cards:.1f} messages"


def main() -> None:
    parts = {part.__name__: part for part in (throughput, crowd, history)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--seconds", type=float, default=20, help="measured, for each load")
    options = parser.parse_args()

    rows: list[Row] = []
    for name in options.loads:
        print(f"Playing: {name}", file=sys.stderr)
        rows += parts[name](options.seconds)
    print_table(
        ("Figure", "Measured", "Target", ""),
        ((*row[:-1], "" if row[-1] is None else verdict(row[-1])) for row in rows),
    )
    sys.exit(any(row[-1] is False for row in rows))


if __name__ == "__main__":
    main()
