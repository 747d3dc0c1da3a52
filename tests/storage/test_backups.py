"""A backup replaces only a copy of an earlier state of the same database."""

import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from storage import opening
from storage.backup import back_up
from storage.database import Database
from storage.errors import BadFile
from tests.releases.saved import RELEASES, each_release
from tests.support.databases import new_database


async def run(path, commits=1):
    """One run of the bot. Returns a backup made after each of its commits."""
    if not path.exists():
        path.write_bytes(new_database())
    database, copies = await Database.open(path), []
    for number in range(commits):
        await database.write(lambda tx, now=number: tx.deadlines.note_hearing(now))
        back_up(path, copy := path.with_name("scratch.db"))
        copies.append(copy.read_bytes())
        copy.unlink()
    await database.close()
    return copies


def kept(target):
    return [file.read_bytes() for file in sorted(target.parent.glob(f"{target.name}.kept-*"))]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "briscola.db"


@pytest.fixture
def target(tmp_path):
    return tmp_path / "nightly.db"


async def test_any_earlier_state_is_replaced_without_a_word(path, target):
    for earlier in [*await run(path, 2), *await run(path, 2)]:
        target.write_bytes(earlier)

        assert back_up(path, target) is None
    assert kept(target) == []


async def test_copies_of_other_databases_are_each_kept(path, target):
    others = []
    for _ in range(2):
        await run(path)
        back_up(path, target)
        others.append(target.read_bytes())
        path.unlink()
    await run(path, 3)

    notice = back_up(path, target)

    assert "is a copy of another database" in notice
    assert notice.endswith("nightly.db.kept-2.")
    assert back_up(path, target) is None
    assert kept(target) == others


@pytest.mark.parametrize("commits_since", [0, 5])
async def test_a_later_state_is_kept_however_far_the_restored_one_goes(path, target, commits_since):
    earliest, restored, later = await run(path, 3)
    path.write_bytes(restored)
    await run(path, commits_since)

    target.write_bytes(later)
    assert "a later state of this one" in back_up(path, target)
    target.write_bytes(earliest)
    assert back_up(path, target) is None
    assert kept(target) == [later]


@each_release
async def test_a_backup_that_names_no_database_is_kept_once(path, target, release):
    shutil.copyfile(release / "database.sqlite", target)
    old = target.read_bytes()
    await run(path)

    assert "is kept as" in back_up(path, target)
    await run(path)
    assert back_up(path, target) is None
    assert kept(target) == [old]


async def test_the_copy_before_an_upgrade_keeps_that_of_another_database(path, caplog):
    shutil.copyfile(RELEASES[0] / "database.sqlite", path)
    await run(path)
    first = (copy := path.with_name("briscola.db.schema-4")).read_bytes()
    shutil.copyfile(copy, path)
    with closing(sqlite3.connect(path)) as other, other:
        other.execute("UPDATE groups SET title = 'Another club'")

    await run(path)

    assert kept(copy) == [first]
    assert "briscola.db.schema-4.kept-1" in caplog.text


async def test_an_upgrade_that_fails_at_every_start_does_not_pile_up_copies(path, monkeypatch):
    shutil.copyfile(RELEASES[0] / "database.sqlite", path)
    monkeypatch.setattr(opening, "migrate", lambda connection, _: connection.execute("nonsense"))
    counts = []

    for _ in range(5):
        with suppress(BadFile):
            await Database.open(path)
        counts.append(len(list(path.parent.glob("*.schema-4*"))))

    assert counts[-1] == counts[1] > 0
