"""Where two of the secretary's features meet."""

import csv
import re

import pytest

from bot.chat.tournaments.buttons import Entrants, Plan, Step
from bot.chat.ui.buttons import unpack
from engine.tournament import Kind
from tests.support.cards_night import (
    SURNAMES,
    CardsNight,
    guest_pairs,
    last_file,
    play_round,
    tables_of,
)
from tests.support.season import Season

FOR_INDIVIDUALS = pytest.mark.parametrize("terms", ["mixer 2", "chiamata 5"])


def takings(night):
    return re.findall(r"(?:Received|left|collect): (\d+)", night.panel.text)


@pytest.mark.parametrize("way", ["typed", "restored"])
async def test_whoever_paid_and_was_left_out_at_the_door_does_not_pay_again(club, way):
    night = await CardsNight.open(club, "8 mixer 2 cards", 0)
    await night.organise("Settings", "Registration", "Check-in")
    await night.answer("5", "Settings", "Entry fee")
    await night.add(SURNAMES[:6])
    await night.organise("The door", "All here", "All paid", "Balaro")
    await night.organise("Start with those here", "Yes, start")
    assert takings(night) == ["30", "5", "0"]

    if way == "typed":
        await night.add(["balaro"])
    else:
        await night.organise("Players", "Balaro", "Restore")

    await night.organise()
    assert takings(night) == ["30", "0"]
    await night.organise("Players")
    assert [label for label in night.panel.labels if "Balaro" in label] == ["💶 Balaro"]


@FOR_INDIVIDUALS
async def test_an_evening_of_individuals_with_second_thoughts_counts_and_comes_again(club, terms):
    season = await Season.begin(club)
    await season.type(f"/tournament 12 {terms} 4 rounds cards")
    await season.add(SURNAMES[:12])
    *_, last_table = (await play_round(season)).values()
    leaver = last_table[0]

    await season.organise("Undo", leaver)
    await season.confirm()
    assert [*(await play_round(season)).values()] == [last_table]
    await season.tap_listed(leaver, "Players")
    await club.tap(season.organiser, season.panel, "Withdraw")
    await season.confirm()
    await club.restart()
    await season.add([leaver.upper()])
    while await season.phase() == "live":
        tables = await play_round(season)

    assert any(leaver in names for names in tables.values())
    ranked = re.findall(r"^\d+\. (\w+) ·", await season.type("/standings"), re.MULTILINE)
    assert sorted(ranked) == sorted(SURNAMES[:12])
    assert [*await season.points()] == ranked
    await season.type("/tournament again")
    await season.press("Bring in", "Enter 12", chat=season.organiser.chat)
    again = await tables_of(season)
    assert sorted(name for names in again.values() for name in names) == sorted(ranked)


async def test_a_payment_keeps_its_currency_unless_that_was_a_mistake(club):
    night, pairs = await CardsNight.open(club, "4 fixed 1 cards", 0), guest_pairs(2)
    await night.answer("5", "Settings", "Entry fee")
    await night.add(pairs[:1])
    await night.organise("Pairs", "Payments", pairs[0])

    assert "stay at 5\u00a0€: 1" in await night.answer("5 £", "Settings", "Entry fee")

    await night.add(pairs[1:])
    await night.organise("Pairs", "Payments", pairs[1])
    assert "Received: 5\u00a0€ + £5\n" in night.panel.text
    assert f"{pairs[0]} · 💶 5\u00a0€" in night.panel.text
    await night.records("Log")
    assert re.search("Baletti.* 5\u00a0€", night.panel.text)
    await night.records("CSV")
    sheet = last_file(night.organiser.chat).document.data.decode()
    heading, *_, total = csv.reader(sheet.splitlines())
    assert heading[-4:] == ["Due (€)", "Received (€)", "Due (£)", "Received (£)"]
    assert total[-4:] == ["5"] * 4

    await night.answer("5 £", "Settings", "Entry fee")
    await club.tap(night.organiser, night.panel, "5\u00a0€ was a mistake")
    await night.organise()
    assert "Received: £10\n" in night.panel.text


async def test_a_named_trios_page_never_has_more_than_twelve_buttons(club):
    night = await CardsNight.open(club, "4 fixed 1 cards trios", 0)
    await night.add([f"{' & '.join(SURNAMES[3 * n : 3 * n + 3])} (Team {n})" for n in range(4)])
    await night.answer("Zeno", "Trios", "Team 0", "Replace Baletti")
    await night.confirm()

    await night.organise("Trios", "Team 0")
    first = night.panel.labels
    await club.tap(night.organiser, night.panel, "▶️")

    assert max(len(first), len(night.panel.labels)) <= 12
    assert {"✏️ Baletti", "✏️ Zeno", "🚪 Withdraw the entry"} < {*first, *night.panel.labels}


async def test_where_teammates_are_kept_apart_only_they_are_offered_for_a_swap(club):
    night, pairs = await CardsNight.open(club, "6 league 1 cards", 0), guest_pairs(6)
    await night.add([f"{pair} ({'Borgo' if n < 3 else 'Porto'})" for n, pair in enumerate(pairs)])

    await night.organise("Pairs", pairs[0], "Swap places")

    assert sorted(night.panel.labels[:-1]) == sorted(pairs[1:3])


@pytest.mark.parametrize("kind", Kind)
def test_the_menus_longest_button_fits(kind):
    size, target = kind.sizes[-1], 15 if kind is Kind.CHIAMATA else 1000
    plan = Plan(owner=2**52, kind=kind, size=size, target=target, pairs=size, starts_at=2**32)
    entrants = None if kind.is_for_individuals else Entrants.BY_LOT
    plan = plan.but(step=Step.MORE, entrants=entrants, cards=True, weekly=True)
    plan = plan.but(rounds=10, hours=4, check_in=True)

    assert len(plan.pack()) <= 64
    assert unpack(plan.pack()) == plan


@pytest.mark.parametrize(
    ("word", "page"),
    [
        ("annulla", ("Players", "Baletti", "✏️ Baletti")),
        ("No, indietro!", ("Players", "Baletti", "Put in a team")),
        ("cancel", ("Settings", "Name")),
        ("Never mind", ("Add entries",)),
    ],
)
async def test_a_word_that_calls_a_question_off_is_nobodys_name(club, word, page):
    night = await CardsNight.open(club, "4 fixed 1 cards singles", 0)
    await night.add(["Baletti"])
    logged = await night.count("organiser_actions")

    assert "Nothing is changed" in await night.answer(word, *page)

    assert await night.count("organiser_actions") == logged
    assert "➕ Add entries" in night.organiser.chat.last.labels


async def test_a_season_is_not_renamed_by_a_word_that_calls_the_question_off(club):
    season = await Season.begin(club)
    await season.press("Manage", "Name")
    await season.type("annulla", season.organiser.chat)
    assert "Winter" in await season.type("/season")


async def test_whatever_she_types_the_panel_stays_under_her_thumb(club):
    night = await CardsNight.open(club, "4 fixed 1 cards", 0)
    chat = night.organiser.chat

    assert "Tap a button below first" in await night.type("Rossi & Neri", chat)
    assert "➕ Add entries" in chat.last.labels
    await night.add(guest_pairs(4))
    assert "two names, or a table's number" in await night.type("Baletti 2-1", chat)
    assert "🖨 Print" in chat.last.labels


async def test_a_double_tap_on_a_merge_does_not_land_on_the_panel(club):
    season = await Season.begin(club)
    await season.evening("Coroni", "Neri", kind="fixed")
    await season.type("/tournament 4 fixed 1 cards singles")
    await season.answer("Corroni", "Add entries")
    await season.press("Yes, merge", chat=season.organiser.chat)
    await club.wait(0.25)

    tap = season.organiser.tap(season.panel, "Settings")
    await club.settle()

    assert "Double tap" in tap.text
    assert "➕ Add entries" in season.panel.labels


async def test_standings_that_are_too_long_for_a_caption_come_as_shorter_pictures(new_club):
    night = await CardsNight.open(await new_club(pictures=True), "16 swiss 1 cards", 0)
    await night.add(
        [f"Massimiliano {a} Valsecchi & Elisabetta {a} Montanari" for a in SURNAMES[:16]]
    )
    await night.type("/standings")
    message = night.group.last
    assert not message.photo

    await night.club.tap(night.organiser, message, "As a picture")
    first = re.findall(r"^(\d+)\. ", night.group.last.text, re.MULTILINE)
    await night.club.tap(night.organiser, night.group.last, "▶️")

    assert night.group.last.photo
    rest = re.findall(r"^(\d+)\. ", night.group.last.text, re.MULTILINE)
    assert first + rest == [str(place) for place in range(1, 17)]
