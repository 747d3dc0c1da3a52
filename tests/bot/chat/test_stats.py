import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from openskill.models import PlackettLuce

from bot.chat.tables.buttons import AddComputer
from bot.services.events import TournamentEnded, TournamentReopened
from engine.players.levels import Level
from storage.migrations.schema_6 import step_40_friends_results
from storage.tables.tables import Ending
from tests.support.club import hands_of
from tests.support.friends import friends_table
from tests.support.shortcuts import (
    at_table,
    end,
    finish_deal,
    forfeited_match,
    forge,
    play_one,
    played_match,
    undo,
)


async def stats(club, person, chat, span=None):
    await club.say(person, chat, "/stats")
    if span:
        await club.tap(person, chat.last, span)
    return chat.last.text


async def emit(club, event):
    await club.app.runner.run(lambda work: work.emit(event))


async def totals(club):
    tables = ("standings", "partnerships", "practice", "honours")
    return [sorted(await club.query(f"SELECT * FROM {table}")) for table in tables]


async def test_a_groups_ranking_has_openskills_ratings_with_wins_points_and_pairs(club):
    people, group, result = await played_match(club)
    winners = re.search(r"(\w+) & (\w+) win", result.text).groups()
    points = int(re.search(r"take it (\d+)", result.text)[1])
    model = PlackettLuce()
    (won, _), (lost, _) = model.rate([[model.rating(), model.rating()] for _ in range(2)])

    text = await stats(club, people[0], group)

    for name in winners:
        assert f"1. {name}  {1000 + 40 * won.ordinal():.0f} · 1/1 · {points}.0" in text
    assert text.count(f"  {1000 + 40 * lost.ordinal():.0f} · 0/1 · {120 - points}.0") == 2
    assert "Best pairs\n{} & {} · won 1/1".format(*winners) in text


async def test_each_group_has_a_ranking_of_its_own(club):
    people, _, _ = await played_match(club, "1 duel")

    assert "Nobody is ranked" in await stats(club, people[0], club.group(people, "Circolo"))


async def test_a_match_with_a_computer_seat_is_not_ranked_but_is_in_ones_own_figures(club):
    (anna,) = await club.people(1)
    group = club.group([anna])
    await club.say(anna, group, "/play 1 duel")
    await forge(club, anna, group.last, AddComputer(table=1, level=Level.PLAIN))
    assert hands_of(anna)
    await club.play_card([anna])
    await end(club)

    assert "Nobody is ranked" in await stats(club, anna, group)
    assert "With the computer\nwon 1/1" in await stats(club, anna, anna.chat)


async def test_a_closed_table_counts_for_nothing(club):
    await club.table("1")

    await end(club, Ending.CANCELLED, None)

    assert await totals(club) == [[], [], [], []]


async def test_an_undone_forfeit_leaves_no_trace_even_after_later_matches(new_club):
    async def evening(*, with_mistake):
        club = await new_club()
        a, b, c, d, e = people = await club.people(5)
        group = club.group(people)
        await forfeited_match(club, [a, b, c, d], group)
        mistakes = [await forfeited_match(club, [e, a, b, c], group)] if with_mistake else []
        await forfeited_match(club, [a, c, b, d], group, winner=1)
        mistakes += [await forfeited_match(club, [d, a], group)] if with_mistake else []
        await forfeited_match(club, [b, d], group)
        for table_id in mistakes:
            await undo(club, table_id)
        return await totals(club), await stats(club, a, group), await stats(club, a, a.chat)

    assert await evening(with_mistake=True) == await evening(with_mistake=False)


async def test_years_and_months_begin_at_the_groups_own_midnight(club):
    people = await club.people(2)
    group = club.group(people)
    await forfeited_match(club, people, group)  # In January 2027.
    await club.query("UPDATE groups SET time_zone = 'Australia/Sydney'")

    async def wins_at(*moment):
        await club.wait(datetime(*moment, tzinfo=UTC).timestamp() - club.clock.time, leap=True)
        await forfeited_match(club, people, group)
        texts = [await stats(club, people[0], group, span) for span in ("All", "Year", "Month")]
        return [int(re.search(r"Anna .* (\d)/", text)[1]) for text in texts]

    assert await wins_at(2027, 1, 31, 12, 30) == [2, 2, 2]
    assert await wins_at(2027, 1, 31, 13, 30) == [3, 3, 1]
    assert await wins_at(2027, 12, 31, 13, 30) == [4, 1, 1]
    assert "January 2028" in group.last.text


async def test_titles_and_placings_count_once_and_go_with_an_undo(club):
    anna, bruno, carla = people = await club.people(3)
    group = club.group(people)
    await stats(club, anna, group)
    await emit(club, TournamentEnded(1, 1, {anna.id: 2, bruno.id: 1, carla.id: 5}))
    after_one = await totals(club)

    for _ in range(2):
        await emit(club, TournamentEnded(2, 1, {anna.id: 3, bruno.id: 1}))

    text = await stats(club, anna, group)
    assert text.endswith("Tournaments\nBruno  🥇2 · 2 played\nAnna  🥈1 🥉1 · 2 played")
    assert "Tournaments\n1 played" in await stats(club, carla, carla.chat)
    await emit(club, TournamentReopened(2))
    assert await totals(club) == after_one


async def test_ones_own_figures_name_the_group_the_partner_and_recent_matches(club):
    people, group, _ = await played_match(club)
    await forfeited_match(club, people, group)
    anna = people[0]

    text = await stats(club, anna, anna.chat)

    assert re.search(r"With people\nwon [12]/2 · \d+\.0 points a deal\nBar Sport: #1 of 4", text)
    assert "Best partner: Carla" in text
    assert "1. Won (by forfeit) vs Bruno & Dario · 15\xa0Jan\n2. " in text
    await club.tap(anna, anna.chat.last, "🔎 2")
    assert anna.chat.last.text.startswith("🔎 Deal 1")


async def test_a_long_ranking_has_pages_and_keeps_names_as_text(club):
    people = await club.people(12)
    people[0].first_name = "<b>&"
    group = club.group(people)
    for first in (0, 4, 8):
        await forfeited_match(club, people[first : first + 4], group)

    first_page = await stats(club, people[0], group)
    await club.tap(people[0], group.last, "11–12")

    assert "1. <b>&  " in first_page
    assert [len(re.findall(r"(?m)^\d+\. ", t)) for t in (first_page, group.last.text)] == [10, 2]


async def test_the_ranking_follows_a_group_that_becomes_a_supergroup(club):
    people = await club.people(2)
    group = club.group(people, supergroup=False)
    await forfeited_match(club, people, group)

    group = group.migrate()

    assert "1. Anna" in await stats(club, people[0], group)


async def test_the_game_for_three_leaves_points_a_deal_alone(club):
    people, group, _ = await played_match(club)
    average = re.compile(r"won \d/(\d) · ([\d.]+) points a deal")
    before = average.search(await stats(club, people[0], people[0].chat))

    await played_match(club, "1 trio", people=people[:3], group=group)

    after = average.search(await stats(club, people[0], people[0].chat))
    assert (before[1], after[1]) == ("1", "2")
    assert after[2] == before[2]


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
async def test_a_match_with_friends_is_in_ones_own_figures(club, players):
    people, _ = await friends_table(club, players)
    await finish_deal(club)
    table = await club.app.runner.read(lambda tx: tx.tables.get(1))

    for seat, person in table.people():
        side, me = table.variant.side_of(seat), club.telegram.users[person.id]
        await club.say(me, me.chat, "/stats chiamata" if players == 5 else "/stats")
        points = f"{(table.match.scores or table.match.points)[side]}.0 points a deal"
        tally = f"won {int(table.places[side] == 1)}/1" + ("" if players == 3 else f" · {points}")
        assert f"With friends\n{tally}\n\n🕓 Recent matches\n1. " in me.chat.last.text
        assert "With the computer" not in me.chat.last.text

    chat = people[0].chat
    await club.tap(people[0], chat.last, "Month")
    assert "With friends" in chat.last.text
    await club.tap(people[0], chat.last, "Briscola" if players == 5 else "Chiamata")
    assert "No matches of this game in this period." in chat.last.text


async def test_the_upgrade_gives_old_matches_with_friends_the_results_that_new_ones_get(club):
    for players in (2, 3, 5, 6):
        await friends_table(club, players)
        await finish_deal(club)
        await club.wait(1)
    await friends_table(club, 4)
    await at_table(club, play_one)
    await end(club, Ending.CONCEDED, winner=1)
    everything = """SELECT table_id, group_id, month, deals, places, points, result_seats.*
    FROM results JOIN result_seats ON result_id = id ORDER BY id, seat"""
    counted = await club.query(everything)
    await club.query("DELETE FROM results")
    await club.stop()

    with closing(sqlite3.connect(club.database)) as db, db:
        for column in ("players", "ended_at"):  # A later step adds them.
            db.execute(f"ALTER TABLE results DROP COLUMN {column}")
        step_40_friends_results.upgrade(db)
        assert db.execute(everything).fetchall() == counted
    assert len(counted) == 20


async def test_ones_own_figures_say_so_while_the_ranking_is_rated_again(club):
    (anna, *_), _, _ = await played_match(club)
    assert "working the ratings out" not in await stats(club, anna, anna.chat)
    await club.query("INSERT INTO stale_rankings SELECT id, 'briscola', 0 FROM groups")
    assert "working the ratings out" in await stats(club, anna, anna.chat)
