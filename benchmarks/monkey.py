"""The monkey test at length: many seeds, going on past faults, with a count of what it reached.

A seed always gives the same transcript, so comparing those of two commits shows what a change
did to the bot's behaviour.
"""

import argparse
import asyncio
import sys
import time
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from tests.monkey.run import Outcome, run


async def run_all(seeds: range, steps: int, transcript: TextIO | None) -> bool:
    outcomes, reported = [], set()
    for seed in seeds:
        if transcript:
            print(f"Seed {seed}", file=transcript)
        began = time.process_time()
        with TemporaryDirectory() as folder:
            outcome = await run(Path(folder), seed, steps, transcript=transcript, past_faults=True)
        outcomes.append(outcome)
        for kind, report in outcome.faults.items():
            print(report.partition("\n")[0] if kind in reported else f"\n{report}\n")
            reported.add(kind)
        seconds = time.process_time() - began
        print(f"Seed {seed}: {outcome.steps:,} steps in {seconds:.0f} s of CPU.", flush=True)
    print_reach(outcomes)
    print(f"Kinds of fault: {len(reported)}.")
    return not reported


def print_reach(outcomes: list[Outcome]) -> None:
    tapped = sum((outcome.tapped for outcome in outcomes), Counter())
    for title, counts in {
        "Buttons tapped": tapped,
        "Organisers' actions": sum((outcome.organiser_actions for outcome in outcomes), Counter()),
        "Endings": sum((outcome.endings for outcome in outcomes), Counter()),
    }.items():
        figures = ", ".join(f"{what} {number:,}" for what, number in sorted(counts.items()))
        print(f"\n{title}, {len(counts)} kinds: {figures}.")
    missed = {code for outcome in outcomes for code in outcome.offered} - set(tapped)
    print(f"\nButtons shown but never tapped: {', '.join(sorted(missed)) or 'none'}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="The first.")
    parser.add_argument("--runs", type=int, default=20, help="Each takes the next seed.")
    parser.add_argument("--steps", type=int, default=2000, help="At least, in each run.")
    parser.add_argument(
        "--transcript", type=Path, metavar="FILE", help="Gets every step, and all that people saw."
    )
    options = parser.parse_args()
    seeds, path = range(options.seed, options.seed + options.runs), options.transcript
    with path.open("w", encoding="utf-8") if path else nullcontext() as transcript:
        sys.exit(not asyncio.run(run_all(seeds, options.steps, transcript)))


if __name__ == "__main__":
    main()
