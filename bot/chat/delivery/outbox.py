"""Brings stale messages up to date, as fast as the send queue allows."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from bot.chat.delivery import outcomes
from bot.chat.delivery.pacing import MINUTE
from bot.chat.delivery.painter import Painter
from bot.chat.delivery.renderer import Renderer
from bot.chat.delivery.send_queue import Attempt, SendQueue
from bot.chat.delivery.sender import OnRedraw, Sender
from bot.services.work import Runner
from bot.tasks import Tasks
from storage.chat.messages import Stale
from storage.database import Transaction
from storage.errors import Damaged

_log = logging.getLogger(__name__)


@dataclass
class Outbox:
    """Takes each attempt from the queue, renders its message, sends it and stores the outcome."""

    _bot: Bot
    _runner: Runner
    _queue: SendQueue
    _renderer: Renderer
    _painter: Painter | None
    _tasks: Tasks
    _on_redraw: OnRedraw
    # Each hears of every call that sends or edits, with its error if it failed.
    on_call: list[Callable[[Stale, TelegramError | None], None]] = field(default_factory=list)

    def after_commit(self, tx: Transaction) -> None:
        for stale in tx.messages.made_stale:
            self._queue.add(self._in_steady_time(stale))

    async def run(self) -> None:
        await self._runner.read(self._restore)
        changed = asyncio.Event()
        self._queue.on_change = changed.set
        while True:
            changed.clear()
            while isinstance(taken := self._queue.take(self._runner.clock.steady()), Attempt):
                self._tasks.spawn(self._deliver(taken))
            await self._runner.clock.sleep(taken - self._runner.clock.steady(), changed)

    async def _restore(self, tx: Transaction) -> None:
        clock = self._runner.clock
        calls = await tx.messages.calls_since(clock.now() - MINUTE) if self._queue.paced else ()
        self._queue.restore(
            map(self._in_steady_time, await tx.messages.all_stale()),
            (replace(call, at=clock.to_steady(call.at)) for call in calls),
            clock.steady(),
        )

    def _in_steady_time(self, stale: Stale) -> Stale:
        since = self._runner.clock.to_steady(stale.since)
        return Stale(stale.key, stale.chat_id, stale.urgency, since)

    async def _deliver(self, attempt: Attempt) -> None:
        try:
            is_done = await self._try(attempt)
        except (InvalidToken, Damaged):
            raise
        except Exception:
            _log.exception("The message %s could not be rendered.", attempt.stale.key)
            is_done = not await self._recover(attempt.stale)
        self._queue.release(attempt, self._runner.clock.steady())
        if not is_done:
            self._queue.add(attempt.stale)

    async def _recover(self, stale: Stale) -> bool:
        """Returns whether to try again at once."""
        try:
            return await self._runner.run(lambda work: outcomes.unrenderable(work, stale))
        except Exception:  # Its table may be unreadable too, which must not stop the others.
            _log.exception("Nothing could be done about %s.", stale.key)
            return False

    async def _try(self, attempt: Attempt) -> bool:
        """False if the message is still out of date."""
        stale = attempt.stale
        outgoing = await self._runner.read(
            lambda tx: self._renderer.render(tx, stale, self._runner.clock.now())
        )
        if outgoing is None:
            return True
        sender = Sender(
            self._bot, self._runner.clock, self._queue, attempt, outgoing, self._on_redraw
        )
        outcome = await sender.send(self._painter)
        if attempt.called_at is not None:
            for notify in self.on_call:
                notify(stale, sender.error)
        await self._runner.run(lambda work: sender.record(work, outcome))
        # Older news may have filled the message, and left this for the next.
        return outcome.is_final and any(
            message.key == stale.key for message, _ in outgoing.contents
        )
