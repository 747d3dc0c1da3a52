"""What a release left in play goes on to its end. town.py says who is where."""

import json

from engine.record import read_record
from tests.releases.saved import open_town, since_schema_5
from tests.support.club import hands_of, said, turn_of
from tests.support.night import MEETINGS
from tests.support.pages import web_settings
from tests.support.shortcuts import erase, finish_deal, traces

pytestmark = since_schema_5

DAY = 24 * 3600


async def play_out(town, title):
    """Plays the group's tables, and those that follow them. Returns how many deals that took."""
    live = """SELECT tables.id FROM tables JOIN groups ON groups.id = group_id
        WHERE title = ? AND status != 'ended'"""
    deals = 0
    while tables := await town.club.query(live, title):
        for (table,) in tables:
            await finish_deal(town.club, table)
        deals += len(tables)
    return deals


def test_records_for_three_five_and_six_replay(release):
    points = json.loads((release / "stored.json").read_text(encoding="utf-8"))["records"]

    for players in (3, 5, 6):
        record = (release / f"record-for-{players}.json").read_bytes()
        (only,) = read_record(record)
        assert json.loads(record)["format"] >= 2
        assert only.deal.players == players
        assert list(only.deal.points) == points[str(players)]
        assert only.fingerprint


async def test_tables_for_three_five_and_six_play_on(new_club, release):
    town = await open_town(new_club, release)

    await town.say("Cleo", "Cleo", "/hand")
    assert "Cyril: Well played" in town.shown("Cleo")
    for title in ("Trio", "Auction", "Called", "Six"):
        kept = town.buttons[title]
        assert kept["data"].startswith("m:" if title == "Auction" else "c:")
        assert not await town.has_played(title)
        await town.tap(title)
        assert await town.has_played(title)
        (earlier,) = said(town[title], "🏆")
        await town.club.tap(town[kept["person"]], earlier, "Record")
        (deal,) = read_record(town[kept["person"]].chat.last.document.data)
        if title != "Auction":
            saved = release / f"record-for-{deal.deal.players}.json"
            assert [deal] == list(read_record(saved.read_bytes()))
        while await town.newest("tables", title, "ending") is None:
            await town.club.on_turn(list(town[title].members))
            await finish_deal(town.club, await town.newest("tables", title))
        assert await town.newest("tables", title, "ending") == "played"
        assert len(said(town[title], "🏆")) == 2


async def test_a_swiss_and_groups_play_on(new_club, release):
    town = await open_town(new_club, release)

    for title, matches_left in (("Swiss", 4), ("Groups", 5)):
        assert await play_out(town, title) == matches_left
        assert await town.newest("tournaments", title, "phase") == "finished"
        assert said(town[title], "Champion: ")
    swiss = await town.newest("tournaments", "Swiss")
    met = await town.club.query(f"{MEETINGS} AND tournament_id = ?", swiss)
    assert len(set(map(frozenset, met))) == len(met) == 9


async def test_a_night_with_real_cards_plays_on(new_club, release):
    town = await open_town(new_club, release)
    night = await town.newest("tournaments", "Cards")

    await town.tap("confirm")
    assert said(town["Cards"], "Pam & Pat beat Pia & Pino 2–1")
    await town.wait(15 * 60)
    assert "Five minutes left" in town.shown("Cards")  # tournament_warning
    await town.wait(5 * 60)
    assert "Time is up" in town.shown("Cards")  # tournament_bell
    for results in ("Riva 2-0 Conti\nFabbri 0-2 Villa", "Pam 0-2 Rossi\nRiva 2-1 Villa"):
        await town.say("Olivia", "Cards", f"/result {results}")
    await town.say("Olivia", "Cards", "/result Rossi 3-1 Riva")

    assert said(town["Cards"], "Champions: Rossi & Neri")
    await town.say("Olivia", "Olivia", f"/start panel-{night}")
    panel = town["Olivia"].chat.last
    await town.club.tap_data(town["Olivia"], panel, f"Tg:{night}:log")
    for words in ("Rossi & Neri vs Gallo & Costa · 2–1", "Paid · Rossi & Neri", "20 min"):
        assert words in panel.text


async def test_links_lead_where_they_did(new_club, release):
    town = await open_town(new_club, release, **web_settings())

    await town.follow("hand")
    assert hands_of(town["Tea"])[-1] in town.new_in(town["Tea"].chat)
    await town.follow("watch")
    assert "👀 Watch" in town.shown("Sara")
    await town.follow("panel")
    assert "Swiss" in town.shown("Olga")
    await town.follow("put-off command")
    assert await town.at_table("Nora") == await town.at_table("Ned")
    await town.follow("sit")
    assert await town.at_table("Fred") == await town.at_table("Fay")
    token = await town.newest("tournaments", "Cards", "wall_token")
    async with town.club.http.get(f"{town.club.web_url}/wall/{token}") as wall:
        assert wall.status == 200


async def test_deadlines_fall_due(new_club, release):
    town = await open_town(new_club, release)
    assert not turn_of(town["Yuri"])
    for name in ("Leo", "Lia", "Lou"):
        await town.tap(f"{name} is ready")
    assert await town.at_table("Lara", "status") == "playing"
    weekly = await town.newest("tournaments", "Weekly")
    saved = set(await town.club.query("SELECT * FROM deadlines WHERE kind != 'prune'"))

    await town.wait(6)
    assert turn_of(town["Yuri"])  # computer
    assert await town.at_table("Zeno", "deal_number") == 2  # next_deal
    assert "Trick 5" in town.shown("Dino")  # review
    await town.wait(3600)
    assert await town.at_table("Ned", "ending") == "expired"  # expiry
    assert await town.at_table("Ida", "ending") == "forfeited"  # forfeit
    assert "No match can start" in town.shown("Dino")  # tournament_stall
    await town.wait(2 * DAY)
    assert hands_of(town["Mara"])  # tournament_start
    called = await town.value("SELECT called_round FROM competitions WHERE id = ?", weekly)
    assert called == 2  # tournament_date
    await town.wait(200 * DAY)
    assert await town.newest("tournaments", "Stalled", "phase") == "cancelled"  # tournament_expiry
    assert not saved & set(await town.club.query("SELECT * FROM deadlines"))


async def test_what_was_left_waiting_is_done(new_club, release):
    town = await open_town(new_club, release, "busy")

    assert all(map(hands_of, town["Big"].members))  # tournament_seating
    assert await town.newest("tables", "Ready")  # tournament_ready
    assert said(town["Cards"], "Riva & Serra beat Conti & Greco 2–0")
    assert said(town["Cards"], "Villa & Testa beat Fabbri & Longo 2–0")  # An update.
    assert "Group B" in town.shown("Groups")
    assert not await town.value("SELECT count(*) FROM messages WHERE urgency IS NOT NULL")
    assert not await town.value("SELECT count(*) FROM inbox WHERE event IS NOT NULL")


async def test_a_backup_that_was_being_restored_resumes(new_club, release):
    town = await open_town(new_club, release, "restored")

    new_hands = [hand for hand in hands_of(town["Ada"]) if not hand.edits]
    assert set(new_hands) & set(town.new_in(town["Ada"].chat))
    assert not await town.value("SELECT count(*) FROM deadlines WHERE kind = 'restored'")


async def test_erasure_reaches_all_that_was_stored(new_club, release):
    town = await open_town(new_club, release)

    await assert_erased(town, ("Cyril", "Wanda", "Lara", "Mara", "Pino", "Olivia"))


async def assert_erased(town, names):
    for name in names:
        assert traces(town.club, town[name])
        await erase(town.club, town[name])
        assert traces(town.club, town[name]) == []
    assert await town.club.query("PRAGMA foreign_key_check") == []
