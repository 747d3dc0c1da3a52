"""The one source of time, which tests replace."""

import asyncio
import math
import time
from contextlib import suppress

_LEAST_JUMP = 1.0
_WATCH_SECONDS = 1.0
_ROUNDING_UP = 0.0005  # uvloop rounds to milliseconds, and whoever woke too early would spin.
_FROZEN_SECONDS = 5.0  # A process that is held up for longer was suspended, not busy.


class Clock:
    """Tells the date, for what is stored, and a steady time, for measuring waits in memory.

    The system's clock may be set back, or leap over a laptop's sleep. `now` follows only when
    `follow` is called, so that the stored timers can be put right at the same moment.
    """

    def __init__(self) -> None:
        self._frozen_for = 0.0
        self._runs_until = math.inf
        self._offset = self._system() - self.steady()

    def now(self) -> float:
        return self.steady() + self._offset

    def steady(self) -> float:
        """Seconds from any moment. It never goes back, and stands still while the bot does."""
        reading = time.monotonic()
        if reading > self._runs_until:  # Some systems count a sleep, and all count a SIGSTOP.
            self._frozen_for += reading - self._runs_until
            self._runs_until = reading
        return reading - self._frozen_for

    def to_steady(self, moment: float) -> float:
        return moment - self._offset

    def from_steady(self, moment: float) -> float:
        return moment + self._offset

    def jump(self) -> float:
        """Returns how far the system's clock is ahead of `now`, or 0 if they are close."""
        seconds = self._system() - self.now()
        return seconds if abs(seconds) >= _LEAST_JUMP else 0

    def follow(self, jump: float) -> None:
        self._offset += jump

    async def wait_for_jump(self) -> None:
        try:
            while not self.jump():
                self._runs_until = time.monotonic() + _FROZEN_SECONDS
                await asyncio.sleep(_WATCH_SECONDS)
        finally:
            self._runs_until = math.inf

    async def sleep(self, seconds: float, wake: asyncio.Event | None = None) -> None:
        """Returns sooner if `wake` is set."""
        with suppress(TimeoutError):
            async with asyncio.timeout(None if seconds == math.inf else seconds + _ROUNDING_UP):
                await (wake or asyncio.Event()).wait()

    def _system(self) -> float:
        return time.time()
