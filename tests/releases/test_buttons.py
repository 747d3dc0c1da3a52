"""The buttons and links that schema 4 sent still do what they did. town_4.py says who is where."""

import re

from engine.record import read_record
from tests.releases.saved import open_town, schema_4
from tests.support.club import hand_of, said

pytestmark = schema_4

# A pattern for what each page of the panel says, or for the data of one of its buttons.
PAGES = {
    "main": "Tg:.*:matches:",
    "settings": "Tg:.*:name:",
    "name": "Send me.*name",
    "formats": "Tg:.*:format:2:",
    "format": "To:.*:round_formats:1:3",
    "zone": "London",
    "hold": "To:.*:hold:",
    "requests": "Nico & Nina",
    "pairs": "Tg:.*:pair:7:",
    "pair": "To:.*:paid:3:1",
    "substitute": "from Cyril",
    "matches": "Tg:.*:match:",
    "match": "Forfeit: Fay & Fox",
    "close": "If you close",
    "undo": "Bea & Bob",
    "log": "Olivia · Paused",
    "cancel": "To:.*:cancel::1",
    # These pages have gone, so their buttons bring the first.
    **dict.fromkeys(
        ("cap", "clocks", "start", "closing", "deadlines", "deadline", "later"), "Tg:.*:matches:"
    ),
}


async def bracket_of(town, title, column):
    tournament = await town.newest("tournaments", title)
    return await town.value(
        f"SELECT {column} FROM competitions JOIN tournaments USING (id) WHERE id = ?", tournament
    )


async def entry_of(town, name):
    """The number of the entry with which they are still in the running."""
    return await town.value(
        "SELECT max(entry_id) FROM entry_players WHERE person_id = ? AND live", town[name].id
    )


async def invitation_of(town, name, column="1"):
    return await town.value(
        f"SELECT max({column}) FROM invitations WHERE inviter_id = ?", town[name].id
    )


async def is_paid(town, title, entry):
    tournament = await town.newest("tournaments", title)
    return await town.value(
        "SELECT paid FROM entries WHERE tournament_id = ? AND id = ?", tournament, entry
    )


async def test_a_tournament_plays_on_from_the_hands_that_were_sent(new_club, release):
    town = await open_town(new_club, release)

    for name in ("c", "c third"):
        await town.tap(name)
        assert await town.has_played(name)
    players = list(town["Cup"].members)
    await town.club.play_until(players, lambda: said(town["Cup"], "🥈"))
    podium = town["Cup"].find("🔎 Final")

    assert await town.newest("tournaments", "Cup", "phase") == "finished"
    assert "🥉" in podium.text
    assert "🔎 Third place" in podium.labels


async def test_settings_and_help(new_club, release):
    town = await open_town(new_club, release)

    async def setting(column):
        return await town.value(f"SELECT {column} FROM groups WHERE title = 'Lobby'")

    for name, column, value in (
        ("ck", "turn_seconds", 300),
        ("ck off", "turn_seconds", None),
        ("og", "only_admins_organise", 1),
        ("de", "deck", "text"),
        ("la", "language", "it"),
    ):
        assert await setting(column) != value
        await town.tap(name)
        assert await setting(column) == value, name
    had_score = "show_score" in await setting("options")
    await town.tap("op")
    assert ("show_score" in await setting("options")) != had_score
    await town.tap("cr")
    assert {"open_last_hands", "signals"} <= set((await setting("options")).split())

    await town.tap("cmd")
    assert "ru:1" in town.offered("Carla")
    await town.tap("ru")
    assert {"ru:0", "ru:2"} <= set(town.offered("Carla"))
    await town.tap("la greeting")
    assert "la:en:1" in town.offered("Carla")
    await town.tap("me")
    assert "/regole" in town.shown("Lobby")


async def test_a_table_that_is_filling(new_club, release):
    town = await open_town(new_club, release)
    table = await town.at_table("Anna")

    async def computers():
        return await town.club.query(
            "SELECT level FROM seats WHERE table_id = ? AND level > '' ORDER BY level", table
        )

    await town.tap("ac")
    assert await computers() == [("good",), ("plain",)]
    await town.tap("rc")
    assert await computers() == []
    await town.tap("sf")
    assert town.buttons["f"]["data"] in town.offered("Lobby")
    await town.tap("f")
    assert await town.at_table("Anna", "target || ' ' || players") == "3 4"
    await town.tap("j")
    assert await town.at_table("Bruno", "id || ' ' || (seat % 2)") == f"{table} 1"
    await town.follow("put-off tap")
    assert await town.at_table("Otto", "id || ' ' || (seat % 2)") == f"{table} 1"
    await town.tap("l")
    assert not await town.value("SELECT count(*) FROM seats WHERE person_id = ?", town["Anna"].id)
    await town.follow("put-off command")
    assert await town.at_table("Nora") == table


async def test_closing_tables_and_playing_the_computer(new_club, release):
    town = await open_town(new_club, release)

    await town.tap("cl")
    assert await town.newest("tables", "Lobby", "ending") == "cancelled"
    await town.tap("x")
    assert town.tapped.deleted
    await town.tap("cl yes", confirm=False)
    assert await town.at_table("Dino", "ending") == "cancelled"

    # A newcomer's game would start without the menu.
    await town.club.query("UPDATE people SET teaching = 'off' WHERE id = ?", town["Saul"].id)
    await town.tap("ps")
    assert "ss:2:4:good" in town.offered("Saul")
    await town.tap("ss")
    assert await town.at_table("Saul", "target || ' ' || players") == "3 2"
    await town.tap("sl")
    for name, level in (("Saul", "good"), ("Sara", "strong")):
        table = await town.at_table(name)
        assert await town.value("SELECT max(level) FROM seats WHERE table_id = ?", table) == level
    assert "73" in (await town.tap("h")).text


async def test_a_match_that_someone_has_left(new_club, release):
    town = await open_town(new_club, release)

    await town.follow("hand")
    dino = town["Dino"]
    await town.club.tap(dino, hand_of(dino), "Signal")
    assert town.buttons["s"]["data"] in town.offered("Dino")
    await town.tap("s")
    signals = await town.club.query("SELECT table_id, signal FROM signals")
    assert signals == [(await town.at_table("Dino"), "carico")]
    seat = await town.at_table("Dora", "id || ' ' || seat")
    await town.tap("ts")
    assert await town.at_table("Fede", "id || ' ' || seat") == seat

    await town.tap("is")
    assert await town.at_table("Gaia", "substitute_invited")
    await town.tap("b")
    assert not await town.at_table("Gaia", "away")
    await town.say("Gaia", "Short", "/leave")
    await town.tap("co", confirm=False)
    assert town.buttons["co yes"]["data"] in town.offered("Iris")
    assert not await town.at_table("Iris", "ending")
    await town.tap("co yes", confirm=False)
    assert await town.at_table("Iris", "ending") == "conceded"
    assert await town.at_table("Iris", "winner != seat % 2")


async def test_a_finished_match(new_club, release):
    town = await open_town(new_club, release)
    table, deals = await town.at_table("Vera"), await town.at_table("Vera", "finished_deals")

    await town.tap("a.r")
    assert len(read_record(town["Vera"].chat.last.document.data)) == deals
    await town.tap("a.c")
    assert town.buttons["a.l"]["data"] in town.offered("Vera")
    for name, trick in (("a.l", 5), ("a.s", 6)):
        await town.tap(name)
        assert re.search(f"Deal {deals}.*trick {trick} of", town.shown("Vera"))
    await town.tap("a.t")
    assert "2027" in town.shown("Veterans")
    await town.tap("r")
    assert await town.at_table("Vito") > table

    await town.tap("a.x")
    assert b'"Vito"' in town["Vito"].chat.last.document.data
    await town.tap("a.e", confirm=False)
    assert "a.e:1" in town.offered("Vito")
    assert await town.value("SELECT count(*) FROM people WHERE first_name = 'Vito'")
    await town.tap("a.e yes", confirm=False)
    assert not await town.value("SELECT count(*) FROM people WHERE first_name = 'Vito'")


async def test_opening_and_entering_a_tournament(new_club, release):
    town = await open_town(new_club, release)

    await town.tap("Tp")
    assert f"Tp:{town['Bruno'].id}:reentry:32:3:6:1" in town.offered("Lobby")
    await town.tap("Tp open")
    assert await bracket_of(town, "Lobby", "settings ->> 'kind'") == "reentry"
    assert await bracket_of(town, "Lobby", "settings ->> 'size'") == 16
    assert await bracket_of(town, "Lobby", "settings ->> '$.format.target'") == 3

    await town.tap("Ta")
    assert await invitation_of(town, "Rita", "agreed")
    await town.tap("Ti")
    assert await invitation_of(town, "Teo", "invitee_id") == town["Tina"].id
    await town.tap("Tt")
    assert not await invitation_of(town, "Tina")
    for name, anyone in (("Tr", 0), ("Tr anyone", 1)):
        await town.tap(name)
        assert await invitation_of(town, "Ugo", "anyone") == anyone
    await town.tap("Tw", confirm=False)
    assert town.buttons["Tw yes"]["data"] in town.offered("Mara")
    assert await entry_of(town, "Max")
    await town.tap("Tw yes", confirm=False)
    assert not await entry_of(town, "Max")

    await town.tap("Te")
    assert await invitation_of(town, "Bea", "invitee_id") == town["Bob"].id
    await town.tap("Th")
    assert await town.value("SELECT gone_home FROM followers WHERE person_id = ?", town["Bob"].id)
    await town.tap("Ts")
    assert (await entry_of(town, "Ike"), await entry_of(town, "Gus")) == (7, None)
    await town.tap("Tb")
    assert "📊" in town.shown("Night")
    await town.tap("Tb page")
    assert "Gil & Ike" in town.tapped.text


async def test_the_panels_pages_and_logs(new_club, release):
    town = await open_town(new_club, release)

    await town.follow("panel")
    assert "Signup" in town.shown("Sofia")
    for page, pattern in PAGES.items():
        await town.tap(f"Tg {page}", confirm=False)
        assert town.has(town.buttons[f"Tg {page}"]["person"], pattern), page
    assert {f"Tg {page}" for page in PAGES} == {n for n in town.buttons if n.startswith("Tg ")}

    await town.tap("log of settings")
    assert_says(
        town.shown("Olga"),
        *("Opened", "Name · Old Cup", "zone · London", "re-entries · 2", "third place"),
        *("format · 3", "clock · 5 min", "show time · 10 min", "Starting time · 16/01 20:00"),
        *("Closing time · 16/01 21:00", "deadlines · 16/01 22:00", "Held places · 1"),
        *("Approve each entry · ✓", "approved · Aldo & Alba", "Paid · Aldo & Alba · ✓"),
        *("turned down", "Registration closed", "Cancelled"),
    )
    await town.tap("log of rulings")
    assert_says(
        town.shown("Oscar"),
        *("Withdrawal", "Paused", "Resumed", "Call for a substitute · Mia", "Substitute · Mia"),
        *("Double forfeit · Mia", "undone · Mia", "Forfeit · Mia"),
    )


def assert_says(text, *phrases):
    assert [words for words in phrases if words not in text] == [], text


async def test_an_organisers_settings(new_club, release):
    town = await open_town(new_club, release)

    async def setting(column):
        return await town.value(
            f"""SELECT {column} FROM tournaments JOIN competitions USING (id)
            JOIN groups ON groups.id = group_id WHERE title = 'Signup'"""
        )

    assert await invitation_of(town, "Rita", "username")
    await town.tap("Ta no")
    assert not await invitation_of(town, "Rita", "username")
    await town.tap("To reject")
    assert (await invitation_of(town, "Pia"), await entry_of(town, "Pia")) == (None, None)
    await town.tap("To approve")
    assert await is_paid(town, "Signup", await entry_of(town, "Nina"))
    for action, column, value in (
        ("hold", "held", 2),
        ("zone", "time_zone", "Europe/London"),
    ):
        assert await setting(column) != value, action
        await town.tap(f"To {action}")
        assert await setting(column) == value, action
    before = await setting("settings")
    await town.tap("To cap")
    assert town.has("Sofia", "Tg:.*:matches:")  # A fresh panel.
    for action in ("third", "approval", "format", "clock", "no_show", "start", "closing"):
        await town.tap(f"To {action}")
    assert await setting("settings") == before


async def test_an_organisers_rulings(new_club, release):
    town = await open_town(new_club, release)

    for action, paused in (("pause", 1), ("resume", 0)):
        await town.tap(f"To {action}")
        assert await town.newest("tournaments", "Night", "paused") == paused
    await town.tap("To paid")
    assert await is_paid(town, "Night", 3)
    await town.tap("To undo")
    assert await town.at_table("Bea", "status") == "playing"
    await town.tap("To substitute")
    assert (await entry_of(town, "Hal"), await entry_of(town, "Cyril")) == (3, None)
    await town.tap("To call")
    assert any(re.fullmatch(f"Ts:.*:{town['Eva'].id}", data) for data in town.offered("Night"))
    await town.tap("To forfeit")
    assert await town.at_table("Fay", "ending = 'forfeited' AND winner != seat % 2")
    await town.tap("To double")
    assert await town.at_table("Dea", "ending = 'forfeited' AND winner IS NULL")
    await town.tap("To withdraw")
    assert not await entry_of(town, "Gil")
    await town.tap("Tx")
    assert b"Cleo" in town["Olivia"].chat.last.document.data
    await town.tap("To close")
    assert await bracket_of(town, "Night", "closed")
    assert not await town.value("SELECT count(computer) FROM entry_players")
    await town.tap("To cancel", confirm=False)
    assert await town.newest("tournaments", "Night", "phase") == "cancelled"


async def test_closing_with_computer_pairs(new_club, release):
    town = await open_town(new_club, release)

    await town.tap("To close with computers")

    assert await bracket_of(town, "Night", "closed")
    assert await town.value("SELECT count(computer) FROM entry_players")
