"""The settings, the organisers' log and the open panels of schemas 4 and 5 are converted."""

import pytest

from engine.match import Format
from tests.releases.saved import RELEASES, each_release, open_town

CARDS = "(SELECT max(id) FROM tournaments WHERE cards)"
# An action and its detail as they were stored, and how the log read.
SETTINGS = (
    ("cap", "0", "Cap on re-entries · 0"),
    ("cap", "–", "Cap on re-entries · –"),
    ("third", "–", "Match for third place · –"),
    ("format", "500", "Match format · 500"),
    ("format", "–", "Match format · –"),
    ("deals", "3", "Deals in a match · 3"),
    ("clock", "60", "Turn clock · 60 s"),
    ("clock", "30 s", "Turn clock · 30 s"),
    ("no_show", "24 h", "No-show time · 24 h"),
    ("start", "–", "Starting time · –"),
    ("closing", "03/01 21:30", "Closing time · 03/01 21:30"),
    ("date", "1800129600", "Round dates · 16/01 21:00"),
    ("by_score", "–", "Rank by score · –"),
    ("option", "signals –", "Game options · Signals –"),
    ("talk", "✓", "Table talk · ✓"),
    ("length", "90 min", "Length of a round · 90 min"),
    ("fee", "7.50 CHF", "Entry fee · 7.50 CHF"),
    ("fee", "–", "Entry fee · –"),
    ("notice", "–", "Venue and prizes · –"),
    ("name", "–", "Name · –"),
)
OTHERS = (
    ("close", "🤖", "Registration closed · 🤖"),
    ("close", "", "Registration closed"),
    ("paid", "–", "Paid · –"),
    ("weekly", "✓", "One round every week · ✓"),
    ("hold", "0", "Held places · 0"),
    ("zone", "America/New_York", "Time zone · New York"),
    ("unadd", "6", "List taken back · 6"),
    ("correct", "0–2🏳 → 2–1", "0–2🏳 → 2–1"),
    ("correct", "? → 2–1", "? → 2–1"),
)


@pytest.mark.parametrize("rows", [SETTINGS, OTHERS], ids=["settings", "others"])
async def test_the_log_reads_as_it_did(new_club, rows):
    values = ", ".join(f"('{action}', '{detail}')" for action, detail, _ in rows)
    sql = f"""INSERT INTO organiser_actions (tournament_id, person_id, action, detail, made_at)
        SELECT id, opener_id, column1, column2, opened_at + 86400
        FROM (VALUES {values}) CROSS JOIN tournaments WHERE id = {CARDS}"""
    town = await open_town(new_club, RELEASES[1], sql=sql)

    await town.club.tap_data(town["Olivia"], panel_of(town), f"Tg:{await night_of(town)}:log")

    shown = panel_of(town).text.partition("Log\n")[2].splitlines()
    for line, (_, _, ending) in zip(shown[: len(rows)], reversed(rows), strict=True):
        assert line.endswith(f" · {ending}")


async def night_of(town):
    return await town.newest("tournaments", "Cards")


def panel_of(town):
    return next(m for m in reversed(town["Olivia"].chat.bot_messages) if "Tg:" in str(m.buttons))


async def test_every_setting_keeps_its_value(new_club):
    sql = f"""UPDATE tournaments SET name = 'Cup', needs_approval = 1, options = 'signals',
            round_deadlines = '{{"1": 1900000000.0}}', currency = '£', no_show_seconds = 120,
            turn_seconds = 60
        WHERE id = {CARDS};
        UPDATE brackets SET round_targets = '{{"0": 3, "1": 500}}', exact_rounds = '[0]',
            ties_stand = 1, max_reentries = 5, stamp = random() WHERE id = {CARDS}"""
    town = await open_town(new_club, RELEASES[1], sql=sql)
    night = await night_of(town)

    settings = (await town.club.app.runner.read(lambda tx: tx.tournaments.get(night))).settings

    assert settings.model_dump(exclude_defaults=True, exclude={"format", "round_formats"}) == {
        "edition": 1,
        "kind": "reentry",
        "size": 8,
        "max_reentries": 5,
        "ties_stand": True,
        "cards": True,
        "name": "Cup",
        "needs_approval": True,
        "signals": True,
        "notice": "Supper at nine",
        "round_deadlines": {1: 1900000000},
        "fee": 1000,
        "currency": "£",
        "room_tables": 2,
        "round_minutes": 20,
        "turn_seconds": 60,
        "no_show_seconds": 120,
    }
    currencies = "SELECT DISTINCT currency FROM entries WHERE tournament_id = ?"
    assert await town.club.query(currencies, night) == [("£",)]
    assert settings.format == Format(2, ties_stand=True)
    assert settings.round_formats == {0: Format(3, True, True), 1: Format(500, False, True)}


async def test_a_panel_that_asked_for_a_setting_takes_the_answer(new_club):
    sql = f"""UPDATE messages SET screen =
        'panel {{"at":{{"tournament":' || {CARDS} || ',"page":"length"}}}}'
        WHERE key = 'panel:' || {CARDS}"""
    town = await open_town(new_club, RELEASES[1], sql=sql)

    await town.club.say(town["Olivia"], town["Olivia"].chat, "35", reply_to=panel_of(town))

    assert await town.newest("tournaments", "Cards", "settings ->> 'round_minutes'") == 35


@each_release
async def test_a_tournament_keeps_the_edition_that_opened_it(new_club, release):
    town = await open_town(new_club, release)
    editions = "SELECT DISTINCT json_extract(settings, '$.edition') FROM tournaments"
    assert await town.club.query(editions) == [(1 if release.name < "schema-6" else 2,)]
