"""Makes the README's picture from the demo, in Chromium: python docs/take_screenshots.py"""

import asyncio
from io import BytesIO
from pathlib import Path
from shutil import which

from PIL import Image
from playwright.async_api import async_playwright

from bot.demo.club import demo_club
from bot.playground import Group, Person

PHONE = {"width": 390, "height": 800}
SCALE, GAP = 1.25, 16


async def until(condition):
    while not (found := condition()):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return found


def turn_of(person):
    return next((m for m in person.chat.bot_messages if m.text.startswith("🟢")), None)


async def choose(person, chat, command, label):
    last = chat.last_id
    person.say(chat, command)
    await until(lambda: chat.bot_messages and chat.last.id > last)
    await person.tap(chat.last, label).wait()


async def play(people, cards):
    for _ in range(cards):
        person = await until(lambda: next(filter(turn_of, people), None))
        hand = turn_of(person)
        await person.tap(hand, hand.labels[0]).wait()
        await asyncio.sleep(3)
    return await until(lambda: next(filter(turn_of, people), None))


async def main():
    async with demo_club([0]) as (playground, _), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=which("chromium"))
        people = [user for user in playground.users.values() if isinstance(user, Person)]
        group = next(chat for chat in playground.chats.values() if isinstance(chat, Group))

        async def open_page(person, theme="light"):
            page = await browser.new_page(
                viewport=PHONE, device_scale_factor=SCALE, color_scheme=theme, locale="en"
            )
            await page.add_init_script(f"sessionStorage.person = {person.id}")
            await page.goto(playground.url)
            return page

        async def photograph(person, chat, theme):
            page = await open_page(person, theme)
            await page.get_by_test_id(f"chat-{chat}").click()
            await page.mouse.move(0, 0)
            await asyncio.sleep(2)
            last = page.get_by_test_id(f"pane-{chat}").get_by_test_id("message").last
            await last.evaluate("message => message.scrollIntoView()")
            return Image.open(BytesIO(await page.screenshot()))

        await open_page(people[0])
        await until(lambda: group.bot_messages)
        table = people[:4]
        for person in table:
            person.start()
            person.say(group, "/join" if person is not table[0] else "/play")
        shots = [await photograph(await play(table, 10), "private", "light")]
        shots.append(await photograph(table[0], "group", "dark"))

        italian = await play(table, 1)
        italian.language = "it"
        await choose(italian, italian.chat, "/impostazioni", "Italiane")
        italian.say(italian.chat, "/mano")
        await asyncio.sleep(2)
        shots.append(await photograph(italian, "private", "light"))

        organiser = people[4]
        page = await open_page(organiser)
        await page.get_by_role("button", name="with re-entry").first.click()
        await asyncio.sleep(40)
        organiser.say(organiser.chat, "/bracket")
        await asyncio.sleep(2)
        shots.append(await photograph(organiser, "private", "dark"))

    width, height = shots[0].size
    sheet = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "white")
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * (width + GAP), 0))
    sheet.save(Path(__file__).with_name("screenshots.jpg"), quality=85)


if __name__ == "__main__":
    asyncio.run(main())
