"""One attempt to deliver a parcel, and what is to follow from how it went."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from telegram import Bot
from telegram.error import ChatMigrated, RetryAfter, TelegramError

from bot.clock import Clock
from bot.delivery import receipts, sender
from bot.delivery.backlog import Backlog, Ticket
from bot.delivery.failures import Failure, meaning_of, seconds_to_wait
from bot.delivery.pacing import MINUTE
from bot.delivery.painter import Painter
from bot.delivery.parcel import Parcel
from bot.screens.drawing import Drawing
from bot.services.work import Work
from storage.messages import Call, Shown, Urgency

_GIVE_UP_SECONDS = 24 * 3600

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Outcome:
    receipt: Callable[[Work, Parcel], Awaitable[None]]
    is_final: bool = True  # Or else the message is tried again.


class Trip:
    def __init__(
        self, bot: Bot, clock: Clock, backlog: Backlog, ticket: Ticket, parcel: Parcel
    ) -> None:
        self.error: TelegramError | None = None
        self._bot = bot
        self._clock = clock
        self._backlog = backlog
        self._ticket = ticket
        self._parcel = parcel
        self._message = parcel.message
        self._chat_id = ticket.stale.chat_id
        self._picture: bytes | None = None

    async def make(self, painter: Painter | None) -> Outcome:
        try:
            if self._parcel.is_reachable:
                outcome = _delivered(await self._show(painter))
            else:
                outcome = Outcome(receipts.dropped)
        except TelegramError as error:
            self.error = error
            return self._after(error)
        self._backlog.note_success(self._chat_id)
        return outcome

    async def record(self, work: Work, outcome: Outcome) -> None:
        await outcome.receipt(work, self._parcel)
        if self._backlog.paced and (called_at := self._ticket.called_at) is not None:
            call = Call(called_at, self._chat_id, self._ticket.stale.urgency)
            await work.tx.messages.add_call(call)
            await work.tx.messages.forget_calls(before=work.now - MINUTE)

    async def _show(self, painter: Painter | None) -> Shown:
        parcel, message, drawing = self._parcel, self._message, self._parcel.drawing
        if drawing is None:
            self._backlog.note_drawn(self._ticket, self._clock.now())
            if message.message_id is not None:
                await self._bot.delete_message(message.chat_id, message.message_id)
            return receipts.NOTHING
        # After a failure of any kind, text is the likeliest to get through.
        scene = drawing.picture if painter and not self._backlog.has_failed(self._chat_id) else None
        if not parcel.repost and message.digest == parcel.digest(with_picture=bool(scene)):
            return receipts.as_it_was(message)
        if painter and scene:
            is_turn = self._ticket.stale.urgency is Urgency.TURN
            self._picture = await painter.paint(scene, is_turn=is_turn)
        self._backlog.note_drawn(self._ticket, self._clock.now())
        while self._clock.now() < self._ticket.call_from:
            await self._clock.sleep_until(self._ticket.call_from)
        self._backlog.note_calling(self._ticket, self._clock.now())
        try:
            return self._shown_in(await self._call(drawing))
        finally:
            self._backlog.note_called(self._ticket, self._clock.now())

    async def _call(self, drawing: Drawing) -> int:
        """Returns the id of the message that shows it."""
        message = self._message
        if message.message_id is not None and not self._parcel.repost and not drawing.file:
            if self._picture or not message.has_photo:
                await sender.edit(self._bot, message, drawing, self._picture)
                return message.message_id
            drawing = replace(drawing, silent=True)  # Nothing turns a photo back into text.
        return await sender.send(self._bot, message, drawing, self._picture)

    def _shown_in(self, message_id: int | None) -> Shown:
        has_photo = self._picture is not None
        return Shown(message_id, has_photo, self._parcel.digest(with_picture=has_photo))

    def _after(self, error: TelegramError) -> Outcome:
        now = self._clock.now()
        if isinstance(error, RetryAfter):
            seconds = seconds_to_wait(error)
            _log.warning("Flood limit in chat %d: it waits %.0f s.", self._chat_id, seconds)
            self._backlog.note_flood(self._chat_id, now + seconds)
            return Outcome(partial(receipts.flooded, until=now + seconds), is_final=False)
        if isinstance(error, ChatMigrated):
            return Outcome(partial(receipts.chat_moved, new_chat_id=error.new_chat_id))
        failure = meaning_of(error)
        if failure is Failure.PASSING and now - self._ticket.stale.since < _GIVE_UP_SECONDS:
            _log.info("A call for chat %d failed (%s). Trying again.", self._chat_id, error)
            self._backlog.note_failure(self._chat_id, now)
            return Outcome(receipts.in_doubt, is_final=False)
        if self._parcel.drawing is None:  # A message that cannot be deleted may stay.
            return _delivered(receipts.NOTHING)
        return self._after_refusal(failure, error)

    def _after_refusal(self, failure: Failure, error: TelegramError) -> Outcome:
        if failure is Failure.UNCHANGED:
            self._backlog.note_success(self._chat_id)
            return _delivered(self._shown_in(self._message.message_id))
        if failure is Failure.MESSAGE_LOST and self._message.message_id is not None:
            return Outcome(receipts.message_lost, is_final=False)
        if failure is Failure.UNREACHABLE:
            _log.info("Chat %d cannot be reached: %s", self._chat_id, error)
            return Outcome(receipts.chat_refused)
        if self._picture:
            self._backlog.note_failure(self._chat_id, self._clock.now())
            return Outcome(receipts.photos_refused, is_final=False)
        _log.error("Telegram refused the message %s: %s", self._message.key, error)
        return Outcome(receipts.dropped)


def _delivered(shown: Shown) -> Outcome:
    return Outcome(partial(receipts.delivered, shown=shown))
