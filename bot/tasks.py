"""Everything that runs in the background, so that it can be stopped together."""

import asyncio
from collections.abc import Coroutine
from typing import Any


class Tasks:
    def __init__(self) -> None:
        self.running: set[asyncio.Task[None]] = set()
        self._failure: BaseException | None = None
        self._failed = asyncio.Event()

    def spawn(self, work: Coroutine[Any, Any, None], name: str | None = None) -> None:
        task = asyncio.create_task(work, name=name)
        self.running.add(task)
        task.add_done_callback(self._finished)

    async def watch(self) -> None:
        """Raises the first error that escapes a task: half a bot is worse than a restart."""
        await self._failed.wait()
        assert self._failure is not None
        raise self._failure

    def fail(self, error: BaseException) -> None:
        """Makes `watch` raise this, unless an earlier error has."""
        self._failure = self._failure or error
        self._failed.set()

    async def cancel(self) -> None:
        while self.running:
            for task in self.running:
                task.cancel()
            # A library may swallow a cancellation, so ask again until all have gone.
            await asyncio.wait(self.running, timeout=0.2)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.fail(error)
