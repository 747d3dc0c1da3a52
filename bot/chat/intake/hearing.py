"""Up to when the bot has heard every tap. Players' time does not run beyond that."""

import asyncio
import math

from telegram import Bot, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from bot.services.work import Runner

HEARTBEAT_SECONDS = 10.0  # A crash gives players back at most about this much too much.
_HELD_UP_SECONDS = 3.0


class Hearing:
    """The moment up to which every tap has reached the bot."""

    def __init__(self, bot: Bot, runner: Runner) -> None:
        self.until = 0.0
        self.last_arrival = 0.0
        self._bot = bot
        self._runner = runner
        self.is_deaf = True  # The process has only just started.
        self._noted_at = 0.0
        self._waiting_since = math.inf  # Since when Telegram has held updates, with none arriving.
        self._lock = asyncio.Lock()

    def lost(self) -> None:
        """Something failed, so all the time since the last sign of life counts as unheard."""
        self.is_deaf = True

    def note_arrival(self) -> None:
        self.last_arrival, self._waiting_since = self._runner.clock.now(), math.inf

    async def heard(self) -> None:
        """Nothing that was sent until now is still waiting at Telegram."""
        async with self._lock:
            now = self._runner.clock.now()
            if self.is_deaf:
                since = self.until or None
                await self._runner.run(
                    lambda work: work.tx.deadlines.give_back_time(since, work.now)
                )
                self.is_deaf, self._noted_at = False, now
            elif now - self._noted_at >= HEARTBEAT_SECONDS:
                await self._runner.run(lambda work: work.tx.deadlines.note_hearing(now))
                self._noted_at = now
            self.until, self._waiting_since = now, math.inf

    async def probe(self) -> WebhookInfo | None:
        """Silence proves nothing, since a connection can hang. This asks Telegram."""
        try:
            info = await self._bot.get_webhook_info()
        except InvalidToken:
            raise
        except TelegramError:
            self.lost()
            return None
        now = self._runner.clock.now()
        if not info.pending_update_count:
            await self.heard()
        elif now - self._waiting_since >= _HELD_UP_SECONDS:
            self.lost()
        else:
            self._waiting_since = min(self._waiting_since, now)
        return info
