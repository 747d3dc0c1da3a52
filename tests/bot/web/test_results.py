"""Piles, the count, the score sheet, and the result that waits for a tap."""

import pytest

from bot.services.tables.flow import CLOCKLESS_SECONDS
from engine.cards import parse_cards
from tests.support.pages import Page
from tests.support.shortcuts import at_table, finish_deal, finish_private_deal, play_one


async def deals(club):
    return (await club.query("SELECT count(*) FROM deals"))[0][0]


@pytest.fixture
async def page(club):
    """It shows the result of a private game's first deal."""
    (person,) = await club.people(1)
    page = await Page.open(club, person)
    table = (await page.ask("play_computer", players=2, target=3, level="plain"))["table"]
    await page.ask("open", table=table)
    await club.wait(1)
    await finish_private_deal(club)
    return page


async def test_the_result_waits_for_a_tap_and_two_taps_deal_once(club, page):
    await club.wait(40)
    assert await deals(club) == 1
    assert {"next_deal", "review"} <= set(page.me["can"])

    for _ in range(2):
        assert (await page.ask("next_deal", after=1))["type"] == "done"
    assert await deals(club) == 2
    assert (await page.ask("next_deal", after=2))["type"] == "refused"
    assert "next_deal" not in page.me["can"]


async def test_the_result_still_waits_after_a_restart(club, page):
    await club.restart()
    page = await Page.open(club, page.person, table=1)
    await club.wait(20)
    assert await deals(club) == 1
    assert page.got("scores")[-1]["counted"]["deal"] == 1
    await page.ask("next_deal", after=1)
    assert await deals(club) == 2


@pytest.mark.parametrize("how", ["closes", "hides", "goes silent", "is gone after a restart"])
async def test_the_next_deal_comes_by_itself_to_a_player_who_has_left_the_page(club, page, how):
    if how == "closes":
        await page.close()
    elif how == "hides":
        await page.set_visible(False)
    elif how == "goes silent":
        page.beats = False
    else:
        await club.restart()
    await club.wait(16)
    assert await deals(club) == 2


async def test_coming_back_to_the_page_in_time_keeps_the_result(club, page):
    await page.set_visible(False)
    await club.wait(4)
    assert await club.query("SELECT kind FROM deadlines WHERE kind = 'next_deal'")
    await page.set_visible(True)
    await club.wait(20)
    assert await deals(club) == 1
    ((due,),) = await club.query("SELECT due_at FROM deadlines WHERE kind = 'expiry'")
    assert due - club.clock.time == pytest.approx(CLOCKLESS_SECONDS, abs=30)


async def test_one_person_at_a_groups_table_keeps_the_result_until_somebody_waits(club):
    anna, bruno = people = await club.people(2)
    await club.say(anna, group := club.group(people), "/play 3 duel")
    await club.tap_data(anna, group.last, "ac:1:plain")
    page = await Page.open(club, anna, table=1)
    await finish_private_deal(club)
    await club.wait(40)
    assert await deals(club) == 1
    await page.ask("next_deal", after=1)
    await finish_private_deal(club)
    await club.wait(20)
    assert await deals(club) == 2

    await club.tap_data(bruno, group.last, "jn:1")
    assert "next_deal" not in page.me["can"]
    await club.wait(6)
    assert await deals(club) == 3


async def test_among_people_nobody_holds_up_or_hurries_the_next_deal(club):
    people, _ = await club.table("3 duel")
    page = await Page.open(club, people[0], table=1)
    await finish_deal(club)
    assert (await page.ask("next_deal", after=1))["type"] == "refused"
    await club.wait(6)
    assert await deals(club) == 2


@pytest.mark.parametrize(
    ("players", "game"), [(2, "duel"), (3, "trio"), (4, ""), (5, "chiamata"), (6, "six")]
)
async def test_the_sheet_comes_when_a_deal_ends_or_a_page_joins(club, players, game):
    people, _ = await club.table(f"3 {game}", people=await club.people(players))
    page = await Page.open(club, people[0], table=1)
    await finish_deal(club)
    (sheet,) = page.got("scores")
    counted = [parse_cards(" ".join(cards)) for cards in sheet["counted"]["cards"]]
    assert [sum(card.points for card in cards) for cards in counted] == sheet["deals"][0]["points"]
    assert sum(map(len, counted)) == 20

    await club.wait(6)
    while not page.view["deal"]["last_trick"]:
        await at_table(club, play_one)
    assert len(page.got("scores")) == 1
    assert "piles" not in page.view["deal"]

    await club.restart()
    late = await Page.open(club, people[1], table=1)
    assert late.got("scores") == [sheet | {"counted": None}]
    winner = late.view["deal"]["last_trick"]["winner"]
    assert late.view["deal"]["piles"] == [int(seat == winner) for seat in range(players)]
