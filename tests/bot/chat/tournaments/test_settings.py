"""The tests' clock starts at 09:00 in Rome, on 15 January 2027."""

from tests.support.clock import START
from tests.support.club import hand_of, said
from tests.support.night import Night, card_of


async def answer(night, text):
    await night.club.say(night.organiser, night.organiser.chat, text)
    return night.organiser.chat.last


async def test_a_name_is_typed_once_and_stays_text(club):
    night = await Night.open(club, "4 fixed 1", pairs=0)
    await night.organise("Settings", "Name")
    assert "nothing to read" in (await answer(night, "\u200b")).text
    await answer(night, "  <b>Cup & co ")
    await answer(night, "hello")
    assert night.board.text.startswith("🏆 <b>Cup & co\n")


async def test_a_round_has_its_own_format(club):
    night = await Night.open(club, "4 reentry 1", pairs=4)
    await night.organise("Settings", "Match format", "Final: 1 win", "500 points")
    assert "Final: first to 500 points" in night.board.text
    await night.enter(*night.pairs)
    assert "one deal" in hand_of(night.people[2]).text

    await night.forfeit(night.pairs[0])
    await night.forfeit(night.pairs[2])
    assert "first to 500 points" in hand_of(night.people[2]).text


async def test_play_waits_for_the_starting_time_and_those_entered_are_reminded(club):
    night = await Night.open(club, "8 reentry 1", pairs=2)
    await night.organise("Settings", "Starting time", "10:00")
    await night.enter(*night.pairs)
    assert "Play starts: 10:00" in card_of(night.people[0]).text

    await club.wait(3001, leap=True)
    assert all(said(person.chat, "Play starts soon: 10:00") for person in night.people)
    assert not night.playing()
    await club.wait(600, leap=True)
    assert night.playing() == night.pairs


async def test_a_fixed_bracket_that_is_short_at_its_starting_time_asks_the_organiser(club):
    night = await Night.open(club, "8 fixed 1", pairs=2, entered=2)
    await night.organise("Settings", "Starting time", "09:30")
    await club.wait(1801, leap=True)
    assert "isn't full" in night.organiser.chat.last.text
    assert night.organiser.chat.last.labels == ["🔒 Close registration"]


async def test_times_are_in_the_group_s_time_zone(club):
    night = await Night.open(club, "8 reentry 1", pairs=0)
    await night.organise("Settings", "Starting time", "Rome")
    assert "don't know that time zone" in (await answer(night, "Atlantis")).text
    await answer(night, "new york")
    await night.organise("Settings", "Starting time")
    assert "can't read that time" in (await answer(night, "soon")).text
    assert "already passed" in (await answer(night, "today 2:00")).text
    await answer(night, "3.30")
    assert await club.query("SELECT settings ->> 'starts_at' FROM tournaments") == [(START + 1800,)]


async def test_registration_closes_at_its_time_and_stays_closed_after_an_undo(club):
    night = await Night.open(club, "4 reentry 1", pairs=3)
    await night.organise(
        "Settings",
        "At the table",
        "Turn clock",
        "24 h",
        "Back",
        "Back",
        "Registration",
        "Closing time",
        "09:30",
    )
    await night.enter(*night.pairs)
    await night.forfeit(night.pairs[0])
    await club.wait(1201, leap=True)
    assert said(night.people[0].chat, "Last call")

    await night.reenter(night.pairs[0])
    await club.wait(600, leap=True)
    await night.decide("Undo", "Anna & Bruno")
    assert await night.count("entries WHERE NOT removed") == 3
    assert "Registration is closed" in night.board.text


async def test_the_closing_time_lays_out_those_who_are_left(club):
    night = await Night.open(club, "8 reentry 1", pairs=3, entered=3)
    await night.organise("Settings", "Registration", "Closing time", "09:30")
    await night.forfeit(night.pairs[0])
    await club.wait(1801, leap=True)
    assert night.playing() == night.pairs[1:]
    assert "Registration is closed" in card_of(night.people[0]).text


async def test_a_round_s_deadline_reminds_its_players_and_then_tells_the_organiser(club):
    night = await Night.open(club, "2 fixed 1", pairs=2)
    await night.organise(
        "Settings", "At the table", "Turn clock", "off", "Back", "Round deadlines", "Final"
    )
    await answer(night, "tomorrow 21:00")
    await night.enter(*night.pairs)
    assert "Final: to be played by 16/01 21:00" in night.board.text

    await club.wait(30 * 3600 + 1, leap=True)
    assert all(said(person.chat, "Final: to be played by 21:00") for person in night.people)
    await club.wait(6 * 3600, leap=True)
    notice = night.organiser.chat.last
    assert "the deadline has passed" in notice.text

    await night.forfeit(night.pairs[0])
    assert notice.deleted
