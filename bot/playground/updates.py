"""The updates that wait for the bot, until it confirms them or they grow too old."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random

from bot.playground.errors import ApiError, Json, conflict

TAP_LIFETIME = 150
MESSAGE_LIFETIME = 24 * 3600
_FIRST_ID = 700_000_000
_HISTORY = 1000
_OFFSET_SLACK = 10


@dataclass(eq=False, slots=True)
class Pending:
    """An update that the bot has not confirmed yet."""

    update: Json
    lane: int
    """A webhook gets the updates of one lane (a chat, or a person's taps) one at a time."""
    expires_at: float
    handed_over: bool = False


class Updates:
    """The queue of updates, for both long polling and the webhook."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._next_id = _FIRST_ID
        self._pending: dict[Pending, None] = {}
        self._poller: asyncio.Future[ApiError | None] | None = None
        self.allowed: list[str] = []
        self.arrived = asyncio.Event()
        self.history: deque[Json] = deque(maxlen=_HISTORY)

    @property
    def unconfirmed(self) -> int:
        return sum(1 for _ in self.waiting())

    def push(self, kind: str, payload: Json, lane: int) -> None:
        if self.allowed and kind not in self.allowed:
            return
        update = {"update_id": self._next_id, kind: payload}
        self._next_id += 1
        self.history.append(update)
        self._enqueue(update, lane)

    def redeliver(self, update: Json | None = None) -> None:
        """Sends an update from `history` (by default the last) again, under the same id."""
        self._enqueue(update or self.history[-1], lane=0)

    def restart_ids(self, seed: int = 0) -> None:
        """Renumbers updates from a lower id, as Telegram may after a week of silence."""
        self._next_id = Random(seed).randrange(1, self._next_id // 2 + 2)

    def waiting(self) -> Iterator[Pending]:
        now = self._now()
        return (pending for pending in self._pending if pending.expires_at >= now)

    def confirm(self, pending: Pending) -> None:
        self._pending.pop(pending, None)

    def drop_all(self) -> None:
        self._pending.clear()

    async def poll(self, offset: int, limit: int, seconds: float) -> list[Json]:
        """Answers getUpdates: confirms those before `offset`, and waits for more."""
        self.interrupt(
            conflict(
                "terminated by other getUpdates request; "
                "make sure that only one bot instance is running"
            )
        )
        self._confirm_before(offset)
        if seconds > 0 and not any(self.waiting()):
            self._poller = poller = asyncio.get_running_loop().create_future()
            with suppress(TimeoutError):
                if error := await asyncio.wait_for(poller, seconds):
                    raise error
        batch = list(islice(self.waiting(), limit))
        for pending in batch:
            pending.handed_over = True
        return [pending.update for pending in batch]

    def interrupt(self, error: ApiError | None = None) -> None:
        """Ends the long poll in progress, if there is one."""
        if self._poller and not self._poller.done():
            self._poller.set_result(error)

    def _enqueue(self, update: Json, lane: int) -> None:
        lifetime = TAP_LIFETIME if "callback_query" in update else MESSAGE_LIFETIME
        self._pending[Pending(update, lane, self._now() + lifetime)] = None
        self.arrived.set()
        self.interrupt()

    def _confirm_before(self, offset: int) -> None:
        if offset < 0:
            self._pending = dict.fromkeys(list(self._pending)[offset:])
            return
        # An offset from before the ids restarted says nothing of the updates since.
        is_stale = offset > self._next_id + _OFFSET_SLACK
        lowest = self._next_id if is_stale else 0
        now, confirmed = self._now(), 0
        for place, pending in enumerate(self._pending, 1):
            if not pending.handed_over and pending.expires_at >= now:
                break
            if pending.handed_over and lowest <= pending.update["update_id"] < offset:
                confirmed = place
        for pending in list(islice(self._pending, confirmed)):
            self.confirm(pending)
