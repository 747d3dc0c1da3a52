"""Log lines that hold no token, no secret and no card."""

import logging
import sqlite3
import traceback
import warnings
from collections.abc import Iterator
from types import TracebackType

from telegram.error import TelegramError
from telegram.warnings import PTBDeprecationWarning

from bot.config import Settings

# Any other error's message could quote a hand or a deck.
_WITH_SAFE_MESSAGES = (OSError, sqlite3.Error, TelegramError)


class RedactingFormatter(logging.Formatter):
    """Formats log lines without secrets, or error messages that could name a card."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another formatter may have left the whole traceback here.
        return without_secrets(super().format(record), self._settings)

    def formatException(  # noqa: N802
        self,
        ei: tuple[type[BaseException] | None, BaseException | None, TracebackType | None],
    ) -> str:
        return "\nwhich came of:\n".join(map(_describe, _chain(ei[1])))


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings))
    # The libraries stay at WARNING: below that, httpx logs every URL and PTB every message.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    warnings.simplefilter("ignore", PTBDeprecationWarning)  # Every 429 raises one, inside PTB.
    for package in ("bot", "storage"):
        logging.getLogger(package).setLevel(logging.INFO)


def without_secrets(text: str, settings: Settings) -> str:
    """Returns the text with the token and the webhook's secret blanked out."""
    # The bot's id is public, and a URL may spell the colon after it another way.
    bot_id, key = settings.token.get_secret_value().split(":")
    for colon in (":", "%3A", "%3a"):
        text = text.replace(bot_id + colon + key, "[token]")
    return text.replace(settings.webhook_secret, "[secret]")


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _describe(error: BaseException) -> str:
    message = f": {error}" if isinstance(error, _WITH_SAFE_MESSAGES) else ""
    return "".join((*traceback.format_tb(error.__traceback__), type(error).__name__, message))
