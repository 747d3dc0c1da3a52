"""Updates by POST. PTB's own server would answer before they are stored."""

import logging
from contextlib import suppress
from hmac import compare_digest

from aiohttp import web
from telegram import Bot, WebhookInfo
from telegram.error import BadRequest

from bot.chat.failures import call_until_answered
from bot.chat.intake.hearing import Hearing
from bot.chat.intake.inbox import Inbox
from bot.chat.updates import ALLOWED_UPDATES
from bot.clock import Clock
from bot.config import BadSetting

MOST_BYTES = 2**20

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_CHECK_SECONDS = 30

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
        self.application = web.Application(client_max_size=MOST_BYTES)
        # Any path, since a proxy may change it. The secret is what counts.
        self.application.router.add_post("/{path:.*}", self._receive)

    async def register(self) -> None:
        """It stays set after a stop, so that updates wait at Telegram."""
        try:
            await call_until_answered(
                # With more connections, a person's tap could overtake their command.
                lambda: self._bot.set_webhook(
                    self._url,
                    max_connections=1,
                    allowed_updates=ALLOWED_UPDATES,
                    drop_pending_updates=False,
                    secret_token=self._secret,
                ),
                self._clock,
            )
        except BadRequest as error:
            raise BadSetting(
                f"BRISCOLA_WEBHOOK_URL was refused ({error}). "
                "It must be a public https:// address on port 443, 80, 88 or 8443."
            ) from None

    async def keep_registered(self) -> None:
        while True:
            if info := await self._hearing.probe():
                await self._inspect(info)
            await self._clock.sleep(_CHECK_SECONDS)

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
        elif info.pending_update_count and info.last_error_message and self._hearing.is_deaf:
            _log.warning(
                "Telegram cannot deliver to the webhook (%s). Updates waiting: %d.",
                info.last_error_message,
                info.pending_update_count,
            )
