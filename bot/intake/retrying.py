"""For the few calls that set the bot up, and must get through in the end."""

import logging
from collections.abc import Awaitable, Callable
from itertools import count

from telegram.error import BadRequest, Forbidden, InvalidToken, RetryAfter, TelegramError

from bot.clock import Clock
from bot.delivery.failures import back_off, seconds_to_wait

_log = logging.getLogger(__name__)


async def insist(call: Callable[[], Awaitable[object]], clock: Clock) -> None:
    """Raises only a refusal that trying again would not change."""
    for failures in count(1):
        try:
            await call()
            return
        except (BadRequest, Forbidden, InvalidToken):
            raise
        except TelegramError as error:
            await clock.sleep(pause_after(error, failures))


def pause_after(error: TelegramError, failures: int) -> float:
    """Logs the failure, and says how long to wait."""
    if isinstance(error, RetryAfter):
        seconds = seconds_to_wait(error)
        _log.warning("Telegram asks to wait %.0f s.", seconds)
        return seconds
    if failures.bit_count() == 1:  # Ever more rarely.
        _log.warning("Telegram cannot be reached (%s). Trying again.", error)
    return back_off(failures)
