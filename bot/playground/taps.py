"""Taps on callback buttons, and the bot's answers to them."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from bot.playground.errors import bad_request

ANSWER_WITHIN = 15


@dataclass(eq=False, slots=True)
class Tap:
    id: str
    data: str
    at: float
    text: str = ""
    show_alert: bool = False
    url: str | None = None
    _answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def answered(self) -> bool:
        return self._answered.is_set()

    @property
    def start_value(self) -> str | None:
        """What pressing Start sends, if the answer opens the private chat."""
        return self.url.partition("?start=")[2] if self.url else None

    def answer(self, text: str, show_alert: bool, url: str | None) -> None:
        self.text, self.show_alert, self.url = text, show_alert, url
        self._answered.set()

    async def wait(self, seconds: float = ANSWER_WITHIN) -> "Tap":
        """Waits for the answer in real time; raises TimeoutError if none comes."""
        await asyncio.wait_for(self._answered.wait(), seconds)
        return self


class Taps:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._ids = count(4 * 10**18)
        self._recent: OrderedDict[str, Tap] = OrderedDict()

    def add(self, data: str) -> Tap:
        while self._recent and self._is_old(next(iter(self._recent.values()))):
            self._recent.popitem(last=False)
        tap = Tap(str(next(self._ids)), data, self._now())
        self._recent[tap.id] = tap
        return tap

    def unanswered(self, tap_id: str) -> Tap:
        tap = self._recent.get(tap_id)
        if not tap or tap.answered or self._is_old(tap):
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        return tap

    def _is_old(self, tap: Tap) -> bool:
        return self._now() - tap.at > ANSWER_WITHIN
