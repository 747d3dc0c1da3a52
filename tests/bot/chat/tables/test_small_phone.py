"""What a phone of 320×568 shows, in a real browser."""

import pytest
from playwright.async_api import expect

from tests.support.browser import chromium, new_page
from tests.support.club import SIZES, move_buttons, turn_of
from tests.support.pages import web_settings
from tests.support.peeking import CARD
from tests.support.shortcuts import finish_deal

CUT_LABELS = "keys => keys.filter(key => key.scrollWidth > key.clientWidth).map(key => key.title)"


@pytest.fixture
async def club(new_club):
    return await new_club(profile=True)


async def open_chat(browser, club, person, chat):
    page = await new_page(browser, {"width": 320, "height": 568})
    await page.add_init_script(f"sessionStorage.person = {person.id}")
    await page.goto(club.telegram.url)
    await page.get_by_test_id(f"chat-{chat}").click()
    return page


async def last_message(page, chat, message):
    shown = page.get_by_test_id(f"pane-{chat}").locator(f'[data-id="{message.id}"]')
    await expect(shown.get_by_test_id("button")).to_have_text(message.labels)
    return shown


async def overflow(page, shown, hand):
    """By how many pixels the picture, the words and the cards are too tall for the screen."""
    keys = shown.get_by_test_id("button")
    top = (await shown.get_by_test_id("photo").bounding_box())["y"]
    card = await keys.nth(len(move_buttons(hand)) - 1).bounding_box()
    header = await page.locator('[data-testid="pane-private"] .bar').bounding_box()
    footer = await page.locator('[data-testid="pane-private"] footer').bounding_box()
    return card["y"] + card["height"] - top - (footer["y"] - header["height"])


@pytest.mark.parametrize("game", ["six", "chiamata"])
async def test_the_picture_the_turn_and_the_cards_fit_together(new_club, game):
    club = await new_club(pictures=True, profile=True, **web_settings())
    people = await club.people(SIZES[game], language="it")
    group = club.group(people)
    await club.say(people[0], group, "/settings")
    await club.tap(people[0], group.last, "🎩")
    for person in people:
        await club.say(person, person.chat, "/settings")
        await club.tap(person, person.chat.last, "Italiane")
    await club.table(f"3 {game}", people=people, group=group)
    await finish_deal(club)

    async with chromium() as browser:
        for moves in (0, 5 if game == "six" else 10):
            await club.play_cards(people, moves)
            person = await club.on_turn(people)
            hand, page = turn_of(person), await open_chat(browser, club, person, "private")
            shown = await last_message(page, "private", hand)

            assert await overflow(page, shown, hand) <= 0
            assert len(hand.buttons) - len(move_buttons(hand)) <= 5
            assert not await shown.get_by_test_id("button").evaluate_all(CUT_LABELS)
            await page.close()


@pytest.mark.parametrize("language", ["English", "Italiano"])
async def test_no_label_of_a_lobby_is_cut(club, language):
    (anna,) = await club.people(1)
    group = club.group([anna])
    await club.say(anna, group, "/settings")
    await club.tap(anna, group.last, language)
    await club.say(anna, group, "/play")

    async with chromium() as browser:
        page = await open_chat(browser, club, anna, "group")
        for label in ("🎯", "‹", "👥", "‹"):
            shown = await last_message(page, "group", group.last)
            assert not await shown.get_by_test_id("button").evaluate_all(CUT_LABELS)
            await club.tap(anna, group.last, label)


async def test_a_long_text_is_folded_on_the_turn_unless_it_is_all_that_the_reader_has(club):
    people, _ = await club.table("1 six")
    await club.play_cards(people, 11)
    person = await club.on_turn(people)

    def is_folded():
        entities = turn_of(person).to_json().get("entities", [])
        return any(entity["type"] == "expandable_blockquote" for entity in entities)

    assert is_folded()
    text, entities = turn_of(person).text, turn_of(person).to_json()["entities"]
    (fold,) = (entity for entity in entities if entity["type"] == "expandable_blockquote")
    after = text.encode("utf-16-le")[2 * (fold["offset"] + fold["length"]) :].decode("utf-16-le")
    assert len(CARD.findall(after)) == 5
    await club.say(person, person.chat, "/settings")
    await club.tap(person, person.chat.last, "Text only")
    await club.say(person, person.chat, "/hand")
    assert not is_folded()


@pytest.mark.parametrize("game", ["six", "chiamata"])
async def test_a_taught_hand_fits_too(new_club, game):
    club = await new_club(pictures=True, profile=True, **web_settings())
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, "/settings")
    for label in ("Italiano", "Italiane"):
        await club.tap(anna, anna.chat.last, label)
    await club.say(anna, anna.chat, f"/play {game}")
    await club.on_turn([anna])

    async with chromium() as browser:
        for step in range(4):
            hand, page = turn_of(anna), await open_chat(browser, club, anna, "private")
            shown = await last_message(page, "private", hand)
            assert await overflow(page, shown, hand) <= 0
            assert not await shown.get_by_test_id("button").evaluate_all(CUT_LABELS)
            await page.close()
            move = "Passo" if "Passo" in hand.labels else move_buttons(hand)[0].label
            await club.tap(anna, hand, move if step else "Impara")
            await club.on_turn([anna])
