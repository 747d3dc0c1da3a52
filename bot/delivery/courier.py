"""Brings out-of-date messages up to date, as fast as the backlog allows."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from telegram import Bot
from telegram.error import ChatMigrated, InvalidToken, RetryAfter, TelegramError

from bot.delivery import receipts, sender
from bot.delivery.backlog import Backlog
from bot.delivery.failures import Failure, meaning_of, seconds_to_wait
from bot.delivery.painter import Painter
from bot.delivery.parcel import Packer, Parcel
from bot.services.chats import follow_to_supergroup
from bot.services.work import Runner, Work
from bot.tasks import Tasks
from storage.messages import Shown, Stale, Urgency
from storage.transaction import Transaction

_TURN_PATIENCE = 0.25  # Seconds that a turn waits for its picture.
_PATIENCE = 3.0
_GIVE_UP_SECONDS = 24 * 3600

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Trip:
    stale: Stale
    called_at: float | None = None
    digest: str | None = None
    with_picture: bool = False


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
        self._wake = asyncio.Event()
        # Each hears of every call that sends or edits, with its error if it failed.
        self.on_call: list[Callable[[Stale, TelegramError | None], None]] = []

    def notice(self, tx: Transaction) -> None:
        """To be called after every commit."""
        for stale in tx.messages.made_stale:
            self._backlog.add(stale)
            self._wake.set()

    async def run(self) -> None:
        for stale in await self._runner.read(lambda tx: tx.messages.all_stale()):
            self._backlog.add(stale)
        while True:
            self._wake.clear()
            while isinstance(taken := self._backlog.take(self._clock.now()), Stale):
                self._tasks.spawn(self._deliver(_Trip(taken)))
            await self._clock.sleep_until(taken, self._wake)

    async def _deliver(self, trip: _Trip) -> None:
        stale = trip.stale
        try:
            is_done = await self._attempt(trip)
        except InvalidToken:
            raise
        except Exception:
            # It stays out of date in the store, so the next change or restart tries again.
            _log.exception("The message %s could not be drawn.", stale.key)
            is_done = True
        self._backlog.release(stale, trip.called_at)
        if not is_done:
            self._backlog.add(stale)
        self._wake.set()

    async def _attempt(self, trip: _Trip) -> bool:
        """False if the message is still out of date."""
        stale, now = trip.stale, self._clock.now()
        parcel = await self._runner.read(lambda tx: self._packer.pack(tx, stale, now))
        if parcel is None:
            return True
        receipt: Callable[[Work], Awaitable[None]] | None
        failure = None
        try:
            if parcel.is_reachable:
                shown = await self._show(trip, parcel)
                receipt = partial(receipts.delivered, parcel=parcel, shown=shown)
            else:
                receipt = partial(receipts.dropped, parcel=parcel)
            self._backlog.note_success(stale.chat_id)
            is_done = True
        except TelegramError as error:
            receipt, is_done = self._after(failure := error, trip, parcel)
        for notify in self.on_call if trip.called_at else ():
            notify(stale, failure)
        if receipt:
            await self._runner.run(receipt)
        # Older news may have filled the message, and left this for the next.
        return is_done and any(message.key == stale.key for message, _ in parcel.contents)

    async def _show(self, trip: _Trip, parcel: Parcel) -> Shown:
        message, drawing = parcel.message, parcel.drawing
        if drawing is None:
            if message.message_id is not None:
                await self._bot.delete_message(message.chat_id, message.message_id)
            return receipts.NOTHING
        # After a failure of any kind, text is the likeliest to get through.
        painter = None if self._backlog.has_failed(message.chat_id) else self._painter
        scene = drawing.picture if painter else None
        if not parcel.repost and message.digest == parcel.digest(with_picture=bool(scene)):
            return receipts.as_it_was(message)
        patience = _TURN_PATIENCE if trip.stale.urgency is Urgency.TURN else _PATIENCE
        picture = await painter.paint(scene, patience) if painter and scene else None
        trip.with_picture = picture is not None
        trip.digest = parcel.digest(with_picture=trip.with_picture)
        is_editable = message.message_id is not None and not parcel.repost and not drawing.file
        try:
            # Nothing turns a photo back into text.
            if is_editable and (picture or not message.has_photo):
                await sender.edit(self._bot, message, drawing, picture)
                return Shown(message.message_id, trip.with_picture, trip.digest)
            drawing = replace(drawing, silent=True) if is_editable else drawing
            message_id = await sender.send(self._bot, message, drawing, picture)
            return Shown(message_id, trip.with_picture, trip.digest)
        finally:
            trip.called_at = self._clock.now()

    def _after(
        self, error: TelegramError, trip: _Trip, parcel: Parcel
    ) -> tuple[Callable[[Work], Awaitable[None]] | None, bool]:
        """What to store after a failed call, and whether that is the end of the message."""
        chat_id, now = trip.stale.chat_id, self._clock.now()
        if isinstance(error, RetryAfter):
            _log.warning(
                "Flood limit in chat %d: it waits %.0f s.", chat_id, seconds_to_wait(error)
            )
            self._backlog.note_flood(chat_id, seconds_to_wait(error), now)
            return None, False
        if isinstance(error, ChatMigrated):
            new_id = error.new_chat_id
            return partial(follow_to_supergroup, old_chat_id=chat_id, new_chat_id=new_id), True
        failure = meaning_of(error)
        if failure is Failure.PASSING and now - trip.stale.since < _GIVE_UP_SECONDS:
            _log.info("A call for chat %d failed (%s). Trying again.", chat_id, error)
            self._backlog.note_failure(chat_id, now)
            return partial(receipts.in_doubt, parcel=parcel), False
        if parcel.drawing is None:  # A message that cannot be deleted may stay.
            return partial(receipts.delivered, parcel=parcel, shown=receipts.NOTHING), True
        return self._after_refusal(failure, error, trip, parcel)

    def _after_refusal(
        self, failure: Failure, error: TelegramError, trip: _Trip, parcel: Parcel
    ) -> tuple[Callable[[Work], Awaitable[None]] | None, bool]:
        message = parcel.message
        if failure is Failure.UNCHANGED:
            self._backlog.note_success(message.chat_id)
            shown = Shown(message.message_id, trip.with_picture, trip.digest)
            return partial(receipts.delivered, parcel=parcel, shown=shown), True
        if failure is Failure.MESSAGE_LOST and message.message_id is not None:
            return partial(receipts.message_lost, parcel=parcel), False
        if failure is Failure.UNREACHABLE:
            _log.info("Chat %d cannot be reached: %s", message.chat_id, error)
            return partial(receipts.chat_refused, parcel=parcel), True
        if trip.with_picture:
            self._backlog.note_failure(message.chat_id, self._clock.now())
            return partial(receipts.photos_refused, parcel=parcel), False
        _log.error("Telegram refused the message %s: %s", message.key, error)
        return partial(receipts.dropped, parcel=parcel), True
