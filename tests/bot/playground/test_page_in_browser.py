import asyncio

import pytest
from playwright.async_api import expect
from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from tests.support.browser import phone


@pytest.fixture
async def page():
    async with phone("it-IT") as page:
        yield page


async def test_a_phone_follows_buttons_links_and_notices(page, playground, bot, group, anna, bruno):
    async def answer(**fields):
        await playground.updates.arrived.wait()
        playground.updates.arrived.clear()
        await bot.answer_callback_query(
            playground.updates.history[-1]["callback_query"]["id"], **fields
        )

    async def tap(label, **fields):
        playground.updates.arrived.clear()
        await asyncio.gather(answer(**fields), page.get_by_role("button", name=label).click())

    def one(label, **fields):
        return InlineKeyboardMarkup([[InlineKeyboardButton(label, **fields)]])

    find = page.get_by_test_id
    bruno.first_name = "<img src=x>"
    bruno.say(group, "<b>ciao</b>")
    table = await bot.send_message(group.id, "Tavolo", reply_markup=one("Siedi", callback_data="a"))
    await bot.set_my_commands([("briscola", "Apri un tavolo")], language_code="it")
    await page.goto(playground.url)
    await expect(find("chat-group").get_by_test_id("unread")).to_have_text("2")
    await find("chat-group").click()
    await expect(find("message").first).to_contain_text("<img src=x> Neri<b>ciao</b>")

    await tap("Siedi", text="<i>Pieno</i>", show_alert=True)
    await expect(page.get_by_role("alertdialog")).to_contain_text("<i>Pieno</i>")
    await find("alert-ok").click()
    await tap("Siedi", url="https://t.me/BriscolaBot?start=seat")
    await expect(find("pane-private")).to_be_visible()
    assert anna.chat.messages[-1].text == "/start seat"

    await bot.send_message(anna.id, "Mano", reply_markup=one("Al tavolo", url=table.link))
    await page.get_by_role("button", name="Al tavolo").click()
    await find("pane-group").get_by_test_id("menu").click()
    await page.get_by_role("menuitem").click()
    await expect(find("pane-group").get_by_test_id("text").last).to_have_text(
        "/briscola@BriscolaBot"
    )

    await find("pane-group").get_by_test_id("text").first.click()
    await find("pane-group").get_by_test_id("reply").first.click()
    await page.keyboard.type("eccomi\n")
    await expect(find("message").get_by_test_id("quote")).to_contain_text("<b>ciao</b>")

    await bot.send_message(anna.id, "Tocca a te")
    await find("banner").click()
    await expect(find("pane-private").get_by_text("Tocca a te")).to_be_visible()

    await find("switcher-private").click()
    await find("person").last.click()
    await expect(find("start")).to_have_text("Start")
    await expect(find("pane-private").get_by_test_id("message")).to_have_count(0)


async def test_a_phone_sends_several_lines_and_a_file_with_a_caption(page, playground, group):
    await page.goto(playground.url)
    await page.get_by_test_id("chat-group").click()
    find = page.get_by_test_id("pane-group").get_by_test_id
    await find("composer").fill("/add\nRossi & Neri")
    await page.keyboard.press("Shift+Enter")
    await page.keyboard.type("Bruni & Mori\n")
    await expect(find("message")).to_have_count(1)
    assert group.messages[-1].text == "/add\nRossi & Neri\nBruni & Mori"

    content = bytes(range(256)) * 1000
    async with page.expect_file_chooser() as choosing:
        await find("attach").click()
    chooser = await choosing.value
    await chooser.set_files({"name": "lista.csv", "mimeType": "text/csv", "buffer": content})
    await expect(find("attachment")).to_have_text("lista.csv")
    await page.keyboard.type("/add\n")
    await expect(find("document")).to_contain_text("lista.csv")
    await expect(find("attachment")).to_be_empty()
    assert (group.messages[-1].text, group.messages[-1].document.data) == ("/add", content)
