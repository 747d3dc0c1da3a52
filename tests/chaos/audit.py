"""What the database holds after a night, against what the players did and saw."""

import json
from collections import Counter

from engine.moves import parse_move
from engine.rules import leading_side
from tests.support.club import said
from tests.support.replay import START, replayed


def audit(db, players, size):
    assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert db.execute("PRAGMA foreign_key_check").fetchall() == []
    _each_tap_acted_once(db, players)
    _each_match_was_played_out(db)
    _each_casual_table_is_as_asked(db, players)
    _the_bracket_ended_right(db, players, size)
    _each_round_was_played_once(db, players)
    _each_season_counted_its_evening(db, players)
    _each_had_one_attempt_at_the_day(db, players)


def _each_tap_acted_once(db, players):
    rows = db.execute("SELECT table_id, deal, move, card FROM moves WHERE NOT by_computer")
    tapped = {turn: tap.data.split(":")[4].replace("=", ":") for turn, tap in players.cards.items()}
    assert {tuple(row[:3]): row[3] for row in rows} == tapped | players.page_moves
    # A second handling would have been refused. An answer may die with the process.
    answers = {" ".join(tap.text.split()[:2]) for tap in players.cards.values() if tap.answered}
    assert answers - {"You said:"} == {"You played"}, answers


def _each_match_was_played_out(db):
    tables = db.execute(
        "SELECT id, players, target, ending, winner FROM tables WHERE day IS NULL"
    ).fetchall()
    for table, seats, target, ending, winner in tables:
        results = [deal.result for deal in _replay(db, table) if deal.result.counts]
        assert ending == "played"
        if seats == 5:
            scores = tuple(map(sum, zip(*(result.scores for result in results), strict=True)))
            assert (len(results), winner) == (target, leading_side(scores))
        else:
            wins = Counter(leading_side(result.points) for result in results)
            del wins[None]
            assert wins.pop(winner) == target > max(wins.values(), default=0)


def _replay(db, table):
    computers = db.execute("SELECT seat FROM seats WHERE table_id = ? AND level NOT NULL", (table,))
    computers = {seat for (seat,) in computers}
    for (number,) in db.execute("SELECT number FROM deals WHERE table_id = ?", (table,)).fetchall():
        deal = replayed(db.execute(START, {"table": table, "deal": number}).fetchone(), ())
        for move, by_computer in db.execute(
            "SELECT card, by_computer FROM moves WHERE table_id = ? AND deal = ? ORDER BY move",
            (table, number),
        ):
            assert by_computer == (deal.turn in computers), "somebody's clock ran out"
            deal = deal.make(deal.turn, parse_move(move))
        assert deal.is_over
        yield deal


def _each_casual_table_is_as_asked(db, players):
    seated = db.execute(
        """SELECT chat_id, count(person_id) FROM tables JOIN groups ON groups.id = group_id
        JOIN seats ON table_id = tables.id WHERE tournament_id IS NULL GROUP BY tables.id"""
    )
    assert sorted(seated) == sorted((group.id, people) for group, people in players.casual_groups)
    assert not any(said(group, "already") for group, _ in players.casual_groups)


def _tournament_of(db, group):
    ((tournament,),) = db.execute(
        "SELECT tournaments.id FROM tournaments JOIN groups ON groups.id = group_id"
        " WHERE chat_id = ?",
        (group.id,),
    )
    return tournament


def _each_round_was_played_once(db, players):
    for group, matches in players.rounds:
        met = db.execute(
            """SELECT meeting FROM tables JOIN match_tables ON table_id = tables.id
            WHERE tables.tournament_id = ?""",
            (_tournament_of(db, group),),
        ).fetchall()
        different = {frozenset(map(tuple, json.loads(meeting))) for (meeting,) in met}
        assert len(met) == len(different) == matches, met


def _each_season_counted_its_evening(db, players):
    for group, _ in players.rounds:
        tournament = _tournament_of(db, group)
        ((season,),) = db.execute(
            "SELECT season_id FROM season_tournaments WHERE tournament_id = ? AND counts",
            (tournament,),
        )
        places = db.execute(
            "SELECT person_id, first_place FROM evening_places WHERE tournament_id = ?",
            (tournament,),
        ).fetchall()
        assert sorted(person for person, _ in places) == sorted(p.id for p in group.members)
        winners = db.execute("SELECT person_id FROM season_winners WHERE season_id = ?", (season,))
        assert {person for (person,) in winners} == {p for p, place in places if place == 1}
    assert db.execute("SELECT count(*) FROM seasons").fetchone() == (len(players.rounds),)


def _each_had_one_attempt_at_the_day(db, players):
    for person in players.daily:
        ((table, deck),) = db.execute(
            "SELECT id, deck FROM tables JOIN daily_deals USING (day) WHERE opener_id = ?",
            (person.id,),
        )
        (deal,) = _replay(db, table)
        assert db.execute("SELECT deck FROM deals WHERE table_id = ?", (table,)).fetchone() == (
            deck,
        )
        assert said(person.chat, f"You took {deal.points[0]} point")


def _the_bracket_ended_right(db, players, size):
    tournament = _tournament_of(db, players.hall)
    matches = db.execute(
        """SELECT meeting ->> '$[0][0]', meeting ->> '$[1][0]', winner
        FROM tables LEFT JOIN match_tables ON table_id = tables.id
        WHERE tables.tournament_id = ? ORDER BY tables.id""",
        (tournament,),
    ).fetchall()
    entered = db.execute("SELECT id FROM entries WHERE tournament_id = ?", (tournament,))
    wins = {entry: 0 for (entry,) in entered}
    assert (len(wins), len(matches)) == (size, size - 1)
    for *entries, side in matches:
        # Both are still in, and in the same round. The loser is now out.
        assert wins[entries[side]] == wins.pop(entries[1 - side])
        wins[entries[side]] += 1
    (champion,) = wins
    names = db.execute(
        "SELECT first_name FROM entry_players JOIN people ON id = person_id"
        " WHERE tournament_id = ? AND entry_id = ?",
        (tournament, champion),
    )
    (line, *_) = (
        line
        for line in said(players.hall, "Champions")[-1].text.splitlines()
        if "Champions" in line
    )
    assert [name in line for (name,) in names] == [True, True], line
