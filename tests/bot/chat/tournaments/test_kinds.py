"""Leagues, groups and a Swiss on phones, with singles and partners drawn by lot."""

import re

import pytest

from bot.chat.tournaments.buttons import OpenPage, PageName
from bot.services.tournaments.advance import apply
from engine.tournament import Entrant
from storage.tournaments.settings import described
from tests.bot.chat.tournaments.test_history import spreadsheet
from tests.bot.chat.tournaments.test_settings import answer
from tests.support.club import hands_of
from tests.support.night import MEETINGS, Night, card_of, names
from tests.support.shortcuts import finish_deal

DAY = 24 * 3600
LIVE = "SELECT id FROM tables WHERE status != 'ended' ORDER BY id"


async def play_tables(club):
    """Plays out the tables that are open now, and returns how many there were."""
    tables = [table for (table,) in await club.query(LIVE)]
    for table in tables:
        while (table,) in await club.query(LIVE):
            await finish_deal(club, table)
            await club.wait(6, leap=True)
    return len(tables)


async def standings(night, person=None, command="/standings"):
    await night.club.say(person or night.organiser, night.group, command)
    return night.group.last.text


def rows_in(text):
    return re.findall(r"^(\d+)\. (.*?) · (.*)$", text, re.MULTILINE)


async def register(night, *people):
    for person in people:
        await night.club.tap(person, night.board, "Register")


async def test_a_swiss_of_thirteen_singles_takes_a_latecomer_and_a_withdrawal(club):
    night = await Night.open(club, "13 swiss 1 singles", pairs=7)
    *early, late = night.people
    assert "Any partner" not in str(night.board.labels)
    await register(night, *early)
    (resting,) = (person for person in early if not hands_of(person))
    assert night.heard(f"a bye for {resting.first_name}")
    assert await club.query("SELECT DISTINCT players FROM tables") == [(2,)]

    await register(night, late)
    assert "has to approve" in card_of(late).text
    await night.organise("To approve", late.first_name)
    assert night.heard(f"In from the next round: {late.first_name}")
    assert await play_tables(club) == 6
    await club.restart()
    assert await play_tables(club) == 7

    leaver = early[0]
    await night.decide("Players", leaver.first_name, "Withdraw")
    assert [await play_tables(club) for _ in range(3)] == [6, 6, 0]

    rows = rows_in(await standings(night))
    assert [int(place) for place, *_ in rows] == list(range(1, 15))
    record = {name: figures.split()[0] for _, name, figures in rows}
    assert record[late.first_name] in ("0/4", "1/4", "2/4", "3/4")
    assert record[f"{leaver.first_name} 🚪"].endswith("/3")
    assert night.heard("Tie settled by Buchholz")
    assert night.heard(f"Champion: {rows[0][1]}")
    met = await club.query(MEETINGS)
    assert len(set(map(frozenset, met))) == len(met) == 28
    sheet = await spreadsheet(night)
    assert {row["Player 1"]: row["Place"] for row in sheet}[rows[0][1]] == "1"
    assert "Player 2" not in sheet[0]


async def test_fourteen_who_come_alone_get_partners_by_lot(club):
    night = await Night.open(club, "8 fixed 1 partners by lot", pairs=8)
    *comers, odd, undecided = night.people
    await register(night, undecided, *comers[:7])
    await club.tap(undecided, card_of(undecided), "Take it back")
    await club.restart()
    await register(night, *comers[7:], odd)
    assert "drawn by lot" in card_of(comers[0]).text
    assert not await night.count("entries")

    await night.organise("Close registration")
    assert f"left out: {odd.first_name}" in night.panel.text
    await club.tap(night.organiser, night.panel, "Close, with byes")
    entered = await club.query("SELECT person_id FROM entry_players ORDER BY entry_id, position")
    assert sorted(entered) == [(person.id,) for person in comers] != entered
    assert "7 pairs" in night.board.text
    assert "without a partner" in card_of(odd).text

    assert await play_tables(club) == 3
    await club.restart()
    assert [await play_tables(club) for _ in range(2)] == [2, 1]
    assert night.heard("Champions")


async def test_in_a_league_of_exactly_two_deals_all_meet_and_some_draw(club):
    night = await Night.open(club, "4 girone 2 secche", pairs=4, entered=4)
    text = await standings(night, night.people[0])
    assert all(names(pair) in text.partition("still to play")[2] for pair in night.pairs[1:])
    while await play_tables(club):
        pass
    scores = await club.query("SELECT scores ->> 0, scores ->> 1 FROM matches")
    assert [sum(score) for score in scores] == [2] * 6
    assert (1, 1) in scores
    assert night.heard("drew with")
    rows = rows_in(await standings(night, command="/graduatoria"))
    wins = (figures.split("/")[0].replace("½", ".5") for *_, figures in rows)
    assert sum(map(float, wins)) == 6
    assert night.heard(f"Champions: {rows[0][1]}")


async def test_groups_lead_to_a_knock_out_and_the_organiser_may_swap_first(club):
    night = await Night.open(club, "6 groups 1 singles", pairs=3)
    await night.organise("Settings", "Rounds and standings", "Qualifiers", "1")
    await register(night, *night.people)
    first, second = (
        [name for _, name, _ in rows_in(group)]
        for group in (await standings(night)).split("Group B")
    )
    await night.organise("Players", first[0], "Swap")
    assert set(night.panel.labels) == {*second, "‹ Back"}
    await club.tap(night.organiser, night.panel, second[0])
    text = await standings(night)
    assert first[0] in text.split("Group B")[1]
    assert len(await club.query(LIVE)) == 2

    assert [await play_tables(club) for _ in range(3)] == [2] * 3
    text = await standings(night)
    winners = [name for place, name, _ in rows_in(text) if place == "1"]
    assert text.count("Going through") == 2
    assert sorted(p.first_name for p in night.people if hands_of(p)) == sorted(winners)
    assert await play_tables(club) == 1
    assert night.heard("Champion: ")


async def test_a_weekly_league_waits_for_its_dates_and_for_ready(club):
    night = await Night.open(club, "4 league 1 singles", pairs=2)
    await night.organise("Settings", "At the table", "Wait until all are ready")
    await night.organise("Settings", "Rounds and", "Call each round", "Round dates", "Round 1")
    await answer(night, "16/02 21:00")
    await club.tap(night.organiser, night.panel, "every week")
    assert "Round 3: 02/03 21:00" in night.panel.labels
    await register(night, *night.people)

    await club.wait(32 * DAY, leap=True)
    assert "✋ Ready" not in card_of(night.people[0]).labels
    await club.wait(DAY, leap=True)
    assert night.heard("Round 1 is called")
    for person in night.people[:3]:
        await club.tap(person, card_of(person), "Ready")
    assert len(await club.query(LIVE)) == 1
    await night.organise()
    assert f"Not ready yet: {night.people[3].first_name}" in night.panel.text
    await night.organise("Matches", night.people[3].first_name, "Start without waiting")
    assert await play_tables(club) == 2

    await night.organise("Call round 2")
    assert "Its date is" in night.question.text
    await night.confirm()
    assert "✋ Ready" in card_of(night.people[0]).labels


async def test_nobody_waits_for_a_tap_from_someone_who_has_blocked_the_bot(club):
    night = await Night.open(club, "2 fixed 1 singles", pairs=1)
    anna, bruno = night.people
    await night.organise("Settings", "At the table", "Wait until all are ready")
    await register(night, anna, bruno)
    await club.tap(anna, card_of(anna), "Ready")
    assert not hands_of(anna)
    bruno.block()
    await club.settle()
    assert hands_of(anna)


async def test_a_large_round_s_tables_all_open_and_its_standings_are_paged(club):
    night = await Night.open(club, "36 swiss 1 singles", pairs=18)
    await register(night, *night.people)
    assert all(map(hands_of, night.people))
    assert night.heard("… and 2 more")
    places = [place for place, *_ in rows_in(await standings(night))]
    assert len(places) >= 16
    page = night.group.last
    while any("▶️" in label for label in page.labels):
        await club.tap(night.organiser, page, "▶️")
        places += [place for place, *_ in rows_in(page.text)]
    assert places == [str(n) for n in range(1, 37)]


async def test_in_the_first_edition_teams_have_a_table_and_a_winner_beside_the_champion(club):
    async def enter(work):
        tournament = await work.tx.tournaments.get(1)
        teams = [await work.tx.teams.named(1, name) for name in ("Borgo", "<b>Porto", "BORGO")]
        guests = [await work.tx.people.add_guest(name) for name in ("Rossi", "Neri", "Bianchi")]
        for guest in guests:
            await work.tx.followers.add(1, guest.id)
        entrants = (Entrant((guest.id,), team) for guest, team in zip(guests, teams, strict=True))
        league = tournament.competition.configure(tournament.settings.but(edition=1))
        league = league.enter_all(entrants, work.random)
        for match in league.reportable:  # Whoever entered first wins.
            league = league.record(match.id, {min(match.entries): 2, max(match.entries): 1})
        await apply(work, tournament, league)

    night = await Night.open(club, "3 league 2 cards singles", pairs=0)
    await club.app.runner.run(enter)
    await club.restart()
    assert rows_in(await standings(night)) == [
        ("1", "Rossi", "2/2 (4–2) · Borgo"),
        ("2", "Neri", "1/2 (3–3) · <b>Porto"),
        ("3", "Bianchi", "0/2 (2–4) · Borgo"),
        ("1", "Borgo", "2/4 (6–6)"),
        ("2", "<b>Porto", "1/2 (3–3)"),
    ]
    assert night.heard("Winning team: Borgo")
    assert [row["Team"] for row in await spreadsheet(night)] == ["Borgo", "<b>Porto", "Borgo"]


async def test_a_match_waits_for_a_player_at_another_tournament_s_table(club):
    night = await Night.open(club, "2 fixed 1 singles", pairs=2)
    anna, bruno, carla, _ = night.people
    await club.say(night.organiser, night.group, "/tournament 2 reentry 1 singles")
    await club.say(anna, night.group, "/register")
    question = night.group.last
    assert [label.split(" · ")[0] for label in question.labels] == ["Re-entry", "Fixed"]
    await club.tap(anna, question, "Fixed")
    await club.tap(bruno, question, "Fixed")
    for person in (anna, carla):  # Only one takes entries now.
        await club.say(person, night.group, "/register")

    assert "At another tournament's table: Anna" in card_of(carla).text
    assert not hands_of(carla)
    assert await play_tables(club) == 1
    assert hands_of(carla)


async def test_a_tournament_has_its_own_game_options(club):
    night = await Night.open(club, "2 fixed 1", pairs=2)
    await night.organise("Settings", "At the table", "Game options", "Signals")
    await night.enter(*night.pairs)
    assert await club.query("SELECT options FROM tables") == [("signals",)]
    assert await club.query("SELECT options FROM groups") == [("",)]


async def test_with_real_cards_no_table_is_dealt(club):
    night = await Night.open(club, "2 fisso 2 carte", pairs=2, entered=2)
    assert "real cards" in night.board.text
    assert "Final" in night.board.text
    assert not await night.count("tables")


async def test_a_trio_is_two_who_agree_and_then_a_third(club):
    night = await Night.open(club, "4 league 2 cards trios", pairs=3, entered=2)
    anna, bruno, carla, _, elena, _ = night.people
    assert "need a third" in card_of(bruno).text
    await club.say(carla, night.group, "/register @anna")
    await club.say(anna, night.group, "/register @carla")
    assert "would make four" in night.group.last.text

    await night.enter((bruno, elena))
    assert "1. Bruno, Anna & Elena" in night.board.text


async def test_a_withdrawal_from_a_league_can_be_undone(club):
    night = await Night.open(club, "3 league 1", pairs=3, entered=3)
    pair = night.playing()[0]
    await night.decide("Pairs", names(pair), "Withdraw")
    assert f"{names(pair)} 🚪 · 0/2" in await standings(night)
    await night.organise("Undo", names(pair))
    assert f"Take back the withdrawal of {names(pair)}" in night.question.text
    assert await club.query("SELECT 1 FROM entries WHERE status = 'withdrawn'")
    await night.confirm()
    assert f"{names(pair)} · 0/0" in await standings(night)
    assert [await play_tables(club) for _ in range(4)] == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("10 GIRONI 3 secche carte", "Groups · 10 places · exactly 3 deals · real cards"),
        ("12 league exactly 11 cards trios", "League · 12 places · exactly 11 deals · trios"),
        ("13 svizzero a 2 singolo", "Swiss · 13 places · first to 2 · singles"),
        ("30 league", "from 3 to 24 places. How about 24?"),
        ("8 fixed trios", "only with real cards"),
        ("8 league exactly 500", "Try /tournament"),
        ("8 league swiss", "Try /tournament"),
    ],
)
async def test_the_new_arguments(club, typed, terms):
    assert terms in (await Night.open(club, typed, pairs=0)).group.last.text


async def test_three_answers_lead_to_a_recommendation_that_opens_in_one_tap(club):
    night = await Night.open(club, "", pairs=0)
    menu = night.group.last
    for label in ("Real cards", "6", "2 hours"):
        await club.tap(night.organiser, menu, label)
    assert "League · 6 places · first to 3 · real cards" in menu.text
    assert "With 6 pairs, it takes about 1 h 55 min" in menu.text
    await club.tap(night.organiser, menu, "Open registration")
    assert "League · 6 places" in night.board.text


@pytest.mark.parametrize("typed", ["256 reentry", "256 groups", "256 swiss", "24 league"])
async def test_no_page_of_the_panel_has_more_than_twelve_buttons(club, typed):
    night = await Night.open(club, typed, pairs=1, entered=1)
    for page in (*PageName, *described()):
        at = OpenPage(tournament=1, page=page, subject=1)
        await club.tap_data(night.organiser, night.panel, at.pack())
        assert 0 < len(night.panel.buttons) <= 12, page


@pytest.mark.parametrize("how", ["username", "first name", "reply"])
async def test_naming_a_partner_with_two_tournaments_open_offers_a_button_for_each(club, how):
    night = await Night.open(club, "4 fixed 1", pairs=2)
    anna, bruno, carla, _ = night.people
    await club.say(bruno, night.group, "/register")
    await club.say(night.organiser, night.group, "/tournament 4 league 1")
    hello = await club.say(bruno, night.group, "hello")
    typed = {"username": "@bruno", "first name": "Bruno", "reply": ""}[how]
    await club.say(anna, night.group, f"/register {typed}", reply_to=None if typed else hello)

    (question,) = night.heard("Which tournament?")
    assert "someone else" in (await club.tap(carla, question, "League")).text
    await club.tap(anna, question, "League")
    assert not night.heard("Which tournament?")
    await club.tap(bruno, night.group.last, night.group.last.labels[0])
    assert await club.query("SELECT tournament_id FROM entries") == [(2,)]


async def test_closing_names_someone_who_is_alone_in_the_draw_of_partners(club):
    night = await Night.open(club, "4 fixed 1 lot", pairs=1)
    await club.tap(night.people[0], night.board, "Register")
    await night.organise("Close registration")
    assert "left out: Anna" in night.panel.text


@pytest.mark.parametrize("kind", ["fixed", "reentry", "league"])
@pytest.mark.parametrize("count", [1, 3, 7])
async def test_filling_with_computers_leaves_nobody_out_of_a_draw_of_partners(club, kind, count):
    night = await Night.open(club, f"4 {kind} 1 lot", pairs=4)
    people = night.people[:count]
    for person in people:
        await club.tap(person, night.board, "Register")

    await night.organise("Close registration", "Fill with computer")

    assert not night.heard("left out")
    entered = await club.query("SELECT person_id FROM entry_players WHERE person_id NOT NULL")
    assert sorted(entered) == sorted((person.id,) for person in people)
