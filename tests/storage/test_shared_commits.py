"""Jobs that wait at the same moment share a commit, and nothing else."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from storage.database import Database
from storage.errors import Unavailable
from tests.support.databases import new_database


@pytest.fixture
async def database(tmp_path):
    (path := tmp_path / "briscola.db").write_bytes(new_database())
    database = await Database.open(path)
    await database.write(lambda tx: tx.tables._run("CREATE TABLE notes (note)"))
    yield database
    await database.close()


def committed(database):
    with closing(sqlite3.connect(database._path)) as other:
        return [note for (note,) in other.execute("SELECT note FROM notes")]


def noting(note, then_raise=None):
    async def job(tx):
        await tx.tables._run("INSERT INTO notes VALUES (?)", (note,))
        if then_raise:
            raise then_raise
        return note

    return job


def together(database, *jobs):
    return asyncio.gather(*map(database.write, jobs), return_exceptions=True)


async def test_a_job_that_fails_leaves_no_trace_and_the_others_commit_once(database):
    statements, error = [], ValueError()
    database._connection.set_trace_callback(statements.append)

    assert await together(database, noting(1), noting(2, error), noting(3)) == [1, error, 3]

    assert committed(database) == [1, 3]
    assert statements.count("COMMIT") == 1


@pytest.mark.parametrize(("live_tables", "commits"), [(499, 3), (500, 2)])
async def test_only_a_crowds_jobs_wait_to_share_a_commit(
    database, monkeypatch, live_tables, commits
):
    statements, gap_is_over, sleep = [], asyncio.Event(), asyncio.sleep
    monkeypatch.setattr("storage.database.perf_counter", lambda: 1000)
    monkeypatch.setattr(asyncio, "sleep", lambda delay: gap_is_over.wait() if delay else sleep(0))
    database._connection.set_trace_callback(statements.append)
    database.make_room(live_tables)

    writes = []
    for number in (1, 2, 3):
        writes.append(asyncio.create_task(database.write(noting(number))))
        for _ in range(10):
            await sleep(0)
    assert writes[0].done()
    gap_is_over.set()

    assert await asyncio.gather(*writes) == [1, 2, 3]
    assert statements.count("COMMIT") == commits


async def test_a_job_that_fills_the_disk_fails_alone(database):
    await database.read(lambda tx: tx.tables._run("PRAGMA max_page_count = 1"))

    first, large, last = await together(database, noting(1), noting(bytes(10**6)), noting(3))

    assert (first, type(large), last) == (1, Unavailable, 3)
    assert committed(database) == [1, 3]


async def test_a_job_that_fails_the_commit_fails_alone(database):
    async def orphan(tx):
        await tx.tables._run("PRAGMA defer_foreign_keys = ON")
        await tx.tables._run("INSERT INTO former_seats VALUES (404, 404, 0)")

    first, failed, last = await together(database, noting(1), orphan, noting(3))

    assert (first, type(failed), last) == (1, sqlite3.IntegrityError, 3)
    assert committed(database) == [1, 3]


async def test_nobody_hears_or_reads_of_a_job_before_it_is_committed(database):
    heard, reads = [], []

    async def look(tx):
        heard.append(("read", committed(database)))

    async def first(tx):
        await noting(1)(tx)
        reads.append(asyncio.create_task(database.read(look)))
        await asyncio.sleep(0)

    async def refused():
        with pytest.raises(KeyError):
            await database.write(noting(2, KeyError()))
        assert committed(database) == [1, 3]

    await asyncio.gather(
        database.write(first, lambda tx: heard.append(("first", committed(database)))),
        refused(),
        database.write(noting(3), lambda tx: heard.append(("last", committed(database)))),
    )
    await reads[0]

    assert heard == [("first", [1, 3]), ("last", [1, 3]), ("read", [1, 3])]


async def test_a_caller_that_is_cancelled_takes_no_other_job_with_it(database):
    heard = []

    async def cancel_the_first(tx):
        first.cancel()
        return await noting(2)(tx)

    first = asyncio.create_task(database.write(noting(1), heard.append))

    assert await together(database, cancel_the_first) == [2]
    assert committed(database) == [1, 2]
    assert len(heard) == 1


async def test_the_loop_goes_on_while_another_program_holds_the_lock(database):
    with closing(sqlite3.connect(database._path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = together(database, noting(1))
        for _ in range(10):
            await asyncio.sleep(0)
        assert not writing.done()

    assert await writing == [1]


async def test_only_a_small_commit_to_a_quick_disk_is_made_on_the_event_loop(database, monkeypatch):
    clock, seconds, threads = 0, 0, []

    def note(statement):
        nonlocal clock
        if statement == "COMMIT":
            clock += seconds
            threads.append(threading.current_thread())

    async def is_on_the_loop(job):
        await database.write(job)
        return threads.pop() is threading.current_thread()

    monkeypatch.setattr("storage.database.perf_counter", lambda: clock)
    database._connection.set_trace_callback(note)
    await database.write(noting(0))

    assert await is_on_the_loop(noting(1))
    many = [(n,) for n in range(1000)]
    assert not await is_on_the_loop(
        lambda tx: tx.tables._run_many("INSERT INTO notes VALUES (?)", many)
    )
    seconds = 0.01
    assert await is_on_the_loop(noting(2))  # Only then is the disk known to be slow.
    seconds = 0
    assert not await is_on_the_loop(noting(3))
    assert await is_on_the_loop(noting(4))


async def test_the_log_does_not_grow_for_ever(database, monkeypatch):
    monkeypatch.setattr("storage.database._ROWS_A_CHECKPOINT", 10)
    log, sizes = database._path.with_name("briscola.db-wal"), []
    for note in range(30):
        await database.write(noting(note))
        sizes.append(log.stat().st_size)

    assert sizes[-1] == sizes[14] > sizes[0]
