"""What each of Telegram's refusals means."""

from datetime import timedelta
from enum import Enum, auto

from telegram.error import BadRequest, Forbidden, InvalidToken, RetryAfter, TelegramError

_LONGEST_BACK_OFF = 10.0


class Failure(Enum):
    PASSING = auto()  # Try again. The call may have taken effect.
    UNCHANGED = auto()
    MESSAGE_LOST = auto()  # Send a new one.
    NO_PHOTOS = auto()
    UNREACHABLE = auto()
    REJECTED = auto()  # Our mistake: the same call would fail again.


# PTB changes the letter case. The first that matches counts.
_MEANINGS = {
    "message is not modified": Failure.UNCHANGED,
    "message to edit not found": Failure.MESSAGE_LOST,
    "message can't be edited": Failure.MESSAGE_LOST,
    "message_id_invalid": Failure.MESSAGE_LOST,
    "there is no text in the message to edit": Failure.MESSAGE_LOST,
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
    """Not for a 429 or a migration, which carry more than a meaning. A wrong token is raised."""
    if isinstance(error, InvalidToken):
        raise error
    if not isinstance(error, BadRequest | Forbidden):
        return Failure.PASSING
    description = error.message.lower()
    otherwise = Failure.UNREACHABLE if isinstance(error, Forbidden) else Failure.REJECTED
    return next((failure for text, failure in _MEANINGS.items() if text in description), otherwise)


def seconds_to_wait(error: RetryAfter) -> float:
    # The public property warns that it is turning from an int into a timedelta.
    wait: timedelta = error._retry_after
    return wait.total_seconds()


def back_off(failures: int) -> float:
    return min(_LONGEST_BACK_OFF, 0.25 * 2.0 ** min(failures - 1, 10))
