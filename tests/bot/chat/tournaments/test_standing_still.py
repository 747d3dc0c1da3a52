"""Pauses, and matches that nobody plays."""

import pytest

from tests.support.club import hand_of, hands_of, said, turn_of
from tests.support.night import Night

DAY = 24 * 3600


async def set_up(night, data):
    assert (await night.club.tap_data(night.organiser, night.panel, data)).text == "Done."


async def with_no_clock(club):
    night = await Night.open(club, "2 fixed 1", 2)
    await set_up(night, "To:1:turn_seconds::")
    await night.enter(*night.pairs)
    return night


async def test_a_match_is_announced_when_the_pause_ends(club):
    night = await Night.open(club, "4 reentry 1", 2)
    await night.organise("Pause")
    await night.enter(*night.pairs)
    assert not night.heard("▶️ Semi-final")

    await night.organise("Resume")
    await night.organise("Pause", "Resume")

    assert len(night.heard("▶️ Semi-final")) == 1
    assert len(night.playing()) == 2


async def test_the_closing_time_waits_for_the_pause_to_end(club):
    night = await Night.open(club, "8 reentry 1", 3, entered=2)
    await set_up(night, f"To:1:closes_at::{int(club.clock.time) + 300}")
    await night.organise("Pause")
    await club.wait(200, leap=True)
    await club.wait(200, leap=True)
    assert not night.heard("Registration is closed")
    assert not night.heard("Last call")
    await night.enter(night.pairs[2])

    await night.organise("Resume")

    assert night.heard("Registration is closed")
    assert await night.count("entries") == 3


async def test_a_deserted_tournament_frees_its_group_after_two_weeks(club):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    for person in night.people:
        await club.say(person, night.group, "/leave")
    await club.wait(13 * DAY, leap=True)
    assert not night.heard("cancelled")

    await club.wait(DAY + 1, leap=True)

    assert night.heard("The tournament is cancelled")


async def test_a_slow_match_lives_for_two_weeks_from_its_last_card(club):
    night = await with_no_clock(club)
    await club.play_cards(night.people, 4)
    await club.wait(10 * DAY, leap=True)
    await club.play_card(night.people)
    await club.wait(10 * DAY, leap=True)
    assert not night.heard("cancelled")

    await club.wait(4 * DAY + 1, leap=True)

    assert night.heard("The tournament is cancelled")


async def test_with_no_clock_a_pair_that_never_comes_still_forfeits(club):
    night = await with_no_clock(club)
    present, absent = night.pairs

    for _ in range(4):
        if any(map(turn_of, absent)):
            await club.wait(590, leap=True)
            waited_for = next(filter(turn_of, absent))
            await club.wait(11)
            assert "You are away" in hand_of(waited_for).text
        else:
            await club.play_card(present)
    await club.wait(601, leap=True)

    assert "Anna & Bruno" in night.heard("Champions")[-1].text
    assert not hands_of(absent[0])


async def short_at_the_start(club):
    night = await Night.open(club, "4 fixed 1", pairs=4, entered=2)
    await night.organise("Settings", "Starting time", "09:30")
    await club.wait(1801, leap=True)
    (asking,) = said(night.organiser.chat, "isn't full")
    return night, asking


async def test_the_request_to_close_counts_down_and_goes_when_the_bracket_fills(club):
    night, asking = await short_at_the_start(club)
    assert "to fill the bracket: 2" in asking.text
    await club.restart()

    await night.enter(night.pairs[2])
    assert "to fill the bracket: 1" in asking.text
    await night.enter(night.pairs[3])
    assert asking.deleted


@pytest.mark.parametrize(
    "answer",
    [
        ("Close registration", "Close registration"),
        ("Settings", "Starting time", "11:00"),
        ("More", "Call it off", "Yes"),
    ],
    ids=["closed", "put off", "cancelled"],
)
async def test_the_request_to_close_goes_however_the_organiser_answers_it(club, answer):
    night, asking = await short_at_the_start(club)

    await night.organise(*answer)

    assert asking.deleted


async def test_the_request_to_call_a_round_goes_with_the_call_and_returns_for_the_next(club):
    night = await Night.open(club, "3 league 1", pairs=3)
    await night.organise("Settings", "Rounds and standings", "Call each round")
    await night.enter(*night.pairs)
    (asking,) = said(night.organiser.chat, "Round 1 waits for your call")

    await club.tap(night.organiser, asking, "Call round 1")
    assert asking.deleted

    await night.forfeit(night.playing()[0])
    (asking,) = said(night.organiser.chat, "Round 2 waits for your call")
    assert not asking.silent
    await night.organise("Settings", "Rounds and", "Round dates", "Round 2")
    await club.say(night.organiser, night.organiser.chat, "tomorrow 21:00")
    assert asking.deleted
