"""Club nights with the real process killed at random, by polling and by webhook.

Each night has every game, a live table, the deal of the day, a re-entry tournament, and a season
of each kind in rounds. It ends with an audit: the cards stored are exactly those tapped, nobody's
clock ran out, no match was played or counted twice, and the champions are the ones announced.
"""

import argparse
import asyncio
import sys
import time
import traceback
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.chaos.night import Night, Plan

TROUBLES = {
    "kills": {"most_between_kills": 12},
    "kills and 10% of calls failing": {"most_between_kills": 12, "failing": 0.1},
    "kills, a 75 s outage, full disks and locks": {"outage_seconds": 75, "disk_trouble": True},
}


async def series(name: str, plan: Plan, kills: int) -> bool:
    name = f"{'Webhook' if plan.webhook else 'Polling'}, {name}"
    tally, began = Counter(), time.monotonic()
    for seed in count(plan.seed):
        try:
            with TemporaryDirectory() as folder:
                tally += await Night(replace(plan, seed=seed), Path(folder)).run()
        except Exception:
            print(f"{name}: FAILED with seed {seed}\n{traceback.format_exc()}", flush=True)
            return False
        tally["nights"] += 1
        print(f"{name}: {tally['kills']} kills so far", file=sys.stderr, flush=True)
        if tally["kills"] >= kills:
            break
    figures = ", ".join(f"{number:,} {what}" for what, number in sorted(tally.items()))
    print(f"{name}: passed in {time.monotonic() - began:.0f} s. {figures}.", flush=True)
    return True


async def run_all(seed: int, kills: int) -> bool:
    """Side by side, since each spends most of its time waiting."""
    runs = [
        # An outage is long, so one night of it will do.
        series(name, Plan(seed, webhook, 8, **trouble), 1 if "outage" in name else kills)
        for name, trouble in TROUBLES.items()
        for webhook in (False, True)
    ]
    return all(await asyncio.gather(*runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="At least, in each mode.")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    sys.exit(not asyncio.run(run_all(options.seed, options.kills)))


if __name__ == "__main__":
    main()
