"""When Telegram's flood limits let a message go, keeping room for the more urgent ones.

Telegram counts a call at some moment between its start and its answer. So a call holds its place
from when it starts, and its window runs from when it ends: no jitter can then squeeze two together.
"""

import math
from collections import deque

from storage.messages import Urgency

MINUTE = 60.0

# For the whole bot: with this many calls in the last second, no more of that urgency start.
_A_SECOND = {Urgency.TURN: 30, Urgency.ANSWER: 27, Urgency.OWN_HAND: 22, Urgency.SPARE: 22}

_BURST = 3  # In one chat, earned back at one a second.
_A_MINUTE = 20  # In a group. In a private chat, for whatever can wait.
_ANSWERS_A_MINUTE = 36  # In a private chat, where people report that about 40 pass.
_TURNS_A_MINUTE = 7  # The least room kept for them in a private chat.
_SLOW_SECONDS = 10 * MINUTE  # After a 429.
_SLOW_GAP = 1.5


class BotPace:
    def __init__(self) -> None:
        self._ended: deque[float] = deque()

    def ready_at(self, urgency: Urgency, in_flight: int, now: float) -> float:
        while self._ended and self._ended[0] + 1 <= now:
            self._ended.popleft()
        excess = len(self._ended) + in_flight - _A_SECOND[urgency]
        if excess < 0:
            return now
        return self._ended[excess] + 1 if excess < len(self._ended) else math.inf

    def count(self, now: float) -> None:
        self._ended.append(now)


class ChatPace:
    """A chat has one call in flight at a time, so this counts only those that have ended."""

    __slots__ = ("_ended", "_is_group", "_rested_at", "_slow_until")

    def __init__(self, chat_id: int) -> None:
        self._is_group = chat_id < 0
        self._ended: list[tuple[float, Urgency]] = []
        self._rested_at = 0.0  # When the whole burst will have been earned back.
        self._slow_until = 0.0

    def count(self, urgency: Urgency, now: float) -> None:
        self._ended = [call for call in self._ended if call[0] + MINUTE > now] + [(now, urgency)]
        self._rested_at = max(self._rested_at, now) + 1

    def slow_down(self, now: float) -> None:
        self._slow_until = now + _SLOW_SECONDS

    def is_forgettable(self, now: float) -> bool:
        return now > max(self._rested_at + MINUTE, self._slow_until)

    def ready_at(self, urgency: Urgency, now: float) -> float:
        calls = [call for call in self._ended if call[0] + MINUTE > now]
        if not calls:
            return now
        times = [ended for ended, _ in calls]
        kept_for_a_turn = urgency > Urgency.ANSWER and not self._is_group
        burst = self._rested_at - (_BURST - 1) + kept_for_a_turn
        minute = _in_group(urgency, times) if self._is_group else _in_private(urgency, calls)
        if now < self._slow_until:
            most = _A_MINUTE if urgency is Urgency.TURN else _A_MINUTE - _TURNS_A_MINUTE
            minute = max(minute, _fewer_than(most, times), times[-1] + _SLOW_GAP)
        return max(burst, minute)


def _in_group(urgency: Urgency, times: list[float]) -> float:
    """Gaps widen as the minute fills, so that a burst never leaves the group silent for long."""
    if urgency <= Urgency.ANSWER:
        gap = 0 if len(times) < 15 else 4
        return max(_fewer_than(_A_MINUTE, times), times[-1] + gap)
    gap = 1 if len(times) < 4 else 4
    return max(_fewer_than(15, times), times[-1] + gap)


def _in_private(urgency: Urgency, calls: list[tuple[float, Urgency]]) -> float:
    times = [ended for ended, _ in calls]
    if urgency is Urgency.TURN:
        return 0
    if urgency is Urgency.ANSWER:
        return _fewer_than(_ANSWERS_A_MINUTE, times)
    others = [ended for ended, was in calls if was is not Urgency.TURN]
    turns = len(calls) - len(others)
    room = max(_A_MINUTE - max(_TURNS_A_MINUTE, turns + 2), 1)
    ready_at = max(_fewer_than(room, others), _fewer_than(_A_MINUTE - 2, times))
    if urgency is Urgency.OWN_HAND:
        return ready_at
    # Each turn is followed by the player's own hand, which has the better claim.
    spare = [ended for ended, was in calls if was is Urgency.SPARE]
    spare_room = max(room - max(turns, 5), 1)
    gap = 0.0 if len(spare) < spare_room / 2 else MINUTE / spare_room / 2
    return max(ready_at, _fewer_than(spare_room, spare), spare[-1] + gap if spare else 0)


def _fewer_than(most: int, times: list[float]) -> float:
    """From when the last minute holds fewer than this many of the calls."""
    return times[-most] + MINUTE if len(times) >= most else 0
