"""A club's five years: a season each year, an evening each week, and matches on phones."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from hashlib import blake2b
from pathlib import Path
from random import Random
from tempfile import gettempdir

from bot.services import routes
from bot.services.events import TableEnded
from bot.services.people.profiles import ChatProfile, Profile, meet, meet_group
from bot.services.people.ranking import count_match
from bot.services.seasons.running import end_season, open_season
from bot.services.seasons.table import SeasonDeadline
from bot.services.tournaments.advance import apply
from bot.services.tournaments.lifecycle import open_tournament
from bot.services.work import Runner
from engine.cards import DECK, spell
from engine.deal import Deal
from engine.match import Format
from engine.result import DealResult
from engine.rules import Options
from engine.season import SeasonRules
from engine.tournament import Competition, Entrant, Kind, Settings
from storage.database import Database
from storage.tables.tables import Ending, Seat, Status, Table
from tests.support.clock import START, ManualClock
from tests.support.club import QuickThinker
from tests.support.databases import new_database

WEEK, WEEKS = 7 * 24 * 3600, 5 * 52
_PAIRS = 13  # On an ordinary evening. Once a year, everyone comes.
_SYLLABLES = "ba ce di fo gal lom mar ne pel ri san to ve zan chi ros".split()  # noqa: SIM905
_ENDINGS = ("etti", "oni", "ucci", "aro", "ese", "ini", "ato", "elli")
_FIRST_NAMES = ("Anna", "Luca", "Nicolò", "Gina", "Piero", "Maria Rosa", "Ugo", "Teresa", "Ezio")
_MATCHES_A_WEEK = 9  # On phones, each of which is then copied.
_COPIED = {
    "tables": ("id",),
    "seats": ("table_id",),
    "results": ("id", "table_id"),
    "result_seats": ("result_id",),
}


def names(count, random):
    surnames = [(a + b + end).title() for a in _SYLLABLES for b in _SYLLABLES for end in _ENDINGS]
    return [f"{random.choice(_FIRST_NAMES)} {name}" for name in random.sample(surnames, count)]


def _kept_copy(path, *details):
    """Returns where such a history is kept between runs, while the schema and this file stay."""
    with closing(sqlite3.connect(path)) as db:
        schema = db.execute("SELECT sql FROM sqlite_schema").fetchall()
    key = repr((schema, Path(__file__).read_text(), details)).encode()
    return Path(gettempdir(), f"briscola-history-{blake2b(key, digest_size=6).hexdigest()}.db")


async def copy_to(path, group, members, guests, matches):
    path.write_bytes(new_database())
    if (kept := _kept_copy(path, guests, matches)).exists():
        shutil.copy(kept, path)
    else:
        await _History(group, members, guests, matches).write(path)
        shutil.copy(path, kept)


class _History:
    """The first member opens every evening, and sits at every fifth table."""

    def __init__(self, group, members, guests, matches):
        self._chat = ChatProfile(id=group.id, title=group.title, is_supergroup=True)
        self._profiles = [
            Profile(id=m.id, first_name=m.first_name, username=m.username) for m in members
        ]
        self._guests = guests
        self._matches = matches
        self._random = Random(1)

    async def write(self, path):
        database, clock = await Database.open(path), ManualClock()
        runner = Runner(database, clock, self._random, QuickThinker(), routes.LISTENERS)
        await runner.read(lambda tx: tx.tables._run("PRAGMA synchronous = OFF"))
        await runner.run(self._found)
        for week in range(WEEKS):
            clock.move_to(START - (WEEKS - week) * WEEK)
            await runner.run(partial(self._week, week))
        await runner.run(self._finish)
        await database.close()

    async def _found(self, work):
        self._group = await meet_group(work, self._chat)
        self._members = [await meet(work, each, in_private=True) for each in self._profiles]
        self._regulars = [(await work.tx.people.add_guest(name)).id for name in self._guests]

    async def _week(self, week, work):
        if week % 52 == 0:
            if season := await work.tx.seasons.open_in(self._group.id):
                await end_season(work, season)
            await open_season(work, self._group, f"Year {week // 52 + 1}", SeasonRules(best=30))
        await self._evening(work, len(self._guests) // 2 if week % 52 == 26 else _PAIRS)
        if await _last(work, "results") < self._matches * (week + 1) // WEEKS:
            table, result = await _last(work, "tables"), await _last(work, "results")
            for _ in range(_MATCHES_A_WEEK):
                await self._match(work)
            missing = self._matches * (week + 1) // WEEKS - await _last(work, "results")
            for lap in range(1, missing // _MATCHES_A_WEEK + 2):
                await _copy(work, table, result, lap * _MATCHES_A_WEEK)

    async def _evening(self, work, pairs):
        random, opener = self._random, self._members[0]
        swiss = Competition.open(Settings(Kind.SWISS, pairs, Format(1)))
        tournament = await open_tournament(work, opener, self._group, None, swiss, cards=True)
        players = [opener.id, *random.sample(self._regulars, 2 * pairs - 1)]
        for player in players:
            await work.tx.followers.add(tournament.id, player)
        entrants = map(Entrant, zip(players[::2], players[1::2], strict=True))
        drawn = tournament.competition.enter_all(entrants, random)
        await apply(work, tournament, played_on(drawn, random, lambda after: after.is_finished))

    async def _match(self, work):
        random = self._random
        people = random.sample(self._members[1:], 4)
        people[0] = self._members[0] if random.random() < 0.2 else people[0]
        table = Table(
            group=self._group,
            opener_id=people[0].id,
            seats={n: Seat(person=person) for n, person in enumerate(people)},
            players=4,
            target=1,
            options=Options(),
            turn_seconds=None,
            status=Status.ENDED,
            ending=Ending.PLAYED,
            winner=random.randrange(2),
            deal_number=1,
            opened_at=work.now,
            ended_at=work.now,
        )
        table.count_deal(DealResult((50, 70) if table.winner else (70, 50), (table.winner,)))
        await work.tx.tables.add(table)
        await count_match(work, TableEnded(table))

    async def _finish(self, work):
        """Every match gets the same deal."""
        run, deal, cards = work.tx.tables._run, Deal.start(DECK, 4, 0, Options()), []
        while deal.turn is not None:
            cards.append(deal.hand(deal.turn)[0])
            deal = deal.after(cards[-1:])
        # As after an upgrade, one evening's places are still to be worked out.
        await work.tx.evenings.remove(27)
        await work.schedule(SeasonDeadline.PAST_EVENINGS, 0, START - work.now)
        await run("INSERT INTO deals SELECT id, 1, 0, ?, '', 0 FROM tables", (spell(DECK),))
        await run(
            "INSERT INTO moves SELECT table_id, 1, key, value, 0 FROM deals, json_each(?)",
            (json.dumps(list(map(str, cards))),),
        )


def played_on(competition, random, is_enough):
    """Returns the competition with results drawn by lot, until it is enough."""
    while competition.in_play and not is_enough(competition):
        match = competition.in_play[0]
        scores = dict(zip(match.side_ids, any_score(match, random), strict=True))
        competition = competition.record(match.id, scores)
    return competition


def any_score(match, random):
    scores = (1, 0) if len(match.sides) == 2 else (4, 2, -2, -2, -2, 0)[: len(match.sides)]
    return random.sample(scores, len(scores))


async def _last(work, table):
    return await work.tx.tables._value(f"SELECT coalesce(max(id), 0) FROM {table}")


async def _copy(work, table, result, by):
    """Stores the matches after that table and that result again, with higher ids."""
    run = work.tx.tables._run
    for name, ids in _COPIED.items():
        columns = [row["name"] for row in await run(f"PRAGMA table_info({name})")]
        values = ", ".join(f"{each} + {by}" if each in ids else each for each in columns)
        after = result if name.startswith("result") else table
        await run(
            f"INSERT INTO {name} SELECT {values} FROM {name} WHERE {ids[0]} BETWEEN ? AND ?",
            (after + 1, after + _MATCHES_A_WEEK),
        )
