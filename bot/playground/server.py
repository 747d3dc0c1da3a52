"""The playground's server, and the methods that fill it with people and groups."""

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Self

from aiohttp import web

from bot.playground.api.gateway import Gateway
from bot.playground.files import MAX_DOCUMENT_BYTES
from bot.playground.flood import FloodLimits
from bot.playground.groups import Group
from bot.playground.page.routes import ChatPageRoutes
from bot.playground.page.session import Shortcut
from bot.playground.people import Person
from bot.playground.users import MEMBER
from bot.playground.world import Chat, World

_HOST = "127.0.0.1"
_TELEGRAM_LIMITS = FloodLimits()


class Playground(World):
    """A `World` that serves the Bot API and the chat page on loopback."""

    def __init__(
        self,
        now: Callable[[], float] = time.time,
        limits: FloodLimits | None = _TELEGRAM_LIMITS,
        *,
        log_size: int = 10_000,
        keep_files: bool = True,
    ) -> None:
        """Builds the server. To save memory in a long run, pass `log_size=0, keep_files=False`."""
        super().__init__(now, limits, keep_files)
        self.token = f"{self.bot.id}:playground-token-that-opens-nothing-else"
        self.url = ""
        self._gateway = gateway = Gateway(self, self.token, log_size)
        self.calls = gateway.calls
        """The latest calls, apart from getUpdates."""
        self.refused = gateway.refused
        """The latest calls that broke a rule. Injected faults are not among them."""
        self.counts = gateway.counts
        """All calls by method, and all refusals by code."""
        app = web.Application(client_max_size=2 * MAX_DOCUMENT_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", gateway.handle)
        app.router.add_get("/file/bot{token}/{path:.+}", gateway.download)
        self._page = ChatPageRoutes(self, self.token, app)
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )

    async def start(self, port: int = 0) -> None:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, _HOST, port).start()
        except OSError:
            await self._runner.cleanup()
            raise
        self.url = f"http://{_HOST}:{self._runner.addresses[0][1]}"

    async def stop(self) -> None:
        """Stops the server, and raises the first exception that a listener raised, if any did."""
        self.updates.interrupt()
        await self.webhook.close()
        await self._runner.cleanup()
        if self.crashes:
            raise self.crashes[0]

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    def add_person(
        self,
        first_name: str,
        last_name: str | None = None,
        *,
        username: str | None = None,
        language: str | None = "en",
        is_bot: bool = False,
        started: bool = False,
    ) -> Person:
        """Adds a person. If `started`, the bot may already write to them."""
        person = Person(self, first_name, last_name, username, language, is_bot)
        person.chat.started = started
        return person

    def add_group(
        self,
        title: str,
        members: Sequence[Person],
        *,
        supergroup: bool = True,
        forum: bool = False,
        with_bot: bool = True,
    ) -> Group:
        """Adds a group, owned by its first member. The bot gets no update about it."""
        group = Group(self, title, members[0], supergroup=supergroup, forum=forum)
        group.members.update(members)
        if with_bot:
            group.bot_status = MEMBER
        return group

    def add_shortcut(
        self, labels: Mapping[str, str], run: Callable[[Person], Awaitable[Chat | None]]
    ) -> None:
        """Puts a button on the page, labelled by language. `run` returns the chat to open."""
        self._page.shortcuts.append(Shortcut(labels, run))

    def on_first_visit(self, welcome: Callable[[Person], None]) -> None:
        """Has `welcome` called when the page is first opened, and people's language is known."""
        self._page.welcomes.append(welcome)
