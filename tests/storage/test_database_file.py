import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.config import Settings
from bot.operations.doctor import Finding, check_machine
from storage import opening, schema
from storage.backup import back_up
from storage.database import Database
from storage.errors import BadFile, Damaged
from tests.support.club import card_buttons, hand_of, said, turn_of
from tests.support.databases import new_database

PAGE = 4096


def execute(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def overwrite(path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * PAGE)


def damage_the_moves(path):
    ((page,),) = execute(path, "SELECT rootpage FROM sqlite_master WHERE name = 'moves'")
    overwrite(path, (page - 1) * PAGE)


@pytest.fixture
async def path(tmp_path):
    (path := tmp_path / "odd name?#%.db").write_bytes(new_database())
    await (await Database.open(path)).close()
    return path


@pytest.fixture
def next_release(monkeypatch, tmp_path_factory):
    def bring(script):
        step = tmp_path_factory.mktemp("migration") / "step.sql"
        step.write_text(script)
        scripts = [*schema.migrations(), [step]]
        for module in (schema, opening):
            monkeypatch.setattr(module, "migrations", lambda: scripts)
        return len(scripts) - 1

    return bring


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: overwrite(path, 0), "is damaged"),
        (damage_the_moves, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[: 3 * PAGE]), "is damaged"),
        (lambda path: execute(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "another program's"),
    ],
)
async def test_a_database_that_cannot_be_trusted_is_refused_untouched(path, spoil, words):
    spoil(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}

    with pytest.raises(BadFile, match=words):
        await Database.open(path)

    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


async def test_run_and_the_doctor_name_the_sqlite_that_is_needed(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    settings = Settings(token="1:key", db=tmp_path / "briscola.db")

    with pytest.raises(BadFile, match=r"needs SQLite 3\.35 or later.* has 3\.34\.1") as refusal:
        await Database.open(settings.db)

    assert list(check_machine(settings)) == [Finding(str(refusal.value), is_fine=False)]
    assert list(tmp_path.iterdir()) == []


async def test_a_query_that_sqlite_cannot_run_is_not_blamed_on_the_disk(path, next_release):
    next_release("SELECT json_of_the_future()")

    with pytest.raises(BadFile, match="no such function") as refusal:
        await Database.open(path)

    assert "permissions" not in str(refusal.value)


async def test_a_large_database_is_checked_after_the_start(path, monkeypatch):
    monkeypatch.setattr(opening, "MOST_CHECKED_AT_START", 0)
    damage_the_moves(path)
    database = await Database.open(path)

    with pytest.raises(Damaged):
        await database.finish_checking()
    await database.close()


async def test_the_lock_holds_under_another_name_and_ends_with_its_holder(path):
    (link := path.with_name("link.db")).symlink_to(path)
    database = await Database.open(path)

    with pytest.raises(BadFile, match="in use"):
        await Database.open(link)
    await database.close()
    await (await Database.open(link)).close()


async def test_a_migration_is_preceded_by_a_backup(path, next_release):
    version = next_release("DROP TABLE hearing")
    execute(path, "INSERT INTO hearing VALUES (1, 7)")

    await (await Database.open(path)).close()

    copy = path.with_name(f"{path.name}.schema-{version}")
    assert execute(copy, "SELECT heard_at FROM hearing") == [(7,)]
    assert execute(path, "PRAGMA user_version") == [(version + 1,)]


async def test_a_migration_that_fails_changes_nothing(path, next_release):
    version = next_release("DROP TABLE hearing; DROP TABLE nothing_at_all")

    with pytest.raises(BadFile):
        await Database.open(path)

    assert execute(path, "SELECT count(*), user_version FROM hearing, pragma_user_version")
    assert execute(path, "PRAGMA user_version") == [(version,)]


async def test_a_migration_that_would_orphan_a_row_changes_nothing(path, next_release):
    version = next_release("INSERT INTO departures VALUES (404, 404, 'left')")

    with pytest.raises(BadFile, match="would lose references"):
        await Database.open(path)

    assert execute(path, "SELECT count(*) FROM departures") == [(0,)]
    assert execute(path, "PRAGMA user_version") == [(version,)]


async def test_a_backup_replaces_only_an_older_backup_and_is_private(tmp_path):
    await (await Database.open(path := tmp_path / "odd name?#%.db")).close()
    (notes := tmp_path / "notes.txt").write_text("mine")
    execute(foreign := tmp_path / "foreign.db", "CREATE TABLE theirs (n)")
    live = shutil.copy(path, tmp_path / "live.db")
    for target in (path, notes, foreign, live, tmp_path, tmp_path / "no" / "folder.db"):
        with pytest.raises(BadFile):
            back_up(path, target)

    back_up(path, copy := tmp_path / "copy.db")
    execute(path, "INSERT INTO hearing VALUES (1, 7)")
    back_up(path, copy)

    assert execute(copy, "SELECT heard_at FROM hearing") == [(7,)]
    assert notes.read_text() == "mine"
    assert {file.stat().st_mode & 0o077 for file in (path, copy)} == {0}


def test_a_damaged_or_missing_database_never_replaces_a_good_backup(path, tmp_path):
    back_up(path, copy := tmp_path / "copy.db")
    good = copy.read_bytes()
    damage_the_moves(path)

    for source in (path, tmp_path / "missing.db"):
        with pytest.raises(BadFile):
            back_up(source, copy)

    assert copy.read_bytes() == good
    assert not (tmp_path / "missing.db").exists()


async def test_a_backup_from_mid_deal_plays_on_unprompted_despite_a_stale_log(
    club, briscola, tmp_path
):
    people, group = await club.table()
    await club.play_cards(people, 6)
    awaited = await club.on_turn(people)
    hands = [hand_of(person).labels[:3] for person in people]
    await club.wait(55)
    assert (await (await briscola("backup", "copy.db", db=club.database)).ended()).code == 0
    await club.play_cards(people, 7)
    log = club.database.with_name(club.database.name + "-wal")
    as_after_a_crash = log.read_bytes()
    await club.stop()
    log.write_bytes(as_after_a_crash)

    shutil.copy(tmp_path / "copy.db", club.database)
    await club.start()
    await club.wait(50)

    assert await club.query("SELECT count(*) FROM moves") == [(6,)]
    assert [hand_of(person).labels[:3] for person in people] == hands
    assert all(card_buttons(person.chat.last) for person in people)
    assert [person for person in people if turn_of(person)] == [awaited]
    await club.play_until(people, lambda: said(group, "win the match") or said(group, "60–60"))
    assert await club.query("PRAGMA integrity_check") == [("ok",)]


async def test_a_plain_restart_sends_nothing_again(club):
    people, _ = await club.table()
    before = [person.chat.last for person in people]

    await club.restart()

    assert [person.chat.last for person in people] == before


@pytest.mark.parametrize("content", [b"", b"\n"])
async def test_an_empty_file_is_refused_and_left_as_it_is(tmp_path, content):
    (empty := tmp_path / "empty.db").write_bytes(content)

    with pytest.raises(Damaged, match="is an empty file"):
        await Database.open(empty)

    assert empty.read_bytes() == content


async def test_a_first_start_that_is_cut_short_leaves_no_database(tmp_path, monkeypatch):
    def die_half_way(connection, found):
        schema.migrate(connection, found, 2)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(opening, "migrate", die_half_way)
        with pytest.raises(SystemExit):
            await Database.open(path := tmp_path / "new.db")
    assert not path.exists()

    await (await Database.open(path)).close()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["new.db", "new.db.lock"]
    assert execute(path, "SELECT count(*) FROM deadlines") == [(0,)]


async def test_an_emptied_file_is_refused_while_its_log_holds_changes(path, tmp_path):
    path.write_bytes(b"")
    (log := path.with_name(path.name + "-wal")).write_bytes(b"changes")

    with pytest.raises(Damaged):
        await Database.open(path)
    with pytest.raises(Damaged):
        back_up(path, tmp_path / "copy.db")

    assert log.read_bytes() == b"changes"


async def test_nothing_is_written_once_damage_has_been_met(path, monkeypatch):
    monkeypatch.setattr(opening, "MOST_CHECKED_AT_START", 0)
    damage_the_moves(path)
    database = await Database.open(path)

    for sql in ("SELECT * FROM moves", "INSERT INTO hearing VALUES (1, 7)"):
        with pytest.raises(Damaged):
            await database.write(lambda tx, sql=sql: tx.tables._run(sql))
    await database.close()
