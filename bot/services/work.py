"""One use case's transaction, with what it may ask of the world around it."""

import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from random import Random
from secrets import token_hex
from typing import Any, TypeVar, cast

from bot.clock import Clock
from bot.computer import Thinker
from bot.screens.screen import Screen
from storage.database import Database
from storage.deadlines import Deadline
from storage.errors import Unavailable
from storage.messages import Mark, Stale, Urgency
from storage.transaction import Transaction

_RETRY_SECONDS = 1.0
_COMPLAINT_SECONDS = 30.0

_log = logging.getLogger(__name__)
_T = TypeVar("_T")

Listeners = tuple[tuple[type, Callable[["Work", Any], Awaitable[None]]], ...]
DeadlineHandlers = Mapping[str, Callable[["Work", Deadline], Awaitable[None]]]


@dataclass(frozen=True, slots=True)
class Place:
    chat_id: int  # A person's private chat has that person's id.
    thread_id: int | None = None


class MustWait(Exception):
    """Rolls a transaction back, to be run again once something slow has been fetched."""

    def __init__(self, fetch: Callable[[], Awaitable[None]]) -> None:
        self.fetch = fetch


class Work:
    def __init__(self, runner: "Runner", tx: Transaction, fetched: dict[Hashable, object]) -> None:
        self.tx = tx
        self.now = runner.clock.now()
        self.random = runner.random
        self.thinker = runner.thinker
        self._listeners = runner.listeners
        self._fetched = fetched

    def outside(self, key: Hashable, fetch: Callable[[], Awaitable[_T]]) -> _T:
        """The result of something too slow to await in a transaction, such as a network call.

        The first time, this abandons the transaction; the job starts over once `fetch` is done.
        So the key must hold whatever the result depends on. Its error, too, is the job's own.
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

    async def emit(self, event: object) -> None:
        """Tells whoever listens for this type of event, in the same transaction."""
        for kind, listener in self._listeners:
            if isinstance(event, kind):
                await listener(self, event)

    def mark(
        self,
        screen: Screen,
        place: Place,
        urgency: Urgency = Urgency.ANSWER,
        *,
        repost: bool = False,
        takes_over: tuple[int, bool] | None = None,
    ) -> Mark:
        """`repost` replaces the message with a new one, which makes a sound.

        `takes_over` is a message to draw in: its id, and whether it is a photo.
        """
        message_id, has_photo = takes_over or (None, False)
        stored = screen.pack()
        # Ten requests for the same answer, while it waits to be sent, get one.
        once = token_hex(8) if screen.merges else _digest(f"{place.thread_id} {stored}")
        key = screen.key or (f"in:{message_id}" if takes_over else f"once:{once}")
        return Mark(
            Stale(key, place.chat_id, urgency, self.now),
            place.thread_id,
            stored,
            merges=screen.merges and not takes_over,
            follows_chat=screen.follows_chat,
            repost=repost,
            message_id=message_id,
            has_photo=has_photo,
        )

    async def show(
        self,
        screen: Screen,
        place: Place,
        urgency: Urgency = Urgency.ANSWER,
        *,
        repost: bool = False,
    ) -> None:
        await self.tx.messages.mark(self.mark(screen, place, urgency, repost=repost))

    async def tell(self, screen: Screen, person_ids: Iterable[int]) -> None:
        """Privately. Someone who was erased has a negative id, and is told nothing."""
        await self.tx.messages.mark(*(self.mark(screen, Place(n)) for n in person_ids if n > 0))

    async def refresh(self, screen: Screen, urgency: Urgency = Urgency.ANSWER) -> None:
        """Redraws the messages with this screen's key, wherever they are, and sends no new one."""
        assert screen.key is not None
        await self.tx.messages.refresh(screen.key, urgency, self.now)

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
        """A `players_time` stops whenever updates from Telegram do."""
        counted_from = self.now if players_time else None
        deadline = Deadline(subject, kind, detail, self.now + seconds, counted_from)
        await self.tx.deadlines.set(deadline, replace=replace)


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


class Runner:
    """Runs each job in a transaction of its own, and outlasts a full disk or a locked file."""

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
        self.listeners = listeners
        self.on_commit: list[Callable[[Transaction], None]] = []
        self.on_unavailable: list[Callable[[], None]] = []
        self._database = database
        self._next_complaint = 0.0

    async def run(self, job: Callable[[Work], Awaitable[_T]]) -> _T:
        """A job may be started over, so it must change nothing but the database."""
        fetched: dict[Hashable, object] = {}
        while True:
            try:
                return await self.attempt(job, fetched)
            except MustWait as wait:
                await wait.fetch()

    async def attempt(
        self, job: Callable[[Work], Awaitable[_T]], fetched: dict[Hashable, object]
    ) -> _T:
        """Like `run`, but leaves `MustWait` to the caller."""
        while True:
            try:
                async with self._database.transaction() as tx:
                    result = await job(Work(self, tx, fetched))
            except Unavailable as error:
                await self._wait_out(error)
            else:
                for notify in self.on_commit:
                    notify(tx)
                return result

    async def read(self, look: Callable[[Transaction], Awaitable[_T]]) -> _T:
        while True:
            try:
                async with self._database.reading() as tx:
                    return await look(tx)
            except Unavailable as error:
                await self._wait_out(error)

    async def _wait_out(self, error: Unavailable) -> None:
        if self.clock.now() >= self._next_complaint:
            self._next_complaint = self.clock.now() + _COMPLAINT_SECONDS
            _log.error("The database is unavailable (%s). Play waits until that clears.", error)
        for notify in self.on_unavailable:
            notify()
        await self.clock.sleep(_RETRY_SECONDS)
