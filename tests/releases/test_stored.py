"""What a release left in its database still means the same: screens, deadlines, updates, logs."""

import json

import pytest

from tests.releases import internals
from tests.releases.saved import (
    RELEASES,
    each_release,
    open_town,
    schema_4,
    since_schema_5,
    town_with_every_screen,
)
from tests.support.club import hands_of

# What the program has gained since the last release. Making that release's fixtures empties it.
UNRELEASED = {
    "buttons": set(),
    "pages": set(),
    "organiser_actions": set(),
    "deadlines": set(),
    "screens": set(),
    "words": set(),
    "events": set(),
    "links": set(),
}

# What releases had, and the program has no longer. Such a button brings a fresh panel, unless a
# setting has its name.
RETIRED = {
    "screens": {"notice", "news"},  # A migration converts those that wait.
    "words": {"could_reenter"},
    "pages": {
        *("name", "cap", "clocks", "start", "closing", "deadlines", "deadline", "turn", "groups"),
        *("qualifiers", "rounds", "finalists", "dates", "date", "fee", "notice", "tables"),
        "length",
    },
    "organiser_actions": {
        *("name", "cap", "third", "format", "clock", "no_show", "start", "closing", "deadline"),
        *("approval", "deals", "ties", "twice", "groups", "qualifiers", "rounds", "finalists"),
        *("by_score", "called", "date", "ready", "talk", "option", "tables", "length", "fee"),
        "notice",
    },
}

# For each kind of screen that waits in schema 4's town: a chat that it comes to, and a pattern for
# its words, labels, file's name or buttons' data.
WAITING = {
    "bracket": ("Night", "📊"),
    "confirm_erasing": ("Vito", r"a\.e:1"),
    "entry": ("Remo", "both agreed"),
    "export": ("Vito", r"briscola-data\.json"),
    "greeting": ("Wanda", "la:it:1"),
    "hand": ("Fox", "forfeit"),
    "help": ("Wanda", "/rules"),
    "invitation": ("Signup", "@ugo.*Teo"),
    "news": ("Four", r"(?s)Semi-final: .* beat .*a\.l:"),
    "notice": ("Veterans", r"Tp:\d+:fixed:8:"),
    "open_trick": ("Vera", "trick 6 of 20"),
    "panel": ("Olivia", "To:.*:paid:3:1"),
    "podium": ("Last", "Champions: (Quin|Uma)"),
    "privacy": ("Wanda", r"a\.x:"),
    "prompt": ("Lobby", "Pina.*Start"),
    "record": ("Vera", r"\.json"),
    "replacement": ("Night", "Ts:"),
    "requests": ("Sofia", "Rita & Remo"),
    "result": ("Away", "Dino & Ezio win"),
    "review": ("Vera", r"a\.l:.*:5"),
    "rules": ("Carla", "ru:2"),
    "settings": ("Wanda", "de:text"),
    "solo": ("Saul", "ss:2:4:good"),
    "spreadsheet": ("Olivia", r"\.csv"),
    "stats": ("Veterans", "2027"),
    "substitute": ("Short", "ts:"),
    "table": ("Lobby", "f:.*:3:4"),
    "tournament": ("Signup", "Tr:"),
    "tournament_menu": ("Lobby", r"Tp:\d+:reentry:32:3:6:1"),
}

ROUNDS = {
    "en": ("Round 1", "Quarter-final", "Semi-final", "Final", "Third place"),
    "it": ("1º turno", "Quarti", "Semifinale", "Finale", "Terzo posto"),
}


def stored_by(release):
    return json.loads((release / "stored.json").read_text(encoding="utf-8"))


def still_read(sort, samples):
    retired = RETIRED.get(sort, ())
    return {k: fields for k, fields in samples.items() if k.split(" ")[0] not in retired}


def assert_reads_as(now, then, stored):
    """A field may be renamed, and others may follow it. It keeps its place and its value."""
    assert now is not None, f"{stored} is refused"
    assert len(now) >= len(then), f"{stored} has lost a field"
    for (name, value), (old_name, old_value) in zip(now.items(), then.items(), strict=False):
        assert name == old_name or name not in then, f"{name} has moved in {stored}"
        if isinstance(old_value, dict):
            assert_reads_as(value, old_value, stored)
        else:
            assert value == old_value, f"{name} has changed in {stored}"


@pytest.mark.parametrize("sort", UNRELEASED)
def test_every_name_is_in_a_fixture_or_listed_as_unreleased(sort):
    released = {name for each in RELEASES for name in stored_by(each)["names"].get(sort, ())}

    kept = (released | UNRELEASED[sort]) - RETIRED.get(sort, set())
    assert internals.names_in_program()[sort] == kept
    assert not released & UNRELEASED[sort]


@each_release
@pytest.mark.parametrize(
    ("sort", "read"),
    [
        ("buttons", internals.read_button),
        ("screens", internals.read_screen),
        ("events", internals.read_event),
    ],
)
def test_fields_keep_their_places_and_values(release, sort, read):
    for stored, fields in still_read(sort, stored_by(release)[sort]).items():
        assert_reads_as(read(stored), fields, stored)


def is_of_a_retired_action(sort, stored):
    """Words have a sample for every kind of action, though only rulings were ever put in them."""
    if sort == "words":
        words = json.loads(stored)
        return words.get("action") in RETIRED["organiser_actions"] or words["kind"] in RETIRED[sort]
    return sort == "organiser_actions" and stored.split(":")[2] in RETIRED[sort]


def by_position(value):
    """With its lists as dicts, since the models in a list may gain fields too."""
    if isinstance(value, list):
        return {"length": len(value), **by_position(dict(enumerate(value)))}
    return {k: by_position(v) for k, v in value.items()} if isinstance(value, dict) else value


@since_schema_5
@pytest.mark.parametrize("sort", internals.READERS)
def test_every_model_keeps_its_fields_and_their_choices(release, sort):
    samples = json.loads((release / "samples.json").read_text(encoding="utf-8"))[sort]

    assert samples
    for stored, fields in still_read(sort, samples).items():
        if is_of_a_retired_action(sort, stored):
            continue
        assert_reads_as(by_position(internals.READERS[sort](stored)), by_position(fields), stored)


@schema_4
async def test_waiting_screens_are_sent_and_waiting_updates_are_handled(new_club, release):
    town = await open_town(new_club, release, "busy")

    assert {*WAITING, "gone"} == set(stored_by(release)["names"]["screens"])
    for kind, (name, pattern) in WAITING.items():
        assert town.has(name, pattern), kind
    assert town.has("Pia", "not approved")  # entry, with each of its other fields
    assert town.has("Max", "withdrawn")
    assert town.has("Bea", "Bob can't play")
    assert town.buttons["x"]["message"]["id"] not in town["Away"].by_id  # gone
    assert not await town.value("SELECT count(*) FROM messages WHERE urgency IS NOT NULL")

    assert not await town.value("SELECT count(*) FROM inbox WHERE event IS NOT NULL")
    assert await town.at_table("Carla", "target || ' ' || players") == "3 2"  # command
    assert await town.has_played("c")  # tap
    assert await town.newest("tournaments", "Signup", "settings ->> 'name'") == "Spring Cup"  # text
    renamed = await town.value("SELECT first_name FROM people WHERE id = ?", town["Zita"].id)
    assert renamed == "Zoe"  # chatter
    assert "cmd:play" in town.offered("New")  # standing
    assert await town.at_table("Wilma", "away")  # left
    moved = await town.value("SELECT chat_id FROM groups WHERE title = 'Basic'")
    assert moved == town["Upgraded"].id  # migrated
    assert "too much" in town.shown("Flo")  # too_fast


@schema_4
async def test_waiting_screens_are_worded_in_their_readers_language(new_club, release):
    town = await town_with_every_screen(new_club, "it", release)

    assert "potenza di due" in town.shown("Veterans")  # A notice.
    assert "Olivia" in town.shown("Night")
    assert "as organiser" not in town.shown("Night")  # News.


@schema_4
async def test_erasure_reaches_news_that_was_worded_already(new_club, release):
    town = await open_town(new_club, release, "busy", sending=False)
    naming = "SELECT count(*) FROM messages WHERE screen LIKE '%Fay%'"
    assert await town.value(naming)

    await town.tap("erase Fay", confirm=False)

    assert not await town.value(naming)


def waiting(screen, chat):
    """SQL that leaves one more screen waiting for that chat."""
    return f"""INSERT INTO messages (key, chat_id, screen, merges, follows_chat, urgency,
        stale_since, reposts, has_photo)
    SELECT 'once:old', ({chat}), '{screen.replace("'", "''")}', 1, 0, 1, max(stale_since), 0, 0
    FROM messages;"""


NIGHT = "SELECT chat_id FROM groups WHERE title = 'Night'"
FAY = 5000000058
SPELLINGS = f"\x0e{FAY}\x0fFay Q.\x10, @fay, Fay and bar.\u2060it della Qu… beat Fox, not Faye"
WORDED_NEWS = "news " + json.dumps(
    {"words": {"en": [SPELLINGS, [[{"label": "🔎 Fay", "data": f"Ts:43:{FAY}"}]]]}}
)
LONG_SURNAME = f"UPDATE people SET last_name = 'bar.it della Quaglia' WHERE id = {FAY};"


@schema_4
@pytest.mark.parametrize("is_erased", [False, True])
async def test_worded_news_keeps_each_spelling_of_a_name_until_erasure(
    new_club, release, is_erased
):
    sql = waiting(WORDED_NEWS, NIGHT) + LONG_SURNAME
    town = await open_town(new_club, release, "busy", sql=sql, sending=False)
    assert town["Fay"].id == FAY
    if is_erased:
        await town.tap("erase Fay", confirm=False)
        assert not await town.value("SELECT count(*) FROM messages WHERE instr(screen, ?)", FAY)

    town.club.telegram.faults._scripted.clear()
    await town.wait(20)

    news = town["Night"].find("not Faye")
    if is_erased:
        assert "Player, @Player, Player and Player beat Fox, not Faye" in news.text
        assert "🔎 Player" in news.labels
    else:
        assert "Fay Q., @fay, Fay and bar.\u2060it della Qu… beat Fox" in news.text
        assert f'<a href="tg://user?id={FAY}">Fay Q.</a>' in news.html
        assert news.button("🔎 Fay").data == f"Ts:43:{FAY}"


@schema_4
async def test_worded_news_goes_to_its_players_if_the_group_is_out_of_reach(new_club, release):
    sql = f"INSERT INTO obstacles SELECT ({NIGHT}), 0, 'messages', 1e12"
    town = await open_town(new_club, release, "busy", sql=sql)

    assert "Eva & Eli beat Fay & Fox by forfeit" in town.shown("Fox")


@schema_4
async def test_a_notice_that_asked_to_close_registration_still_asks(new_club, release):
    town = await open_town(new_club, release, "busy")
    stalled = await town.newest("tournaments", "Stalled")
    parts = [
        {"kind": "phrase", "message": "⏳ No match can start."},
        {"kind": "could_reenter", "tournament": stalled},
    ]
    old = json.dumps({"words": {"kind": "joined", "parts": parts}}, separators=(",", ":"))
    sql = waiting(f"news.2 {old}", town["Opal"].id)

    town = await open_town(new_club, release, "busy", sql=sql)

    assert town.has("Opal", "(?s)No match can start.*Close registration")


@schema_4
@pytest.mark.parametrize("language", ROUNDS)
async def test_a_table_keeps_the_name_of_its_round(new_club, release, language):
    town = await open_town(new_club, release, sql=f"UPDATE people SET chosen_language='{language}'")
    third = town.buttons["c third"]["person"]

    for name, stage in zip(("Cleo", "Edda", "Fia", "Pam", third), ROUNDS[language], strict=True):
        await town.say(name, name, "/hand")
        assert f"· {stage}\n" in town.shown(name)


@schema_4
async def test_deadlines_fall_due(new_club, release):
    town = await open_town(new_club, release)

    async def cards_at(name):
        table = await town.at_table(name)
        return await town.value("SELECT count(*) FROM moves WHERE table_id = ?", table)

    before = await cards_at("Yuri")
    assert await town.at_table("Zeno", "deal_number") == 1
    await town.wait(6)
    assert await cards_at("Yuri") > before  # computer
    assert await town.at_table("Zeno", "deal_number") == 2  # next_deal
    assert "Trick 5" in town.shown("Vito")  # review

    await town.wait(55)  # A first turn has twice the time.
    assert "Your turn" in town.shown("Walt") + town.shown("Wilma")  # reminder
    assert await cards_at("Walt") == 0
    await town.wait(60)
    assert await cards_at("Walt") == 1  # turn

    assert not await town.at_table("Pam", "ending")
    await town.wait(600)
    assert await town.at_table("Pam", "ending") == "forfeited"  # forfeit
    assert await town.at_table("Pam", "winner = seat % 2")
    assert "No match can start" in town.shown("Opal")  # tournament_stall

    assert await town.value("SELECT count(*) FROM intents")
    await town.wait(3600)
    assert await town.at_table("Anna", "ending") == "expired"  # expiry
    assert not await town.value("SELECT count(*) FROM intents")  # prune

    async def wait_until(moment):
        await town.wait(moment - town.club.clock.time)

    starts = await town.newest("tournaments", "Signup", "settings ->> 'starts_at'")
    await wait_until(starts - 600)
    assert "starts soon" in town.shown("Lara")  # tournament_reminder, of the start
    assert "Quarter-final: to be played" in town.shown("Signup")  # Of a round.
    assert not hands_of(town["Lara"])
    await wait_until(starts)
    assert hands_of(town["Lara"])  # tournament_start
    await wait_until(starts + 3000)
    assert "Last call" in town.shown("Tina")  # tournament_reminder, of the close
    await wait_until(starts + 3600)
    assert "Registration is closed" in town.shown("Signup")  # tournament_close

    assert await town.newest("tournaments", "Stalled", "phase") == "live"
    await town.wait(3 * 24 * 3600)
    assert "Round 1: the deadline has passed" in town.shown("Olivia")  # tournament_round
    await town.wait(11 * 24 * 3600)
    assert await town.newest("tournaments", "Stalled", "phase") == "cancelled"  # tournament_expiry


@schema_4
async def test_a_backup_that_was_being_restored_resumes(new_club, release):
    town = await open_town(new_club, release, "restored")

    new_hands = [hand for hand in hands_of(town["Cleo"]) if not hand.edits]
    assert set(new_hands) & set(town.new_in(town["Cleo"].chat))
    assert not await town.value("SELECT count(*) FROM deadlines WHERE kind = 'restored'")
