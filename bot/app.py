"""The one place that wires the bot together."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from random import Random, SystemRandom

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from bot.clock import Clock
from bot.config import Settings
from bot.delivery.backlog import Backlog
from bot.delivery.client import new_bot
from bot.delivery.courier import Courier
from bot.delivery.failures import back_off
from bot.delivery.painter import Painter
from bot.delivery.parcel import Packer
from bot.handlers.router import Router
from bot.intake.dispatcher import Dispatcher
from bot.intake.hearing import Hearing
from bot.intake.inbox import Inbox
from bot.intake.polling import poll
from bot.intake.throttle import Throttle
from bot.profile import publish_profile
from bot.routes import ROUTES
from bot.services.housekeeping import prune
from bot.services.work import Runner
from bot.sweeper import Sweeper
from bot.tasks import Tasks
from bot.thinking import Thinker
from storage.database import Database

INTAKE = "intake"  # The name of the task that waits for updates.

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Parts:
    """What tests and benchmarks replace."""

    clock: Clock = field(default_factory=Clock)
    random: Random = field(default_factory=SystemRandom)
    thinker: Thinker = field(default_factory=Thinker)
    paced: bool = True  # Within Telegram's flood limits, and ours on commands.
    new_painter: Callable[[], Painter] | None = Painter  # None for text alone.


@dataclass(frozen=True)
class App:
    runner: Runner
    tasks: Tasks
    backlog: Backlog


@asynccontextmanager
async def running(settings: Settings, parts: Parts | None = None) -> AsyncIterator[App]:
    """The bot, at work until the block ends. Stopping it at any moment loses nothing."""
    parts = parts or Parts()
    clock, tasks = parts.clock, Tasks()
    async with AsyncExitStack() as stack:
        database = await Database.open(settings.db)
        stack.push_async_callback(database.close)
        stack.push_async_callback(parts.thinker.close)
        bot = new_bot(settings.token.get_secret_value(), settings.api_url)
        stack.push_async_callback(bot.shutdown)
        stack.push_async_callback(tasks.cancel)
        if painter := parts.new_painter() if parts.new_painter else None:
            stack.callback(painter.close)
            tasks.spawn(painter.warm_up())
        await _connect(bot, clock)

        runner = Runner(database, clock, parts.random, parts.thinker, ROUTES.listeners)
        hearing = Hearing(bot, runner)
        dispatcher = Dispatcher(Router(bot, runner, ROUTES, settings.language, tasks), tasks)
        inbox = Inbox(bot, runner, dispatcher, hearing, Throttle() if parts.paced else None)
        backlog = Backlog(paced=parts.paced)
        packer = Packer(bot.username, settings.language)
        courier = Courier(bot, runner, backlog, packer, painter, tasks)
        sweeper = Sweeper(runner, ROUTES.deadlines, hearing, dispatcher, tasks)
        runner.on_commit += [courier.notice, sweeper.notice]
        runner.on_unavailable.append(hearing.lost)

        await runner.run(prune)
        dispatcher.add(await runner.read(lambda tx: tx.inbox.unhandled()))
        tasks.spawn(poll(bot, inbox, hearing, clock), INTAKE)
        tasks.spawn(courier.run())
        tasks.spawn(sweeper.run())
        tasks.spawn(publish_profile(bot, settings.language))
        _log.info("Running as @%s.", bot.username)
        yield App(runner, tasks, backlog)


async def _connect(bot: Bot, clock: Clock) -> None:
    for failures in count(1):
        try:
            await bot.initialize()
            return
        except InvalidToken:
            raise
        except TelegramError as error:
            if failures.bit_count() == 1:
                _log.warning("Telegram cannot be reached (%s). Trying again.", error)
            await clock.sleep(back_off(failures))
