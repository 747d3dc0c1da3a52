"""Long polling. PTB's own updater would confirm updates before they are stored."""

import logging
from contextlib import suppress

from telegram import Bot
from telegram.error import Conflict, InvalidToken, TelegramError

from bot.chat.api import post
from bot.chat.failures import back_off, pause_after
from bot.chat.intake.hearing import Hearing
from bot.chat.intake.inbox import Inbox, RawUpdate
from bot.chat.updates import ALLOWED_UPDATES
from bot.clock import Clock

_BATCH = 100
_POLL_SECONDS = 20
_COMPLAINT_SECONDS = 60
_RIVAL_POLLER = "Another program is polling with this token, and takes players' taps. Stop it."
_RIVAL_WEBHOOK = "Another program set a webhook for this token. Stop it, and restart this bot."

_log = logging.getLogger(__name__)


class Poller:
    """Fetches updates, and confirms them only once the inbox has stored them."""

    def __init__(self, bot: Bot, inbox: Inbox, hearing: Hearing, clock: Clock) -> None:
        self._bot = bot
        self._inbox = inbox
        self._hearing = hearing
        self._clock = clock
        self._may_remove_webhook = True  # Only at the start: a later one is a rival's.
        self._next_complaint = 0.0

    async def run(self) -> None:
        offset, failures = None, 0
        while True:
            try:
                # An empty answer at once ends the deafness that a start or a failure began.
                updates = await self._fetch(offset, 0 if self._hearing.is_deaf else _POLL_SECONDS)
            except InvalidToken:
                raise
            except TelegramError as error:
                self._hearing.lost()
                failures += 1
                await self._recover(error, failures)
                continue
            if failures > 1:
                _log.info("Updates are coming again.")
            self._may_remove_webhook = False
            # To a poll that is repeated after a failure, Telegram may give just one update.
            more_waiting = len(updates) == _BATCH or (bool(updates) and self._hearing.is_deaf)
            await self._inbox.accept(updates, more_waiting=more_waiting)
            # Ids may start again from anywhere after a silence, so an offset is used only once.
            offset, failures = updates[-1]["update_id"] + 1 if updates else None, 0

    async def _fetch(self, offset: int | None, seconds: int) -> list[RawUpdate]:
        asked = {"offset": offset, "limit": _BATCH, "timeout": seconds}
        fields = asked | {"allowed_updates": ALLOWED_UPDATES}
        return list(await post(self._bot, "getUpdates", fields, seconds=seconds + 5))

    async def _recover(self, error: TelegramError, failures: int) -> None:
        if not isinstance(error, Conflict):
            await self._clock.sleep(pause_after(error, failures))
            return
        is_webhook = "webhook" in error.message.lower()
        if is_webhook and self._may_remove_webhook:
            with suppress(TelegramError):  # The next poll runs into it again.
                await self._bot.delete_webhook(drop_pending_updates=False)
                _log.info("Removed the webhook, since BRISCOLA_WEBHOOK_URL is not set.")
                return
        elif self._clock.steady() >= self._next_complaint:
            self._next_complaint = self._clock.steady() + _COMPLAINT_SECONDS
            _log.error(_RIVAL_WEBHOOK if is_webhook else _RIVAL_POLLER)
        await self._clock.sleep(back_off(failures))
