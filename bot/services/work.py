"""One use case's transaction, who asked for it, and the runner that commits it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Mapping
from random import Random
from time import perf_counter
from typing import Any, Protocol, TypeVar, cast

from bot.clock import Clock
from bot.computer import Thinker
from bot.services.events import Event
from storage.database import Database, Transaction
from storage.deadlines import Deadline
from storage.errors import Unavailable
from storage.people.groups import Group, Membership
from storage.people.people import Person

_RETRY_SECONDS = 1.0
_COMPLAINT_SECONDS = 30.0
_SLICE_SECONDS = 0.015
_log = logging.getLogger(__name__)
_T = TypeVar("_T")

Listener = Callable[["Work", Any], Awaitable[None]]
# Pairs of an event's type and a function that handles it. They are called in this order.
Listeners = tuple[tuple[type[Event], Listener], ...]
DeadlineHandlers = Mapping[str, Callable[["Work", Deadline], Awaitable[None]]]
# Asks how a person stands in a group. None if there is no telling.
AskMembership = Callable[[Group, int], Awaitable[Membership | None]]
AskAdmin = Callable[[Group, int], Awaitable[bool]]


class Actor(Protocol):
    """The person who asks for something, as their front end knows them."""

    @property
    def person(self) -> Person: ...

    @property
    def group(self) -> Group | None:
        """The group in which they asked, if they did so in one."""

    def is_admin(self, group: Group) -> bool:
        """Returns whether they are an admin. It may start the job over: see `Work.outside`."""


class MustWait(Exception):
    """Rolls a transaction back, to be run again once something slow has been fetched."""

    def __init__(self, fetch: Callable[[], Awaitable[None]]) -> None:
        self.fetch = fetch


class Work:
    """One transaction, with the time, the randomness and the listeners that a use case needs."""

    def __init__(self, runner: "Runner", tx: Transaction, fetched: dict[Hashable, object]) -> None:
        self.tx = tx
        self.now = runner.clock.now()
        self.random = runner.random
        self.thinker = runner.thinker
        self.listed_groups = runner.listed_groups
        self._listeners = runner.listeners
        self._ask_membership = runner.ask_membership
        self._ask_admin = runner.ask_admin
        self._fetched = fetched
        self._slice_began = perf_counter()

    def outside(self, key: Hashable, fetch: Callable[[], Awaitable[_T]]) -> _T:
        """Returns the result of something too slow for a transaction, such as a network call.

        The first time, this abandons the transaction; the job starts over once `fetch` is done.
        So the key must hold whatever the result depends on. An error in `fetch` is raised here.
        """
        if key in self._fetched:
            if isinstance(outcome := self._fetched[key], Exception):
                raise outcome
            return cast(_T, outcome)

        async def remember() -> None:
            try:
                self._fetched[key] = await fetch()
            except Exception as error:
                self._fetched[key] = error

        raise MustWait(remember)

    def ask_membership(self, group: Group, person_id: int) -> Membership | None:
        """Returns what Telegram says of the person, if anything. It may start the job over."""
        if (ask := self._ask_membership) is None:
            return None
        return self.outside(("member", group.id, person_id), lambda: ask(group, person_id))

    def is_admin(self, group: Group, person_id: int) -> bool:
        """Asks whether the person is one of the group's admins. It may start the job over."""
        if (ask := self._ask_admin) is None:
            return False
        return self.outside(("admin", group.id, person_id), lambda: ask(group, person_id))

    async def emit(self, event: Event) -> None:
        """Calls whoever listens for this type of event, in the same transaction."""
        for listener in self._listeners.get(type(event), ()):
            await listener(self, event)
            await self.give_way()

    async def give_way(self) -> None:
        """Lets the event loop have a turn if this job has held it for long. Other jobs wait on."""
        if perf_counter() - self._slice_began > _SLICE_SECONDS:
            await asyncio.sleep(0)
            self._slice_began = perf_counter()

    async def schedule(
        self,
        kind: str,
        subject: int,
        seconds: float,
        *,
        detail: str = "",
        players_time: bool = False,
        replace: bool = True,
    ) -> None:
        """Stores a deadline. A `players_time` does not run while the bot cannot hear taps."""
        counted_from = self.now if players_time else None
        deadline = Deadline(subject, kind, detail, self.now + seconds, counted_from)
        await self.tx.deadlines.set(deadline, replace=replace)


class Runner:
    """Commits each job whole or not at all, and outlasts a full disk or a locked file."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        random: Random,
        thinker: Thinker,
        listeners: Listeners,
    ) -> None:
        self.clock = clock
        self.random = random
        self.thinker = thinker
        self.listeners: dict[type[Event], list[Listener]] = {}
        self.ask_membership: AskMembership | None = None
        self.ask_admin: AskAdmin | None = None
        self.listed_groups: frozenset[int] = frozenset()  # Chat ids. With none, all are served.
        self.on_commit: list[Callable[[Transaction], None]] = []
        self.on_unavailable: list[Callable[[], None]] = []
        self.make_room = database.make_room
        self._database = database
        self._next_complaint = 0.0
        self.add_listeners(listeners)

    def add_listeners(self, listeners: Listeners) -> None:
        for kind, listener in listeners:
            self.listeners.setdefault(kind, []).append(listener)

    async def run(self, job: Callable[[Work], Awaitable[_T]]) -> _T:
        """Runs a job. It may be started over, so it must change nothing but the database."""
        fetched: dict[Hashable, object] = {}
        while True:
            try:
                return await self.attempt(job, fetched)
            except MustWait as wait:
                await wait.fetch()

    async def attempt(
        self, job: Callable[[Work], Awaitable[_T]], fetched: dict[Hashable, object]
    ) -> _T:
        """Runs a job as `run` does, but leaves `MustWait` to the caller."""
        while True:
            try:
                return await self._database.write(
                    lambda tx: job(Work(self, tx, fetched)), self._after_commit
                )
            except Unavailable as error:
                await self._wait_out(error)

    async def read(self, look: Callable[[Transaction], Awaitable[_T]]) -> _T:
        while True:
            try:
                return await self._database.read(look)
            except Unavailable as error:
                await self._wait_out(error)

    def _after_commit(self, tx: Transaction) -> None:
        for notify in self.on_commit:
            notify(tx)

    async def _wait_out(self, error: Unavailable) -> None:
        if self.clock.steady() >= self._next_complaint:
            self._next_complaint = self.clock.steady() + _COMPLAINT_SECONDS
            _log.error("The database is unavailable (%s). Play waits until that clears.", error)
        for notify in self.on_unavailable:
            notify()
        await self.clock.sleep(_RETRY_SECONDS)
