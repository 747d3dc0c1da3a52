"""The one source of time, which tests replace."""

import asyncio
import math
import time
from contextlib import suppress


class Clock:
    def now(self) -> float:
        return time.time()

    async def sleep_until(self, moment: float, wake: asyncio.Event | None = None) -> None:
        """Returns sooner if `wake` is set."""
        with suppress(TimeoutError):
            async with asyncio.timeout(None if moment == math.inf else moment - self.now()):
                await (wake or asyncio.Event()).wait()

    async def sleep(self, seconds: float) -> None:
        await self.sleep_until(self.now() + seconds)
