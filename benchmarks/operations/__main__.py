"""Every route's CPU and its longest hold on the event loop, in a small club and a large one.

It fails if a hold passes 50 ms, if a cost grows faster than its job, or if a route was never
carried out.
"""

import argparse
import asyncio
import gc
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.load.report import print_table
from benchmarks.operations.growth import too_steep
from benchmarks.operations.meter import Meter
from benchmarks.operations.scenes import SCENES
from benchmarks.operations.tour import new_tour

CLUBS = {"small": (26, 10_000), "large": (256, 100_000)}  # Entries, and matches stored.
MOST_HOLD = 0.05
_IN_THREADS = ("picture", "sheet", "file", "statement")


async def measure(club, scenes, seed):
    with TemporaryDirectory() as folder, Meter().installed() as meter:
        async with new_tour(Path(folder), meter, *CLUBS[club], seed) as tour:
            for meter.scene in scenes:
                gc.collect()
                gc.freeze()  # The playground's chats would slow the bot's collections.
                began = process_time()
                await SCENES[meter.scene](tour)
                print(f"{club}, {meter.scene}: {process_time() - began:.0f} s", file=sys.stderr)
    return meter


def report(meters, rows):
    def worst(name):
        return max(meter.costs[name].hold for meter in meters.values())

    names = {name for meter in meters.values() for name in meter.costs}
    longest = sorted(names, key=worst, reverse=True)
    off_the_loop = [name for name in sorted(names) if name.startswith(_IN_THREADS)]
    print_table(
        ("Operation", *(f"{club}: CPU / hold, ms" for club in meters), "Scene"),
        [
            _row(name, [m.costs[name] for m in meters.values()])
            for name in longest[:rows] + off_the_loop
        ],
    )
    return [name for name in longest if worst(name) > MOST_HOLD]


def report_growth(meters):
    steep = list(too_steep(meters["small"], meters["large"], CLUBS["large"][1] / CLUBS["small"][1]))
    rows = [(name, scene, *(f"{1000 * s:.1f}" for s in cpu)) for name, scene, *cpu in steep]
    if rows:
        print_table(("Operation", "Scene", "small: CPU, ms", "large: CPU, ms"), rows)
    names = dict.fromkeys(name for name, *_ in steep)
    print(f"Costs that grow faster than their job: {', '.join(names) or 'none'}.")
    return steep


def _row(name, costs):
    figures = (f"{1000 * max(c.cpu, c.hold):.0f} / {1000 * c.hold:.0f}" for c in costs)
    return name, *figures, max(costs, key=lambda cost: cost.hold).scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clubs", nargs="+", choices=CLUBS, default=list(CLUBS))
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES))
    parser.add_argument("--seed", type=int, default=1, help="Of the lists and the results.")
    parser.add_argument("--rows", type=int, default=30, help="How many operations to list.")
    options = parser.parse_args()
    meters = {c: asyncio.run(measure(c, options.scenes, options.seed)) for c in options.clubs}
    too_long = report(meters, options.rows)
    print(f"Holds of over {1000 * MOST_HOLD:.0f} ms: {', '.join(too_long) or 'none'}.")
    steep = len(meters) == len(CLUBS) and report_growth(meters)
    missed = sorted({name for meter in meters.values() for name in meter.routes - meter.reached})
    if is_whole := len(options.scenes) == len(SCENES):
        print(f"Never carried out: {', '.join(missed) or 'none'}.")
    sys.exit(bool(too_long or steep or (is_whole and missed)))


if __name__ == "__main__":
    main()
