"""Flood limits on sends and edits."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass

from bot.playground.errors import too_many_requests

_ROUNDING = 1e-6


@dataclass(frozen=True, slots=True)
class FloodLimits:
    """How fast a bot may send and edit messages. The defaults are Telegram's."""

    chat_per_second: float = 1
    chat_burst: int = 3
    group_per_minute: int = 20
    private_per_minute: int | None = None
    overall_per_second: int = 30


class Flood:
    """Counts the bot's messages against the flood limits."""

    def __init__(self) -> None:
        self._rested_at: dict[int, float] = {}
        self._in_chat: defaultdict[int, deque[float]] = defaultdict(deque)
        self._overall: deque[float] = deque()

    def spend(self, limits: FloodLimits, chat_id: int, now: float) -> None:
        """Counts one message, or raises a 429. A refused message costs nothing."""
        gap = 1 / limits.chat_per_second
        rested_at = max(self._rested_at.get(chat_id, now), now)
        per_minute = limits.group_per_minute if chat_id < 0 else limits.private_per_minute
        windows = [(self._overall, limits.overall_per_second, 1)]
        if per_minute:
            windows.append((self._in_chat[chat_id], per_minute, 60))
        wait = max(
            rested_at - now - (limits.chat_burst - 1) * gap,
            *(_wait_for_room(times, most, now - seconds) for times, most, seconds in windows),
        )
        if wait > _ROUNDING:
            raise too_many_requests(math.ceil(wait - _ROUNDING))
        self._rested_at[chat_id] = rested_at + gap
        for times, _, _ in windows:
            times.append(now)


def _wait_for_room(times: deque[float], most: int, window_start: float) -> float:
    while times and times[0] <= window_start:
        times.popleft()
    return times[-most] - window_start if len(times) >= most else 0
