"""How long /stats, a match's end and /privacy hold the database, with 100,000 deals stored.

All the deals are one group's, in one month, and one person sat at every table: the worst case.
Each is a copy of one deal, and each match goes through the real code that ranks it.
"""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from rich.progress import track

from bot.chat.privacy import Export
from bot.chat.routes import LISTENERS
from bot.chat.stats import Figures
from bot.chat.ui.screen import Reader, Screen
from bot.clock import Clock
from bot.computer import Thinker
from bot.services.events import TableEnded, TableReopened, TournamentEnded
from bot.services.people.profiles import erase
from bot.services.people.ranking import count_match, count_tournament, take_back_match
from bot.services.work import Runner, Work
from bot.texts import CATALOGUES
from engine.cards import DECK, spell
from engine.result import DealResult
from engine.rules import Options
from storage.database import Database
from storage.people.groups import Group
from storage.people.people import Deck, Person
from storage.ratings.ratings import Span
from storage.tables.tables import Ending, Seat, Status, Table

DEALS, DEALS_A_MATCH, PEOPLE, TOURNAMENTS = 100_000, 5, 500, 1000
MATCHES, BATCH, REPEATS, LATER_MATCHES = DEALS // DEALS_A_MATCH, 500, 50, 250

Job = Callable[[Work], Awaitable[object]]


class Club:
    def __init__(self) -> None:
        self.group = Group(chat_id=-1, title="Bar Sport", is_supergroup=False)
        self.people = [Person(id=n + 1, first_name=f"Player {n}") for n in range(PEOPLE)]
        self._random = Random(1)

    async def found(self, work: Work) -> None:
        await work.tx.groups.add(self.group)
        for person in self.people:
            await work.tx.people.add(person)
        for number in range(TOURNAMENTS):
            entrants = self._random.sample(self.people, 16)
            places = {person.id: n // 2 + 1 for n, person in enumerate(entrants)}
            await count_tournament(work, TournamentEnded(number, self.group.id, places))

    async def ended_table(self, work: Work) -> Table:
        people = [self.people[0], *self._random.sample(self.people[1:], 3)]
        table = Table(
            group=self.group,
            seats={n: Seat(person=person) for n, person in enumerate(people)},
            players=4,
            target=DEALS_A_MATCH,
            options=Options(),
            turn_seconds=None,
            status=Status.ENDED,
            ending=Ending.PLAYED,
            winner=self._random.randrange(2),
            deal_number=DEALS_A_MATCH,
            opened_at=work.now,
            ended_at=work.now,
        )
        for _ in range(DEALS_A_MATCH):
            table.count_deal(
                DealResult((50, 70), (1,)) if table.winner else DealResult((70, 50), (0,))
            )
        await work.tx.tables.add(table)
        return table

    async def play_batch(self, work: Work) -> None:
        for _ in range(BATCH):
            await count_match(work, TableEnded(await self.ended_table(work)))


def add_cards(path: Path) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "INSERT INTO deals SELECT tables.id, key + 1, 0, ?, '', 0 FROM tables, json_each(?)",
            (spell(DECK), str([0] * DEALS_A_MATCH)),
        )
        db.execute(
            "INSERT INTO moves SELECT table_id, number, key, value, 0 FROM deals, json_each(?)",
            (str([str(card) for card in DECK]).replace("'", '"'),),
        )


async def report(runner: Runner, name: str, jobs: list[Job]) -> None:
    """Without the commit, which a match's end shares with its last card."""

    async def timed(work: Work, job: Job) -> tuple[float, float]:
        wall, cpu = time.perf_counter(), time.process_time()
        await job(work)
        return (time.perf_counter() - wall) * 1000, (time.process_time() - cpu) * 1000

    wall, cpu = zip(*[await runner.run(partial(timed, job=job)) for job in jobs], strict=True)
    print(
        f"{name}: median {median(wall):.1f} ms ({median(cpu):.1f} of CPU), "
        f"most {max(wall):.1f} ms, of {len(jobs)}"
    )


async def measure(runner: Runner, club: Club) -> None:
    def drawing(screen: Screen, person: Person | None) -> list[Job]:
        t, group = CATALOGUES["en"], None if person else club.group
        reader = Reader(t, Deck.TEXT, person, group, "bot", runner.clock.now())
        return [lambda work: screen.render(work.tx, reader)] * REPEATS

    for span in Span:
        await report(runner, f"/stats in the group, {span}", drawing(Figures(span=span), None))
    await report(runner, "/stats in private", drawing(Figures(), club.people[0]))
    await report(runner, "One file of an export", drawing(Export(), club.people[0]))
    tables = [await runner.run(club.ended_table) for _ in range(LATER_MATCHES + 1)]
    endings: list[Job] = [partial(count_match, event=TableEnded(table)) for table in tables]
    await report(runner, "Ranking a match", endings)
    undo = partial(take_back_match, event=TableReopened(tables[0]))
    await report(runner, f"Undoing a forfeit, {LATER_MATCHES} matches later", [undo])
    erasures: list[Job] = [partial(erase, person=person) for person in club.people[1:11]]
    await report(runner, "Erasing a regular", erasures)
    await report(runner, "Erasing the one at every table", [partial(erase, person=club.people[0])])


async def main() -> None:
    with TemporaryDirectory() as folder:
        path, club = Path(folder, "stats.db"), Club()
        database = await Database.open(path)
        try:
            runner = Runner(database, Clock(), Random(1), Thinker(), LISTENERS)
            await runner.run(club.found)
            for _ in track(range(MATCHES // BATCH), "Playing", transient=True):
                await runner.run(club.play_batch)
            add_cards(path)
            print(f"{DEALS} deals, {MATCHES} matches, {TOURNAMENTS} tournaments, {PEOPLE} people")
            await measure(runner, club)
        finally:
            await database.close()


if __name__ == "__main__":
    asyncio.run(main())
