"""Whole nights with real cards, each with a restart in the middle."""

import re
from collections import Counter

from tests.support.cards_night import PLAYING_SECONDS, CardsNight, guest_pairs, with_button
from tests.support.club import said
from tests.support.night import DECIDED, SCORES, names

WEEK = 7 * 24 * 3600


async def test_a_village_festival(club):
    night, pairs = await CardsNight.open(club, "32 reentry 2 cards", 0), guest_pairs(23)
    await night.organise("Settings", "At the table", "Tables in the room", "6")
    await night.organise("Settings", "Match format", "Final", "3 wins")
    answer = await night.add(["Torneo della sagra", *(f"{n}. {p}" for n, p in enumerate(pairs, 1))])
    assert "23 entries added" in answer
    assert await night.tables() == {n + 1: (pairs[2 * n], pairs[2 * n + 1]) for n in range(6)}
    assert (await night.type("/tables")).count("⏳ ") == 5 + 1  # With the legend.

    await night.organise("1 · ", "0–2")  # Two taps, and the wrong score.
    assert (await night.tables())[1] == (pairs[12], pairs[13])
    await night.organise("Results", "Correct", "0–2", "2–0")
    await night.records("Log")
    assert f"Result entered · {pairs[0]} vs {pairs[1]} · 0–2" in night.panel.text
    assert f"Result corrected · {pairs[0]} vs {pairs[1]} · 0–2 → 2–0" in night.panel.text

    beaten = [loser for _, loser in await night.play_tables(lambda *_: "2-1")]
    await club.restart()
    beaten += [loser for _, loser in await night.play_tables(lambda *_: "2-0")]
    answer = await night.add([pair.upper() for pair in beaten[:10]])
    assert "9 entries added" in answer
    assert f"1. {beaten[0]} ↻" in answer
    assert f"No place is left for: {beaten[9].upper()}" in answer
    assert await night.count("people") == 1 + 46

    while "· Final" not in await night.type("/tables"):
        assert len(await night.play_tables(lambda *_: "2-1")) <= 6
    ((number, (champions, _)),) = (await night.tables()).items()
    await club.wait(PLAYING_SECONDS, leap=True)
    assert "doesn't end on that score" in await night.type(f"/result {number} 2-1")
    await night.type(f"/result {number} 3-1")
    assert night.heard(f"Champions: {champions}")
    assert await night.count(DECIDED) == 31
    assert await night.count("results") == 31


async def test_a_parish_club(club):
    night = await CardsNight.open(club, "10 groups exactly 3 cards", 0)
    await night.organise("Settings", "Rounds and standings", "Rank by score")
    await night.add(guest_pairs(10))
    listed = re.findall(r"^\d\. (\w+ & \w+)", await night.type("/standings"), re.MULTILINE)
    a, b, c, d, e = listed[:5]
    # The first three beat each other in a ring, and end with eight deals each.
    scores = {(a, b): 3, (b, c): 2, (c, a): 2, (a, d): 2, (a, e): 2, (b, d): 3, (b, e): 3}
    scores |= {(c, d): 3, (c, e): 2, (d, e): 2}
    await night.type("/result " + "\n".join(f"{x} {n}-{3 - n} {y}" for (x, y), n in scores.items()))
    await club.restart()

    standings = await night.type("/standings")
    assert re.findall(r"^\d\. (\w+ & \w+)", standings, re.MULTILINE)[:5] == [a, c, b, d, e]
    while "Semi-final" not in await night.type("/tables"):
        await night.play_tables(lambda x, y: "3-0" if x < y else "0-3")
    semi_finals = await night.play_tables(lambda *_: "2-1")
    assert {pair for match in semi_finals for pair in match} == {a, c, *sorted(listed[5:])[:2]}

    refused = await night.type(f"/result {a} 0-3 {b}")  # It would change who went through.
    assert "Nothing is changed" in refused
    assert "Semi-final" in refused
    ((champions, _),) = await night.play_tables(lambda *_: "2-1")
    assert night.heard(f"Champions: {champions}")


async def test_a_winter_league(club):
    night = await CardsNight.open(club, "8 league 2 cards", 8)
    await night.organise("Settings", "Rounds and standings", "Meet twice", "Call each round")
    await night.enter(*night.pairs)
    by_names, met = {names(pair): pair for pair in night.pairs}, Counter()

    for week in range(1, 15):
        await night.organise(f"Call round {week}")
        tables = await night.tables()
        assert len(tables) == 4
        for number, entries in tables.items():
            (winner, _), (_, loser) = sorted(map(by_names.get, entries), key=night.pairs.index)
            met[winner, loser] += 1
            call = with_button(winner.chat, "Report the score")
            assert call.text.startswith(f"🪑 Table {number}: ")
            assert not call.silent
            await club.tap(winner, call, "Report the score")
            is_disputed = (week, number) == (7, 1)
            await club.tap(winner, with_button(winner.chat, "2–1"), "2–0" if is_disputed else "2–1")
            question = with_button(loser.chat, "Confirm")
            await club.tap(loser, question, "That's wrong" if is_disputed else "Confirm")
            if is_disputed:
                await club.restart()
                assert number in await night.tables()
                (dispute,) = said(night.organiser.chat, "The score is disputed")
                await club.tap(night.organiser, dispute, "Another score")
                await night.type("2-1", night.organiser.chat)
                assert dispute.deleted
            assert question.deleted
        await club.wait(WEEK, leap=True)

    assert Counter(met.values()) == {2: 28}
    assert night.heard(f"Champions: {names(night.pairs[0])}")
    assert await club.query(f"SELECT DISTINCT score FROM ({SCORES}) ORDER BY 1") == [(1,), (2,)]
    ranked = "SELECT matches, wins FROM standings WHERE period = '' AND person_id = ?"
    assert await club.query(ranked, night.people[0].id) == [(14, 14)]
    assert await club.query(ranked, night.people[-1].id) == [(14, 0)]


async def test_a_palio(club):
    night = await CardsNight.open(club, "12 swiss exactly 11 cards", 0)
    await night.organise("Settings", "Rounds and standings", "Number of rounds", "1")
    await night.organise("Settings", "Rounds and standings", "Rank by score")
    district = dict(zip(guest_pairs(12), ["Borgo", "Castello", "Piazza"] * 4, strict=True))
    rows = [f"{pair.replace(' & ', ';')};{team}" for pair, team in district.items()]
    sheet = "\r\n".join(["Giocatore 1;Giocatore 2;Squadra", *rows]).encode("cp1252")
    assert "12 entries added" in await night.type("/add", document=("palio.csv", sheet))
    drawn = list((await night.tables()).values())
    assert len(drawn) == 6

    one, rival = drawn[0]
    other, its_rival = next(
        (x, y) for match in drawn[1:] for x, y in (match, match[::-1])
        if district[x] == district[one]
    )  # fmt: skip
    await night.tap_listed(one, "Pairs")
    await club.tap(night.organiser, night.panel, "Swap places")
    await night.tap_listed(other)
    await club.restart()

    def score_of(first, second):
        weight = {"Borgo": 0, "Piazza": 1, "Castello": 2}
        return "7-4" if weight[district[first]] > weight[district[second]] else "4-7"

    played = await night.play_tables(score_of)
    assert {frozenset((other, rival)), frozenset((one, its_rival))} <= set(map(frozenset, played))
    assert all(district[first] != district[second] for first, second in played)
    assert night.heard("Winning team: Castello")
