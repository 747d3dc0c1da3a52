"""Updates are committed here before Telegram is told that they arrived, then handled in order."""

import logging
import math
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Hashable, Iterable, Sequence
from typing import Any

import telegram
from telegram import Bot

from bot import limits
from bot.chat.intake.double_taps import DoubleTaps
from bot.chat.intake.hearing import Hearing
from bot.chat.updates import (
    Chatter,
    Command,
    PrivateText,
    Tap,
    TooFast,
    Update,
    read_update,
    unpack_update,
)
from bot.services.work import MustWait, Runner
from bot.tasks import Tasks
from storage.chat.inbox import Received

RawUpdate = dict[str, Any]
_log = logging.getLogger(__name__)
Handle = Callable[[Received, Update, dict[Hashable, object]], Awaitable[None]]
_Line = deque[tuple[Received, Update]]
_CHATTER_A_MINUTE = 60  # More would tell us nothing new about what has scrolled away.


class Dispatcher:
    """Hands stored updates to their handlers, in the order sent.

    An update that must wait for Telegram steps aside, with whatever its sender sends next.
    """

    def __init__(self, handle: Handle, tasks: Tasks) -> None:
        self._handle = handle
        self._tasks = tasks
        self._main: _Line = deque()
        self._aside: dict[int, _Line] = {}

    @property
    def oldest_unhandled(self) -> float:
        """The time at which the oldest unhandled update was received."""
        lines = (self._main, *self._aside.values())
        return min((line[0][0].received_at for line in lines if line), default=math.inf)

    def add(self, updates: Iterable[Received]) -> None:
        was_idle = not self._main
        self._main.extend((received, unpack_update(received.event)) for received in updates)
        if was_idle and self._main:
            self._tasks.spawn(self._work_through_main())

    async def _work_through_main(self) -> None:
        while self._main:
            received, update = self._main[0]
            sender = update.sender_id
            if sender in self._aside:
                self._aside[sender].append((received, update))
            else:
                try:
                    await self._handle(received, update, {})
                except MustWait:
                    self._aside[sender] = deque([(received, update)])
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


class Throttle:
    """Drops a flood of updates before it costs a transaction, so that it slows nobody else."""

    def __init__(self) -> None:
        self._minute = -math.inf
        self._counts: Counter[tuple[str, int]] = Counter()

    def admit(self, update: Update, now: float) -> Update | None:
        """Returns the update or, past a limit, `TooFast` for the first and None for the rest."""
        if now - self._minute >= 60:
            self._minute = now
            self._counts.clear()
        for counter, most in _quotas(update):
            self._counts[counter] += 1
            if self._counts[counter] > most:
                return _refusal(update) if self._counts[counter] == most + 1 else None
        return update


class Inbox:
    """Stores the updates that polling or the webhook brings, and passes them to the dispatcher."""

    def __init__(
        self,
        bot: Bot,
        runner: Runner,
        dispatcher: Dispatcher,
        hearing: Hearing,
        throttle: Throttle | None,
        double_taps: DoubleTaps | None,
    ) -> None:
        self._bot = bot
        self._runner = runner
        self._dispatcher = dispatcher
        self._hearing = hearing
        self._throttle = throttle
        self._double_taps = double_taps

    async def accept(self, updates: Sequence[RawUpdate], *, more_waiting: bool = False) -> None:
        """Stores the updates, after which they may be confirmed. One that comes twice acts once."""
        await self._hearing.follow_clock()
        stored = {raw["update_id"]: update for raw in updates if (update := self._to_store(raw))}
        if stored:
            fresh = await self._runner.run(lambda work: work.tx.inbox.add(stored, work.now))
            self._dispatcher.add(fresh)
        if updates:
            self._hearing.note_arrival()
        if not more_waiting:
            await self._hearing.heard()

    def _to_store(self, raw: RawUpdate) -> str | None:
        try:
            whole, now = telegram.Update.de_json(raw, self._bot), self._runner.clock.steady()
            update = read_update(whole, self._bot.username)
            if isinstance(update, Command) and update.sent_at:
                # It cannot be older than that, however far our clock is ahead of Telegram's.
                update.sent_at = max(update.sent_at, self._hearing.until)
            if update and self._throttle:
                update = self._throttle.admit(update, now)
            if isinstance(update, Tap) and whole.callback_query and self._double_taps:
                update.is_slip = self._double_taps.is_slip(whole.callback_query, now)
            return update.model_dump_json() if update else None
        except Exception:
            _log.exception("Update %d could not be read, and is skipped.", raw["update_id"])
            return None


def _quotas(update: Update) -> list[tuple[tuple[str, int], int]]:
    match update:
        case Tap():
            return [(("taps", update.sender_id), limits.TAPS_A_MINUTE_PER_PERSON)]
        case Command() | PrivateText():
            return [
                (("commands", update.sender_id), limits.COMMANDS_A_MINUTE_PER_PERSON),
                (("chat", update.chat.id), limits.COMMANDS_A_MINUTE_PER_GROUP),
            ]
        case Chatter():
            return [(("chatter", update.chat.id), _CHATTER_A_MINUTE)]
        case _:
            return []


def _refusal(update: Update) -> TooFast | None:
    if isinstance(update, Chatter):
        return None
    return TooFast.model_validate(update.model_dump(exclude={"kind"}))
