"""Saves what this release stores and sends: python -m tests.releases.make [--again] [FOLDER]

The folder is schema-N by default; a second release with the same schema needs a name, such as
schema-4b. A folder that is there already is kept. `--again` replaces it, which is only for a
release that has not gone out yet.
"""

import argparse
import asyncio
import gzip
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.backup import back_up
from storage.schema import migrations
from tests.releases import internals, town
from tests.releases.evening import cast
from tests.releases.recorder import Recorder
from tests.releases.samples import samples
from tests.releases.saved import Coach, chats_json
from tests.support.club import Club, said
from tests.support.pages import web_settings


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


async def _last_deal_of_first_table(tx):
    return await tx.deals.last_finished(await tx.tables.get(1))


async def save_evening(folder):
    with TemporaryDirectory() as scratch:
        club = Club(Path(scratch, "evening.db"))
        await club.start()
        record = await play_an_evening(club)
        last = await club.app.runner.read(_last_deal_of_first_table)
        await club.stop()
        await club.telegram.stop()
        back_up(club.database, folder / "database.sqlite")
    with closing(sqlite3.connect(f"file:{folder}/database.sqlite?immutable=1", uri=True)) as db:
        kept = ("people", "groups", "tables", "seats", "deals", "moves", "tournaments", "entries")
        rows = {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in kept}
    (folder / "record.json").write_bytes(record)
    facts = {"time": club.clock.time, "rows": rows, "last_points": list(last.points)}
    (folder / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")


def save_samples(folder):
    """Returns them, by their sort."""
    read = {
        sort: {stored: internals.READERS[sort](stored) for stored in sorted(texts)}
        for sort, texts in internals.packed(samples).items()
    }
    (folder / "samples.json").write_text(_one_to_a_line(read), encoding="utf-8")
    return read


async def save_town(folder, sampled):
    with TemporaryDirectory() as scratch:
        quiet, restored, busy = (Path(scratch, name) for name in ("quiet", "restored", "busy"))
        coach = Coach()
        club = Club(Path(scratch, "town.db"), thinker=coach, **web_settings())
        recorder = Recorder(club, coach)
        await club.start()
        try:
            await town.play_until_quiet(recorder)
            back_up(club.database, restored)
            internals.begin_restoring(restored)
            _copy(club.database, quiet)
            time = club.clock.time
            await town.play_until_busy(recorder)
            assert club.clock.time == time
        finally:
            await club.stop()
            await club.telegram.stop()
        _copy(club.database, busy)
        stored = _describe(recorder, [quiet, restored, busy], sampled)
        for database in (quiet, restored, busy):
            _compress(folder / f"{database.name}.sqlite.gz", database.read_bytes())
    for players, record in recorder.records.items():
        (folder / f"record-for-{players}.json").write_bytes(record)
    chats = chats_json(club.telegram, recorder.people.values(), recorder.groups)
    chats |= {"time": time, "buttons": recorder.buttons, "links": recorder.links}
    _compress(folder / "chats.json.gz", json.dumps(chats).encode())
    (folder / "stored.json").write_text(_one_to_a_line(stored), encoding="utf-8")


def _describe(recorder, databases, sampled):
    """The names that the fixtures hold, and what this release reads in the town's own."""

    def column(sql):
        found = set()
        for database in databases:
            with closing(sqlite3.connect(database)) as db:
                found.update(value for (value,) in db.execute(sql))
        return sorted(found)

    tapped = {_without_owner(kept["data"]) for kept in recorder.buttons.values()}
    events = column("SELECT event FROM inbox WHERE event IS NOT NULL")
    links = [link["value"] for link in recorder.links.values()]
    sent = map(_without_owner, recorder.all_data)
    buttons = sorted({*tapped, *_one_of_each_shape(sent)})
    screens = _one_of_each_shape(column("SELECT screen FROM messages"))
    fields = [data.split(":") for data in sampled["buttons"]]
    return {
        "names": {
            "buttons": sorted({code for code, *_ in fields}),
            "pages": sorted({each[2] for each in fields if each[0] == "Tg"}),
            "organiser_actions": sorted({each[2] for each in fields if each[0] == "To"}),
            "screens": sorted({screen.split()[0] for screen in sampled["screens"]}),
            "words": sorted({json.loads(words)["kind"] for words in sampled["words"]}),
            "deadlines": column("SELECT kind FROM deadlines"),
            "events": sorted({json.loads(event)["kind"] for event in sampled["events"]}),
            "links": sorted({re.match("[a-z]+-?", value)[0] for value in links}),
        },
        "records": recorder.points,
        "buttons": {data: internals.read_button(data) for data in buttons},
        "screens": {screen: internals.read_screen(screen) for screen in screens},
        "events": {
            event: internals.read_event(event)
            for event in events + column("SELECT event FROM intents")
        },
    }


def _without_owner(data):
    return data.partition(":@")[0]


def _one_of_each_shape(texts):
    """Texts have one shape if they differ only in numbers, or in the card that they play."""
    return sorted({re.sub(r"^c:.*|\d+", "#", text): text for text in sorted(texts)}.values())


def _one_to_a_line(sections):
    def entries(section):
        lines = (json.dumps(dict([item]), ensure_ascii=False)[1:-1] for item in section.items())
        return ",\n".join(f"    {line}" for line in lines)

    blocks = (f'  "{name}": {{\n{entries(section)}\n  }}' for name, section in sections.items())
    return "{\n" + ",\n".join(blocks) + "\n}\n"


def _copy(database, target):
    """Page for page, so that the bot does not take it for a backup."""
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def _compress(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default=f"schema-{len(migrations())}")
    parser.add_argument("--again", action="store_true")
    arguments = parser.parse_args()
    folder = Path(__file__).with_name(arguments.folder)
    if folder.exists() and not arguments.again:
        parser.exit(1, f"{folder.name} is there already, and is kept.\n")
    with TemporaryDirectory() as scratch:  # So that a run that fails changes nothing.
        made = Path(scratch, folder.name)
        made.mkdir()
        asyncio.run(save_town(made, save_samples(made)))
        asyncio.run(save_evening(made))
        shutil.copytree(made, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
