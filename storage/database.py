"""The one connection, and the transactions that take turns on it."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from threading import Event
from typing import Self

import aiosqlite

from storage import files
from storage.chat.inbox import Inbox, Intents
from storage.chat.messages import Messages, Restrictions
from storage.chat.replies import Questions, Subjects
from storage.deadlines import Deadlines
from storage.errors import Damaged, Unavailable, blaming, is_damage, may_pass
from storage.maintenance import Maintenance
from storage.opening import prepare
from storage.people.groups import Groups
from storage.people.people import People
from storage.people.privacy import Privacy
from storage.ratings.ratings import Ratings
from storage.ratings.stats import Stats
from storage.tables.deals import Deals
from storage.tables.handovers import Handovers
from storage.tables.reviews import Reviews
from storage.tables.tables import Tables
from storage.tournaments.accounts import Accounts
from storage.tournaments.brackets import BoutTables
from storage.tournaments.calls import Calls
from storage.tournaments.competitions import Competitions
from storage.tournaments.followers import Followers, Invitations
from storage.tournaments.history import Histories
from storage.tournaments.log import Log
from storage.tournaments.readiness import Readiness
from storage.tournaments.reports import EnteredTables, Reports
from storage.tournaments.teams import Teams
from storage.tournaments.tournaments import Tournaments

_STEPS_BETWEEN_LOOKS = 100_000

_log = logging.getLogger(__name__)


class Transaction:
    """Every store, as seen from inside one transaction."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.deadlines = Deadlines(connection)
        self.deals = Deals(connection)
        self.groups = Groups(connection)
        self.inbox = Inbox(connection)
        self.intents = Intents(connection)
        self.messages = Messages(connection)
        self.questions = Questions(connection)
        self.subjects = Subjects(connection)
        self.restrictions = Restrictions(connection)
        self.people = People(connection)
        self.ratings = Ratings(connection)
        self.reviews = Reviews(connection)
        self.stats = Stats(connection)
        self.privacy = Privacy(connection)
        self.tables = Tables(connection)
        self.tournaments = Tournaments(connection)
        self.competitions = Competitions(connection)
        self.readiness = Readiness(connection)
        self.teams = Teams(connection)
        self.bout_tables = BoutTables(connection)
        self.calls = Calls(connection)
        self.reports = Reports(connection)
        self.entered_tables = EnteredTables(connection)
        self.accounts = Accounts(connection)
        self.histories = Histories(connection)
        self.handovers = Handovers(connection)
        self.followers = Followers(connection)
        self.invitations = Invitations(connection)
        self.log = Log(connection)
        self.maintenance = Maintenance(connection)


class Database:
    def __init__(
        self, connection: aiosqlite.Connection, held: AsyncExitStack, path: Path, is_checked: bool
    ) -> None:
        self._connection = connection
        self._held = held
        self._path = path
        self._is_checked = is_checked
        self._damage: Damaged | None = None
        self.on_damage: list[Callable[[Damaged], None]] = []
        # Coroutines that share a connection share its transaction.
        self._lock = asyncio.Lock()
        self._log_may_hold_erased = True  # The last run may have died just after an erasure.

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Raises `BadFile`. One process at a time may have it open."""
        async with AsyncExitStack() as held:
            with blaming(path, "written"):
                if files.is_empty(path):
                    _log.warning("%s %s", path, files.EMPTY)
                files.create_private(path)
                held.callback(files.lock(path).close)
                is_checked = prepare(path)
                connection = await held.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None, timeout=files.BUSY_SECONDS)
                )
                connection.row_factory = sqlite3.Row
                await connection.executescript(
                    """PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
                    PRAGMA secure_delete = ON;  -- So that an erased name leaves the file too."""
                )
            return cls(connection, held.pop_all(), path, is_checked)

    async def close(self) -> None:
        await self._held.aclose()

    async def finish_checking(self) -> None:
        """Looks for damage, while play goes on, in a file too large to check at the start."""
        if self._is_checked:
            return
        path, stopping = self._path, Event()

        def check() -> None:
            with blaming(path, "read"), closing(files.connect(path, "mode=ro")) as connection:
                connection.set_progress_handler(stopping.is_set, _STEPS_BETWEEN_LOOKS)
                files.check_pages(connection, path)

        try:
            await asyncio.to_thread(check)
        finally:
            stopping.set()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        """A consistent look, since nothing else is written meanwhile. Await no network inside."""
        async with self._lock:
            if self._damage:  # Writing on could spread it, and would confirm updates in vain.
                raise self._damage
            try:
                yield Transaction(self._connection)
            except sqlite3.Error as error:
                if is_damage(error):
                    self._damage = Damaged(self._path, str(error))
                    for notify in self.on_damage:
                        notify(self._damage)
                    raise self._damage from None
                if may_pass(error):
                    raise Unavailable(str(error)) from None
                raise

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self.reading() as tx:
            try:
                await self._connection.execute_fetchall("BEGIN IMMEDIATE")
                yield tx
                await self._connection.commit()
            except BaseException:
                with suppress(sqlite3.Error):  # The first error is the one that says why.
                    await self._connection.rollback()
                raise
            self._log_may_hold_erased |= tx.privacy.has_erased
            if self._log_may_hold_erased:
                with suppress(sqlite3.Error):  # The work is committed, and the next one retries.
                    await self._empty_log()

    async def _empty_log(self) -> None:
        """The write-ahead log keeps old pages. A reader, such as a backup, is not waited for."""
        run = self._connection.execute_fetchall
        ((milliseconds,),) = await run("PRAGMA busy_timeout")
        await run("PRAGMA busy_timeout = 0")
        try:
            ((is_busy, _, _),) = await run("PRAGMA wal_checkpoint(TRUNCATE)")
            self._log_may_hold_erased = bool(is_busy)
        finally:
            await run(f"PRAGMA busy_timeout = {milliseconds}")
