"""Teams that win, entries that have names, ties settled by hand, and who sits out."""

import re

from bot.services.tournaments.state import TournamentState
from bot.texts import texts_for
from bot.views.podium import podium_view
from bot.views.room import room_view
from bot.views.standings import public_standings
from bot.views.tournament import TournamentView
from bot.views.wall import wall_view
from tests.support.cards_night import SURNAMES, CardsNight, guest_pairs, with_button
from tests.support.night import card_of

DISTRICTS = ("Borgo", "Torre", "Porto")
TRIOS = ("I Lupi", "Le Volpi", "Gli Orsi", "I Falchi", "Le Linci", "I Tassi")


async def views(club):
    """What the wall, the podium's picture and the two sheets are made from."""

    async def read(work):
        state = await TournamentState.load(work.tx, 1)
        view = TournamentView(texts_for("en"), state)
        wall = await wall_view(work.tx, state.tournament, "en", work.now)
        return wall, podium_view(view), public_standings(view), await room_view(work.tx, view)

    return await club.app.runner.run(read)


async def tap(night, *labels):
    for label in labels:
        await night.club.tap(night.organiser, night.panel, label)


async def results(night, lines):
    answer = await night.type("/result " + "\n".join(lines))
    assert f"✅ {len(lines)} result" in answer


def podium(night):
    return next(m.text for m in reversed(night.group.bot_messages) if "🥈" in m.text)


async def test_a_palio_with_a_play_off(club):
    night, pairs = await CardsNight.open(club, "12 league 1 cards", 0), guest_pairs(12)
    listed = [f"{pair} ({DISTRICTS[n // 4]})" for n, pair in enumerate(pairs)]
    await night.add([f"{pairs[0]} (Porto)", *listed[1:]])  # The wrong district.
    await night.tap_listed(pairs[0], "Pairs")
    await tap(night, "Change team", "Borgo", "Back")
    assert await night.count("matches") == 48

    borgo, torre, porto = pairs[:4], pairs[4:8], pairs[8:]
    await results(night, [f"{borgo[0]} 0-1 {porto[0]}"])  # They have not played yet.
    await night.decide("Results", "Correct", "Baletti", "Not played")
    await results(night, [f"{one} 1-0 {other}" for one in borgo for other in porto])
    await club.restart()
    await results(night, [f"{one} 1-0 {other}" for one in torre for other in porto])
    ahead = [(one, other, int(n % 2 == 0)) for one in borgo for n, other in enumerate(torre)]
    await results(night, [f"{one} {won}-{1 - won} {other}" for one, other, won in ahead])
    assert await night.phase() == "finished"

    await tap(night, "Settle a tie", "Teams · Places 1–2", "Borgo")  # The wrong winner.
    assert podium(night).startswith("🚩 Winning team: Borgo")
    await tap(night, "usual rules", "Torre")
    await club.restart()
    assert podium(night).startswith("🚩 Winning team: Torre\n🥈 Borgo\n🥉 Porto\n")
    assert "Champions" not in podium(night)
    wall, steps, sheet, _ = await views(club)
    assert wall.news[0] == "🚩 Winning team: Torre"
    assert [side.name for (side,) in steps.steps] == ["Torre", "Borgo", "Porto"]
    for shown in (wall.standings, sheet):
        assert (next(shown.rows).name, next(shown.rows).tie_break) == ("Torre", "by the organiser")
    assert re.search(r"(?s)\n1\. \w+ & \w+.*\nTeams\n1\. Torre", await night.type("/standings"))
    await tap(night, "Back", "Back", "Log")
    assert "Tie settled by hand · Torre" in night.panel.text


async def test_six_named_trios_with_a_three_way_tie(club):
    night = await CardsNight.open(club, "6 league 2 cards trios", 0)
    players = [" & ".join(SURNAMES[3 * n : 3 * n + 3]) for n in range(6)]
    await night.add([f"{three} ({name})" for three, name in zip(players, TRIOS, strict=True)])
    tables = await night.type("/tables")
    assert all(name in tables for name in (*TRIOS, *SURNAMES[:18]))

    await results(night, ["Lupi 0-2 Falchi"])  # They have not played yet.
    await night.decide("Results", "Correct", "I Lupi", "Not played")

    top, rest = TRIOS[:3], TRIOS[3:]
    await results(night, [f"{one} 2-0 {other}" for one in top for other in rest])
    await club.restart()
    await results(night, ["Falchi 2-0 Linci", "Falchi 2-0 Tassi", "Linci 2-0 Tassi"])
    await results(night, ["Lupi 2-0 Volpi", "Volpi 2-1 Orsi", "Orsi 2-1 Lupi"])
    assert podium(night).startswith("🏆 Champions: I Lupi (Baletti")
    standings = await night.type("/standings")
    names = re.findall(r"^\d\. (.+?) · ", standings, re.MULTILINE)
    assert names == ["I Lupi", "Gli Orsi", "Le Volpi", *rest]
    assert "team" not in (standings + podium(night)).lower()

    await tap(night, "Settle a tie", "Places 1–3", "Le Volpi")
    assert podium(night).startswith("🏆 Champions: Le Volpi")
    assert "Tie settled by the organiser" in await night.type("/standings")
    assert "goes back to the usual rules" in await night.type("/result Lupi 2-1 Orsi")
    question = night.group.last
    await club.tap(night.organiser, question, question.labels[0])
    assert podium(night).startswith("🏆 Champions: I Lupi")
    assert "by the organiser" not in await night.type("/standings")


async def test_settling_a_tie_asks_before_it_changes_the_knock_out(club):
    night = await CardsNight.open(club, "3 league 2 cards singles", 0)
    await night.organise("Settings", "Rounds and standings", "Final knock-out", "2")
    await night.add(["Rossi", "Neri", "Verdi"])
    await results(night, ["Rossi 2-0 Neri", "Neri 2-1 Verdi", "Verdi 2-1 Rossi"])
    await night.organise("More", "Settle a tie", "Places", "Neri")
    assert "called off" in night.question.text
    await night.confirm()
    assert [sorted(two) for two in (await night.tables()).values()] == [["Neri", "Verdi"]]


async def test_on_phones_an_entry_is_put_in_a_team(club):
    night = await CardsNight.open(club, "4 league 1", 3, entered=3)
    await night.answer("Brogo", "Pairs", "Anna", "Put in a team")
    await night.answer("Borgo", "Pairs", "Anna", "Change team")
    await night.organise("Pairs", "Carla", "Put in a team", "Borgo")
    assert await club.query("SELECT name FROM teams ORDER BY id") == [("",), ("Borgo",)]
    assert await club.query("SELECT team_id FROM entries ORDER BY id") == [(2,), (2,), (None,)]
    await night.organise("Pairs", "Carla", "Change team", "No team")
    assert await night.count("entries WHERE team_id") == 1


async def test_who_sits_out_is_said_everywhere(club):
    night = await CardsNight.open(club, "3 league 1 cards", 3, entered=3)
    for number in (1, 2):
        (line,) = re.findall("^Sitting out: .+", await night.type("/tables"), re.MULTILINE)
        wall, _, _, sheet = await views(club)
        assert (line in wall.news, sheet.sitting_out) == (True, line)
        for person in night.people:
            is_told = f"You sit out round {number}." in card_of(person).text
            assert is_told == (person.first_name in line)
        await night.play_tables(lambda *_: "1-0")


async def test_several_sit_out_of_a_round_of_changing_partners(club):
    night = await CardsNight.open(club, "6 mixer 1 cards", 0)
    await night.add(SURNAMES[:6])
    playing, _, resting = (await night.type("/tables")).partition("Sitting out: ")
    assert sorted(resting.split(", ")) == sorted(n for n in SURNAMES[:6] if n not in playing)
    assert len(resting.split(", ")) == 2


async def test_the_ranking_leads_to_the_standings_in_private_too(club):
    night = await CardsNight.open(club, "3 league 1 cards", 3, entered=3)
    anna = night.people[0]
    await club.say(anna, anna.chat, "/classifica")
    await club.tap(anna, with_button(anna.chat, "tournament's standings"), "tournament's standings")
    assert "Matches won out of played" in anna.chat.last.text


async def test_going_through_heads_those_who_do(club):
    night = await CardsNight.open(club, "6 groups 1 cards", 0)
    await night.add(guest_pairs(6))
    assert (
        len(re.findall(r"Going through:\n1\. .+\n2\. .+\n┈+\n3\. ", await night.type("/standings")))
        == 2
    )
