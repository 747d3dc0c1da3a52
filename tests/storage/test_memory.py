"""What is remembered of tables, deals, people and groups never differs from the database."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from engine.deal import Deal
from engine.rules import Options
from storage.database import Database
from storage.people.groups import Group
from storage.people.people import Person
from storage.tables.tables import Seat, Table
from tests.support.databases import new_database
from tests.support.memory import check_memory


@pytest.fixture
async def database(tmp_path):
    """It has a table for two, with its first deal, all of which has just been read."""

    async def seat(tx):
        await tx.groups.add(group := Group(chat_id=-1, title="Bar", is_supergroup=True))
        people = [Person(1, "Anna", username="anna"), Person(2, "Bruno")]
        for person in people:
            await tx.people.add(person)
        seats = {n: Seat(person) for n, person in enumerate(people)}
        table = Table(group, Options(), 60, 0, players=2, target=1, deal_number=1, seats=seats)
        await tx.tables.add(table)
        await tx.deals.add(
            table, Deal.start(table.variant.shuffled(Random(1)), 2, 0, Options()), ""
        )

    (path := tmp_path / "briscola.db").write_bytes(new_database())
    database = await Database.open(path)
    await database.write(seat)
    await database.read(position)
    yield database
    await database.read(check_memory)
    await database.close()


async def position(tx):
    table = await tx.tables.get(1)
    return table, await tx.deals.latest(table)


async def play(tx):
    table, deal = await position(tx)
    table.seats[0].time_outs += 1
    await tx.tables.save(table)
    await tx.deals.add_move(table, deal.hand(deal.turn)[0], by_computer=True)


async def test_a_card_reads_nothing_from_the_database(database):
    statements = []
    database._connection.set_trace_callback(statements.append)

    await database.write(play)
    await database.write(play)
    table, deal = await database.read(position)

    assert (table.seats[0].time_outs, deal.move) == (2, 2)
    assert not [sql for sql in statements if sql.startswith("SELECT")]


async def test_a_change_that_was_not_saved_is_not_remembered(database):
    table, _ = await database.read(position)
    table.on_hold = table.seats[0].away = True
    table.group.title = table.seats[0].person.first_name = "Changed"

    again, _ = await database.read(position)

    assert (again.on_hold, again.seats[0].away) == (False, False)
    assert (again.group.title, again.seats[0].person.first_name) == ("Bar", "Anna")


async def test_a_job_that_fails_is_forgotten(database):
    before = await database.read(position)

    async def fail(tx):
        await play(tx)
        await tx.people.save(Person(1, "Changed"))
        await tx.people.find(1)
        raise ValueError("no")

    with pytest.raises(ValueError, match="no"):
        await database.write(fail)

    assert await database.read(position) == before


async def test_a_commit_that_fails_is_forgotten(database):
    before = await database.read(position)

    async def leave_an_orphan(tx):
        await play(tx)
        await tx.tables._run("PRAGMA defer_foreign_keys = ON")
        await tx.tables._run("INSERT INTO kept_seats VALUES (1, 0, 99)")

    with pytest.raises(sqlite3.IntegrityError):
        await database.write(leave_an_orphan)

    assert await database.read(position) == before


@pytest.mark.parametrize("by_another_program", [False, True])
async def test_a_statement_that_no_store_announced_is_noticed(database, by_another_program):
    sql = "UPDATE seats SET away = 1"
    if by_another_program:
        with closing(sqlite3.connect(database._path)) as other, other:
            other.execute(sql)
    else:
        await database.write(lambda tx: tx.maintenance._run(sql))

    table, _ = await database.read(position)

    assert table.everyone_is_away


async def test_a_username_that_changes_hands_leaves_its_former_holder(database):
    await database.write(lambda tx: tx.people.save(Person(2, "Bruno", username="anna")))

    table, _ = await database.read(position)

    assert [person.username for _, person in table.people()] == [None, "anna"]


async def test_a_full_shelf_drops_what_was_put_there_first(database):
    people = database._connection.memory.people
    people.room = 2
    await database.write(lambda tx: tx.people.add(Person(3, "Carla")))
    await database.read(lambda tx: tx.people.find(3))

    assert list(people.values) == [2, 3]
