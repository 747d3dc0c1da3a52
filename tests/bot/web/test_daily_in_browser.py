"""The deal of the day, from its tile to a friend's attempt, in Chromium."""

from playwright.async_api import expect

from bot.services.tables import play
from tests.support.shortcuts import at_table


async def finish_deal(club, table_id):
    async def play_out(work, table):
        while not (deal := await work.tx.deals.latest(table)).is_over:
            card = deal.hand(deal.turn)[0]
            await play._make(work, table, deal, deal.turn, card, by_computer=False)

    await at_table(club, play_out, table_id)


async def test_the_tile_starts_the_deal_and_its_result_leads_to_a_friends_attempt(club, visit):
    anna, bruno = people = await club.people(2)
    group = club.group(people)
    for person in people:
        await club.say(person, group, "/daily")
    await club.say(anna, anna.chat, "/daily")
    await finish_deal(club, 1)

    page = await visit(bruno, "")
    await page.locator("[name=daily]").click()
    await expect(page.locator("button[data-card]")).to_have_count(3)
    await expect(page.locator("[name=hint]")).to_have_count(0)
    await finish_deal(club, 2)
    await expect(page.get_by_text("from your seat")).to_be_visible()
    await expect(page.locator(".score")).to_have_count(0)
    await page.get_by_role("button", name="Friends' attempts").press("Enter")
    await page.get_by_role("button", name="Anna").press("Enter")
    await expect(page.get_by_text("Anna · trick 1 of 20")).to_be_visible()
