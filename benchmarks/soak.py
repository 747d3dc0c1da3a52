"""A week of a busy club in a few minutes: does memory stay flat, and what does a deal store?

The whole bot runs against the playground, on a clock that is moved by hand. Tables are opened and
messages delivered over HTTP. Cards are not, or 400,000 would take an hour: the rows that a deal's
taps leave are written in bulk, and its last card is given straight to the service, which does all
that follows from it. A match takes one transaction.
"""

import argparse
import asyncio
import gc
import sys
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from prometheus_client import REGISTRY
from rich.console import Console
from rich.progress import Progress

from bot.chat.tables.buttons import PlayCard
from bot.services.tables.flow import start_next_deal
from bot.services.tables.play import Turn, make_move
from bot.services.work import Work
from storage.tables.tables import Table
from tests.support.club import Club

TABLES = 10
ROUND_SECONDS = 3600
SAMPLES = 10
WARM_SAMPLES = 4  # The inbox reaches its 26 hours, and the database fills SQLite's 8 MB of cache.
MOST_GROWTH = 1.03
SHORT_LIVED = ("inbox", "messages", "deadlines", "intents", "obstacles", "signals")

_update_ids = count(1)


async def play_deal(work: Work, table: Table) -> None:
    deal = await work.tx.deals.latest(table)
    taps = []
    while deal.turn is not None:
        card, person = work.random.choice(deal.hand(deal.turn)), table.seats[deal.turn].person
        taps.append(
            PlayCard(table=table.id, deal=table.deal_number, move=deal.move, card=str(card))
        )
        deal = deal.play(deal.turn, card)
    await work.tx.tables._run_many(
        "INSERT INTO inbox (update_id, received_at) VALUES (?, ?)",
        [(next(_update_ids), work.now) for _ in taps],
    )
    await work.tx.tables._run_many(
        "INSERT INTO moves VALUES (:table, :deal, :move, :card, 0)", map(dict, taps[:-1])
    )
    await make_move(work, person, Turn(table.id, table.deal_number, taps[-1].move), card)


async def play_match(work: Work, table_id: int) -> None:
    await play_deal(work, await work.tx.tables.get(table_id))
    while (table := await work.tx.tables.get(table_id)).is_under_way:
        await start_next_deal(work, table)
        await play_deal(work, table)


async def play_round(club: Club, group, members) -> None:
    """Everyone sits down with a new partner, and plays a match."""
    club.app.runner.random.shuffle(members)
    for n, person in enumerate(members):
        person.say(group, "/join" if n % 4 else "/play 5")
    await club.settle()
    for (table_id,) in await club.query("SELECT id FROM tables WHERE status != 'ended'"):
        await club.app.runner.run(partial(play_match, table_id=table_id))
    await club.wait(ROUND_SECONDS, leap=True)
    # The playground shares this process, so it must forget.
    club.telegram.calls.clear()
    for chat in club.telegram.chats.values():
        chat.clear()


async def finished_deals(club: Club) -> int:
    return (await club.query("SELECT coalesce(sum(finished_deals), 0) FROM tables"))[0][0]


async def sample(club: Club) -> tuple[int, float, int, int]:
    """Deals finished, MB of memory, bytes in the database, and rows that maintenance deletes."""
    gc.collect()
    ((size,),) = await club.query(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    rows = [(await club.query(f"SELECT count(*) FROM {name}"))[0][0] for name in SHORT_LIVED]
    memory = REGISTRY.get_sample_value("process_resident_memory_bytes") / 1e6
    return await finished_deals(club), memory, size, sum(rows)


async def soak(folder: Path, deals: int) -> bool:
    club = Club(folder / "soak.db")
    await club.start()
    members = await club.people(4 * TABLES)
    group, samples = club.group(members), []
    print(f"{'Deals':>7} {'Memory, MB':>11} {'Database, bytes':>16} {'Short-lived rows':>17}")
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        for n in progress.track(range(1, SAMPLES + 1), description="Dealing"):
            while await finished_deals(club) < deals * n / SAMPLES:
                await play_round(club, group, members)
            samples.append(await sample(club))
            print("{:7,} {:11.1f} {:16,} {:17,}".format(*samples[-1]), flush=True)
    await club.stop()
    await club.telegram.stop()
    warm, last = samples[WARM_SAMPLES - 1], samples[-1]
    growth = max(memory for _, memory, *_ in samples[WARM_SAMPLES:]) / warm[1]
    print(f"From deal {warm[0]:,} on, memory grew {growth - 1:.1%} at most.")
    print(f"Each further deal stored {(last[2] - warm[2]) / (last[0] - warm[0]):,.0f} bytes.")
    return growth <= MOST_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000)
    deals = max(parser.parse_args().deals, 100 * SAMPLES)
    with TemporaryDirectory() as folder:
        sys.exit(0 if asyncio.run(soak(Path(folder), deals)) else "Memory is not flat.")


if __name__ == "__main__":
    main()
