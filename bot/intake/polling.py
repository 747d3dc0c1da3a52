"""Long polling. PTB's own updater would confirm updates before they are stored."""

import logging

from telegram import Bot
from telegram.error import Conflict, InvalidToken, TelegramError

from bot.clock import Clock
from bot.delivery.failures import back_off
from bot.intake.hearing import Hearing
from bot.intake.inbox import Inbox
from bot.intake.parsing import ALLOWED_UPDATES

_BATCH = 100
_POLL_SECONDS = 20

_log = logging.getLogger(__name__)


async def poll(bot: Bot, inbox: Inbox, hearing: Hearing, clock: Clock) -> None:
    offset, failures = None, 0
    while True:
        try:
            updates = await bot.get_updates(offset, _BATCH, _POLL_SECONDS, ALLOWED_UPDATES)
        except InvalidToken:
            raise
        except TelegramError as error:
            hearing.lost()
            failures += 1
            _report(error, failures)
            await clock.sleep(back_off(failures))
            continue
        await inbox.accept(updates, more_waiting=len(updates) == _BATCH)
        # Ids may start again from anywhere after a silence, so an offset is used only once.
        offset, failures = updates[-1].update_id + 1 if updates else None, 0


def _report(error: TelegramError, failures: int) -> None:
    if isinstance(error, Conflict):
        _log.error("Another process is using this token, or a webhook is set: %s", error)
    elif failures.bit_count() == 1:  # Ever more rarely.
        _log.warning("No updates from Telegram (%s). Trying again.", error)
