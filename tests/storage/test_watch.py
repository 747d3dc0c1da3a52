"""What the open database does when its files are changed under it."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from storage.backup import back_up
from storage.database import Database
from storage.errors import BadFile, Replaced
from tests.support.databases import new_database

WAYS = [
    "install -m 600 copy.db briscola.db",
    "cp copy.db new.db && mv new.db briscola.db",
    "rm briscola.db && cp copy.db briscola.db",
    "cat copy.db > briscola.db",
    "cp -p copy.db briscola.db",
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "briscola.db"


@pytest.fixture
def shell(tmp_path):
    return lambda line: subprocess.run(line, shell=True, cwd=tmp_path, check=True)


@pytest.fixture
async def database(path):
    path.write_bytes(new_database())
    database = await Database.open(path)
    await database.write(lambda tx: tx.tables._run("CREATE TABLE notes (note)"))
    await note(database, 1)
    yield database
    await database.close()


def note(database, value):
    return database.write(lambda tx: tx.tables._run("INSERT INTO notes VALUES (?)", (value,)))


async def notes_at_the_next_start(path):
    await (await Database.open(path)).close()
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [value for (value,) in connection.execute("SELECT note FROM notes")]


def copy_page_by_page(path, target):
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def copy_the_file(path, target):
    with closing(sqlite3.connect(path)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(path, target)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("make_copy", [back_up, copy_page_by_page, copy_the_file])
async def test_a_copy_put_in_its_place_stops_it_and_stays_whole(
    database, path, shell, make_copy, way
):
    make_copy(path, copy := path.with_name("copy.db"))
    if make_copy is copy_the_file:  # Until a checkpoint, the file is the same as that copy.
        await note(database, bytes(17 * 2**20))
    await note(database, 2)
    shell(way)

    with pytest.raises(Replaced):
        await note(database, 3)
    with pytest.raises(Replaced):
        await database.read(lambda tx: tx.tables._run("SELECT 1"))
    await database.close()

    assert path.read_bytes() == copy.read_bytes()
    assert await notes_at_the_next_start(path) == [1]


@pytest.mark.parametrize("way", WAYS)
async def test_a_stop_before_it_has_noticed_spares_a_copy_from_the_last_run(
    database, path, shell, way
):
    await database.close()
    shell("cp briscola.db copy.db")
    again = await Database.open(path)
    await note(again, 2)
    await note(again, 3)

    shell(way)
    await again.close()

    assert await notes_at_the_next_start(path) == [1]


async def test_nobody_hears_of_a_commit_during_which_the_file_went(database, path):
    database._connection.set_trace_callback(lambda sql: sql == "COMMIT" and path.unlink())

    with pytest.raises(Replaced):
        await note(database, 2)


@pytest.mark.parametrize("way", ["rm briscola.db", ": > briscola.db"])
async def test_an_idle_bot_notices_and_does_not_start_afresh(database, path, shell, way):
    noticed = asyncio.get_running_loop().create_future()
    database.on_damage.append(noticed.set_result)

    shell(way)

    assert isinstance(await asyncio.wait_for(noticed, 60), Replaced)
    await database.close()
    with pytest.raises(BadFile, match=r"is missing|is an empty file"):
        await Database.open(path)


@pytest.mark.parametrize(
    ("way", "name"), [("mv briscola.db moved.db", "moved.db"), ("rm *-wal", "briscola.db")]
)
async def test_a_file_that_is_parted_from_its_log_loses_nothing(database, path, shell, way, name):
    await note(database, 2)
    shell(way)

    with pytest.raises(Replaced):
        await note(database, 3)
    await database.close()

    assert await notes_at_the_next_start(path.with_name(name)) == [1, 2]


@pytest.mark.parametrize("sql", ["SELECT * FROM notes", "PRAGMA wal_checkpoint", "VACUUM"])
async def test_other_programs_may_use_the_file(database, path, shell, sql):
    program = (
        f"import sqlite3; db = sqlite3.connect('briscola.db'); db.execute('{sql}'); db.close()"
    )

    for value in (2, 3):
        shell(f'touch briscola.db && chmod 640 briscola.db && {sys.executable} -c "{program}"')
        await note(database, value)
    await database.close()

    assert await notes_at_the_next_start(path) == [1, 2, 3]


async def test_a_checkpoint_that_a_reader_cuts_short_is_no_alarm(database, path):
    await note(database, bytes(10**5))
    with closing(sqlite3.connect(path)) as reader, closing(sqlite3.connect(path)) as other:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM notes")
        changing_the_last_page = "UPDATE notes SET note = CAST(zeroblob(99999) || 'x' AS BLOB)"
        await database.write(lambda tx: tx.tables._run(f"{changing_the_last_page} WHERE rowid = 2"))
        other.execute("PRAGMA wal_checkpoint")
        (pages,) = other.execute("PRAGMA page_count").fetchone()
        assert path.stat().st_size < pages * 4096

        await note(database, 2)
