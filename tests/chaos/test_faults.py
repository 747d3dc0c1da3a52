"""The long troubles, on a clock that is moved by hand."""

import sqlite3
from contextlib import closing

import pytest

from storage import files
from tests.support.club import card_buttons, said, turn_of
from tests.support.shell import until, webhook_settings

pytestmark = pytest.mark.parametrize("mode", [dict, webhook_settings], ids=["polling", "webhook"])


@pytest.fixture
async def table(new_club, mode):
    """Past the first turns, which get longer, and with 20 s left on the clock."""
    club = await new_club(**mode())
    people, group = await club.table()
    await club.play_cards(people, 4)
    await club.wait(40)
    return club, people, group


def tap_a_card(people):
    person = next(filter(turn_of, people))
    person.tap_data(hand := turn_of(person), card_buttons(hand)[0].data)


async def moves(club):
    """By people, and by the computer."""
    return (await club.query("SELECT sum(NOT by_computer), sum(by_computer) FROM moves"))[0]


async def test_with_a_tenth_of_calls_failing_every_card_is_still_the_players_own(table):
    club, people, group = table
    club.telegram.faults.at_random(0.1, seed=1)

    await club.play_until(people, lambda: said(group, "win the match"))

    assert (await moves(club))[1] == 0
    assert sum(call.fault is not None for call in club.telegram.calls) > 10


@pytest.mark.parametrize(("seconds", "counted"), [(120, 5), (600, 4)])
async def test_an_outage_costs_nobody_time_even_if_telegram_drops_their_tap(
    table, seconds, counted
):
    club, people, _ = table
    club.telegram.faults.outage = True
    tap_a_card(people)

    await club.wait(seconds)
    club.telegram.faults.outage = False
    await club.wait(15)

    assert await moves(club) == (counted, 0)
    await club.wait(65)
    assert await moves(club) == (counted, 1)


async def outlast(club, people, caplog, words):
    tap_a_card(people)
    await until(lambda: words in caplog.text)
    club.clock.move_to(club.clock.time + 100)
    await until(lambda: caplog.text.count(words) > 1)
    assert club.telegram.updates.unconfirmed == 1


async def goes_on(club, people):
    club.clock.move_to(club.clock.time + 1)
    await club.wait(5)
    assert await moves(club) == (5, 0)
    await club.play_cards(people, 2)


@pytest.mark.logs_errors
async def test_a_locked_database_holds_the_tap_until_it_clears(table, caplog, monkeypatch):
    club, people, _ = table
    monkeypatch.setattr(files, "BUSY_SECONDS", 0)

    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await outlast(club, people, caplog, "database is locked")

    await goes_on(club, people)


@pytest.mark.logs_errors
async def test_a_full_disk_holds_the_tap_until_it_clears(table, caplog):
    club, people, _ = table
    # The file may not grow, and any update needs it to.
    await club.query("CREATE TABLE ballast (bulk)")
    await club.query(
        """CREATE TRIGGER weigh AFTER INSERT ON inbox
        BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"""
    )
    await club.query("PRAGMA max_page_count = 1")

    await outlast(club, people, caplog, "disk is full")
    await club.query("PRAGMA max_page_count = 1000000")

    await goes_on(club, people)
