"""The one connection, and the transactions that take turns on it."""

import asyncio
import os
import sqlite3
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import Any, Generic, Self, TypeVar

import aiosqlite

from storage import files
from storage.chat.inbox import Inbox, Intents
from storage.chat.messages import Messages, Restrictions
from storage.chat.replies import Questions, Subjects, Topics
from storage.deadlines import Deadlines
from storage.errors import Damaged, Replaced, Unavailable, blaming, is_damage, may_pass
from storage.maintenance import Maintenance
from storage.memory import Connection
from storage.opening import check_sqlite, prepare
from storage.people.groups import Groups
from storage.people.guests import Guests
from storage.people.notify import NotifyRequests
from storage.people.people import People
from storage.people.privacy import Privacy
from storage.ratings.ratings import Ratings
from storage.ratings.stats import Stats
from storage.runs import count_commit
from storage.seasons.evenings import Evenings
from storage.seasons.seasons import Seasons
from storage.sql import Store
from storage.tables.daily import Daily
from storage.tables.deals import Deals
from storage.tables.handovers import Handovers
from storage.tables.reviews import Reviews
from storage.tables.tables import Tables
from storage.tables.talk import Talk
from storage.tournaments.accounts import Accounts
from storage.tournaments.calls import Calls
from storage.tournaments.competitions import Competitions
from storage.tournaments.followers import Followers, Invitations
from storage.tournaments.log import Log
from storage.tournaments.match_tables import MatchTables
from storage.tournaments.readiness import Readiness
from storage.tournaments.reports import Reports
from storage.tournaments.substitutions import Substitutions
from storage.tournaments.teams import Teams
from storage.tournaments.tournaments import Tournaments
from storage.watch import Watch

_STEPS_BETWEEN_LOOKS = 100_000
_MOST_IN_A_COMMIT = 32  # Jobs. The first of them waits for all the rest.
# From this many live tables, cards come so fast that a short wait lets two or three share a commit.
_CROWD_TABLES = 500
_CROWDED_GAP_SECONDS = 0.006  # From one transaction's start to the next one's.
_QUICK_COMMIT_SECONDS = 0.002
_MOST_ROWS_ON_THE_LOOP = 200  # In one commit.
_ROWS_A_CHECKPOINT = 1500
_WATCHING_SECONDS = 0.5  # Between looks at the file, while there is no work.

_S = TypeVar("_S", bound=Store)
_T = TypeVar("_T")


class _OnFirstUse(Generic[_S]):
    """A transaction's store, which is built only if the job asks for it."""

    def __init__(self, store: type[_S]) -> None:
        self._store = store

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, tx: "Transaction", owner: type) -> _S:
        store = vars(tx)[self._name] = self._store(tx._connection)  # noqa: SLF001
        return store


class Transaction:
    """Every store, as seen from inside one job. What it writes is kept whole, or not at all."""

    deadlines = _OnFirstUse(Deadlines)
    deals = _OnFirstUse(Deals)
    daily = _OnFirstUse(Daily)
    notify_requests = _OnFirstUse(NotifyRequests)
    groups = _OnFirstUse(Groups)
    inbox = _OnFirstUse(Inbox)
    intents = _OnFirstUse(Intents)
    messages = _OnFirstUse(Messages)
    questions = _OnFirstUse(Questions)
    subjects = _OnFirstUse(Subjects)
    topics = _OnFirstUse(Topics)
    restrictions = _OnFirstUse(Restrictions)
    people = _OnFirstUse(People)
    guests = _OnFirstUse(Guests)
    ratings = _OnFirstUse(Ratings)
    reviews = _OnFirstUse(Reviews)
    stats = _OnFirstUse(Stats)
    seasons = _OnFirstUse(Seasons)
    evenings = _OnFirstUse(Evenings)
    privacy = _OnFirstUse(Privacy)
    tables = _OnFirstUse(Tables)
    talk = _OnFirstUse(Talk)
    tournaments = _OnFirstUse(Tournaments)
    competitions = _OnFirstUse(Competitions)
    readiness = _OnFirstUse(Readiness)
    teams = _OnFirstUse(Teams)
    match_tables = _OnFirstUse(MatchTables)
    calls = _OnFirstUse(Calls)
    reports = _OnFirstUse(Reports)
    accounts = _OnFirstUse(Accounts)
    substitutions = _OnFirstUse(Substitutions)
    handovers = _OnFirstUse(Handovers)
    followers = _OnFirstUse(Followers)
    invitations = _OnFirstUse(Invitations)
    log = _OnFirstUse(Log)
    maintenance = _OnFirstUse(Maintenance)

    def __init__(self, connection: Connection) -> None:
        self._connection = connection


@dataclass(slots=True)
class _Job:
    run: Callable[[Transaction], Awaitable[Any]]
    on_commit: Callable[[Transaction], None]
    answer: asyncio.Future[Any]

    def succeed(self, tx: Transaction, result: object) -> None:
        try:
            self.on_commit(tx)
        except Exception as error:
            self.fail(error)
        if not self.answer.done():
            self.answer.set_result(result)

    def fail(self, error: Exception) -> None:
        if not self.answer.done():  # Its caller may have been cancelled.
            self.answer.set_exception(error)


class Database:
    """Runs jobs one at a time. Those that are waiting at the same moment share a commit.

    A statement runs on the event loop, since a trip to a thread costs several times more than it
    does. So does a small commit to a quick disk. Whatever may take longer goes through aiosqlite.
    """

    def __init__(
        self,
        connection: Connection,
        threaded: aiosqlite.Connection,
        watch: Watch,
        held: AsyncExitStack,
        path: Path,
        is_checked: bool,
    ) -> None:
        self._connection = connection
        self._threaded = threaded  # The same connection, through aiosqlite's thread.
        self._watch = watch
        self._held = held
        self._path = path
        self._is_checked = is_checked
        self._damage: Damaged | None = None
        self.on_damage: list[Callable[[Damaged], None]] = []
        # Held from a transaction's start until all have heard of its commit, or for one read.
        self._lock = asyncio.Lock()
        self._waiting: deque[_Job] = deque()
        self._writer: asyncio.Task[None] | None = None
        self._log_may_hold_erased = True  # The last run may have died just after an erasure.
        self._quick_seconds = _QUICK_COMMIT_SECONDS
        self._commit_took = 0.0  # The last one.
        self._gap = self._gap_began = 0.0
        self._changes_at_checkpoint = 0
        self._stamp = os.urandom(16)  # Of this run.
        self._next_look = asyncio.get_running_loop().call_later(_WATCHING_SECONDS, self._look)

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Raises `BadFile`. One process at a time may have it open."""
        check_sqlite(path)
        async with AsyncExitStack() as held:
            with blaming(path, "written"):
                held.callback(files.lock(path).close)
                is_checked = prepare(path)
                connection = files.connect(path, "mode=rw")
                threaded = aiosqlite.Connection(lambda: connection, iter_chunk_size=64)
                watch = Watch(path, connection)
                held.callback(watch.after_closing)
                await held.enter_async_context(threaded)
                held.callback(watch.before_closing)
                connection.row_factory = sqlite3.Row
                connection.executescript(
                    """PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
                    PRAGMA secure_delete = ON;  -- So that an erased name leaves the file too.
                    PRAGMA temp_store = MEMORY;  -- A savepoint needs no folder to write in.
                    PRAGMA cache_size = -8000;  -- In KB. The live tables' pages must fit.
                    PRAGMA wal_autocheckpoint = 4000;  -- Ours comes first, unless rows are huge.
                    PRAGMA busy_timeout = 0;  -- The event loop never waits for a lock."""
                )
            return cls(connection, threaded, watch, held.pop_all(), path, is_checked)

    async def close(self) -> None:
        """A commit that has begun is finished. Other jobs are cancelled."""
        self._next_look.cancel()
        async with self._held:
            if self._writer:
                self._writer.cancel()
                await asyncio.wait([self._writer])
            for job in self._waiting:
                job.answer.cancel()

    def make_room(self, live_tables: int) -> None:
        """Has that many tables remembered, besides the chat's. A crowd's cards share commits."""
        self._connection.memory.make_room(live_tables)
        self._gap = _CROWDED_GAP_SECONDS if live_tables >= _CROWD_TABLES else 0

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
        except Damaged:
            self._check_file()
            raise
        finally:
            stopping.set()

    async def read(self, look: Callable[[Transaction], Awaitable[_T]]) -> _T:
        """A consistent look at what is committed. Await no network inside."""
        async with self._lock:
            self._check_file()
            try:
                self._connection.notice_other_writers()
                self._connection.memory.begin_job()
                return await look(Transaction(self._connection))
            except sqlite3.Error as error:
                raise self._explain(error) from None

    async def write(
        self,
        run: Callable[[Transaction], Awaitable[_T]],
        on_commit: Callable[[Transaction], None] = lambda tx: None,
    ) -> _T:
        """Returns, or raises what `run` did, once all that it saw and wrote is on the disk.

        `run` may be started over, and awaits no network. `on_commit` is called before anything
        else is read or written.
        """
        answer: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(run, on_commit, answer))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        return await answer

    async def _write_all(self) -> None:
        while self._waiting:
            if self._gap and len(self._waiting) < _MOST_IN_A_COMMIT:
                await self._wait_out_gap()
            async with self._lock:
                count = min(len(self._waiting), _MOST_IN_A_COMMIT)
                jobs = [self._waiting.popleft() for _ in range(count)]
                try:
                    await self._write_together(jobs)
                except Exception as error:
                    for job in jobs:
                        job.fail(self._explain(error))
                finally:
                    for job in jobs:  # Only those that closing has cut short are unanswered.
                        job.answer.cancel()
            if self._waiting:
                await asyncio.sleep(0)  # Or else the loop might never have a turn.

    async def _wait_out_gap(self) -> None:
        if (early := self._gap_began + self._gap - perf_counter()) > 0:
            await asyncio.sleep(early)
        self._gap_began = perf_counter()

    async def _write_together(self, jobs: list[_Job]) -> None:
        """If the transaction is lost, each job runs again alone, and only one at fault fails."""
        if self._damage:
            raise self._damage
        await self._begin()
        try:
            self._connection.notice_other_writers()
            changes = self._connection.total_changes
            outcomes = [(job, await self._try(job)) for job in jobs if not job.answer.done()]
            self._check_file()
            await self._commit(self._connection.total_changes - changes)
        except Exception as error:
            with suppress(sqlite3.Error):  # The first error is the one that says why.
                self._connection.rollback()
            if len(jobs) == 1 or (isinstance(error, sqlite3.Error) and is_damage(error)):
                raise
            for job in jobs:
                try:
                    await self._write_together([job])
                except Exception as own_error:
                    job.fail(self._explain(own_error))
            return
        rows = self._connection.total_changes - self._changes_at_checkpoint
        if self._log_may_hold_erased or rows >= _ROWS_A_CHECKPOINT:
            with suppress(sqlite3.Error):  # The work is committed, and the next commit retries.
                await self._checkpoint()
            self._check_file()  # It notes how far the file has got.
        for job, outcome in outcomes:
            if isinstance(outcome, Exception):
                job.fail(self._explain(outcome))
            else:
                job.succeed(*outcome)

    async def _commit(self, rows: int) -> None:
        if not rows:
            self._connection.commit()  # There is nothing to sync.
            return
        count_commit(self._connection, self._stamp)
        began = perf_counter()
        if self._commit_took < self._quick_seconds and rows <= _MOST_ROWS_ON_THE_LOOP:
            self._connection.commit()
        else:
            await self._threaded.commit()
        self._commit_took = perf_counter() - began
        self._check_file()  # Nobody may hear of a commit that the next start won't find.

    async def _begin(self) -> None:
        try:
            self._connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            self._connection.execute(f"PRAGMA busy_timeout = {files.BUSY_SECONDS * 1000:.0f}")
            try:
                await self._threaded.execute_fetchall("BEGIN IMMEDIATE")
            finally:
                self._connection.execute("PRAGMA busy_timeout = 0")

    async def _try(self, job: _Job) -> tuple[Transaction, object] | Exception:
        """Raises only if the whole transaction must go."""
        tx = Transaction(self._connection)
        self._connection.memory.begin_job()
        self._connection.execute("SAVEPOINT job")
        try:
            result = await job.run(tx)
        except Exception as error:
            is_damaged = isinstance(error, sqlite3.Error) and is_damage(error)
            if is_damaged or not self._connection.in_transaction:  # As a full disk may leave it.
                raise
            self._connection.memory.roll_back_job()
            self._connection.execute("ROLLBACK TO job")
            self._connection.execute("RELEASE job")
            return error
        except BaseException:
            self._connection.rollback()
            raise
        self._connection.execute("RELEASE job")
        self._log_may_hold_erased |= tx.privacy.has_erased
        return tx, result

    def _explain(self, error: Exception) -> Exception:
        """The error to raise in its place. Damage is remembered."""
        if not isinstance(error, sqlite3.Error):
            return error
        if not is_damage(error):
            return Unavailable(str(error)) if may_pass(error) else error
        is_replaced = self._watch.is_disturbed()
        return self._stop(Replaced(self._path) if is_replaced else Damaged(self._path, str(error)))

    def _check_file(self) -> None:
        """Raises `Damaged`. Going on could spread the damage, and would confirm updates in vain."""
        if self._damage or self._watch.is_disturbed():
            raise self._stop(Replaced(self._path))

    def _look(self) -> None:
        with suppress(Damaged):
            if not self._lock.locked():
                self._check_file()
            self._next_look = asyncio.get_running_loop().call_later(_WATCHING_SECONDS, self._look)

    def _stop(self, damage: Damaged) -> Damaged:
        """Returns the first damage that was met, and tells the listeners of that one alone."""
        if self._damage is None:
            self._damage = damage
            for notify in self.on_damage:
                notify(damage)
        return self._damage

    async def _checkpoint(self) -> None:
        """Copies the log into the file, and empties it of old pages after an erasure.

        A reader, such as a backup, is not waited for.
        """
        mode = "TRUNCATE" if self._log_may_hold_erased else "PASSIVE"
        ((is_busy, _, _),) = await self._threaded.execute_fetchall(f"PRAGMA wal_checkpoint({mode})")
        self._log_may_hold_erased &= bool(is_busy)
        self._changes_at_checkpoint = self._connection.total_changes
