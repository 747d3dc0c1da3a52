"""The queue against the playground's flood limits, with nothing real but those two."""

import math
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from random import Random

from bot.chat.delivery.send_queue import Attempt, SendQueue
from bot.playground import FloodLimits
from bot.playground.flood import Flood
from storage.chat.messages import ApiCall, Stale, Urgency

START = 1_800_000_000.0


@dataclass(frozen=True)
class Delivery:
    stale: Stale
    at: float

    @property
    def delay(self):
        return self.at - self.stale.since


class Simulation:
    """Breaking a limit raises the playground's 429."""

    def __init__(self, seed=0, limits=None, one_way=(0.025, 0.025), drawing=(0.005, 0.015)):
        self.now = START
        self.random = Random(seed)
        self.queue = SendQueue(paced=True)
        self.deliveries = []
        self.hanging = set()  # Chats whose calls time out.
        self._limits = limits or FloodLimits()
        self._one_way = one_way
        self._drawing = drawing
        self._flood = Flood()
        self._events = []
        self._order = count()
        self._on_shown = {}
        self._stored = {}
        self._calls = []

    def mark(self, chat_id, urgency, key="hand", then=None):
        self._stored[key, chat_id] = stale = Stale(key, chat_id, urgency, self.now)
        self.queue.add(stale)
        if then:
            self._on_shown[key, chat_id, urgency] = then

    def after(self, seconds, action, *arguments):
        heappush(self._events, (self.now + seconds, next(self._order), action, arguments))

    def run(self, seconds):
        end = self.now + seconds
        while self.now < end:
            while isinstance(taken := self.queue.take(self.now), Attempt):
                self._proceed(self._deliver(taken), self.queue)
            assert taken > self.now
            self.now = min(taken, end, self._events[0][0] if self._events else math.inf)
            while self._events and self._events[0][0] <= self.now:
                _, _, action, arguments = heappop(self._events)
                action(*arguments)

    def crash(self, seconds):
        """Calls on their way still arrive, but only what was stored is remembered."""
        stored, self.queue = self._stored, SendQueue(paced=True)
        events = sorted(event for event in self._events if event[0] < self.now + seconds)
        self._events = sorted(event for event in self._events if event not in events)
        end = self.now + seconds
        for self.now, _, action, arguments in events:
            action(*arguments)
        self.now = end
        self.queue.restore(stored.values(), self._calls, self.now)

    def seat(self, group, people, thinking=(1, 5), computers=0):
        """A table that plays for ever. Its computer players come after its people."""
        seats = [*people, *[None] * computers]

        def begin_turn(move, played):
            person = seats[move % len(seats)]
            for other in set(people) - {person}:
                self.mark(other, Urgency.OWN_HAND if other == played else Urgency.SPARE)
            if group:
                self.mark(group, Urgency.SPARE, f"table:{people[0]}")
            if person is None:
                self.after(1.5, begin_turn, move + 1, None)
                return
            seconds = self.random.uniform(*thinking)
            think = lambda: self.after(seconds, begin_turn, move + 1, person)  # noqa: E731
            self.mark(person, Urgency.TURN, then=think)

        self.after(self.random.uniform(0, 3), begin_turn, 0, None)

    def delays(self, urgency):
        return sorted(each.delay for each in self.deliveries if each.stale.urgency is urgency)

    def _proceed(self, steps, queue):
        if (seconds := next(steps, None)) is not None and queue is self.queue:
            self.after(seconds, self._proceed, steps, queue)

    def _deliver(self, attempt):
        queue, stale = self.queue, attempt.stale
        stored = self._stored.get((stale.key, stale.chat_id))
        yield self.random.uniform(*self._drawing)
        queue.note_rendered(attempt, self.now)
        yield max(0, attempt.call_from - self.now)
        queue.note_calling(attempt, self.now)
        if stale.chat_id in self.hanging:
            yield 5
            queue.note_called(attempt, self.now)
            queue.note_failure(stale.chat_id, self.now)
            queue.release(attempt, self.now)
            queue.add(stale)
            return
        yield self.random.uniform(*self._one_way)
        self._flood.spend(self._limits, stale.chat_id, self.now)
        self.deliveries.append(Delivery(stale, self.now))
        self._on_shown.pop((stale.key, stale.chat_id, stale.urgency), lambda: None)()
        yield self.random.uniform(*self._one_way)
        queue.note_called(attempt, self.now)
        if queue is self.queue:
            self._calls.append(ApiCall(self.now, stale.chat_id, stale.urgency))
            if self._stored.get((stale.key, stale.chat_id)) is stored:
                self._stored.pop((stale.key, stale.chat_id), None)
        queue.release(attempt, self.now)
