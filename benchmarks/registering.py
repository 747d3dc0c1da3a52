"""What a tap on Register costs, as more and more people are looking for a partner.

It is this process's CPU time from the tap until every message is up to date, so the playground's
share is counted in. There are no flood limits and no pictures.
"""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load.report import print_table
from tests.support.club import Club
from tests.support.night import Night

LOOKING = (10, 30, 60, 120)
_TAPS = 6  # Measured at each of those.


async def measure(folder: Path) -> list[tuple[int, str, str]]:
    club = Club(folder / "briscola.db")
    await club.start()
    try:
        night = await Night.open(club, "256 reentry 1", (LOOKING[-1] + _TAPS) // 2)
        costs, calls = [], []
        for person in night.people:
            began, before = time.process_time(), club.telegram.counts.total()
            await club.tap(person, night.board, "Register")
            costs.append(1000 * (time.process_time() - began))
            calls.append(club.telegram.counts.total() - before)
    finally:
        await club.stop()
        await club.telegram.stop()
    return [
        (n, f"{median(costs[n : n + _TAPS]):.0f}", f"{median(calls[n : n + _TAPS]):.0f}")
        for n in LOOKING
    ]


def main() -> None:
    with TemporaryDirectory() as folder:
        print_table(("Looking", "CPU ms a tap", "Calls"), asyncio.run(measure(Path(folder))))


if __name__ == "__main__":
    main()
