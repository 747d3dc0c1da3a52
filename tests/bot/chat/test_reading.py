"""Times, zones and terms as people type them, at 18:00 in Rome on Wednesday 30 December 2026."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.tournaments.arguments import read_terms
from bot.chat.tournaments.zones import city_of, read_zone
from bot.chat.ui.times import read_time

ROME = ZoneInfo("Europe/Rome")
NOW = datetime(2026, 12, 30, 18, 0, tzinfo=ROME)


def written(reading):
    return [f"{datetime.fromtimestamp(at, ROME):%y-%m-%d %H:%M}" for at in reading.moments]


CLEAR = {
    "26-12-30 21:30": "21:30| Alle  21.30|21 e 30|21 30|21,30|2130|21h30|ore 21 e mezza|9.30 p.m."
    "|stasera alle nove e mezza|half past nine tonight|oggi alle 9 e 30|in 3 hours and 30 minutes",
    "26-12-30 21:00": "9 PM|stasera alle 21|Stasera alle 9!|21|21h|alle 9 di sera|tonight at 9",
    "26-12-30 20:45": "21 meno un quarto|quarter to 9 pm|20 e tre quarti",
    "26-12-30 18:30": "tra mezz'ora|fra 30 minuti|in half an hour",
    "26-12-30 19:00": "tra un’ora|in an hour",
    "26-12-31 00:00": "a mezzanotte|24:00|midnight|oggi alle 24|00:00",
    "26-12-31 01:00": "stanotte all'una",
    "26-12-31 09:00": "domattina alle 9|tomorrow 9am|domani 09:00",
    "26-12-31 12:00": "domani a mezzogiorno",
    "26-12-31 21:00": "domani alle 21|giovedì 21|giovedi ore 21|21:00 tomorrow|domani sera alle 9",
    "27-01-01 21:00": "dopodomani 21",
    "27-01-02 20:45": "2/1, 20:45",
    "27-01-02 21:00": "sabato 21|SAB 21:00|on Saturday at 9pm|sabato 2 alle 21|sabato 21 00",
    "27-01-05 21:00": "mar 21",
    "27-01-16 21:00": "16/01/2027 21:00|16-1-27 21|16.01.2027 21.00|16.01 21.00|2027-01-16 21:00"
    "|16 gennaio alle 21|sabato 16 gen ore 21|January 16th at 9pm|21:00 16/01|sabato 16 alle 21",
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, at) for at, ways in CLEAR.items() for typed in ways.split("|")]
)
def test_a_clear_time_is_taken(typed, meant):
    reading = read_time(typed, NOW)
    assert (written(reading), reading.is_sure) == ([meant], True)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("alle 9", ["26-12-30 21:00", "26-12-31 09:00"]),
        ("8", ["26-12-30 20:00", "26-12-31 08:00"]),
        ("9:30", ["26-12-30 21:30", "26-12-31 09:30"]),
        ("17:00", ["26-12-31 17:00"]),
        ("domani alle 9", ["26-12-31 09:00", "26-12-31 21:00"]),
        ("mercoledì 21", ["26-12-30 21:00", "27-01-06 21:00"]),
        ("sabato prossimo alle 21", ["27-01-02 21:00", "27-01-09 21:00"]),
        ("sabato 3/1 21:00", ["27-01-02 21:00", "27-01-03 21:00"]),
        ("31/10/2027 02:30", ["27-10-31 02:30", "27-10-31 02:30"]),
    ],
)
def test_a_doubtful_time_is_asked_about(typed, offered):
    reading = read_time(typed, NOW)
    assert (written(reading), reading.is_sure) == (offered, False)


@pytest.mark.parametrize("typed", ["29/12 21:00", "ieri alle 21", "oggi 17:00", "16/01/2026 21"])
def test_a_time_that_has_passed_is_not_moved_ahead(typed):
    assert read_time(typed, NOW).moments == ()


def test_yesterday_is_past_on_new_year_s_day_too():
    assert read_time("31/12 21:00", datetime(2027, 1, 1, 12, tzinfo=ROME)).moments == ()


@pytest.mark.parametrize(
    "typed", ["25:00", "21:60", "31/2 10:00", "sabato", "16/01", "", "in 5", "sabato 17 alle 21"]
)
def test_what_is_no_time_is_not_guessed_at(typed):
    assert read_time(typed, NOW) is None


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from("|".join(CLEAR.values()).replace("|", " ").split()), max_size=5))
def test_any_jumble_is_refused_or_lies_ahead(words):
    reading = read_time(" ".join(words), NOW)
    assert reading is None or all(at >= NOW.timestamp() for at in reading.moments)


@pytest.mark.parametrize(
    ("typed", "hours", "shown"),
    [
        ("GMT+1", 1, "UTC+1"),
        ("utc +01:00", 1, "UTC+1"),
        ("UTC−5", -5, "UTC-5"),
        ("UTC+5:30", 5.5, "Kolkata"),
        ("UTC", 0, "UTC"),
        ("CET", 1, "Rome"),
        ("Milano", 1, "Rome"),
        ("Italia", 1, "Rome"),
        ("Londra", 0, "London"),
        ("Zurigo", 1, "Zurich"),
        ("São Paulo", -3, "Sao Paulo"),
        ("america/new_york", -5, "New York"),
    ],
)
def test_a_zone_is_read_as_people_name_it(typed, hours, shown):
    zone = read_zone(typed)
    assert (ZoneInfo(zone).utcoffset(NOW).total_seconds() / 3600, city_of(zone)) == (hours, shown)


@pytest.mark.parametrize("typed", ["UTC+25", "UTC+1:10", "Atlantis", "Stati Uniti", ""])
def test_an_unknown_zone_is_not_guessed_at(typed):
    assert read_zone(typed) is None


@pytest.mark.parametrize(
    ("typed", "target", "start"),
    [
        ("8 rientro 10", 10, None),
        ("8 rientro a 10", 10, None),
        ("8 rientro alle 10 vittorie", 10, None),
        ("8 rientro alle 500", 500, None),
        ("8 rientro a 1000 punti!", 1000, None),
        ("8 rientro 3 stasera alle 21", 3, "26-12-30 21:00"),
        ("8 rientro alle 21 a 3 vittorie", 3, "26-12-30 21:00"),
        ("8 rientro 3 21:30", 3, "26-12-30 21:30"),
        ("sabato 21:00 8 rientro", None, "27-01-02 21:00"),
        ("8 rientro 16 gennaio alle 21", None, "27-01-16 21:00"),
    ],
)
def test_a_tournament_s_start_is_told_from_its_format(typed, target, start):
    terms = read_terms(typed, NOW)
    assert (terms.size, terms.match and terms.match.target) == (8, target)
    assert (terms.start and written(terms.start)) == (start and [start])
