"""What people type. The clock starts at 09:00 in Rome, on Friday 15 January 2027."""

import pytest

from tests.bot.chat.tournaments.test_settings import answer
from tests.support.clock import START
from tests.support.night import Night

HOUR = 3600


async def asked_for(club, *page):
    night = await Night.open(club, "8 reentry 1", pairs=0)
    await night.organise("Settings", *page)
    return night


async def test_a_time_is_echoed_with_its_weekday_and_how_far_off_it_is(club):
    night = await asked_for(club, "Starting time")
    assert "already passed" in (await answer(night, "14/01 21:00")).text
    assert "more than a year" in (await answer(night, "14/01/2029 21:00")).text
    assert "Saturday 16 Jan, 21:00 (in 36 h)" in (await answer(night, "sabato 21")).text
    await night.organise("Settings", "At the table", "Round deadlines", "Final")
    assert "Sunday 2 Jan 2028, 21:00 (in 352 days)" in (await answer(night, "2/1/28 21")).text


async def test_a_doubtful_time_is_chosen_with_a_button(club):
    night = await asked_for(club, "Starting time")
    question = await answer(night, "alle 8")
    assert question.labels == ["Friday 15 Jan, 20:00 (in 11 h)", "Saturday 16 Jan, 08:00 (in 23 h)"]
    assert await club.query("SELECT settings ->> 'starts_at' FROM tournaments") == [(None,)]
    await club.tap(night.organiser, question, "Friday")
    assert question.deleted
    assert "Starting time: Friday 15 Jan, 20:00" in night.organiser.chat.last.text


@pytest.mark.parametrize(
    ("first", "second", "typed", "refusal"),
    [
        (["Starting time"], ["Registration", "Closing time"], "20:00", "close before play starts"),
        (["Registration", "Closing time"], ["Starting time"], "22:00", "close before play starts"),
        (
            ["Starting time"],
            ["At the table", "Round deadlines", "Final"],
            "20:00",
            "must come after",
        ),
        (
            ["At the table", "Round deadlines", "Final"],
            ["Starting time"],
            "22:00",
            "must come after",
        ),
    ],
)
async def test_times_keep_their_order(club, first, second, typed, refusal):
    night = await asked_for(club, *first)
    await answer(night, "21:00")
    await night.organise("Settings", *second)
    assert refusal in (await answer(night, typed)).text


async def test_correcting_the_zone_keeps_the_time_on_the_clock(club):
    night = await Night.open(club, "8 reentry 1 21:00", pairs=2, entered=2)
    await night.organise("Settings", "Starting time", "Rome", "London")
    assert "Friday 15 Jan, 21:00 (in 13 h)" in night.panel.text
    await club.wait(12 * HOUR + 1, leap=True)
    assert not night.playing()
    await night.organise("Settings", "Starting time", "London")
    assert "already passed" in (await answer(night, "GMT+1")).text
    await club.wait(HOUR, leap=True)
    assert night.playing() == night.pairs


@pytest.mark.parametrize(
    ("label", "stored"), [("22:00", (5, START + 13 * HOUR)), ("10 wins", (10, None))]
)
async def test_alle_10_is_asked_about(club, label, stored):
    night = await Night.open(club, "8 rientro alle 10", pairs=0)
    assert not await night.count("tournaments")
    await club.tap(night.organiser, night.group.last, label)
    assert await club.query(
        "SELECT settings ->> '$.format.target', settings ->> 'starts_at' FROM tournaments"
    ) == [stored]


async def test_small_talk_or_text_after_a_command_is_no_name(club):
    night = await asked_for(club, "Name")
    for text in ("ok thanks", "Va bene, grazie!", "/help", "see you tonight"):
        await answer(night, text)
    assert await club.query("SELECT settings ->> 'name' FROM tournaments") == [("",)]


async def test_a_question_lapses_but_a_reply_still_answers_it(club):
    night = await asked_for(club, "Name")
    await club.wait(301, leap=True)
    notice = await answer(night, "see you tonight")
    assert "changed nothing" in notice.text
    await club.say(night.organiser, night.organiser.chat, "Cup", reply_to=night.panel)
    assert night.board.text.startswith("🏆 Cup\n")

    await club.tap(night.organiser, notice, "Ask me again")
    await club.restart()
    await answer(night, "Coppa")
    assert night.board.text.startswith("🏆 Coppa\n")


async def test_an_answer_goes_to_the_panel_that_asked_last(club):
    night = await asked_for(club, "Name")
    older, olivia = night.panel, night.organiser
    await club.say(olivia, club.group([olivia], "Other"), "/tournament 4 fixed 1")
    for panel, label in ((night.panel, "Settings"), (night.panel, "Name")):
        await club.tap(olivia, panel, label)
    for label in ("Back", "Name"):
        await club.tap(olivia, older, label)
    await answer(night, "Cup")
    assert await club.query("SELECT settings ->> 'name' FROM tournaments ORDER BY id") == [
        ("Cup",),
        ("",),
    ]


async def with_player(club, night, name, last_name, username=None):
    """Someone who has sat at a table in the group, but has not used the tournament."""
    (person,) = await club.people(1, name=name, last_name=last_name, username=username)
    await club.say(person, night.group, "/play")
    return person


@pytest.mark.parametrize(
    "typed",
    [
        *("Nicolò", "nicolo", "con Nicolò Talbot!", "Talbot", "Nicolò T.", "io e Nicolò"),
        *("Anna e Nicolò", "@nico_t", "nico_t", "t.me/nico_t", "@anna @nico_t", "con @nico_t"),
    ],
)
async def test_a_partner_is_named_in_any_way(club, typed):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    nico = await with_player(club, night, "Nicolò", "Talbot", "nico_t")
    await club.say(night.people[0], night.group, f"/iscrivi {typed}")
    await club.tap(nico, night.group.last, "Accept")
    assert "1. Anna & Nicolò" in night.board.text


async def test_a_first_name_is_never_a_stranger_s_username(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    await club.people(1, name="Stranger", username="marco")
    await club.say(night.people[0], night.group, "/iscrivi Marco")
    assert "Name your partner" in night.group.last.text
    assert not await night.count("invitations")


async def test_namesakes_get_a_button_each(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    await with_player(club, night, "Marco", "Rossi")
    bianchi = await with_player(club, night, "Marco", "Bianchi", "mbi")
    await club.say(night.people[0], night.group, "/iscrivi Marco")
    assert night.group.last.labels == ["Marco Rossi", "Marco Bianchi (@mbi)"]
    await club.tap(night.people[0], night.group.last, "Bianchi")
    await club.tap(bianchi, night.group.last, "Accept")
    assert await night.count("entries") == 1
