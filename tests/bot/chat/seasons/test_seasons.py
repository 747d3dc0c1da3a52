"""Seasons and the history, as a group meets them."""

import csv
import json

import pytest

from bot.chat.seasons.arguments import read_season
from bot.chat.ui.request import Refused
from bot.demo.season import add_season
from bot.services.tournaments.advance import apply
from bot.services.tournaments.wall import LAPSE_SECONDS
from engine.season import SeasonRules
from tests.bot.web.test_wall import open_wall, status_of, view_of
from tests.releases.saved import RELEASES, open_town
from tests.support.cards_night import SURNAMES
from tests.support.pages import web_settings
from tests.support.season import Season, rows_in
from tests.support.shortcuts import erase


@pytest.mark.parametrize(
    ("typed", "name", "points", "best"),
    [
        ("Winter 2027", "Winter 2027", (), None),
        ("Winter points 9 6 4 3 2 1 best 6", "Winter", (9, 6, 4, 3, 2, 1), 6),
        ("Inverno, MIGLIORI 4 punti: 9, 6, 4", "Inverno", (9, 6, 4), 4),
        ("The best year points 9-6-4", "The best year", (9, 6, 4), None),
        ("best 3", "", (), 3),
    ],
)
def test_a_name_and_rules_are_read(typed, name, points, best):
    assert read_season(typed, SeasonRules()) == (name, SeasonRules(points, best))


@pytest.mark.parametrize(
    "typed",
    [
        *("A points", "A points 1 2", "A points 7,5", "A points 9 -1", "A points 0", "A best 0"),
        *("A best 6 7", "best 6 Winter", f"A best {'9' * 5000}", "A" * 65),
    ],
    ids=lambda typed: typed[:20],
)
def test_rules_that_are_unclear_are_refused(typed):
    with pytest.raises(Refused):
        read_season(typed, SeasonRules())


async def test_only_admins_run_a_season_and_a_group_has_one_at_a_time(club):
    season = await Season.begin(club, None)
    member = season.people[0]
    assert "no season yet" in await season.type("/season")
    assert "No season is open" in await season.type("/season end")
    await club.say(member, season.group, "/season new Mine")
    assert "admins" in season.last.text
    await season.press("New season")
    assert "already open" in await season.type("/season new Other")
    assert "admins" in (await season.press("Manage", person=member)).text
    for data in ("sn.o:1:0", "sn.r:1:1", "sn.c:1:1:1", "sn.w:1:1"):
        assert "admins" in (await club.tap_data(member, season.last, data)).text
    await club.say(member, season.group, "/season end")
    assert await club.query("SELECT ended_at FROM seasons") == [(None,)]

    stranger = club.person()
    elsewhere = club.group([stranger], "Elsewhere")
    for chat in (elsewhere, stranger.chat):
        await club.say(stranger, chat, "/help")
        for data in ("sn:1", "hy:1", "sn.w:1"):
            tap = await club.tap_data(stranger, chat.bot_messages[-1], data)
            assert "no longer works" in tap.text


async def test_what_an_admin_opened_counts_and_admins_add_or_leave_out_any(club):
    season = await Season.begin(club, None)
    await season.evening("Ada", "Bice", kind="fixed")
    await season.open_evening("Ciro", "Dino", kind="fixed")
    await season.type("/season new Winter")
    await season.finish("Ciro", "Dino")
    assert season.heard("📅 Winter: Ciro leads with 2")
    await season.evening("Elio", "Febo", kind="fixed", opener=season.people[0])
    assert await season.points() == {"Ciro": "2", "Dino": "1"}

    await season.press("Manage", "Evenings")
    assert [label[0] for label in season.last.labels] == ["⬜", "✅", "⬜", "‹"]
    for button in season.last.buttons[1:3] * 2:  # A second tap changes nothing.
        await club.tap_data(season.organiser, season.last, button.data)
    assert await season.points() == {"Ada": "2", "Bice": "1"}

    await season.open_evening("Gino", "Ivo", kind="fixed")
    assert "Ada wins with 2" in await season.type("/season end")
    await season.finish("Gino", "Ivo")
    assert await season.points() == {"Ada": "2", "Bice": "1"}


async def clear_the_final(work):
    tournament = await work.tx.tournaments.get(1)
    competition = tournament.competition
    await apply(work, tournament, competition.set_result(competition.final.id, None))


async def test_the_table_and_the_winners_follow_a_correction_and_a_clearing(club):
    season = await Season.begin(club)
    await season.evening("Ada", "Bice", kind="fixed")
    await season.press("Season", "Manage", "End the season", "Yes")
    assert "Winter · 🏆 Ada" in await season.type("/history")

    await season.type("/result Bice 1-0 Ada")
    await season.press("Yes")
    assert await season.points() == {"Bice": "2", "Ada": "1"}
    assert (await season.type("/history")).count("🏆 Bice") == 2

    await club.app.runner.run(clear_the_final)
    await club.settle()
    assert await season.points() == {}
    assert "🏆" not in await season.type("/history")


async def test_rules_change_by_buttons_or_by_a_typed_answer(club):
    season = await Season.begin(club, "=Winter <b>")
    await season.evening("Ada", "Bice", kind="fixed")
    await season.press("Season", "Manage", "Points", "9 6 4", "+2")
    assert await season.points() == {"Ada": "11", "Bice": "8"}
    assert "=Winter <b>" in season.last.text
    await season.press("Manage", "Name")
    assert "highest first" in await season.type("3 5 7", season.organiser.chat)
    await season.type("Spring points 20 15", season.organiser.chat)
    assert await season.points() == {"Ada": "22", "Bice": "17"}
    assert "Spring" in await season.type("/season", season.organiser.chat)


async def test_the_table_comes_in_pages_as_a_picture_as_files_and_on_the_wall(new_club):
    club = await new_club(pictures=True, **web_settings())
    season = await Season.begin(club, "Winter points 9 6 4 3 2 1 best 1")
    pairs = [f"{SURNAMES[2 * n]} & {SURNAMES[2 * n + 1]}" for n in range(16)]
    await season.evening(*pairs, kind="fixed")
    await season.evening("Zeno", "Baletti", kind="fixed")

    rows = rows_in(await season.type("/season"))
    assert len(rows) == 24
    assert rows[0] == ("1", "Baletti", "9", "9 (6)")
    assert "0.75" in {points for _, _, points, _ in rows}
    await season.press("▶️")
    assert len(rows_in(season.last.text)) == 9
    await season.press("Picture")
    assert season.last.photo
    assert rows_in(season.last.text) == rows
    await season.press("PDF")
    assert season.last.document.data.startswith(b"%PDF")
    await season.press("CSV")
    cells = list(csv.reader(season.last.document.data.decode("utf-8-sig").splitlines()))
    assert (len(cells), cells[1]) == (34, ["1", "Baletti", "9", "2", "1", "9", "6", "#2"])

    await season.type("/season")
    await season.press("Wall page", "Turn it on")
    url = season.last.button("Open the page").url
    socket = await open_wall(club, url)
    first = (await view_of(club, url))["standings"][0]["tables"][0]["rows"][0]
    assert (first["names"], first["figures"]) == (["Baletti"], ["9", "2"])
    await season.type("/season end")
    await club.wait(1)
    assert (await view_of(club, url))["news"] == ["Baletti wins with 9"]
    await socket.close()
    await club.wait(LAPSE_SECONDS, leap=True)
    assert await status_of(club, url) == 404


async def test_the_history_leads_to_an_old_podium_and_standings_in_private_too(club):
    season = await Season.begin(club, None)
    member = season.people[0]
    assert "has ended yet" in await season.type("/history")
    for _ in range(5):
        await add_season(club.app, season.group, [season.organiser, member])
        await season.type("/season end")
    assert (await season.type("/history")).count("🏆") == 16
    await club.say(member, member.chat, "/history")
    await season.press("▶️", "Podium and", person=member, chat=member.chat)
    page = member.chat.bot_messages[-1]
    await club.tap_data(member, page, page.buttons[0].data)
    assert "Champions" in member.chat.bot_messages[-1].text
    await season.press("Standings", person=member, chat=member.chat)
    assert "10. " in member.chat.bot_messages[-1].text


async def test_export_and_erasure_reach_a_season(club):
    season = await Season.begin(club)
    anna = season.people[0]
    await season.type("/tournament 2 fixed 1 cards singles")
    await club.say(anna, season.group, "/register")
    await season.add(["Bice"])
    await season.finish("Anna", "Bice")
    await season.type("/season end")
    await club.say(anna, anna.chat, "/privacy")
    page = anna.chat.bot_messages[-1]
    await club.tap(anna, page, page.labels[0])
    exported = json.loads(anna.chat.bot_messages[-1].document.data)
    assert exported["seasons_won"] == [{"season": "Winter"}]
    assert exported["places_for_seasons"][0]["first_place"] == 1

    await erase(club, anna)

    assert await season.points() == {"Player": "2", "Bice": "1"}
    assert "Anna" not in await season.type("/history")


async def test_in_january_the_ranking_still_shows_last_year(club):
    season = await Season.begin(club, None)
    await season.type("/tournament 2 fixed 1 cards singles")
    for person in season.people:
        await club.say(person, season.group, "/register")
    await season.finish("Anna", "Bruno")
    await club.wait(366 * 24 * 3600, leap=True)
    await season.type("/stats")
    await season.press("Year")
    assert "Anna" not in season.last.text
    await season.press("‹ 20")
    assert "1. Anna" in season.last.text


async def test_a_tournament_of_an_earlier_release_is_in_the_history_and_can_be_added(new_club):
    town = await open_town(new_club, RELEASES[0], "busy")
    await town.club.wait(1)
    (opener, chat_id), *_ = await town.club.query(
        """SELECT opener_id, chat_id FROM tournaments JOIN groups ON groups.id = group_id
        WHERE phase = 'finished'"""
    )
    season = Season(town.club, pairs=0)
    season.organiser = town.club.telegram.users[opener]
    season.group = town.club.telegram.chats[chat_id]
    assert "🏆" in await season.type("/history")
    await season.type("/season new")
    await season.press("Manage", "Evenings")
    await town.club.tap_data(season.organiser, season.last, season.last.buttons[-2].data)
    assert len(await season.points()) > 2


async def test_a_season_that_was_ended_by_mistake_goes_on_and_shows_on_the_evening_s_wall(new_club):
    club = await new_club(**web_settings())
    season = await Season.begin(club)
    await season.open_evening("Ada", "Bice", kind="fixed")
    await season.organise("More", "Wall page", "Turn it on")
    url = season.panel.button("Open the page").url
    await season.type("/season end")
    await season.press("Manage", "Reopen")
    await season.finish("Ada", "Bice")

    socket = await open_wall(club, url)
    view = await view_of(club, url)
    await socket.close()
    assert view["news"][-1] == "📅 Winter: Ada leads with 2"
    assert view["standings"][-1]["title"] == "Winter"


async def test_a_picture_has_only_as_many_people_as_its_caption_can_list(new_club):
    season = await Season.begin(await new_club(pictures=True))
    people = [f"Massimiliano {name} Valsecchi" for name in SURNAMES[:32]]
    await season.evening(*people, kind="fixed")
    await season.type("/season")

    await season.press("Picture")
    first = rows_in(season.last.text)
    await season.press("▶️")

    assert season.last.photo
    assert len(first) < 24
    assert len({name for _, name, _, _ in (*first, *rows_in(season.last.text))}) == 32
