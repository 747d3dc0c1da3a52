"""Outages destroy nothing, and a tournament that stood still can be taken up again."""

import pytest

from tests.support.cards_night import CardsNight, guest_pairs, with_button
from tests.support.club import hands_of, said, turn_of
from tests.support.night import Night

DAY = 24 * 3600


async def switched_off(club, seconds):
    await club.stop()
    club.clock.move_to(club.clock.time + seconds)
    await club.start()


async def asleep(club, seconds):
    club.clock.suspend(seconds)
    await club.wait(60)


async def set_ahead_and_back(club, seconds):
    for jump in (seconds, -seconds):
        club.clock.set_system_clock(by=jump)
        await club.wait(60)


each_outage = pytest.mark.parametrize("outage", [switched_off, asleep, set_ahead_and_back])


async def at_the_final(club):
    night = await CardsNight.open(club, "4 fixed 1 cards", 0)
    await night.add(guest_pairs(4))
    await night.play_tables(lambda *_: "1-0")
    return night


async def with_no_clock(club):
    night = await Night.open(club, "2 fixed 1", 2)
    await club.tap_data(night.organiser, night.panel, "To:1:turn_seconds::")
    await night.enter(*night.pairs)
    await club.play_cards(night.people, 4)
    return night


@each_outage
async def test_an_outage_does_not_count_as_standing_still(club, outage):
    night = await at_the_final(club)

    await outage(club, 30 * DAY)
    await club.wait(11 * DAY, leap=True)

    assert await night.phase() == "live"
    assert not said(night.organiser.chat, "stood still")
    await club.wait(3 * DAY + 1, leap=True)
    assert night.heard("put aside")


async def test_an_outage_does_not_count_against_the_last_card(club):
    night = await with_no_clock(club)
    await club.wait(10 * DAY, leap=True)
    await club.play_card(night.people)

    await switched_off(club, 30 * DAY)
    await club.wait(13 * DAY, leap=True)

    assert not night.heard("stood still")
    await club.wait(DAY + 60, leap=True)
    assert night.heard("stood still")


@each_outage
async def test_an_outage_closes_no_lobby_and_no_table_without_a_clock(club, outage):
    people, group = await club.table("1 duel")
    await club.query("UPDATE tables SET turn_seconds = NULL")
    await club.play_cards(people, 2)
    await club.say((await club.people(1))[0], group, "/play")

    await outage(club, 30 * DAY)

    assert await club.query("SELECT ending FROM tables") == [(None,), (None,)]
    await club.wait(7 * DAY, leap=True)
    assert await club.query("SELECT ending FROM tables") == [("expired",)] * 2


async def test_the_organiser_is_warned_and_can_keep_it_going(club):
    night = await at_the_final(club)
    await club.wait(12 * DAY + 1, leap=True)
    (warning,) = said(night.organiser.chat, "I will put it aside")

    await club.tap(night.organiser, warning, "Keep it going")
    await club.wait(11 * DAY, leap=True)

    assert warning.deleted
    assert await night.phase() == "live"


async def test_a_final_that_was_put_aside_is_played_after_all(club):
    night = await at_the_final(club)
    final = await night.tables()
    await club.wait(14 * DAY + 1, leap=True)
    assert night.heard("stood still for a long time")
    assert not night.heard("cancelled")
    await club.wait(100 * DAY, leap=True)
    await club.restart()

    (offer,) = said(night.organiser.chat, "payments are kept")
    await club.tap(night.organiser, offer, "Take it up again")

    assert not offer.buttons
    assert await night.play_tables(lambda *_: "1-0") == list(final.values())
    assert night.heard("Champions")


async def test_a_payment_alone_keeps_it_from_being_cancelled(club):
    night = await Night.open(club, "4 fixed 1", pairs=1, entered=1)
    await night.organise("Pairs", "Anna", "Paid")

    await club.wait(14 * DAY + 1, leap=True)

    assert night.heard("put aside")


async def test_a_match_on_phones_goes_on_from_its_last_card_once_resumed(club):
    night = await with_no_clock(club)
    await club.wait(15 * DAY, leap=True)
    assert not any(map(hands_of, night.people))

    await club.tap(night.organiser, with_button(night.organiser.chat, "Take it up"), "Take it up")
    assert night.heard("Play waits for the organiser")
    assert not any(map(turn_of, night.people))
    await club.tap(night.organiser, night.panel, "Resume")
    await club.play_until(night.people, lambda: night.heard("Champions"))

    assert await club.query("SELECT count(*) FROM moves") == [(40,)]


async def test_a_closing_time_that_is_weeks_ahead_is_waited_for(club):
    night = await Night.open(club, "8 fixed 1", pairs=2, entered=2)
    closing = f"To:1:closes_at::{int(club.clock.time) + 20 * DAY}"
    await club.tap_data(night.organiser, night.panel, closing)

    await club.wait(19 * DAY, leap=True)

    assert not night.heard("stood still")


async def test_one_that_an_organiser_called_off_stays_so_and_says_why(club):
    night = await at_the_final(club)
    board = night.board
    await night.organise("More", "Call it off", "Yes")

    forged = await club.tap_data(night.organiser, night.panel, "To:1:take_up::")

    assert "An organiser called it off" in board.text
    assert "over" in forged.text
    assert await night.phase() == "cancelled"
