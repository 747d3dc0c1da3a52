"""Figures for Prometheus. Their names are public."""

import logging

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from telegram.error import RetryAfter, TelegramError

from bot.delivery.backlog import Backlog
from bot.services.work import Runner
from storage.messages import Stale, Urgency
from storage.table import Status
from storage.transaction import Transaction

_WAIT_BUCKETS = (0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics(logging.Handler):
    """As a handler, it counts the errors that are logged."""

    def __init__(self, runner: Runner, backlog: Backlog) -> None:
        super().__init__(logging.ERROR)
        self._runner = runner
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str) -> Counter:
            return Counter(f"briscola_{name}", meaning, registry=registry)

        self._cards = counter("cards", "Cards played.")
        self._calls = counter("calls", "Calls that send or edit a message.")
        self._failed_calls = counter("failed_calls", "Such calls that failed, for any reason.")
        self._floods = counter("flood_waits", "Such calls that Telegram answered with 429.")
        self._errors = counter("errors", "Errors logged.")
        self._tables = Gauge("briscola_tables", "Live tables.", ["status"], registry=registry)
        self._turn_waits = Histogram(
            "briscola_turn_wait_seconds",
            "From a turn coming to Telegram accepting the message that shows it.",
            buckets=_WAIT_BUCKETS,
            registry=registry,
        )
        waiting = Gauge("briscola_backlog", "Messages that are out of date.", registry=registry)
        waiting.set_function(lambda: len(backlog))

    def emit(self, record: logging.LogRecord) -> None:
        self._errors.inc()

    def note_commit(self, tx: Transaction) -> None:
        self._cards.inc(tx.deals.moves_added)

    def note_call(self, stale: Stale, error: TelegramError | None) -> None:
        self._calls.inc()
        if error:
            self._failed_calls.inc()
            self._floods.inc(isinstance(error, RetryAfter))
        elif stale.urgency is Urgency.TURN:
            self._turn_waits.observe(self._runner.clock.now() - stale.since)

    async def page(self) -> bytes:
        live = await self._runner.read(lambda tx: tx.upkeep.live_tables())
        for status in (Status.OPEN, Status.PLAYING, Status.PAUSED):
            self._tables.labels(status).set(live.get(status, 0))
        return generate_latest(self._registry)
