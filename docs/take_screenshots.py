"""Makes the README's picture from the demo, in Chromium: python docs/take_screenshots.py"""

import asyncio
from io import BytesIO
from pathlib import Path
from shutil import which

from PIL import Image
from playwright.async_api import async_playwright

from bot.demo.club import demo_club
from bot.playground import Group, Person
from bot.playground.mini_app import launch_url

PHONE = {"width": 390, "height": 660}
SCALE, GAP = 1.25, 16
SCORES = "1 2-0\n2 1-2\n3 2-1"


async def until(condition):
    async with asyncio.timeout(30):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return found


def with_button(chat, label):
    return next((m for m in chat.bot_messages[::-1] if label in " ".join(m.labels)), None)


def turn_of(person):
    return next((m for m in person.chat.bot_messages if m.text.startswith("🟢")), None)


async def tap(person, label):
    await person.tap(await until(lambda: with_button(person.chat, label)), label).wait()
    await asyncio.sleep(1)  # Or the next one could be taken for a double tap.


async def play(people, moves):
    """Each player taps their hand's first button. Returns whose turn it is then."""
    for _ in range(moves):
        person = await until(lambda: next(filter(turn_of, people), None))
        hand = turn_of(person)
        await person.tap(hand, hand.labels[0]).wait()
        await asyncio.sleep(2)
    return await until(lambda: next(filter(turn_of, people), None))


class Camera:
    def __init__(self, browser, playground):
        self.browser, self.playground = browser, playground
        self.shots = []

    async def open(self, url, person=None):
        page = await self.browser.new_page(viewport=PHONE, device_scale_factor=SCALE, locale="en")
        if person:
            await page.add_init_script(f"sessionStorage.person = {person.id}")
        await page.goto(url)
        return page

    async def shoot(self, page):
        await asyncio.sleep(2)
        self.shots.append(Image.open(BytesIO(await page.screenshot())))
        await page.close()

    async def chat(self, person):
        page = await self.open(self.playground.url, person)
        await page.get_by_test_id("chat-private").click()
        await page.mouse.move(0, 0)
        await self.shoot(page)

    async def live_table(self, person):
        hand = await until(lambda: turn_of(person))
        url = next(button.web_app for button in hand.buttons if button.web_app)
        page = await self.open(launch_url(url, self.playground.token, person.to_json()))
        await page.locator("button[data-card]").first.wait_for()
        await self.shoot(page)

    def save(self, path):
        width, height = self.shots[0].size
        sheet = Image.new("RGB", (len(self.shots) * (width + GAP) - GAP, height), "white")
        for place, shot in enumerate(self.shots):
            sheet.paste(shot, (place * (width + GAP), 0))
        sheet.save(path, quality=85)


async def seat(people, group, command):
    for person in people:
        person.say(group, command if person is people[0] else "/join")
    await until(lambda: any(map(turn_of, people)))


async def game_for_four(camera, people, group):
    await seat(people, group, "/play")
    await camera.chat(await play(people, 6))
    person = await play(people, 1)
    person.language = "it"
    person.say(person.chat, "/impostazioni")
    await tap(person, "Italiane")
    await camera.live_table(person)


async def chiamata(camera, people):
    await seat(people, camera.playground.add_group("Circolo", people), "/play chiamata")
    await camera.live_table(await play(people, 3))


async def club_night(camera, organiser):
    page = await camera.open(camera.playground.url, organiser)
    await page.get_by_role("button", name="real cards").first.click()
    await tap(organiser, "Wall page")
    link = await until(lambda: with_button(organiser.chat, "Open the page"))
    url = link.button("Open the page").url
    await page.close()
    for _ in range(3):
        organiser.say(organiser.chat, f"/result {SCORES}")
        await asyncio.sleep(3)
        if question := with_button(organiser.chat, "New result"):
            await organiser.tap(question, question.labels[0]).wait()
    wall = await camera.open(url)
    await wall.get_by_role("button", name="Standings").click()
    await camera.shoot(wall)


async def main():
    async with demo_club([0]) as (playground, _), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=which("chromium"))
        camera = Camera(browser, playground)
        people = [user for user in playground.users.values() if isinstance(user, Person)]
        group = next(chat for chat in playground.chats.values() if isinstance(chat, Group))
        page = await camera.open(playground.url, people[0])  # The first visit adds the bot.
        await until(lambda: group.bot_messages)
        await page.close()
        people.append(playground.add_person("Marta"))  # Four and five players make nine.
        for person in people:
            person.start()
        await game_for_four(camera, people[:4], group)
        await chiamata(camera, people[4:])
        await club_night(camera, people[4])
    camera.save(Path(__file__).with_name("screenshots.jpg"))


if __name__ == "__main__":
    asyncio.run(main())
