"""Moves, hints and reviews, each within a time limit."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import TypeVar

from bot.computer.worker import Unavailable, Worker
from engine.moves import Move
from engine.players.coach import Hint, Mistake, hint_for, mistake_in
from engine.players.levels import Level, choose_move
from engine.players.loading import load_strong
from engine.view import SeatView

MOVE_SECONDS = 1.0
FULL_MOVE_SECONDS = 10.0
HINT_SECONDS = 3.0
REVIEW_SECONDS = 8.0
MOST_COACHED = 4  # Hints and reviews at once. A move waits for at most one job of each.
MOST_MISTAKES = 2

_Advice = TypeVar("_Advice")


class Thinker:
    """What the bot asks for a computer's move, a hint or a review."""

    def __init__(self, worker: Worker | None = None) -> None:
        self._worker = worker or Worker(load_strong, time.monotonic)
        self._coaching = asyncio.Semaphore(MOST_COACHED)

    def warm_up(self) -> None:
        """Starts loading the strong player, and returns at once. Call it on the event loop."""
        self._worker.start()

    async def ready(self) -> bool:
        """Waits for the strong player to load, and says whether it did."""
        return await self._worker.ready()

    async def choose(self, level: Level, view: SeatView, seed: int) -> Move:
        """The move that this level makes. `good` chooses if `strong` cannot answer in time."""
        if level is Level.STRONG:
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(MOVE_SECONDS):
                    return await self._worker.run(partial(choose_move, level, view, Random(seed)))
            level = Level.GOOD
        return choose_move(level, view, Random(seed))

    async def full_strength(self, view: SeatView, seed: int) -> Move | None:
        """The move that `strong` makes with its whole search, or None if it cannot answer yet."""
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(FULL_MOVE_SECONDS):
                job = partial(choose_move, Level.STRONG, view, Random(seed))
                return await self._worker.run(job)
        return None

    async def hint(self, view: SeatView, seed: int) -> Hint | None:
        """The move that `strong` would make, or None if the coach is busy or not ready."""
        hints = await self._coach([partial(hint_for, view, Random(seed))], HINT_SECONDS)
        return hints[0] if hints else None

    async def review(
        self, turns: Sequence[tuple[SeatView, Move]], seed: int
    ) -> list[Mistake] | None:
        """The cards that cost most, worst first. None if the coach is busy or not ready."""
        jobs = [partial(mistake_in, view, played, Random(seed)) for view, played in turns]
        found = await self._coach(jobs, REVIEW_SECONDS)
        if found is None:
            return None
        return sorted(filter(None, found), key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]

    async def close(self) -> None:
        await self._worker.close()

    async def _coach(
        self, jobs: Sequence[Callable[[], _Advice]], seconds: float
    ) -> list[_Advice] | None:
        if not self._coaching.locked():
            with suppress(Unavailable, TimeoutError):
                async with self._coaching, asyncio.timeout(seconds):
                    # One at a time, so that tables' moves get in between.
                    return [await self._worker.run(job) for job in jobs]
        return None
