"""What each of Telegram's refusals means, and when to try again."""

import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from itertools import count

from telegram.error import BadRequest, Forbidden, InvalidToken, RetryAfter, TelegramError

from bot.chat.api import seconds_to_wait
from bot.clock import Clock

_log = logging.getLogger(__name__)
_LONGEST_BACK_OFF = 10.0


class Failure(Enum):
    """What an error from Telegram means for the message."""

    PASSING = auto()  # Try again. The call may have taken effect.
    UNCHANGED = auto()
    MESSAGE_LOST = auto()  # Send a new one.
    TOO_OLD_TO_DELETE = auto()  # It can still be edited.
    NO_PHOTOS = auto()
    UNREACHABLE = auto()
    REJECTED = auto()  # Our mistake: the same call would fail again.


# PTB changes the letter case. The first that matches counts.
_MEANINGS = {
    "message is not modified": Failure.UNCHANGED,
    "message to edit not found": Failure.MESSAGE_LOST,
    "message can't be edited": Failure.MESSAGE_LOST,
    "message media can't be edited": Failure.MESSAGE_LOST,
    "message_id_invalid": Failure.MESSAGE_LOST,
    "there is no text in the message to edit": Failure.MESSAGE_LOST,
    "message can't be deleted": Failure.TOO_OLD_TO_DELETE,
    "rights to send photos": Failure.NO_PHOTOS,
    "chat_send_photos_forbidden": Failure.NO_PHOTOS,
    "chat_send_media_forbidden": Failure.NO_PHOTOS,
    "rights to send": Failure.UNREACHABLE,
    "can't initiate conversation": Failure.UNREACHABLE,
    "chat not found": Failure.UNREACHABLE,
    "no write access": Failure.UNREACHABLE,
    # Telegram's server passes these on as a 400, even those that reach it as a 403.
    "channel_private": Failure.UNREACHABLE,
    "peer_id_invalid": Failure.UNREACHABLE,
    "chat_send_plain_forbidden": Failure.UNREACHABLE,
    "chat_restricted": Failure.UNREACHABLE,
    "chat_write_forbidden": Failure.UNREACHABLE,
    "topic_closed": Failure.UNREACHABLE,
    "topic_deleted": Failure.UNREACHABLE,
    "message thread not found": Failure.UNREACHABLE,
}


def meaning_of(error: TelegramError) -> Failure:
    """Returns what an error means, unless it is a 429 or a migration. Raises for a wrong token."""
    if isinstance(error, InvalidToken):
        raise error
    if not isinstance(error, BadRequest | Forbidden):
        return Failure.PASSING
    description = error.message.lower()
    otherwise = Failure.UNREACHABLE if isinstance(error, Forbidden) else Failure.REJECTED
    return next((failure for text, failure in _MEANINGS.items() if text in description), otherwise)


def back_off(failures: int) -> float:
    """Returns the seconds to wait after so many failures in a row."""
    return min(_LONGEST_BACK_OFF, 0.25 * 2.0 ** min(failures - 1, 10))


async def call_until_answered(call: Callable[[], Awaitable[object]], clock: Clock) -> None:
    """Repeats a call that must get through. Raises a refusal that trying again would not change."""
    for failures in count(1):
        try:
            await call()
            return
        except (BadRequest, Forbidden, InvalidToken):
            raise
        except TelegramError as error:
            await clock.sleep(pause_after(error, failures))


def pause_after(error: TelegramError, failures: int) -> float:
    """Logs the failure, and returns the seconds to wait."""
    if isinstance(error, RetryAfter):
        seconds = seconds_to_wait(error)
        _log.warning("Telegram asks to wait %.0f s.", seconds)
        return seconds
    if failures.bit_count() == 1:  # Ever more rarely.
        _log.warning("Telegram cannot be reached (%s). Trying again.", error)
    return back_off(failures)
