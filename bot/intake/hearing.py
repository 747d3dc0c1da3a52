"""Up to when the bot has heard every tap. Players' time does not run beyond that."""

import asyncio

from telegram import Bot
from telegram.error import TelegramError

from bot.services.work import Runner

HEARTBEAT_SECONDS = 10.0  # A crash gives players back at most about this much too much.


class Hearing:
    def __init__(self, bot: Bot, runner: Runner) -> None:
        self.until = 0.0
        self._bot = bot
        self._runner = runner
        self._deaf = True  # The process has only just started.
        self._noted_at = 0.0
        self._lock = asyncio.Lock()

    def lost(self) -> None:
        """Something failed, so all the time since the last sign of life counts as unheard."""
        self._deaf = True

    async def heard(self) -> None:
        """Nothing that was sent until now is still waiting at Telegram."""
        async with self._lock:
            now = self._runner.clock.now()
            if self._deaf:
                since = self.until or None
                await self._runner.run(
                    lambda work: work.tx.deadlines.give_back_time(since, work.now)
                )
                self._deaf, self._noted_at = False, now
            elif now - self._noted_at >= HEARTBEAT_SECONDS:
                await self._runner.run(lambda work: work.tx.deadlines.note_hearing(now))
                self._noted_at = now
            self.until = now

    async def probe(self) -> None:
        """Silence proves nothing, since a connection can hang. This asks Telegram."""
        try:
            is_quiet = (await self._bot.get_webhook_info()).pending_update_count == 0
        except TelegramError:
            self.lost()
            return
        if is_quiet:
            await self.heard()
