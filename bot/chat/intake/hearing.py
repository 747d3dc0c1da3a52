"""Tracks the moment up to which the bot has heard every tap. Players' time stops there."""

import asyncio
import logging
import math
from collections.abc import Callable

from telegram import Bot, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from bot.services.maintenance import set_timers_back
from bot.services.work import Runner

HEARTBEAT_SECONDS = 10.0  # A crash gives players back at most about this much too much.
_HELD_UP_SECONDS = 3.0

_log = logging.getLogger(__name__)


class Hearing:
    """Knows the moment up to which every tap has reached the bot."""

    def __init__(self, bot: Bot, runner: Runner) -> None:
        self.until = 0.0
        self.last_arrival = -math.inf  # By the steady clock.
        self.on_jump: list[Callable[[], None]] = []
        self._bot = bot
        self._runner = runner
        self.is_deaf = True  # The process has only just started.
        self._noted_at = 0.0
        self._waiting_since = math.inf  # Since when Telegram has held updates, with none arriving.
        self._lock = asyncio.Lock()

    def lost(self) -> None:
        """Notes a failure, after which the time since the last sign of life counts as unheard."""
        self.is_deaf = True

    def note_arrival(self) -> None:
        self.last_arrival, self._waiting_since = self._runner.clock.steady(), math.inf

    async def watch_clock(self) -> None:
        while True:
            await self._runner.clock.wait_for_jump()
            await self.follow_clock()

    async def follow_clock(self) -> None:
        """Follows a jump of the system's clock, so that every player keeps their time."""
        clock = self._runner.clock
        if not clock.jump():
            return
        async with self._lock:
            if not (jump := clock.jump()):
                return
            if jump > 0:
                _log.warning("The clock leapt %.0f s ahead, as after a sleep.", jump)
                self.lost()
            else:
                await self._runner.run(lambda work: set_timers_back(work, -jump))
                self.until, self._noted_at = max(0, self.until + jump), 0.0
            clock.follow(jump)
        for notify in self.on_jump:
            notify()

    async def heard(self) -> None:
        """Notes that nothing which was sent until now is still waiting at Telegram."""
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
        """Asks Telegram whether updates are waiting, since a silent connection may have hung."""
        try:
            info = await self._bot.get_webhook_info()
        except InvalidToken:
            raise
        except TelegramError:
            self.lost()
            return None
        now = self._runner.clock.steady()
        if not info.pending_update_count:
            await self.heard()
        elif now - self._waiting_since >= _HELD_UP_SECONDS:
            self.lost()
        else:
            self._waiting_since = min(self._waiting_since, now)
        return info
