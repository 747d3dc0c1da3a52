import asyncio
import math

from bot.clock import Clock

START = 1_800_000_000.0


class ManualClock(Clock):
    """Time moves only when a test moves it."""

    def __init__(self):
        self.time = START
        self._sleepers = {}

    def now(self):
        return self.time

    async def sleep_until(self, moment, wake=None):
        if moment <= self.time:
            await asyncio.sleep(0)
            return
        task, wake = asyncio.current_task(), wake or asyncio.Event()
        self._sleepers[task] = (moment, wake)
        try:
            await wake.wait()
        finally:
            del self._sleepers[task]

    def is_asleep(self, task):
        return task in self._sleepers and not self._sleepers[task][1].is_set()

    @property
    def next_waking(self):
        return min((moment for moment, _ in self._sleepers.values()), default=math.inf)

    def move_to(self, moment):
        self.time = moment
        for due, wake in self._sleepers.values():
            if due <= moment:
                wake.set()
