"""The answer to a tap. No flood limit counts it, and it is too short-lived to be stored."""

from contextlib import suppress
from dataclasses import dataclass

from telegram import Bot
from telegram.constants import CallbackQueryLimit
from telegram.error import TelegramError


@dataclass(frozen=True, slots=True)
class PopUp:
    text: str | None = None
    is_alert: bool = False
    url: str | None = None

    async def show(self, bot: Bot, query_id: str) -> None:
        text = self.text and self.text[: CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH]
        with suppress(TelegramError):  # Too old, most likely. The tap has counted all the same.
            await bot.answer_callback_query(query_id, text, self.is_alert, self.url)
