"""The one place that wires the bot together."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random, SystemRandom
from socket import socket

from aiohttp import web
from telegram import Bot

from bot.chat import routes as chat
from bot.chat.api import new_bot
from bot.chat.commands import publish_profile
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.painter import Painter
from bot.chat.delivery.renderer import Renderer
from bot.chat.delivery.send_queue import SendQueue
from bot.chat.failures import call_until_answered
from bot.chat.intake.double_taps import DoubleTaps
from bot.chat.intake.group_filter import GroupFilter
from bot.chat.intake.hearing import Hearing
from bot.chat.intake.inbox import Dispatcher, Inbox, Throttle
from bot.chat.intake.polling import Poller
from bot.chat.intake.router import Router
from bot.chat.intake.webhook import Webhook
from bot.chat.membership import ask_membership
from bot.clock import Clock
from bot.computer import Thinker
from bot.config import Settings
from bot.links import WebLinks
from bot.operations.monitor import Health, Metrics, Monitor
from bot.operations.serving import listen, serving
from bot.services import routes as services
from bot.services.maintenance import maintain, resume_if_clock_went_back, resume_if_restored
from bot.services.tables.presence import return_all_to_chat
from bot.services.work import Runner
from bot.sweeper import Sweeper
from bot.tasks import Tasks
from bot.web.server import add_pages
from bot.web.table.hub import Hub
from bot.web.table.sockets import Sockets
from bot.web.wall.walls import Walls
from storage.database import Database

INTAKE = "intake"  # The name of the task that waits for updates.

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Parts:
    """The parts of the bot that tests and benchmarks replace."""

    clock: Clock = field(default_factory=Clock)
    random: Random = field(default_factory=SystemRandom)
    thinker: Thinker = field(default_factory=Thinker)
    paced: bool = True  # Within Telegram's flood limits, and ours on commands.
    new_painter: Callable[[], Painter] | None = Painter  # None for text alone.
    guards_taps: bool = True  # Against double taps. Off for players who take no time to think.
    publishes_profile: bool = True  # Its menus and descriptions, at each start.


@dataclass(frozen=True)
class App:
    """The running bot's parts that the demo, tests and benchmarks reach into."""

    runner: Runner
    tasks: Tasks
    queue: SendQueue
    sockets: Sockets | None


@asynccontextmanager
async def running(settings: Settings, parts: Parts | None = None) -> AsyncIterator[App]:
    """Runs the bot until the block ends. Stopping it at any moment loses nothing."""
    parts = parts or Parts()
    clock, tasks, monitor = parts.clock, Tasks(), Monitor()
    async with AsyncExitStack() as stack:
        # Whatever can fail on this machine comes first, since Telegram may be a long wait.
        database = await Database.open(settings.db)
        stack.push_async_callback(database.close)
        if settings.webhook_url:
            webhook_port = stack.enter_context(listen(settings.webhook_listen, "webhook_listen"))
        web_port = _listen_for_pages(stack, settings)
        if settings.health_listen:
            health_port = stack.enter_context(listen(settings.health_listen, "health_listen"))
            await stack.enter_async_context(serving(monitor.application, health_port))
        stack.push_async_callback(parts.thinker.close)
        bot = new_bot(settings.token.get_secret_value(), settings.api_url)
        stack.push_async_callback(bot.shutdown)
        stack.push_async_callback(tasks.cancel)
        if painter := parts.new_painter() if parts.new_painter else None:
            stack.callback(painter.close)
            tasks.spawn(painter.warm_up())
        await call_until_answered(bot.initialize, clock)

        # The chat hears first, so that a result is shown before whatever follows from it.
        links, hub = _new_links(settings, bot), Hub(clock)
        listeners = chat.LISTENERS + (hub.listeners if links else ()) + services.LISTENERS
        runner = Runner(database, clock, parts.random, parts.thinker, listeners)
        runner.ask_membership = partial(ask_membership, bot)
        runner.listed_groups = settings.groups or frozenset()
        hearing = Hearing(bot, runner)
        dispatcher = _new_dispatcher(settings, bot, runner, tasks)
        throttle, double_taps = Throttle() if parts.paced else None, DoubleTaps()
        inbox = Inbox(
            bot, runner, dispatcher, hearing, throttle, double_taps if parts.guards_taps else None
        )
        queue = SendQueue(paced=parts.paced)
        renderer = Renderer(bot.username, settings.language, links)
        outbox = Outbox(bot, runner, queue, renderer, painter, tasks, double_taps.note_redraw)
        sweeper = Sweeper(runner, services.DEADLINES, hearing, dispatcher, tasks)
        runner.on_commit += [outbox.after_commit, sweeper.after_commit]
        sockets = walls = None
        if links:
            sockets = Sockets(
                hub, runner, tasks, settings, links, bot.username, limited=parts.paced
            )
            runner.on_commit.insert(0, sockets.after_commit)
            walls = Walls(runner, links, settings.language)
            runner.add_listeners(walls.listeners)
        runner.on_unavailable.append(hearing.lost)
        hearing.on_jump.append(sweeper.wake)
        database.on_damage.append(tasks.fail)
        if settings.health_listen:
            health = Health(clock, hearing, dispatcher, queue)
            metrics = Metrics(runner, queue, sockets)
            stack.enter_context(monitor.watching(runner, outbox, health, metrics))

        await hearing.follow_clock()
        await runner.run(resume_if_clock_went_back)
        await runner.run(resume_if_restored)
        await runner.run(maintain)
        dispatcher.add(await runner.read(lambda tx: tx.inbox.unhandled()))
        await _start_pages(stack, settings, runner, tasks, sockets, walls, web_port)
        if url := settings.webhook_url:
            webhook = Webhook(bot, inbox, hearing, clock, url, settings.webhook_secret)
            if sockets and walls and not web_port:
                add_pages(webhook.application, settings, sockets, walls)
            await stack.enter_async_context(serving(webhook.application, webhook_port))
            await webhook.register()
            tasks.spawn(webhook.keep_registered())
        else:
            tasks.spawn(Poller(bot, inbox, hearing, clock).run(), INTAKE)
        tasks.spawn(outbox.run())
        tasks.spawn(sweeper.run())
        tasks.spawn(hearing.watch_clock())
        if parts.publishes_profile:
            tasks.spawn(publish_profile(bot, settings.language, clock))
        tasks.spawn(database.finish_checking())
        _log.info("Running as @%s, by %s.", bot.username, "webhook" if url else "long polling")
        yield App(runner, tasks, queue, sockets)


def _listen_for_pages(stack: AsyncExitStack, settings: Settings) -> socket | None:
    """Returns the pages' socket, or None if there are no pages or they share the webhook's."""
    if settings.web_url is None or settings.web_shares_webhook_port:
        return None
    return stack.enter_context(listen(settings.web_address, "web_listen"))


async def _start_pages(
    stack: AsyncExitStack,
    settings: Settings,
    runner: Runner,
    tasks: Tasks,
    sockets: Sockets | None,
    walls: Walls | None,
    port: socket | None,
) -> None:
    if sockets is None or walls is None:
        await runner.run(return_all_to_chat)
        return
    await runner.read(sockets.presence.resume)
    tasks.spawn(sockets.run())
    tasks.spawn(walls.run())
    if port:
        add_pages(application := web.Application(), settings, sockets, walls)
        await stack.enter_async_context(serving(application, port))


def _new_links(settings: Settings, bot: Bot) -> WebLinks | None:
    if settings.web_url is None:
        return None
    return WebLinks(settings.web_url, settings.links_secret, bool(bot.bot.has_main_web_app))


def _new_dispatcher(settings: Settings, bot: Bot, runner: Runner, tasks: Tasks) -> Dispatcher:
    handle = Router(bot, runner, chat.ROUTES, settings.language, tasks).handle
    if settings.groups:
        handle = GroupFilter(settings.groups, handle, bot, runner, settings.language, tasks).handle
    return Dispatcher(handle, tasks)
