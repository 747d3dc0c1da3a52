"""The routes /health and /metrics, and the figures behind them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from telegram.error import RetryAfter, TelegramError

from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.send_queue import SendQueue
from bot.chat.intake.hearing import Hearing
from bot.chat.intake.inbox import Dispatcher
from bot.clock import Clock
from bot.services.work import Runner
from bot.web.table.sockets import Sockets
from storage.chat.messages import Stale, Urgency
from storage.database import Transaction
from storage.tables.tables import Status

_DEAF_SECONDS = 90  # Three times the longest that a quiet bot goes without asking Telegram.
_UNHANDLED_SECONDS = 60
_UNDELIVERED_SECONDS = 180  # Longer than Telegram makes one chat wait after a flood.

_WAIT_BUCKETS = (0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)

_METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8"


class Health:
    """Judges whether updates are coming in and messages are going out."""

    def __init__(
        self, clock: Clock, hearing: Hearing, dispatcher: Dispatcher, queue: SendQueue
    ) -> None:
        self._clock = clock
        self._hearing = hearing
        self._dispatcher = dispatcher
        self._queue = queue
        self._started_at = self._delivered_at = clock.steady()

    def note_call(self, _: Stale, error: TelegramError | None) -> None:
        """Records a call to Telegram that sent or edited a message, or failed to."""
        if error is None:
            self._delivered_at = self._clock.steady()

    def problems(self) -> list[str]:
        """Returns a sentence for each thing that has waited too long since the bot started.

        A long queue is no problem while it is moving.
        """
        heard_at = max(self._clock.to_steady(self._hearing.until), self._hearing.last_arrival)
        unhandled_since = self._clock.to_steady(self._dispatcher.oldest_unhandled)
        undelivered_since = max(self._queue.oldest_urgent, self._delivered_at)
        waits = (
            ("No word from Telegram has been stored", heard_at, _DEAF_SECONDS),
            ("An update has waited", unhandled_since, _UNHANDLED_SECONDS),
            ("Messages have waited, with none sent,", undelivered_since, _UNDELIVERED_SECONDS),
        )
        now = self._clock.steady()
        return [
            f"{what} for {seconds:.0f} s."
            for what, since, most in waits
            if (seconds := now - max(since, self._started_at)) > most
        ]


class Metrics(logging.Handler):
    """The figures for Prometheus, whose names are public.

    It is also a logging handler, so that it can count the errors logged.
    """

    def __init__(self, runner: Runner, queue: SendQueue, sockets: Sockets | None) -> None:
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
        waiting.set_function(lambda: len(queue))
        open_now = Gauge("briscola_sockets", "The live table's open sockets.", registry=registry)
        tap_to_screen = Histogram(
            "briscola_tap_to_screen_seconds",
            "From a page's move arriving to the next player's page having shown the turn.",
            buckets=(0.01, 0.025, *_WAIT_BUCKETS[:7]),
            registry=registry,
        )
        if sockets:
            open_now.set_function(sockets.count)
            sockets.on_shown.append(tap_to_screen.observe)

    def emit(self, record: logging.LogRecord) -> None:
        self._errors.inc()

    def after_commit(self, tx: Transaction) -> None:
        self._cards.inc(tx.deals.cards_added)

    def note_call(self, stale: Stale, error: TelegramError | None) -> None:
        self._calls.inc()
        if error:
            self._failed_calls.inc()
            self._floods.inc(isinstance(error, RetryAfter))
        elif stale.urgency is Urgency.TURN:
            self._turn_waits.observe(self._runner.clock.steady() - stale.since)

    async def page(self) -> bytes:
        """Returns the body of /metrics."""
        live = await self._runner.read(lambda tx: tx.maintenance.live_tables())
        for status in (Status.OPEN, Status.PLAYING, Status.PAUSED):
            self._tables.labels(status).set(live.get(status, 0))
        return generate_latest(self._registry)


class Monitor:
    """Serves /health and /metrics. Both answer 503 until the bot has reached Telegram."""

    def __init__(self) -> None:
        self._sources: tuple[Health, Metrics] | None = None
        self.application = web.Application()
        self.application.router.add_get("/health", self._health)
        self.application.router.add_get("/metrics", self._metrics)

    @contextmanager
    def watching(
        self, runner: Runner, outbox: Outbox, health: Health, metrics: Metrics
    ) -> Iterator[None]:
        """Feeds `health` and `metrics` from the running bot, and serves what they say."""
        self._sources = health, metrics
        runner.on_commit.append(metrics.after_commit)
        outbox.on_call += [health.note_call, metrics.note_call]
        logging.root.addHandler(metrics)
        try:
            yield
        finally:
            logging.root.removeHandler(metrics)

    async def _health(self, _: web.Request) -> web.Response:
        problems = self._started()[0].problems()
        return web.Response(
            text="\n".join(problems or ["ok"]) + "\n", status=503 if problems else 200
        )

    async def _metrics(self, _: web.Request) -> web.Response:
        page = await self._started()[1].page()
        return web.Response(body=page, headers={"Content-Type": _METRICS_TYPE})

    def _started(self) -> tuple[Health, Metrics]:
        if self._sources is None:
            raise web.HTTPServiceUnavailable(text="Telegram has not been reached yet.\n")
        return self._sources
