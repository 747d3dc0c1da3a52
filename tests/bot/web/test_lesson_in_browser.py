"""A first game that teaches, on a small phone's live table."""

import pytest
from playwright.async_api import expect

from engine.cards import parse_card
from tests.bot.web.test_page_in_browser import HAND, PLAYABLE, Coach, button, cards, moves
from tests.support.pages import web_settings


@pytest.fixture
async def club(new_club):
    return await new_club(thinker=Coach(), **web_settings())


async def test_the_page_offers_teaches_and_stops(club, visit):
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, "/play 1")
    await club.on_turn([anna])
    page = await visit(anna, size={"width": 320, "height": 568})
    lesson, badge = page.locator("#lesson"), "card => getComputedStyle(card, '::after').content"

    await button(page, "Teach me").click()
    await expect(lesson).to_contain_text("Play any card")
    shown = [await card.evaluate(badge) for card in await page.locator(HAND).all()]
    assert shown == [f'"{parse_card(card).points}"' for card in await cards(page, HAND)]
    await page.wait_for_timeout(750)
    await page.locator(PLAYABLE).first.click()
    while not await moves(club) >= 4 or not await page.locator(PLAYABLE).count():
        await club.wait(1)
        await page.wait_for_timeout(100)
    await expect(lesson).to_contain_text(" took ")

    await button(page, "No tips").click()
    await expect(lesson).to_be_hidden()
    assert await page.locator(HAND).first.evaluate(badge) == "none"
    await button(page, "Menu").click()
    await page.get_by_role("switch", name="Beginner's tips").click()
    await expect(lesson).to_contain_text("Play any card")
