"""Updates by POST. PTB's own server would answer before they are stored."""

import logging
from contextlib import suppress
from hmac import compare_digest
from itertools import count

from aiohttp import web
from telegram import Bot, WebhookInfo
from telegram.error import BadRequest

from bot.chat.failures import back_off, call_until_answered
from bot.chat.intake.hearing import Hearing
from bot.chat.intake.inbox import Inbox
from bot.chat.updates import ALLOWED_UPDATES
from bot.clock import Clock
from bot.config import BadSetting

MOST_BYTES = 2**20

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_CHECK_SECONDS = 30
_RECHECK_SECONDS = 10
# Telegram answers 400 both to a bad address and to one that it cannot reach just now.
_MAY_PASS = ("failed to resolve", "timed out", "timeout", "connection", "unreachable")

_log = logging.getLogger(__name__)


class Webhook:
    """Receives updates, and keeps itself registered with Telegram."""

    def __init__(
        self, bot: Bot, inbox: Inbox, hearing: Hearing, clock: Clock, url: str, secret: str
    ) -> None:
        self._bot = bot
        self._inbox = inbox
        self._hearing = hearing
        self._clock = clock
        self._url = url
        self._secret = secret
        self._next_complaint = 0.0
        self.application = web.Application(client_max_size=MOST_BYTES)
        # Any path, since a proxy may change it. The secret is what counts.
        self.application.router.add_post("/{path:.*}", self._receive)

    async def register(self) -> None:
        """Sets the webhook. It stays set after a stop, so that updates wait at Telegram."""
        # Telegram waits up to 120 s to retry a refused update, and only a removal ends that wait.
        await call_until_answered(
            lambda: self._bot.delete_webhook(drop_pending_updates=False), self._clock
        )
        for failures in count(1):
            try:
                await call_until_answered(self._set, self._clock)
                return
            except BadRequest as error:
                if not any(words in error.message.lower() for words in _MAY_PASS):
                    raise BadSetting(
                        f"BRISCOLA_WEBHOOK_URL was refused ({error}). "
                        "It must be a public https:// address on port 443, 80, 88 or 8443."
                    ) from None
                self._complain(
                    f"Telegram cannot find the webhook ({error}). Trying again. "
                    "If this goes on, check BRISCOLA_WEBHOOK_URL."
                )
                await self._clock.sleep(back_off(failures))

    async def keep_registered(self) -> None:
        while True:
            if info := await self._hearing.probe():
                await self._inspect(info)
            is_well = info and not info.pending_update_count
            await self._clock.sleep(_CHECK_SECONDS if is_well else _RECHECK_SECONDS)

    async def _set(self) -> None:
        await self._bot.set_webhook(
            self._url,
            max_connections=1,  # More would mix up the order of updates far more often.
            allowed_updates=ALLOWED_UPDATES,
            drop_pending_updates=False,
            secret_token=self._secret,
        )

    async def _receive(self, request: web.Request) -> web.Response:
        offered = request.headers.get(_SECRET_HEADER, "")
        if not (offered.isascii() and compare_digest(offered, self._secret)):
            raise web.HTTPForbidden
        update = None
        with suppress(ValueError, LookupError, RecursionError, ConnectionError):
            update = await request.json()
        update_id = update.get("update_id") if isinstance(update, dict) else None
        if update is None or not isinstance(update_id, int) or update_id.bit_length() > 63:
            raise web.HTTPBadRequest(text="Not an update.")
        # One update says nothing of how many are behind it.
        await self._inbox.accept([update], more_waiting=True)
        return web.Response()

    async def _inspect(self, info: WebhookInfo) -> None:
        if not info.url:
            _log.error("Another program with this token removed the webhook. Stop it.")
            await self.register()
        elif info.url != self._url:
            _log.error("Another program with this token set its own webhook. Stop it.")
            await self.register()
        elif info.pending_update_count and info.last_error_message and self._is_silent():
            self._complain(
                f"Telegram cannot deliver to the webhook ({info.last_error_message}). "
                f"Updates waiting: {info.pending_update_count}."
            )
            await self.register()

    def _is_silent(self) -> bool:
        quiet_for = self._clock.steady() - self._hearing.last_arrival
        return self._hearing.is_deaf and quiet_for >= _RECHECK_SECONDS

    def _complain(self, words: str) -> None:
        if self._clock.steady() >= self._next_complaint:
            self._next_complaint = self._clock.steady() + _CHECK_SECONDS
            _log.warning("%s", words)
