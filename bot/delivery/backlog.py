"""Which out-of-date message goes next. It mirrors stored rows, and is rebuilt from them."""

import math
from collections import defaultdict
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count

from bot.delivery.failures import back_off
from bot.delivery.pacing import MINUTE, BotPace, ChatPace
from storage.messages import Stale, Urgency

# More in flight would only queue for connections or the CPU, in front of the next turn.
_IN_FLIGHT = {Urgency.TURN: 28, Urgency.ANSWER: 16, Urgency.OWN_HAND: 6}
# What is spare shares a queue with players' own hands, as if younger, so that none starves.
_SPARE_HANDICAP_SECONDS = 10.0

_Heap = list[tuple[float, int, Stale]]


class Backlog:
    def __init__(self, *, paced: bool) -> None:
        self._paced = paced
        self._stale: dict[tuple[str, int], Stale] = {}
        self._order = count()
        # An entry in these is void once `_stale` holds another for its message.
        self._queues: dict[Urgency, _Heap] = {urgency: [] for urgency in _IN_FLIGHT}
        self._too_early: _Heap = []
        self._busy: dict[int, list[Stale]] = {}  # By chat with a call in flight: what waits for it.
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

    def add(self, stale: Stale) -> None:
        if known := self._stale.get((stale.key, stale.chat_id)):
            if known.urgency <= stale.urgency:
                return
            if stale.urgency > Urgency.ANSWER:
                stale = replace(stale, since=known.since)
        self._stale[stale.key, stale.chat_id] = stale
        self._enqueue(stale)

    def take(self, now: float) -> Stale | float:
        """What to deliver now, which holds its chat until `release`; or when to ask again."""
        self._tidy(now)
        while self._too_early and self._too_early[0][0] <= now:
            self._enqueue(heappop(self._too_early)[2])
        ask_at = math.inf
        for urgency, queue in self._queues.items():
            if not queue or len(self._busy) >= _IN_FLIGHT[urgency]:
                continue
            ready_at = self._bot.ready_at(urgency, len(self._busy), now) if self._paced else now
            if ready_at > now:
                ask_at = min(ask_at, ready_at)
            elif stale := self._first_ready(queue, now):
                del self._stale[stale.key, stale.chat_id]
                self._busy[stale.chat_id] = []
                return stale
        return min(ask_at, self._too_early[0][0]) if self._too_early else ask_at

    def release(self, stale: Stale, called_at: float | None) -> None:
        """`called_at` is when Telegram answered, if the delivery made a call that counts."""
        if called_at is not None and self._paced:
            self._bot.count(called_at)
            self._pace(stale.chat_id).count(stale.urgency, called_at)
        for waiting in self._busy.pop(stale.chat_id):
            self._enqueue(waiting)

    def note_success(self, chat_id: int) -> None:
        self._failures.pop(chat_id, None)

    def note_failure(self, chat_id: int, now: float) -> None:
        self._failures[chat_id] += 1
        self._held_until[chat_id] = now + back_off(self._failures[chat_id])

    def note_flood(self, chat_id: int, seconds: float, now: float) -> None:
        self._held_until[chat_id] = now + seconds
        self._pace(chat_id).slow_down(now + seconds)

    def has_failed(self, chat_id: int) -> bool:
        return chat_id in self._failures

    def _first_ready(self, queue: _Heap, now: float) -> Stale | None:
        while queue:
            stale = heappop(queue)[2]
            if self._stale.get((stale.key, stale.chat_id)) is not stale:
                continue
            if stale.chat_id in self._busy:
                self._busy[stale.chat_id].append(stale)
                continue
            pace = self._chats.get(stale.chat_id)
            ready_at = pace.ready_at(stale.urgency, now) if pace else now
            ready_at = max(ready_at, self._held_until.get(stale.chat_id, now))
            if ready_at <= now:
                return stale
            heappush(self._too_early, (ready_at, next(self._order), stale))
        return None

    def _enqueue(self, stale: Stale) -> None:
        rank = stale.since + _SPARE_HANDICAP_SECONDS * (stale.urgency is Urgency.SPARE)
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
            queue[:] = sorted(e for e in queue if self._stale.get((e[2].key, e[2].chat_id)) is e[2])
