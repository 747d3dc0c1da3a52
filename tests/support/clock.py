import asyncio
import math

from bot.clock import Clock

START = 1_800_000_000.0
# Far from the date, so that mixing the two up shows; yet near enough for exact sums.
_STEADY_BEHIND = 500_000_000.0


class ManualClock(Clock):
    """Time moves only when a test moves it. `time` is the true time, which Telegram keeps."""

    def __init__(self):
        self.time = START
        self._wrong_by = self._suspended_for = 0.0
        self._sleepers = {}
        self._jumped = asyncio.Event()
        super().__init__()

    def steady(self):
        return self.time - self._suspended_for - _STEADY_BEHIND

    def _system(self):
        return self.time + self._wrong_by

    async def wait_for_jump(self):
        while not self.jump():
            self._jumped = asyncio.Event()
            await self.sleep(math.inf, self._jumped)

    async def sleep(self, seconds, wake=None):
        if seconds <= 0:
            await asyncio.sleep(0)
            return
        task, wake = asyncio.current_task(), wake or asyncio.Event()
        self._sleepers[task] = (self.time + seconds, wake)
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
        """Ordinary time passes, however much."""
        self.time = moment
        for due, wake in self._sleepers.values():
            if due <= moment:
                wake.set()

    def set_system_clock(self, *, by):
        """No time passes, but the machine thinks otherwise."""
        self._wrong_by += by
        self._jumped.set()

    def suspend(self, seconds):
        """The machine sleeps, and its timers with it."""
        self.time += seconds
        self._suspended_for += seconds
        self._sleepers = {task: (at + seconds, wake) for task, (at, wake) in self._sleepers.items()}
        self._jumped.set()
