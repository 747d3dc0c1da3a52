"""Twenty tables with three strong seats each, all playing at once with no pause between cards.

Shows how long a strong move waits, and how long anything else on the event loop does meanwhile.
"""

import asyncio
import sys
import time
from collections.abc import Callable
from random import Random
from statistics import median, quantiles
from typing import TypeVar

from bot.computer import Thinker
from bot.computer.worker import Worker
from engine.cards import Card
from engine.deal import Deal
from engine.players.levels import Level
from engine.players.loading import load_strong
from engine.rules import Options
from engine.variants import variant_for
from engine.view import SeatView, seat_view

TABLES, DEALS = 20, 3
LEVELS = (Level.PLAIN, Level.STRONG, Level.STRONG, Level.STRONG)
TICK = 0.005
MOST_LAG_MS = 20

_Result = TypeVar("_Result")


class CountingWorker(Worker):
    answers = 0

    async def run(self, job: Callable[[], _Result]) -> _Result:
        result = await super().run(job)
        self.answers += 1
        return result


async def play_table(
    thinker: Thinker, seed: int, waits: list[float]
) -> list[tuple[SeatView, Card]]:
    """Returns the plain seat's turns in the last deal."""
    random = Random(seed)
    for dealer in range(DEALS):
        deal, turns = Deal.start(variant_for(4).shuffled(random), 4, dealer, Options()), []
        while (seat := deal.turn) is not None:
            view, began = seat_view(deal, seat), time.perf_counter()
            card = await thinker.choose(LEVELS[seat], view, random.getrandbits(32))
            if LEVELS[seat] is Level.STRONG:
                waits.append(time.perf_counter() - began)
            else:
                turns.append((view, card))
            deal = deal.play(seat, card)
    return turns


async def lags_until(done: asyncio.Future[_Result]) -> list[float]:
    lags = []
    while not done.done():
        began = time.perf_counter()
        await asyncio.sleep(TICK)
        lags.append(time.perf_counter() - began - TICK)
    return lags


def report(what: str, seconds: list[float]) -> float:
    slow = 1000 * quantiles(seconds, n=100)[-1]
    print(f"{what}: median {1000 * median(seconds):.1f} ms, 99th percentile {slow:.1f} ms")
    return slow


async def main() -> bool:
    worker = CountingWorker(load_strong, time.monotonic)
    thinker, waits = Thinker(worker), []
    report("Event loop's lag, idle", await lags_until(asyncio.create_task(asyncio.sleep(2))))
    began = time.perf_counter()
    report("Event loop's lag, loading", await lags_until(asyncio.create_task(thinker.ready())))
    print(f"Loading: {time.perf_counter() - began:.1f} s")
    tables = asyncio.gather(*(play_table(thinker, seed, waits) for seed in range(TABLES)))
    lag = report("Event loop's lag, playing", await lags_until(tables))
    report("Wait for a strong move", waits)
    print(f"Moves that fell back to good: {len(waits) - worker.answers} of {len(waits)}")
    reviews = []
    for turns in tables.result()[:5]:
        began = time.perf_counter()
        answered = await thinker.review(turns, 0) is not None
        reviews.append(time.perf_counter() - began if answered else float("inf"))
    print(f"Slowest of {len(reviews)} reviews: {max(reviews):.1f} s")
    await thinker.close()
    return lag <= MOST_LAG_MS


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
