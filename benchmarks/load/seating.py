"""Tables that are already under way, in the playground and in a database."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from benchmarks.load.plan import Load
from bot.chat.routes import LISTENERS
from bot.chat.tables.hand import Hand
from bot.chat.tables.screens import GroupTable
from bot.chat.ui.screen import Destination, showing
from bot.clock import Clock
from bot.computer import Thinker
from bot.playground import Chat, Message, Playground
from bot.playground.text import typed
from bot.playground.world import Content
from bot.services.tables.flow import proceed
from bot.services.tables.play import Turn, start_clock
from bot.services.work import Runner, Work
from engine.cards import DECK, spell
from engine.deal import Deal
from engine.match import POINTS
from engine.players.levels import Level
from engine.result import DealResult
from engine.rules import Options
from engine.variants import variant_for
from storage.chat.messages import Urgency
from storage.database import Database
from storage.people.groups import Group
from storage.people.people import Person
from storage.tables.tables import Ending, Seat, Status, Table

NAMES = ("Anna", "Bruno", "Carla", "Dario")  # Each is followed by its table's id.

_DEALS_A_MATCH = 8
_SALT = "0" * 32


@dataclass(frozen=True)
class Spot:
    """Where a live message is."""

    chat_id: int
    message_id: int


@dataclass
class Seating:
    id: int
    hands: list[Spot]  # By seat. The computer has the rest.
    group: Spot
    deal_number: int
    deal: Deal


def seat_people(telegram: Playground, load: Load, random: Random) -> list[Seating]:
    seatings = []
    count = load.tables + load.strong_tables
    for n in range(count):
        names = NAMES if n < load.tables else NAMES[:1]
        people = [telegram.add_person(f"{name}{n + 1}", started=True) for name in names]
        if n % load.tables_a_group == 0:
            group = telegram.add_group("Bar Sport", people)
        group.members.update(people)
        # Spread evenly, so that even a short run has its share of results and new deals.
        played = int((n % load.tables + 0.5) / load.tables * len(DECK)) if load.staggered else 0
        hands = [_post(person.chat) for person in people]
        deal = _deal(random, (load.deal_number - 1) % len(NAMES), played)
        seatings.append(Seating(n + 1, hands, _post(group), load.deal_number, deal))
    return seatings


async def store(path: Path, seatings: list[Seating], load: Load, random: Random) -> None:
    """Every clock runs and every message is out of date, as after a crash at the worst moment."""

    async def add_all(work: Work) -> list[Table]:
        tables = [await _add_table(work, seating, load) for seating in seatings]
        for n in range(load.stored_deals // _DEALS_A_MATCH):
            ended = {"status": Status.ENDED, "ending": Ending.PLAYED, "winner": 0}
            ended |= {"deal_number": _DEALS_A_MATCH, "finished_deals": _DEALS_A_MATCH}
            tables.append(replace(tables[n % len(seatings)], **ended))
            await work.tx.tables.add(tables[-1])
        return tables

    database = await Database.open(path)
    try:
        tables = await Runner(database, Clock(), random, Thinker(), LISTENERS).run(add_all)
    finally:
        await database.close()
    _add_cards(path, seatings, tables, _deal(random, 0, len(DECK)))


def _post(chat: Chat) -> Spot:
    return Spot(chat.id, chat.post(Message(chat, chat.world.bot, Content(typed("…")))).id)


def _deal(random: Random, dealer: int, played: int) -> Deal:
    deal = Deal.start(variant_for(len(NAMES)).shuffled(random), len(NAMES), dealer, Options())
    for _ in range(played):
        deal = deal.after(deal.hand(deal.trick.next_seat)[:1])
    return deal


async def _add_table(work: Work, seating: Seating, load: Load) -> Table:
    tx = work.tx
    group = await tx.groups.in_chat(seating.group.chat_id)
    if group is None:
        group = Group(chat_id=seating.group.chat_id, title="Bar Sport", is_supergroup=True)
        await tx.groups.add(group)
    seats = {n: Seat(level=Level.STRONG) for n in range(len(NAMES))}
    for n, hand in enumerate(seating.hands):
        name = f"{NAMES[n]}{seating.id}"
        person = Person(
            id=hand.chat_id, first_name=name, app_language="en", reachable=not load.on_pages
        )
        await tx.people.add(person)
        seats[n] = Seat(person=person, has_had_turn=True, tapped_at=work.now)
    table = Table(
        group=group,
        number=seating.group.message_id,
        seats=seats,
        players=len(NAMES),
        target=max(POINTS),
        options=Options(),
        turn_seconds=load.turn_seconds or group.turn_seconds,
        status=Status.PLAYING,
        deal_number=seating.deal_number,
        opened_at=work.now,
    )
    for _ in range(seating.deal_number - 1):
        table.count_deal(DealResult((70, 50), (0,)))
    await tx.tables.add(table)
    assert table.id == seating.id
    screens = [(Hand(table=table.id), hand) for hand in seating.hands if not load.on_pages]
    await tx.messages.show(
        *(
            showing(
                work,
                screen,
                Destination(at.chat_id),
                Urgency.SPARE,
                takes_over=(at.message_id, False),
            )
            for screen, at in (*screens, (GroupTable(table=table.id), seating.group))
        )
    )
    await tx.deals.add(table, seating.deal, _SALT)
    await proceed(work, table, seating.deal)
    if len(seating.hands) == len(NAMES):
        await start_clock(work, Turn(table.id, table.deal_number, 0))  # No move is stored yet.
    return table


def _add_cards(path: Path, seatings: list[Seating], tables: list[Table], finished: Deal) -> None:
    """In bulk, as millions of rows would take minutes through the stores."""
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            "INSERT INTO deals VALUES (?, ?, 0, ?, ?, 0)",
            (
                (table.id, number + 1, deck, _SALT)
                for deck in [spell(finished.deck)]
                for table in tables
                for number in range(table.finished_deals)
            ),
        )
        database.execute("CREATE TEMP TABLE plays (move, card)")
        database.executemany("INSERT INTO plays VALUES (?, ?)", enumerate(map(str, finished.plays)))
        database.execute(
            """INSERT INTO moves SELECT table_id, deals.number, move, card, 0
            FROM deals CROSS JOIN tables ON id = table_id CROSS JOIN plays
            WHERE deals.number <= finished_deals"""
        )
        database.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?, 0)",
            (
                (seating.id, seating.deal_number, move, str(card))
                for seating in seatings
                for move, card in enumerate(seating.deal.plays)
            ),
        )
