"""One attempt to make a chat show a rendered message, and what its outcome is."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from telegram import Bot, InputFile
from telegram.error import BadRequest, ChatMigrated, RetryAfter, TelegramError

from bot.chat.api import post, seconds_to_wait
from bot.chat.delivery import outcomes
from bot.chat.delivery.pacing import MINUTE
from bot.chat.delivery.painter import Painter, print_pdf
from bot.chat.delivery.renderer import Outgoing
from bot.chat.delivery.send_queue import Attempt, SendQueue
from bot.chat.failures import Failure, meaning_of
from bot.chat.ui.buttons import Button, PageButton
from bot.chat.ui.screen import File, Rendered
from bot.clock import Clock
from bot.services.work import Work
from bot.texts.markup import to_html
from storage.chat.messages import ApiCall, Message, Shown, Urgency

_GIVE_UP_SECONDS = 24 * 3600
_PICTURE_NAME = "briscola.jpg"
# Telegram's server sits out up to 8 s of flood waits, and then makes the call after all.
# Giving up sooner would send the message twice.
_ANSWER_SECONDS = 12.0
_Fields = dict[str, Any]
# Takes a chat, a message's id unless it is new, its content unless it is to go, and the time.
OnRedraw = Callable[[int, int | None, Rendered | None, float], None]
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How an attempt went: what to store, and whether the message is done with."""

    record: Callable[[Work, Outgoing], Awaitable[None]]
    is_final: bool = True  # Or else the message is tried again.


class Sender:
    """Makes one attempt's call to Telegram, and works out what the answer means."""

    def __init__(
        self,
        bot: Bot,
        clock: Clock,
        queue: SendQueue,
        attempt: Attempt,
        outgoing: Outgoing,
        on_redraw: OnRedraw,
    ) -> None:
        self.error: TelegramError | None = None
        self._bot = bot
        self._clock = clock
        self._queue = queue
        self._attempt = attempt
        self._outgoing = outgoing
        self._on_redraw = on_redraw
        self._message = outgoing.message
        self._chat_id = attempt.stale.chat_id
        self._picture: bytes | None = None

    async def send(self, painter: Painter | None) -> Outcome:
        try:
            if self._outgoing.is_reachable:
                outcome = _delivered(await self._show(painter))
            else:
                outcome = Outcome(outcomes.dropped)
        except TelegramError as error:
            self.error = error
            return self._after(error)
        self._queue.note_success(self._chat_id)
        return outcome

    async def record(self, work: Work, outcome: Outcome) -> None:
        await outcome.record(work, self._outgoing)
        if self._queue.paced and (called_at := self._attempt.called_at) is not None:
            call = ApiCall(
                self._clock.from_steady(called_at), self._chat_id, self._attempt.stale.urgency
            )
            await work.tx.messages.add_call(call)
            await work.tx.messages.forget_calls(before=work.now - MINUTE)

    async def _show(self, painter: Painter | None) -> Shown:
        outgoing, message, rendered = self._outgoing, self._message, self._outgoing.rendered
        if rendered is None:
            self._queue.note_rendered(self._attempt, self._clock.steady())
            if message.message_id is not None:
                await self._remove(message.message_id, painter)
            return outcomes.NOTHING
        # After a failure of any kind, text is the likeliest to get through.
        scene = rendered.picture if painter and not self._queue.has_failed(self._chat_id) else None
        if not outgoing.resend and message.digest == outgoing.digest(with_picture=bool(scene)):
            return outcomes.as_it_was(message)
        if file := rendered.file:
            rendered = replace(rendered, file=File(file.name, await asyncio.to_thread(_made, file)))
        if painter and scene:
            is_turn = self._attempt.stale.urgency is Urgency.TURN
            self._picture = await painter.paint(scene, is_turn=is_turn)
        self._queue.note_rendered(self._attempt, self._clock.steady())
        async with self._paced():
            return self._shown_in(await self._call(rendered))

    async def _remove(self, message_id: int, painter: Painter | None) -> None:
        """Deletes the message or, once Telegram no longer allows that, empties it."""
        message = self._message
        self._announce(message_id, None)
        try:
            await self._bot.delete_message(message.chat_id, message_id)
        except BadRequest as error:
            if meaning_of(error) is not Failure.TOO_OLD_TO_DELETE:
                raise
            picture = await painter.blank() if painter and message.has_photo else None
            async with self._paced():
                await _edit(self._bot, message, Rendered(self._outgoing.left_behind), picture)

    @asynccontextmanager
    async def _paced(self) -> AsyncIterator[None]:
        """Around a call that counts against the flood limits."""
        while (early := self._attempt.call_from - self._clock.steady()) > 0:
            await self._clock.sleep(early)
        self._queue.note_calling(self._attempt, self._clock.steady())
        try:
            yield
        finally:
            self._queue.note_called(self._attempt, self._clock.steady())

    async def _call(self, rendered: Rendered) -> int:
        """Returns the id of the message that shows it."""
        message = self._message
        if message.message_id is not None and not self._outgoing.resend and not rendered.file:
            if self._picture or not message.has_photo:
                self._announce(message.message_id, rendered)
                await _edit(self._bot, message, rendered, self._picture)
                return message.message_id
            rendered = replace(rendered, silent=True)  # Nothing turns a photo back into text.
        self._announce(None, rendered)
        return await _send(self._bot, message, rendered, self._picture)

    def _announce(self, message_id: int | None, rendered: Rendered | None) -> None:
        """Reports a call before it is made, since people may see its effect before it returns."""
        self._on_redraw(self._chat_id, message_id, rendered, self._clock.steady())

    def _shown_in(self, message_id: int | None) -> Shown:
        has_photo = self._picture is not None
        return Shown(message_id, has_photo, self._outgoing.digest(with_picture=has_photo))

    def _after(self, error: TelegramError) -> Outcome:
        now = self._clock.steady()
        if isinstance(error, RetryAfter):
            seconds = seconds_to_wait(error)
            _log.warning("Flood limit in chat %d: it waits %.0f s.", self._chat_id, seconds)
            self._queue.note_flood(self._chat_id, now + seconds)
            until = self._clock.from_steady(now + seconds)
            return Outcome(partial(outcomes.flooded, until=until), is_final=False)
        if isinstance(error, ChatMigrated):
            return Outcome(partial(outcomes.chat_moved, new_chat_id=error.new_chat_id))
        failure = meaning_of(error)
        if failure is Failure.PASSING and now - self._attempt.stale.since < _GIVE_UP_SECONDS:
            _log.info("A call for chat %d failed (%s). Trying again.", self._chat_id, error)
            self._queue.note_failure(self._chat_id, now)
            return Outcome(outcomes.in_doubt, is_final=False)
        if self._outgoing.rendered is None:  # A message that cannot be deleted may stay.
            return _delivered(outcomes.NOTHING)
        return self._after_refusal(failure, error)

    def _after_refusal(self, failure: Failure, error: TelegramError) -> Outcome:
        if failure is Failure.UNCHANGED:
            self._queue.note_success(self._chat_id)
            return _delivered(self._shown_in(self._message.message_id))
        if failure is Failure.MESSAGE_LOST and self._message.message_id is not None:
            return Outcome(outcomes.message_lost, is_final=False)
        if failure is Failure.UNREACHABLE:
            _log.info("Chat %d cannot be reached: %s", self._chat_id, error)
            return Outcome(outcomes.chat_refused)
        if self._picture:
            self._queue.note_failure(self._chat_id, self._clock.steady())
            return Outcome(outcomes.photos_refused, is_final=False)
        _log.error("Telegram refused the message %s: %s", self._message.key, error)
        return Outcome(outcomes.dropped)


def _delivered(shown: Shown) -> Outcome:
    return Outcome(partial(outcomes.delivered, shown=shown))


async def _send(bot: Bot, message: Message, rendered: Rendered, picture: bytes | None) -> int:
    """Returns the new message's id."""
    if rendered.file:
        document = InputFile(_made(rendered.file), rendered.file.name)
        method, fields = "sendDocument", _caption(rendered) | {"document": document}
    elif picture:
        photo = InputFile(picture, _PICTURE_NAME)
        method, fields = "sendPhoto", _caption(rendered) | {"photo": photo}
    else:
        method, fields = "sendMessage", _text(rendered)
    fields |= {"message_thread_id": message.thread_id, "disable_notification": rendered.silent}
    return int((await _call(bot, method, message, rendered, fields))["message_id"])


async def _edit(bot: Bot, message: Message, rendered: Rendered, picture: bytes | None) -> None:
    if picture:
        media = _caption(rendered) | {"type": "photo", "media": "attach://picture"}
        photo = InputFile(picture, _PICTURE_NAME)
        method, fields = "editMessageMedia", {"media": media, "picture": photo}
    else:
        method, fields = "editMessageText", _text(rendered)
    await _call(bot, method, message, rendered, fields | {"message_id": message.message_id})


async def _call(
    bot: Bot, method: str, message: Message, rendered: Rendered, fields: _Fields
) -> Any:
    rows = [[_button(button) for button in row] for row in rendered.buttons]
    markup = {"inline_keyboard": rows} if rows else None
    fields = fields | {"chat_id": message.chat_id, "reply_markup": markup}
    return await post(bot, method, fields, seconds=_ANSWER_SECONDS)


def _text(rendered: Rendered) -> _Fields:
    no_preview = {"is_disabled": True}
    return {
        "text": to_html(rendered.text),
        "parse_mode": "HTML",
        "link_preview_options": no_preview,
    }


def _caption(rendered: Rendered) -> _Fields:
    return {"caption": to_html(rendered.text), "parse_mode": "HTML"}


def _button(button: Button) -> _Fields:
    details: _Fields = {"callback_data": button.data, "url": button.url, "style": button.style}
    if isinstance(button, PageButton):
        details["web_app"] = {"url": details.pop("url")}
    return {"text": button.label} | {name: value for name, value in details.items() if value}


def _made(file: File) -> bytes:
    if file.printed:
        return print_pdf(file.printed)
    return file.content() if callable(file.content) else file.content
