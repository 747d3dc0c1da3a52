"""What a Swiss on phones costs the whole bot, with 26 pairs and with 256.

Each figure is the CPU time of one transaction, which is how long every other table waits. A result
is a table's end with all that follows from it. A draw is the slowest transaction from a round's
last result until its next tables are open. No message is sent, and the disk's time is left out.
"""

import asyncio
import gc
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.load.report import print_table, verdict
from bot.chat import routes as chat
from bot.services import routes
from bot.services.people.profiles import ChatProfile, Profile, meet, meet_group
from bot.services.tables.flow import end_table
from bot.services.tournaments import lifecycle
from bot.services.tournaments.advance import apply
from bot.services.tournaments.state import TournamentState
from bot.services.work import Runner
from engine.match import Format
from engine.tournament import Competition, Entrant, Kind, Settings
from storage.database import Database
from storage.tables.tables import Ending
from tests.support.clock import ManualClock
from tests.support.club import QuickThinker

FEW, MANY = 26, 256
MOST_DRAW_MS = 100
MOST_RATIO = 3


async def open_swiss(work, count):
    group = await meet_group(work, ChatProfile(id=-1, title="Club", is_supergroup=True))
    profiles = (Profile(id=n, first_name=f"P{n}") for n in range(1, 2 * count + 1))
    people = [await meet(work, profile, in_private=True) for profile in profiles]
    swiss = Competition.open(Settings(Kind.SWISS, count, Format(1)))
    tournament = await lifecycle.open_tournament(work, people[0], group, None, swiss)
    for person in people:
        await work.tx.followers.add(tournament.id, person.id)
    entrants = (Entrant((n, n + 1)) for n in range(1, 2 * count, 2))
    await apply(work, tournament, tournament.competition.enter_all(entrants, work.random))


async def open_more_tables(work):
    """As the sweeper would. Returns whether there were any."""
    due = await work.tx.deadlines.due(work.now, work.now, 1)
    for deadline in due:
        await work.tx.deadlines.take(deadline)
        await routes.DEADLINES[deadline.kind](work, deadline)
    return bool(due)


async def measure(path, count):
    """Milliseconds for each plain result, and for the slowest step of each draw."""
    database = await Database.open(path)
    listeners = chat.LISTENERS + routes.LISTENERS
    runner = Runner(database, ManualClock(), Random(1), QuickThinker(), listeners)

    async def timed(job):
        began = process_time()
        outcome = await runner.run(job)
        return outcome, 1000 * (process_time() - began)

    async def seat_everyone():
        times = [await timed(open_more_tables)]
        while times[-1][0]:
            times.append(await timed(open_more_tables))
        return max(ms for _, ms in times)

    gc.freeze()  # As the bot does once it has started.
    await runner.run(lambda work: open_swiss(work, count))
    await seat_everyone()
    results, draws = [], []
    while tables := (await runner.read(lambda tx: TournamentState.load(tx, 1))).live_tables():
        for table_id in tables:

            async def finish(work, table_id=table_id):
                table = await work.tx.tables.get(table_id)
                await end_table(work, table, Ending.CONCEDED, work.random.randrange(2))

            results.append((await timed(finish))[1])
        draws.append(max(results.pop(), await seat_everyone()))
    await database.close()
    return results, draws


def main() -> None:
    with TemporaryDirectory() as folder:
        found = [asyncio.run(measure(Path(folder, f"{n}.db"), n)) for n in (FEW, MANY)]
    (few, _), (many, draws) = found
    rows = [
        (count, f"{median(results):.1f}", f"{median(drawn):.0f}", f"{max(drawn):.0f}")
        for count, (results, drawn) in zip((FEW, MANY), found, strict=True)
    ]
    print_table(("Pairs", "Median result, ms", "Median draw, ms", "Slowest draw, ms"), rows)
    ratio = median(many) / median(few)
    print(f"A result costs {ratio:.1f} times as much: {verdict(ratio <= MOST_RATIO)}")
    print(f"A draw blocks for under {MOST_DRAW_MS} ms: {verdict(max(draws) < MOST_DRAW_MS)}")


if __name__ == "__main__":
    main()
