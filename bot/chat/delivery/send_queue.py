"""Which out-of-date message goes next. It mirrors stored rows, and is rebuilt from them.

Every time here is the clock's steady one, so that setting the date cannot silence a chat.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count

from bot.chat.delivery.pacing import LONGEST_WAY_THERE, MINUTE, BotPace, ChatPace
from bot.chat.failures import back_off
from storage.chat.messages import ApiCall, Stale, Urgency

_MOST_IN_FLIGHT = 64
# Rendering more at once would only hold the database and the painter up for the next turn.
_MOST_RENDERING = {Urgency.TURN: 12, Urgency.ANSWER: 3, Urgency.OWN_HAND: 1}
_REST_FACTOR = 2  # A rest after rendering what can wait, so that turns get the CPU first.
_LONGEST_REST = 1.0
_HEAD_START = 0.05  # A turn is rendered while it waits for room.
# What is spare shares a queue with players' own hands, as if younger, so that none starves.
# Thousands of live tables keep their groups' messages waiting for a minute or two.
_HANDICAP_SECONDS = {Urgency.SPARE: 10.0, Urgency.UNWATCHED: 180.0}
# When turns take all that there is, one that has waited this long still goes this often.
_OVERDUE_SECONDS = 4.0
_TRICKLE_SECONDS = {Urgency.ANSWER: 0.25, Urgency.OWN_HAND: 4.0}

_Heap = list[tuple[float, int, Stale]]


@dataclass(slots=True)
class Attempt:
    """Permission to deliver one message. Its chat gets no other until this is released."""

    stale: Stale
    taken_at: float
    call_from: float
    calling_since: float = math.inf
    counted_at: float = math.inf  # For the whole bot's limit.
    called_at: float | None = None  # When Telegram answered a call that counts.


class SendQueue:
    """The stale messages, in the order in which the flood limits let them go."""

    def __init__(self, *, paced: bool) -> None:
        self.paced = paced
        self.on_change: Callable[[], None] = lambda: None  # `take` may now answer otherwise.
        self._stale: dict[tuple[str, int], Stale] = {}
        self._order = count()
        # An entry in these is void once `_stale` holds another for its message.
        self._queues: dict[Urgency, _Heap] = {urgency: [] for urgency in _MOST_RENDERING}
        self._too_early: _Heap = []
        self._served_at = dict.fromkeys(self._queues, 0.0)
        self._busy: dict[int, list[Stale]] = {}  # By chat with an attempt out: what waits for it.
        self._rendering: set[int] = set()  # Those of them whose call has not begun.
        self._resting_until = 0.0
        self._bot = BotPace()
        self._chats: dict[int, ChatPace] = {}
        self._held_until: dict[int, float] = {}
        self._failures: defaultdict[int, int] = defaultdict(int)
        self._next_tidying = 0.0

    def __len__(self) -> int:
        return len(self._stale)

    @property
    def oldest_urgent(self) -> float:
        """Since when the oldest turn or answer has been waiting."""
        urgent = (stale.since for stale in self._stale.values() if stale.urgency <= Urgency.ANSWER)
        return min(urgent, default=math.inf)

    def restore(self, stale: Iterable[Stale], calls: Iterable[ApiCall], now: float) -> None:
        """After a start. The calls are those of the last minute, oldest first."""
        for each in stale:
            self.add(each)
        for call in calls:
            if call.urgency is None:
                self.note_flood(call.chat_id, call.at)
            else:
                self._bot.add(min(call.at, now))
                self._pace(call.chat_id).count(call.urgency, min(call.at, now))
        # A call that was in flight when the process died has left no record.
        for chat_id in {chat_id for _, chat_id in self._stale} if self._chats else ():
            self._pace(chat_id).count(Urgency.ANSWER, now)

    def add(self, stale: Stale) -> None:
        if known := self._stale.get((stale.key, stale.chat_id)):
            if known.urgency <= stale.urgency:
                return
            if stale.urgency > Urgency.ANSWER:
                stale = replace(stale, since=known.since)
        self._stale[stale.key, stale.chat_id] = stale
        self._enqueue(stale)
        self.on_change()

    def take(self, now: float) -> Attempt | float:
        """What to deliver now, or else when to ask again if nothing changes before."""
        self._tidy(now)
        while self._too_early and self._too_early[0][0] <= now:
            self._enqueue(heappop(self._too_early)[2])
        if len(self._busy) >= _MOST_IN_FLIGHT:
            return math.inf
        overdue_at = {urgency: self._overdue_at(urgency, now) for urgency in _TRICKLE_SECONDS}
        claims = [(urgency, Urgency.TURN) for urgency, at in overdue_at.items() if at <= now]
        ask_at = min((at for at in overdue_at.values() if at > now), default=math.inf)
        for urgency, treated_as in (*claims, *((urgency, urgency) for urgency in self._queues)):
            if len(self._rendering) >= _MOST_RENDERING[treated_as] or not self._front(urgency, now):
                continue
            call_from = self._bot.ready_at(treated_as, now) if self.paced else now
            take_at = call_from - _HEAD_START * (treated_as is Urgency.TURN)
            if treated_as is Urgency.OWN_HAND:
                take_at = max(take_at, self._resting_until)
            if take_at <= now:
                return self._issue(urgency, now, call_from)
            ask_at = min(ask_at, take_at)
        return min(ask_at, self._too_early[0][0]) if self._too_early else ask_at

    def note_rendered(self, attempt: Attempt, now: float) -> None:
        if attempt.stale.chat_id in self._rendering and attempt.stale.urgency > Urgency.ANSWER:
            self._resting_until = now + min(_REST_FACTOR * (now - attempt.taken_at), _LONGEST_REST)
        self._rendering.discard(attempt.stale.chat_id)
        self.on_change()

    def note_calling(self, attempt: Attempt, now: float) -> None:
        attempt.calling_since = now
        self._count(attempt, now + LONGEST_WAY_THERE)

    def note_called(self, attempt: Attempt, now: float) -> None:
        attempt.called_at = now
        self._bot.note_round_trip(now - attempt.calling_since)
        self._count(attempt, min(now - self._bot.headway, attempt.counted_at))
        if self.paced:
            self._pace(attempt.stale.chat_id).count(attempt.stale.urgency, now)

    def release(self, attempt: Attempt, now: float) -> None:
        self.note_rendered(attempt, now)
        if attempt.called_at is None:
            self._count(attempt, -math.inf)
        for waiting in self._busy.pop(attempt.stale.chat_id):
            self._enqueue(waiting)

    def note_success(self, chat_id: int) -> None:
        self._failures.pop(chat_id, None)

    def note_failure(self, chat_id: int, now: float) -> None:
        self._failures[chat_id] += 1
        self._held_until[chat_id] = now + back_off(self._failures[chat_id])

    def note_flood(self, chat_id: int, until: float) -> None:
        self._held_until[chat_id] = until
        self._pace(chat_id).slow_down(until)

    def has_failed(self, chat_id: int) -> bool:
        return chat_id in self._failures

    def _overdue_at(self, urgency: Urgency, now: float) -> float:
        if stale := self._front(urgency, now):
            trickle_at = self._served_at[urgency] + _TRICKLE_SECONDS[urgency]
            return max(stale.since + _OVERDUE_SECONDS, trickle_at)
        return math.inf

    def _front(self, urgency: Urgency, now: float) -> Stale | None:
        """The first in that queue whose chat is ready. Those before it step aside."""
        queue = self._queues[urgency]
        while queue:
            stale = queue[0][2]
            if not self._is_current(stale):
                pass
            elif stale.chat_id in self._busy:
                self._busy[stale.chat_id].append(stale)
            elif (ready_at := self._chat_ready_at(stale, now)) > now:
                heappush(self._too_early, (ready_at, next(self._order), stale))
            else:
                return stale
            heappop(queue)
        return None

    def _issue(self, urgency: Urgency, now: float, call_from: float) -> Attempt:
        stale = heappop(self._queues[urgency])[2]
        del self._stale[stale.key, stale.chat_id]
        self._served_at[urgency] = now
        self._busy[stale.chat_id] = []
        self._rendering.add(stale.chat_id)
        if self.paced:
            self._bot.add()
        return Attempt(stale, now, call_from)

    def _count(self, attempt: Attempt, counted_at: float) -> None:
        self._bot.move(attempt.counted_at, counted_at)
        attempt.counted_at = counted_at
        self.on_change()

    def _chat_ready_at(self, stale: Stale, now: float) -> float:
        pace = self._chats.get(stale.chat_id)
        ready_at = pace.ready_at(stale.urgency, now) if pace else now
        return max(ready_at, self._held_until.get(stale.chat_id, now))

    def _is_current(self, stale: Stale) -> bool:
        return self._stale.get((stale.key, stale.chat_id)) is stale

    def _enqueue(self, stale: Stale) -> None:
        rank = stale.since + _HANDICAP_SECONDS.get(stale.urgency, 0)
        queue = self._queues[min(stale.urgency, Urgency.OWN_HAND)]
        heappush(queue, (rank, next(self._order), stale))

    def _pace(self, chat_id: int) -> ChatPace:
        if chat_id not in self._chats:
            self._chats[chat_id] = ChatPace(chat_id)
        return self._chats[chat_id]

    def _tidy(self, now: float) -> None:
        if now < self._next_tidying:
            return
        self._next_tidying = now + MINUTE
        self._chats = {n: pace for n, pace in self._chats.items() if not pace.is_forgettable(now)}
        self._held_until = {n: until for n, until in self._held_until.items() if until > now}
        for queue in self._queues.values():  # Void entries pile up in one that is starved.
            queue[:] = sorted(entry for entry in queue if self._is_current(entry[2]))
