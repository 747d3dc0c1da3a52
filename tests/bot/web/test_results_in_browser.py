"""A deal's result and a won match, in Chromium."""

import pytest
from playwright.async_api import expect

from tests.support.pages import Page
from tests.support.shortcuts import at_table, end, finish_private_deal, play_one


async def test_a_private_deal_is_counted_and_waits_then_stays_on_the_sheet(club, visit):
    (person,) = await club.people(1)
    opener = await Page.open(club, person)
    await opener.ask("play_computer", players=2, target=2, level="plain")
    await opener.close()
    page = await visit(person)
    await expect(page.locator("button[data-card]")).to_have_count(3)
    await finish_private_deal(club)
    points = await club.app.runner.read(first_points)

    await expect(page.locator(".turned .card")).to_have_count(20)
    await expect(page.locator(".counted strong")).to_have_text(points)
    await page.get_by_role("button", name="Next deal").dblclick()
    await expect(page.locator("#header")).to_contain_text("Deal 2")
    await page.get_by_role("button", name="Score").press("Enter")
    await expect(page.locator(".score-sheet tbody td")).to_have_text(points)


async def first_points(tx):
    return [str(n) for n in (await tx.deals.latest(await tx.tables.get(1))).points]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_tricks_pile_up_face_down_and_a_win_has_confetti_if_motion_is_welcome(
    club, visit, motion
):
    people, _ = await club.table("2 duel")
    page = await visit(people[0], reduced_motion=motion, animation_speed=1)  # Confetti is brief.
    await expect(page.locator("button[data-card]")).to_have_count(3)
    for _ in range(4):
        await at_table(club, play_one)
    await expect(page.locator('.pile [href$="-back"]')).to_have_count(2)
    await page.reload()
    await expect(page.locator('.pile [href$="-back"]')).to_have_count(2)

    await end(club, winner=0)
    await expect(page.locator(".trophy")).to_have_attribute("data-won", "match")
    await expect(page.locator("#confetti i").first).to_be_attached()
    await expect(page.locator("#confetti")).to_be_visible(visible=motion != "reduce")
