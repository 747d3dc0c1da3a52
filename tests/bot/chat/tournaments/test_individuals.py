"""Changing partners and tournaments of chiamata, which people enter alone."""

import re
import subprocess
from collections import Counter
from shutil import which

import pytest

from tests.support.cards_night import (
    PLAYING_SECONDS,
    SURNAMES,
    TOTALS,
    CardsNight,
    play_round,
    tables_of,
    with_button,
)
from tests.support.club import hands_of, said
from tests.support.night import Night, card_of
from tests.support.pages import Page, web_settings


def words_in(pdf):
    read = subprocess.run(
        ["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True
    )
    return read.stdout.decode().split()


async def register(night, people):
    for person in people:
        person.say(night.group, "/register")
    await night.club.settle()


async def with_guests(club, terms, count):
    night = await CardsNight.open(club, f"{count} {terms} cards", 0)
    await night.add(SURNAMES[:count])
    return night


async def with_members(club, terms, count):
    night = await CardsNight.open(club, f"{count} {terms}", (count + 1) // 2)
    night.people = night.people[:count]
    await register(night, night.people)
    return night


async def test_nine_friends_change_partners_on_phones_and_one_goes_home_early(club):
    night = await with_members(club, "mixer 1", 9)
    assert "Changing partners · 9 players · one deal · 5 rounds" in night.board.text

    async def play_tables():
        for (table,) in await club.query("SELECT id FROM tables WHERE status != 'ended'"):
            await night.play_out(await night.seated_at(table))

    await play_tables()
    await play_tables()
    await club.restart()
    leaver = next(person for person in night.people if hands_of(person))
    await club.say(leaver, leaver.chat, "/leave")
    await club.tap(leaver, with_button(leaver.chat, "Yes, withdraw"), "Yes")
    assert [p for p in night.people if not hands_of(p)] == [leaver]
    for _ in range(3):
        await play_tables()

    assert await night.phase() == "finished"
    partners = await club.query(
        """SELECT min(person_id), max(person_id) FROM seats JOIN tables ON id = table_id
        WHERE ending = 'played' GROUP BY table_id, seat % 2"""
    )
    assert len(partners) == len(set(partners)) == 5 * 2 * 2
    standings = await night.type("/standings")
    assert re.search(rf"\d\. {leaver.first_name} 🚪 · [\d½]+/2 ", standings)
    assert len(re.findall(r"/5 ", standings)) == 8
    assert night.heard("Champion: " + re.search(r"1\. (\w+)", standings)[1])
    assert night.heard("sits out")
    assert not night.heard("counts as a win")


@pytest.mark.skipif(not which("pdftotext"), reason="install poppler-utils")
async def test_chiamata_for_twenty_two_with_real_cards_has_a_final_table(new_club):
    club = await new_club(**web_settings())
    night = await CardsNight.open(club, "22 chiamata 5 2 rounds cards", 0)
    await night.organise("Settings", "Rounds and standings", "Final table", "5")
    await night.add(SURNAMES[:22])
    await night.organise("More", "Wall page", "Turn it on")
    wall_url = night.panel.button("Open the page").url

    async def wall():
        async with club.http.ws_connect(f"{wall_url}/socket") as socket:
            await socket.receive_json(timeout=30)
            return await (await club.http.get(f"{wall_url}/view.json")).json()

    async def printed(sheet):
        """The names on that sheet, in their order."""
        await night.records("Print")
        await club.tap(night.organiser, night.panel, sheet)
        pdf = next(m.document for m in reversed(night.organiser.chat.bot_messages) if m.document)
        return [word for word in words_in(pdf.data) if word in SURNAMES]

    on_paper, on_the_wall = await printed("Tables"), (await wall())["playing"]
    first = await play_round(night)
    assert [match["sides"] for match in on_the_wall] == [*first.values()]
    assert [match["note"] for match in on_the_wall] == [
        "6 deals, the dealer sits out" * (len(names) == 6) for names in first.values()
    ]
    assert on_paper == [name for names in first.values() for name in names]
    assert sorted(map(len, first.values())) == [5, 5, 6, 6]
    assert (await night.type("/tables")).count("6 deals, the dealer sits out") == 2
    await club.restart()
    points, totals = Counter(), Counter()
    for names in (*first.values(), *(await play_round(night)).values()):
        places = (5, 4, 3, 2, 1) if len(names) == 5 else (5, 4, 3, 3, 2, 1)
        points.update(dict(zip(names, places, strict=True)))
        totals.update(dict(zip(names, map(int, TOTALS[len(names)].split()), strict=True)))

    standings = (await night.type("/standings")).replace("−", "-")
    rows = re.findall(r"^\d+\. (\w+) · (\d+) \((\S+)\)", standings, re.MULTILINE)
    assert [(int(p), int(total)) for _, p, total in rows] == sorted(
        ((points[name], totals[name]) for name in points), reverse=True
    )[: len(rows)]
    ((number, finalists),) = (await tables_of(night)).items()
    assert finalists == [name for name, *_ in rows[:5]]
    await club.wait(PLAYING_SECONDS, leap=True)
    await night.type(f"/result {number} -8 4 4 -2 2")  # The tie follows the standings.

    podium = night.heard("Champion")[-1].text
    assert f"Champion: {finalists[1]}\n🥈 {finalists[2]}\n🥉 {finalists[4]}" in podium
    assert f"{finalists[0]}\u00a0−8" in await night.type("/bracket")
    (box,) = (await wall())["bracket"][0]["boxes"]
    assert [side["score"] for side in box["sides"]] == ["−8", "+4", "+4", "−2", "+2"]
    assert await printed("Bracket") == finalists
    placed = [finalists[n] for n in (1, 2, 4, 3, 0)]
    assert (await printed("Standings"))[:5] == placed
    standings = await night.type("/standings")
    assert re.findall(r"^[1-5]\. (\w+) .*Final table [+−]", standings, re.MULTILINE) == placed
    assert "Going through" not in standings
    assert "📊 Standings" in night.heard("🥈")[-1].labels


async def test_totals_are_tapped_and_the_last_is_worked_out(club):
    night = await with_guests(club, "chiamata 5 1 round", 6)
    ((_, names),) = (await tables_of(night)).items()
    await night.organise("1 · ")
    assert "6 deals" in night.panel.text
    await club.tap(night.organiser, night.panel, "Keypad")
    pad = with_button(night.organiser.chat, "⌫")
    for keys in ("12", "±47⌫", "0", "±±3", "±5"):
        for key in (*keys, "Next"):
            assert len(pad.buttons) == 12
            await club.tap(night.organiser, pad, key)
    assert f"👉 {names[5]}: −6" in pad.text

    await club.tap(night.organiser, pad, "Send")

    assert await club.query("SELECT scores FROM matches") == [("[12, -4, 0, 3, -5, -6]",)]


async def test_totals_that_do_not_add_up_take_a_second_tap_and_can_be_corrected(club):
    night = await with_guests(club, "chiamata 5 1 round", 5)
    ((_, names),) = (await tables_of(night)).items()
    assert "needs 5 totals" in await night.type("/result 1 6 3 0 -9")
    assert "needs 5 totals" in await night.type("/result 1 2-1")
    assert "the table, and then its totals" in await night.type("/result Baletti 2-1 Baloni")
    assert "add up to 1, not to zero" in await night.type("/result 1 7 3 0 -3 -6")
    assert await night.phase() == "live"
    await club.tap(night.organiser, with_button(night.group, "Yes"), "Yes")
    assert night.heard(f"Champion: {names[0]}")

    await night.type("/result 1: −6, +3, 0, −3, 6")
    await club.tap(night.organiser, with_button(night.group, "Yes, correct"), "Yes")

    assert night.heard(f"Champion: {names[4]}")
    await night.records("Log")
    assert f"{', '.join(names)} · +7 +3 0 −3 −6 → −6 +3 0 −3 +6" in night.panel.text


async def test_one_other_player_confirms_a_report_and_six_are_ranked_in_chiamata(club):
    night = await with_members(club, "chiamata 5 2 rounds cards", 6)
    ((_, names),) = (await tables_of(night)).items()
    anna, bruno, carla, *_ = night.people
    await club.tap(anna, card_of(anna), "Report")
    await club.say(anna, anna.chat, TOTALS[6])
    assert said(anna.chat, "once another player confirms it")
    question = with_button(carla.chat, "Confirm")
    assert f"From Anna: {names[0]}\u00a0+6, {names[1]}\u00a0+3" in question.text

    await club.tap(bruno, with_button(bruno.chat, "Confirm"), "Confirm")

    assert question.deleted
    ranked = """SELECT first_name, game FROM standings JOIN people ON id = person_id
    WHERE period = '' ORDER BY mu DESC"""
    assert await club.query(ranked) == [(name, "chiamata") for name in names]
    await night.type("/result 1 -6 -3 -1 1 3 6 round 1")
    await club.tap(night.organiser, with_button(night.group, "Yes, correct"), "Yes")
    assert await club.query(ranked) == [(name, "chiamata") for name in reversed(names)]


async def test_a_mixers_result_is_typed_by_any_of_a_sides_names(club):
    night = await with_guests(club, "mixer 2", 8)
    (a, b, c, d), (_, f, g, _) = (await tables_of(night)).values()
    await club.wait(PLAYING_SECONDS, leap=True)

    answer = await night.type(f"/result {a} 2-0 {b}\n{d} & {c} 2-1 {a} {b}\n{f} 0-2 {g}")

    assert "2 results entered" in answer
    assert f"{c} & {d} 2–1 {a} & {b}" in answer
    assert "Those names fit no match" in answer


async def test_a_partner_cannot_confirm_and_a_swap_ends_the_old_buttons(club):
    night = await with_members(club, "mixer 2 cards", 5)
    ((_, names),) = (await tables_of(night)).items()
    by_name = {person.first_name: person for person in night.people}
    _, reporter, _, opponent = (by_name.pop(name) for name in names)
    await club.tap(reporter, card_of(reporter), "Report")
    pad = with_button(reporter.chat, "2–0")
    old = pad.button("2–0").data
    await club.tap(reporter, pad, "2–1")
    asked = [p.first_name for p in night.people if said(p.chat, "Is that right?")]
    assert sorted(asked) == sorted(names[2:])

    await night.organise("Players", opponent.first_name, "Swap", *by_name)

    assert "moved on" in (await club.tap_data(reporter, card_of(reporter), old)).text
    assert await night.count("score_reports") == 0


@pytest.mark.parametrize(("seconds", "seated"), [(0, 10), (PLAYING_SECONDS, 11)])
async def test_a_leaver_redraws_only_tables_that_have_just_been_called(club, seconds, seated):
    night = await with_guests(club, "chiamata 5", 11)
    await club.wait(seconds, leap=True)

    await night.decide("Players", SURNAMES[0], "Withdraw")

    assert sum(map(len, (await play_round(night)).values())) == seated
    assert sum(map(len, (await tables_of(night)).values())) == 10


async def test_a_latecomer_plays_from_the_next_round(club):
    night = await with_guests(club, "chiamata 5", 5)
    await night.add(["Tardini"])
    await club.tap(night.organiser, night.group.last, "Yes")
    assert "Tardini" not in (await play_round(night))[1]
    assert "Tardini" in (await tables_of(night))[1]


async def test_computer_players_fill_chiamata_on_phones_and_play_for_a_leaver(club):
    night = await with_members(club, "chiamata 1 1 round", 6)
    assert await club.query("SELECT count(person_id) FROM seats GROUP BY table_id") == [(3,), (3,)]
    leaver = await club.play_card(night.people)
    await club.say(leaver, leaver.chat, "/leave")
    await club.tap(leaver, with_button(leaver.chat, "Yes, withdraw"), "Yes")
    assert await club.query("SELECT person_id FROM seats WHERE away") == [(leaver.id,)]

    await club.play_until(night.people, lambda: night.heard("Champion"))

    standings = await night.type("/standings")
    assert sorted(re.findall(r"^\d\. (\w+)", standings, re.MULTILINE)) == sorted(
        person.first_name for person in night.people
    )
    assert "6 players" in standings
    assert not night.heard("In from the next round")
    await night.records("CSV")
    heading, *rows = night.organiser.chat.last.document.data.decode().splitlines()
    assert ("Points" in heading, len(rows)) == (True, 6)


async def test_chiamata_is_played_at_the_live_table_with_the_groups_options(new_club):
    club = await new_club(**web_settings())
    night = await CardsNight.open(club, "5 chiamata 1 1 round", 3)
    await club.say(night.organiser, night.group, "/settings")
    for label in ("Chiamata", "Flat scores"):
        await club.tap(night.organiser, night.group.last, label)
    await register(night, night.people[:5])
    person = await club.on_turn(night.people)

    page = await Page.open(club, person)
    await page.play()

    assert await night.count("moves") == 1
    assert await night.count("tables WHERE instr(auction_options, 'flat_scores')") == 1


async def test_a_forfeit_in_chiamata_ends_its_table_until_it_is_undone(club):
    night = await with_members(club, "chiamata 1 1 round", 5)
    await club.play_card(night.people)

    await night.decide("Matches", "Anna", "Forfeit: Anna")
    assert re.search(r"5\. Anna · 0 ", await night.type("/standings"))
    await night.decide("Undo", "Anna")

    assert await night.phase() == "live"
    assert all(map(hands_of, night.people))


async def test_the_organiser_may_have_computer_players_fill_a_mixers_table(club):
    night = await CardsNight.open(club, "5 mixer 1", 3)
    await night.organise("Settings", "Rounds and standings", "Computer players fill")
    await register(night, night.people[:5])
    assert await club.query("SELECT count(*), count(person_id) FROM seats") == [(8, 5)]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("9 baraonda 2 3 turni", "Changing partners · 9 places · first to 2 · 3 rounds"),
        ("4 mixer 1", "one deal · 3 rounds"),
        ("10 chiamata", "Chiamata · 10 places · 5 deals · 3 rounds"),
        ("10 chiamata 10 deals 2 rounds carte", "10 deals · 2 rounds · real cards"),
        ("8 swiss 2 4 rounds", "Swiss · 8 places · first to 2 · 4 rounds"),
        ("8 fisso 1 baraonda", "partners by lot"),
        ("4 chiamata 5", "from 5 to 100 places"),
        ("10 chiamata 500", "Try /tournament"),
        ("4 mixer 1 4 rounds", "1 to 3 rounds"),
        ("8 league 2 3 rounds", "Only a Swiss"),
    ],
)
async def test_the_arguments(club, typed, answer):
    assert answer in (await Night.open(club, typed, pairs=0)).group.last.text


async def test_the_menu_offers_both_kinds_to_people_who_come_alone(club):
    night = await Night.open(club, "", pairs=0)
    menu = night.group.last

    async def tap(*labels):
        for label in labels:
            await club.tap(night.organiser, menu, label)
            assert len(menu.buttons) <= 12

    await tap("On phones", "come alone", "9", "2 hours")
    assert "Changing partners · 9 places · first to 3 · 5 rounds" in menu.text
    await tap("Chiamata")
    assert "Chiamata · 9 places · 5 deals · 4 rounds" in menu.text
    await tap("Back", "Back", "10", "1 hour")
    assert "Chiamata · 10 places · 5 deals · 2 rounds" in menu.text
    await tap("More", "Number of rounds", "3", "Match format", "10", "Kind", "Back", "Open")
    assert "Chiamata · 10 places · 10 deals · 3 rounds" in night.board.text
