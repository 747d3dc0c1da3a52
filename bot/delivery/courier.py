"""Brings out-of-date messages up to date, as fast as the backlog allows."""

import asyncio
import logging
from collections.abc import Callable

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from bot.delivery import receipts
from bot.delivery.backlog import Backlog, Ticket
from bot.delivery.pacing import MINUTE
from bot.delivery.painter import Painter
from bot.delivery.parcel import Packer
from bot.delivery.trip import Trip
from bot.services.work import Runner
from bot.tasks import Tasks
from storage.messages import Stale
from storage.transaction import Transaction

_log = logging.getLogger(__name__)


class Courier:
    def __init__(
        self,
        bot: Bot,
        runner: Runner,
        backlog: Backlog,
        packer: Packer,
        painter: Painter | None,
        tasks: Tasks,
    ) -> None:
        self._bot = bot
        self._runner = runner
        self._clock = runner.clock
        self._backlog = backlog
        self._packer = packer
        self._painter = painter
        self._tasks = tasks
        # Each hears of every call that sends or edits, with its error if it failed.
        self.on_call: list[Callable[[Stale, TelegramError | None], None]] = []

    def notice(self, tx: Transaction) -> None:
        """To be called after every commit."""
        for stale in tx.messages.made_stale:
            self._backlog.add(stale)

    async def run(self) -> None:
        await self._runner.read(self._restore)
        changed = asyncio.Event()
        self._backlog.on_change = changed.set
        while True:
            changed.clear()
            while isinstance(taken := self._backlog.take(self._clock.now()), Ticket):
                self._tasks.spawn(self._deliver(taken))
            await self._clock.sleep_until(taken, changed)

    async def _restore(self, tx: Transaction) -> None:
        now = self._clock.now()
        calls = await tx.messages.calls_since(now - MINUTE) if self._backlog.paced else ()
        self._backlog.restore(await tx.messages.all_stale(), calls, now)

    async def _deliver(self, ticket: Ticket) -> None:
        try:
            is_done = await self._attempt(ticket)
        except InvalidToken:
            raise
        except Exception:
            _log.exception("The message %s could not be drawn.", ticket.stale.key)
            is_done = not await self._recover(ticket.stale)
        self._backlog.release(ticket, self._clock.now())
        if not is_done:
            self._backlog.add(ticket.stale)

    async def _recover(self, stale: Stale) -> bool:
        """Returns whether to try again at once."""
        try:
            return await self._runner.run(lambda work: receipts.undrawable(work, stale))
        except Exception:  # Its table may be unreadable too, which must not stop the others.
            _log.exception("Nothing could be done about %s.", stale.key)
            return False

    async def _attempt(self, ticket: Ticket) -> bool:
        """False if the message is still out of date."""
        stale = ticket.stale
        parcel = await self._runner.read(lambda tx: self._packer.pack(tx, stale, ticket.taken_at))
        if parcel is None:
            return True
        trip = Trip(self._bot, self._clock, self._backlog, ticket, parcel)
        outcome = await trip.make(self._painter)
        if ticket.called_at is not None:
            for notify in self.on_call:
                notify(stale, trip.error)
        await self._runner.run(lambda work: trip.record(work, outcome))
        # Older news may have filled the message, and left this for the next.
        return outcome.is_final and any(message.key == stale.key for message, _ in parcel.contents)
