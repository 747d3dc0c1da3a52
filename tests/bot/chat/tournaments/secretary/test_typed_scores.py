"""A typed score lands only on the match that was meant."""

import pytest

from tests.support.cards_night import (
    PLAYING_SECONDS,
    SURNAMES,
    CardsNight,
    guest_pairs,
    with_button,
)
from tests.support.club import said
from tests.support.night import DECIDED, SCORES


async def night_of(club, terms, pairs, *settings):
    night = await CardsNight.open(club, f"{terms} cards", 0)
    if settings:
        await night.organise("Settings", *settings)
    await night.add(guest_pairs(pairs) if isinstance(pairs, int) else pairs)
    return night


async def meeting_twice(club):
    pairs = ["Rossi & Gallo", "Verdi & Neri", "Rossini & Costa"]
    return await night_of(club, "3 league 2", pairs, "Rounds and standings", "Meet twice")


async def tap(night, label, chat=None):
    return await night.club.tap(night.organiser, with_button(chat or night.group, label), label)


async def players_agree(night, score):
    """The players at table 1 report that score, and confirm it."""
    names = (await night.tables())[1]
    one, other = (next(p for p in night.people if n.startswith(p.first_name)) for n in names)
    for person, label in ((one, "Report the score"), (one, score), (other, "Confirm")):
        await night.club.tap(person, with_button(person.chat, label), label)


@pytest.mark.parametrize("is_private", [False, True])
async def test_a_repeated_score_does_not_decide_the_final(club, is_private):
    night = await night_of(club, "4 fixed 2", 4)
    chat = night.organiser.chat if is_private else night.group
    await night.type("/result 2 2-1", chat)
    assert "1 result entered.\nTable 1 · Semi-final: " in await night.type("/result 1 2-0", chat)

    asked = await night.type("/result 1 2-0", chat)

    assert "New result · Table 1 · Final: " in asked
    assert "Already recorded · Table 1 · Semi-final: " in asked
    assert await night.count(DECIDED) == 2
    question = with_button(chat, "New result")
    await club.restart()
    await tap(night, "New result", chat)
    assert "Table 1 · Final: " in question.text
    assert not question.labels
    assert await night.phase() == "finished"
    assert "already recorded. Table 1 · Final: " in await night.type("/result 1 2-0", chat)


async def test_a_score_that_the_players_have_just_confirmed_is_not_the_next_matchs(club):
    night = await CardsNight.open(club, "4 fixed 2 cards", 4, entered=4)
    await night.type("/result 2 2-1")
    await players_agree(night, "2–0")

    await night.type("/result 1 2-0")
    await tap(night, "Already recorded")

    assert await night.count(DECIDED) == 2
    assert not night.heard("Which match")


@pytest.mark.parametrize(("wait", "ending"), [(PLAYING_SECONDS, ""), (0, " turno 2")])
async def test_nothing_is_asked_after_three_minutes_or_with_the_round(club, wait, ending):
    night = await night_of(club, "4 fixed 2", 4)
    await night.type("/result 1 2-0\n2 2-0")
    await club.wait(wait, leap=True)

    assert "Table 1 · Final: " in await night.type(f"/result 1 2-0{ending}")
    assert await night.phase() == "finished"


async def test_a_correction_does_not_fill_the_return_match(club):
    night = await meeting_twice(club)
    await night.type("/result Gallo 2-1 Verdi")
    before = await club.query(SCORES)

    await night.type("/result Gallo 1-2 Verdi")
    assert await club.query(SCORES) == before
    await tap(night, "Correct")

    assert await club.query(SCORES) != before
    assert sorted(await club.query(SCORES)) == sorted(before)


async def test_a_whole_word_beats_part_of_one_whichever_has_a_match_open(club):
    night = await night_of(club, "3 league 2", ["Rossi & Gallo", "Verdi & Neri", "Rossini & Costa"])
    await night.type("/result Gallo 2-1 Verdi")

    asked = await night.type("/result Rossi 2-0 Verdi")

    assert "Correct it to" in asked
    assert "Rossi & Gallo 2–0 Verdi & Neri" in asked
    assert not night.heard("Rossini & Costa beat")


@pytest.mark.parametrize("kind", ["swiss", "league", "groups", "reentry"])
async def test_a_list_sent_twice_enters_nothing_more(club, kind):
    night = await night_of(club, f"8 {kind} 2", 8)
    for _ in range(2):
        answer = await night.type("/result 1 2-0\n2 2-0\n3 2-0\n4 2-0")

    assert await night.count(DECIDED) == 4
    assert answer.count("lready recorded") == 4
    assert len(night.heard("Which match")) == 1
    await tap(night, "Skip them all")
    assert await night.count(DECIDED) == 4
    assert not night.heard("Which match")


async def test_doubtful_lines_share_a_question_whose_buttons_act_once(club):
    night = await night_of(club, "8 swiss 2", 8)
    await night.play_tables(lambda *_: "2-0")
    await night.type("/result 1 2-1\n2 2-1\n3 2-1\n4 2-1 round 2")
    (question,) = night.heard("Which match")
    assert await night.count(DECIDED) == 5

    first = question.button("Only").data
    for _ in range(2):
        again = await club.tap_data(night.organiser, question, first)
    assert "already answered" in again.text
    assert await night.count(DECIDED) == 6

    stranger = club.person("Zeno")
    refused = await club.tap(stranger, question, "New result for all 2")
    assert "someone else" in refused.text
    await tap(night, "New result for all 2")
    assert await night.count(DECIDED) == 8
    assert question.text.count("· Round 2: ") == 3


async def test_a_late_answer_does_not_overwrite_a_result_that_came_meanwhile(club):
    night = await night_of(club, "4 league 2", 4)
    await night.type("/result 1 2-0\n2 2-0")
    await night.type("/result 1 2-1")
    question = with_button(night.group, "New result")
    await night.type("/result 1 0-2 round 2")
    before = await club.query(SCORES)

    late = await club.tap(night.organiser, question, "New result")
    assert "question again" in late.text
    assert "Table 1 · Round 2. Correct it to" in question.text
    assert await club.query(SCORES) == before

    await night.type("/result 1 1-2 round 2")
    await tap(night, "Yes, correct it")
    before = await club.query(SCORES)
    late = await club.tap(night.organiser, question, "Yes, correct it")
    assert "question again" in late.text
    assert await club.query(SCORES) == before


async def test_the_panel_does_not_silently_replace_a_score_confirmed_meanwhile(club):
    night = await CardsNight.open(club, "4 league 2 cards", 4, entered=4)
    await night.organise("1 · ")
    late = night.panel.button("2–0").data
    await players_agree(night, "2–0")
    before = await club.query(SCORES)

    asked = await night.type("0-2", night.organiser.chat)
    again = await club.tap_data(night.organiser, night.panel, late)

    assert "Table 1 · Round 1. Correct it to" in asked
    assert "already recorded. Table 1 · Round 1" in again.text
    assert await club.query(SCORES) == before


async def test_on_phones_a_repeat_is_doubted_until_the_return_match_could_be_over(club):
    night = await CardsNight.open(club, "4 league 1", 4)
    await night.organise("Settings", "Rounds and standings", "Meet twice")
    await night.enter(*night.pairs)
    first = (await night.type("/tables")).split("Table 1: ")[1].split(" · ")[0].split("  ")
    line = f"/result {first[0]} 1-0 {first[-1]}"
    while "Table 7:" not in (tables := await night.type("/tables")):
        await night.type(f"/result {tables.split('Table ')[1].split(':')[0]} 1-0")
        await tap(night, "Yes, take it")
    before = await club.query(SCORES)

    asked = await night.type(line)
    assert "Already recorded · Table 1 · Round 1" in asked
    assert "New result · Table 7 · Round 4" in asked
    await club.wait(PLAYING_SECONDS, leap=True)
    asked = await night.type(line)

    assert "Already recorded" not in asked
    assert "still being played" in asked
    assert await club.query(SCORES) == before


async def test_a_repeat_does_not_land_in_another_tournament(club):
    night = await night_of(club, "3 league 2", ["Rossi & Gallo", "Verdi & Neri", "Riva & Serra"])
    await night.type("/result Rossi 2-1 Verdi")
    await night.type("/tournament 2 fixed 2 cards")
    await night.type("/add\nRossini & Costa\nVerdini & Conti")
    assert await night.count("entries") == 5

    assert "already recorded" in await night.type("/result Rossi 2-1 Verdi")
    assert not said(night.group, "Champions")


async def test_a_finished_tournament_raises_no_doubt_while_another_is_live(club):
    night = await night_of(club, "2 fixed 2", 2)
    await night.type("/result 1 2-0")
    await night.type("/tournament 2 fixed 2 cards")
    await night.add(guest_pairs(2))

    assert "1 result entered" in await night.type("/result 1 2-0")


async def test_the_longest_question_and_answer_fit_their_messages(club):
    pairs = [f"Massimiliano{n:04} & Pierfrancesc{n:04}" for n in range(48)]
    night = await night_of(club, "48 swiss 2", pairs)
    lines = "/result " + "\n".join(f"{table} 2-0" for table in range(1, 25))
    assert "24 results entered" in await night.type(lines)

    await night.type(lines)
    question = with_button(night.group, "New result")
    while question.labels:
        await club.wait(4)
        await club.tap(night.organiser, question, question.labels[0])

    assert "24 results entered" in question.text
    assert await night.count(DECIDED) == 48


async def test_choosing_a_correction_first_shows_what_it_would_call_off(club):
    night = await night_of(club, "4 fixed 2", 4)
    await night.type("/result 1 2-0\n2 2-0")
    await night.type("/result 1 0-2")
    before = await club.query(SCORES)

    await tap(night, "Correct: Table 1 · Semi-final")
    assert "This match is called off. Final" in with_button(night.group, "Yes, correct").text
    assert await club.query(SCORES) == before
    await tap(night, "Yes, correct it")

    assert await club.query(SCORES) != before
    assert await night.phase() == "live"


async def test_new_result_is_offered_at_once_and_leaves_the_other_doubts_open(club):
    night = await night_of(club, "4 league 2", 4)
    await night.type("/result 1 2-0\n2 2-0")
    await night.type("/result 2 1-0 round 2\n1 2-1")

    await tap(night, "New result")

    assert await night.count(DECIDED) == 3
    assert "doesn't end on that score" in with_button(night.group, "Yes, take it").text


async def test_the_group_hears_every_result_of_a_long_list(club):
    night = await CardsNight.open(club, "48 swiss 1 cards", 1)
    names = [
        f"{first} Della Rovere {name}"
        for first in ("Gianbattista", "Mariagrazia")
        for name in SURNAMES
    ]
    await night.add(map(" & ".join, zip(names[::2], names[1::2], strict=True)))
    await club.wait(PLAYING_SECONDS, leap=True)
    answer = await night.type("/result " + "\n".join(f"{n} 1-0" for n in range(1, 25)))
    assert "24 results entered" in answer
    assert answer.count("🏁 Round 1") == 24
