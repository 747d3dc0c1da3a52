"""The routes /health and /metrics."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from bot.delivery.courier import Courier
from bot.operations.health import Health
from bot.operations.metrics import Metrics
from bot.services.work import Runner

_METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8"


class Monitor:
    """It answers from the very start, while the bot may still be waiting for a network."""

    def __init__(self) -> None:
        self._sources: tuple[Health, Metrics] | None = None
        self.application = web.Application()
        self.application.router.add_get("/health", self._health)
        self.application.router.add_get("/metrics", self._metrics)

    @contextmanager
    def watching(
        self, runner: Runner, courier: Courier, health: Health, metrics: Metrics
    ) -> Iterator[None]:
        self._sources = health, metrics
        runner.on_commit.append(metrics.note_commit)
        courier.on_call += [health.note_call, metrics.note_call]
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
