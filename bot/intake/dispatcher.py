"""Hands stored updates to their handlers, in the order sent."""

import math
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Iterable

from bot.intake.events import Event, unpack_event
from bot.services.work import MustWait
from bot.tasks import Tasks
from storage.inbox import Received

Handle = Callable[[Received, Event, dict[Hashable, object]], Awaitable[None]]
_Line = deque[tuple[Received, Event]]


class Dispatcher:
    """One that has to wait for Telegram steps aside, with whatever its sender sends next."""

    def __init__(self, handle: Handle, tasks: Tasks) -> None:
        self._handle = handle
        self._tasks = tasks
        self._main: _Line = deque()
        self._aside: dict[int, _Line] = {}

    @property
    def oldest_unhandled(self) -> float:
        """When it was received."""
        lines = (self._main, *self._aside.values())
        return min((line[0][0].received_at for line in lines if line), default=math.inf)

    def add(self, updates: Iterable[Received]) -> None:
        was_idle = not self._main
        self._main.extend((received, unpack_event(received.event)) for received in updates)
        if was_idle and self._main:
            self._tasks.spawn(self._work_through_main())

    async def _work_through_main(self) -> None:
        while self._main:
            received, event = self._main[0]
            sender = event.sender_id
            if sender in self._aside:
                self._aside[sender].append((received, event))
            else:
                try:
                    await self._handle(received, event, {})
                except MustWait:
                    self._aside[sender] = deque([(received, event)])
                    self._tasks.spawn(self._work_through_aside(sender))
            self._main.popleft()

    async def _work_through_aside(self, sender: int) -> None:
        line = self._aside[sender]
        fetched: dict[Hashable, object] = {}
        while line:
            try:
                await self._handle(*line[0], fetched)
            except MustWait as wait:
                await wait.fetch()
            else:
                line.popleft()
                fetched = {}
        del self._aside[sender]
