"""Moves, hints and reviews, each within a time limit."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import TypeVar

from bot.computer.worker import Unavailable, Worker
from engine.cards import Card
from engine.moves import Move
from engine.players.coach import Hint, Mistake, hint_for, mistake_in
from engine.players.levels import Level, choose_move
from engine.players.loading import import_strong, load_strong
from engine.view import SeatView

MOVE_SECONDS = 1.0
FULL_MOVE_SECONDS = 10.0
LOADING_SECONDS = 10.0  # For a move or a hint while the kernel compiles, on a slow machine.
HINT_SECONDS = 3.0
REVIEW_SECONDS = 8.0
MOST_COACHED = 4  # Hints and reviews at once. A move waits for at most one job of each.
MOST_MISTAKES = 2  # Among the cards. A review adds the worst of the auction.

_Answer = TypeVar("_Answer")


class Thinker:
    """What the bot asks for a computer's move, a hint or a review.

    While the worker loads, a stand-in runs the same kernel uncompiled, with less search.
    """

    def __init__(self, worker: Worker | None = None, stand_in: Worker | None = None) -> None:
        self._worker = worker or Worker(load_strong, time.monotonic)
        self._stand_in = stand_in or Worker(import_strong, time.monotonic, NUMBA_DISABLE_JIT="1")
        self._handover: asyncio.Task[None] | None = None
        self._coaching = asyncio.Semaphore(MOST_COACHED)

    def warm_up(self) -> None:
        """Starts loading the strong player, and returns at once. Call it on the event loop."""
        self._worker.start()
        if not self._worker.is_ready:
            self._stand_in.start()
            if self._handover is None or self._handover.done():
                self._handover = asyncio.create_task(self._hand_over(), name="handover")

    async def ready(self) -> bool:
        """Waits for the strong player to load, and says whether it did."""
        return await self._worker.ready()

    async def choose(self, level: Level, view: SeatView, seed: int) -> Move:
        """The move that this level makes. `good` chooses if `strong` cannot answer in time."""
        if level is Level.STRONG:
            with suppress(Unavailable, TimeoutError):
                return await self._run(
                    partial(choose_move, level, view, Random(seed)), MOVE_SECONDS
                )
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
        """The move that `strong` would make, or None if the coach is busy."""
        if not self._coaching.locked():
            with suppress(Unavailable, TimeoutError):
                async with self._coaching:
                    return await self._run(partial(hint_for, view, Random(seed)), HINT_SECONDS)
        return None

    async def review(
        self, turns: Sequence[tuple[SeatView, Move]], seed: int
    ) -> list[Mistake] | None:
        """The worst call, then the worst cards. None if the coach is busy or not ready."""
        if self._coaching.locked():
            return None
        jobs = [partial(mistake_in, view, played, Random(seed)) for view, played in turns]
        try:
            async with self._coaching, asyncio.timeout(REVIEW_SECONDS):
                # One at a time, so that tables' moves get in between.
                found = [await self._worker.run(job) for job in jobs]
        except (Unavailable, TimeoutError):
            return None
        worst = sorted(filter(None, found), key=lambda mistake: -mistake.cost)
        cards = [mistake for mistake in worst if isinstance(mistake.played, Card)]
        calls = [mistake for mistake in worst if mistake not in cards]
        return [*calls[:1], *cards[:MOST_MISTAKES]]

    async def close(self) -> None:
        await self._stand_in.close()
        await self._worker.close()
        if self._handover:
            await self._handover

    async def _run(self, job: Callable[[], _Answer], seconds: float) -> _Answer:
        """Runs a job in the worker or, until that has loaded, in the stand-in."""
        self.warm_up()
        if not self._worker.is_ready:
            with suppress(Unavailable):  # The handover fails its jobs, and the worker takes them.
                async with asyncio.timeout(LOADING_SECONDS):
                    await self._stand_in.ready()
                    return await self._stand_in.run(job)
        async with asyncio.timeout(seconds):
            return await self._worker.run(job)

    async def _hand_over(self) -> None:
        if await self._worker.ready():
            await self._stand_in.stop()
