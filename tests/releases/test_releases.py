"""What any release stored must open, whole, in this one. Never edit or remove a fixture."""

import json
import shutil
import sqlite3
from contextlib import closing

from engine.record import read_record
from storage.schema import migrate, migrations
from tests.releases.evening import cast
from tests.releases.saved import RELEASES, each_release
from tests.support.club import said

# The number of a schema that is still changing. `make.py` makes its fixtures when it is released.
UNRELEASED_SCHEMA = None


def facts_of(release):
    return json.loads((release / "facts.json").read_text())


def test_the_newest_schema_has_its_fixtures():
    newest = len(migrations())
    has_fixtures = f"schema-{newest}" in [folder.name for folder in RELEASES]

    assert has_fixtures == (newest != UNRELEASED_SCHEMA)


@each_release
def test_a_released_migration_is_not_edited(release):
    layout = "SELECT name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name"
    with closing(sqlite3.connect(f"file:{release}/database.sqlite?immutable=1", uri=True)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        released = db.execute(layout).fetchall()
    with closing(sqlite3.connect(":memory:")) as db:
        migrate(db, 0, version)

        assert db.execute(layout).fetchall() == released


@each_release
def test_a_released_record_replays(release):
    last = read_record((release / "record.json").read_bytes())[-1]

    assert list(last.deal.points) == facts_of(release)["last_points"]
    assert last.fingerprint


@each_release
async def test_a_released_database_opens_whole_and_plays_on(club, release):
    facts = facts_of(release)
    await club.stop()
    night, friends, group = cast(club)
    for person in (night.organiser, *night.people, *friends):
        person.chat.started = True
    for chat in club.telegram.chats.values():
        chat.last_id = 1000  # The messages that the database remembers are gone.
    club.telegram.updates.restart_ids()  # Or they would be taken for those that it has seen.
    shutil.copyfile(release / "database.sqlite", club.database)
    club.clock.move_to(facts["time"] + 60)

    await club.start()

    assert {name: await night.count(name) for name in facts["rows"]} == facts["rows"]
    assert await club.query("PRAGMA foreign_key_check") == []
    await club.say(friends[0], group, "/stats")
    assert " 1/1 " in group.last.text
    (result,) = await club.play_until(friends, lambda: said(group, "wins the match"))
    friends[0].tap_data(result, result.button("Record").data.replace(":2", ":1"))
    await club.settle()
    assert read_record(friends[0].chat.last.document.data) == read_record(
        (release / "record.json").read_bytes()
    )
    while playing := night.playing():
        await night.play_out(playing[0])
    assert night.heard("Champions")


def test_an_entrant_whom_schema_4_erased_is_a_follower_again(tmp_path):
    path, nameless = tmp_path / "frozen.sqlite", -(2**52) - 1
    shutil.copyfile(RELEASES[0] / "database.sqlite", path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA foreign_keys = ON")
        (entrant,) = db.execute("SELECT max(person_id) FROM entry_players").fetchone()
        db.execute("DELETE FROM followers WHERE person_id = ?", (entrant,))
        db.execute("UPDATE people SET id = ? WHERE id = ?", (nameless, entrant))
        db.execute("PRAGMA foreign_keys = OFF")

        migrate(db, 4)

        assert db.execute("SELECT person_id FROM followers WHERE person_id < 0").fetchall() == [
            (nameless,)
        ]
