"""Saves a database and a record as this release writes them: python -m tests.releases.make"""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.backup import back_up
from storage.schema import migrations
from tests.releases.evening import cast
from tests.support.club import Club, said


async def play_an_evening(club):
    """It stops with a match finished, a rematch in mid-deal and a tournament half-way."""
    night, friends, group = cast(club)
    for person in (night.organiser, *night.people, *friends):
        person.start()
    await club.table("1 duel", people=friends, group=group)
    (result,) = await club.play_until(friends, lambda: said(group, "wins the match"))
    await club.tap(friends[0], result, "Record")
    record = friends[0].chat.last.document.data
    for person in friends:
        await club.tap(person, result, "Rematch")
    await club.play_cards(friends, 7)

    await club.say(night.organiser, night.group, "/tournament 4 reentry 1")
    await night.enter(*night.pairs)
    _, losers = await night.play_out(night.pairs[0])
    await night.reenter(losers)
    return record


async def main(folder):
    with TemporaryDirectory() as scratch:
        club = Club(Path(scratch, "evening.db"))
        await club.start()
        record = await play_an_evening(club)
        ((points,),) = await club.query("SELECT last_points_0 FROM tables WHERE id = 1")
        await club.stop()
        await club.telegram.stop()
        folder.mkdir()  # It fails if there is one: a release's fixtures are never made again.
        back_up(club.database, folder / "database.sqlite")
    with closing(sqlite3.connect(f"file:{folder}/database.sqlite?immutable=1", uri=True)) as db:
        kept = ("people", "groups", "tables", "seats", "deals", "moves", "tournaments", "entries")
        rows = {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in kept}
    (folder / "record.json").write_bytes(record)
    facts = {"time": club.clock.time, "rows": rows, "last_points": [points, 120 - points]}
    (folder / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")


if __name__ == "__main__":
    asyncio.run(main(Path(__file__).with_name(f"schema-{len(migrations())}")))
