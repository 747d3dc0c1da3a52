"""When Telegram's flood limits let a message go, keeping room for the more urgent ones.

Telegram counts a call at some moment between its start and its answer. So a call holds its place
from when it starts, and its window runs from when it ends: no jitter can then squeeze two together.
"""

import math
from bisect import bisect_right, insort

from storage.chat.messages import Urgency

MINUTE = 60.0

# For the whole bot: with this many calls in the last second, no more of that urgency start.
_A_SECOND = {Urgency.TURN: 30, Urgency.ANSWER: 26, Urgency.OWN_HAND: 22, Urgency.SPARE: 22}
LONGEST_WAY_THERE = 0.5  # A call that takes longer is slow to be answered, or lost.
_MOST_HEADWAY = 0.04

_BURST = 3  # In one chat, earned back at one a second.
_A_MINUTE = 20  # In a group. In a private chat, for whatever can wait.
_MOST_IN_PRIVATE = 36  # For answers, which cannot wait. People report that about 40 pass.
_USUAL_TURNS = 5  # A minute, for one of four brisk players.
_BRISK_TURNS = 9  # A minute, for one person against three computer players.
_SURPRISE_TURNS = 2  # Those that may come sooner than a chat's pace predicts.
_SURPRISE_CALLS = 3  # The same, with a hand after one of them.
_SLOW_SECONDS = 10 * MINUTE  # After a 429.
_SLOW_GAP = 1.5
_RECONSIDER_SECONDS = 2.0


class BotPace:
    """Every call that is on its way or in the last second, by the latest moment it can count."""

    def __init__(self) -> None:
        self._counted: list[float] = []
        self._quickest_trip = math.inf
        self._usual_trip = 1.0  # A running mean, which starts out wary.

    @property
    def headway(self) -> float:
        """How long an answer and the next call surely spend on their way: none with much jitter."""
        jitter = self._usual_trip - self._quickest_trip
        return max(0, min(self._quickest_trip - jitter, self._quickest_trip * 0.8, _MOST_HEADWAY))

    def note_round_trip(self, seconds: float) -> None:
        self._quickest_trip = min(self._quickest_trip, seconds)
        self._usual_trip += (seconds - self._usual_trip) / 20

    def ready_at(self, urgency: Urgency, now: float) -> float:
        del self._counted[: bisect_right(self._counted, now - 1)]
        most = _A_SECOND[urgency]
        return self._counted[-most] + 1 if len(self._counted) >= most else now

    def add(self, counted_at: float = math.inf) -> None:
        insort(self._counted, counted_at)

    def move(self, counted_at: float, to: float) -> None:
        if counted_at in self._counted:
            self._counted.remove(counted_at)
            self.add(to)


class ChatPace:
    """A chat has one call in flight at a time, so this counts only those that have ended."""

    __slots__ = ("_ended", "_is_group", "_rested_at", "_slow_until")

    def __init__(self, chat_id: int) -> None:
        self._is_group = chat_id < 0
        self._ended: list[tuple[float, Urgency]] = []
        self._rested_at = 0.0  # When the whole burst will have been earned back.
        self._slow_until = 0.0

    def count(self, urgency: Urgency, now: float) -> None:
        self._ended = [*self._in_minute(now), (now, urgency)]
        self._rested_at = max(self._rested_at, now) + 1

    def slow_down(self, now: float) -> None:
        self._slow_until = now + _SLOW_SECONDS

    def is_forgettable(self, now: float) -> bool:
        return now > max(self._rested_at + MINUTE, self._slow_until)

    def ready_at(self, urgency: Urgency, now: float) -> float:
        """A time after `now` is when to ask again."""
        calls = self._in_minute(now)
        if not calls:
            return now
        times = [ended for ended, _ in calls]
        is_slow = now < self._slow_until
        kept_for_a_turn = urgency > Urgency.ANSWER and not self._is_group
        limits = [self._rested_at - (_BURST - 1) + kept_for_a_turn]
        if is_slow:
            limits += (_fewer_than(_A_MINUTE, times), times[-1] + _SLOW_GAP)
        if self._is_group:
            limits.append(_in_group(urgency, times))
        elif urgency is Urgency.ANSWER:
            limits.append(_fewer_than(_MOST_IN_PRIVATE, times))
        elif urgency is not Urgency.TURN:
            # The pace of turns changes as time passes, and the answer with it.
            limits.append(min(_can_wait(urgency, calls, now), now + _RECONSIDER_SECONDS))
        return max(limits)

    def _in_minute(self, now: float) -> list[tuple[float, Urgency]]:
        return [call for call in self._ended if call[0] + MINUTE > now]


def _in_group(urgency: Urgency, times: list[float]) -> float:
    """Gaps widen as the minute fills, so that a burst never leaves the group silent for long."""
    if urgency <= Urgency.ANSWER:
        gap = 0 if len(times) < 15 else 4
        return max(_fewer_than(_A_MINUTE, times), times[-1] + gap)
    gap = 1 if len(times) < 4 else 4
    return max(_fewer_than(15, times), times[-1] + gap)


def _can_wait(urgency: Urgency, calls: list[tuple[float, Urgency]], now: float) -> float:
    """In a private chat. It gets what is left after the turns to come, and the hands after them."""
    times = [ended for ended, _ in calls]
    turns = [ended for ended, was in calls if was is Urgency.TURN]
    pace = _turns_a_minute(turns, now)
    if urgency is Urgency.OWN_HAND:
        return _leaving_room(max(pace, _USUAL_TURNS), _SURPRISE_TURNS, times)
    expected = max(2 * pace, _USUAL_TURNS)
    room = _A_MINUTE - _SURPRISE_CALLS - expected
    if room < 1:
        return math.inf
    # The first few may come close together. The rest are spread over the minute.
    spare = [ended for ended, was in calls if was is Urgency.SPARE]
    spread = spare[-1] + MINUTE / room * min(1.0, 1.5 * len(spare) / room) if spare else 0
    return max(_leaving_room(expected, _SURPRISE_CALLS, times), spread)


def _turns_a_minute(turns: list[float], now: float) -> float:
    """One usual gap is counted in, so that two turns in a row do not look like a rush."""
    if not turns:
        return 0
    mean_gap = (turns[-1] - turns[0] + MINUTE / _BRISK_TURNS) / len(turns)
    return MINUTE / max(mean_gap, now - turns[-1])


def _leaving_room(a_minute: float, surprises: int, times: list[float]) -> float:
    """From when one more call, and others at this pace after it, overfill no minute."""
    most = _A_MINUTE - surprises - 1
    return max(
        ended + MINUTE - max(most - since, 0) * MINUTE / a_minute
        for since, ended in enumerate(reversed(times), 1)
    )


def _fewer_than(most: int, times: list[float]) -> float:
    """From when the last minute holds fewer than this many of the calls."""
    return times[-most] + MINUTE if len(times) >= most else 0
