"""Our side of Telegram's event protocol, by each route, and against Telegram's own script."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.playground.mini_app import launch_url
from tests.support.browser import BRIDGE, chromium, new_page
from tests.support.club import turn_of
from tests.support.shell import until

TELEGRAMS_SCRIPT = Path(__file__).parents[3] / "node_modules/@twa-dev/sdk/dist/telegram-web-apps.js"
RECEIVERS = {"android": "Telegram.WebView", "ios_and_desktop": "TelegramGameProxy", "web": None}
FRAMING = """url => {
    window.posted = [];
    addEventListener("message", ({data}) => {
        const {eventType, eventData} = JSON.parse(data);
        posted.push([eventType, eventData]);
    });
    const frame = Object.assign(document.createElement("iframe"), {src: url, name: "app"});
    document.body.append(Object.assign(frame, {width: 370, height: 700}));
    return new Promise(loaded => frame.onload = () => loaded());
}"""


class App:
    """One of Telegram's apps, with a Mini App open in `frame`."""

    def __init__(self, page, receiver):
        self.page, self._receiver = page, receiver
        self.frame = page.main_frame

    async def open(self, club, url):
        if self._receiver:
            await self.page.add_init_script(BRIDGE)
            await self.page.goto(url)
        else:
            await self.page.goto(f"{club.telegram.url}/page/dom.js")  # Any page on loopback.
            await self.page.evaluate(FRAMING, url)
            self.frame = self.page.frame("app")

    async def send(self, name, data=None):
        if self._receiver:
            await self.page.evaluate(f"e => {self._receiver}.receiveEvent(...e)", [name, data])
        else:
            text = json.dumps({"eventType": name, "eventData": data})
            await self.page.evaluate("text => frames.app.postMessage(text, '*')", text)

    async def heard_until(self, last):
        """Returns each event that the app has been sent, as its name and its data."""
        await self.page.wait_for_function("last => posted.some(([n]) => n === last)", arg=last)
        return [(name, data or {}) for name, data in await self.page.evaluate("posted")]


@pytest.fixture(params=RECEIVERS)
async def launch(request, club):
    async def open_app(person, script=None):
        app = App(await new_page(browser), RECEIVERS[request.param])
        if script:
            await app.page.route("**/main.js", lambda route: route.fulfill(path=script))
            await app.page.route("**/start.js", lambda route: route.fulfill(body=""))
        url, token = f"{club.web_url}/table/?table=1", club.telegram.token
        await app.open(club, launch_url(url, token, person.to_json(), now=club.clock.time))
        return app

    async with chromium() as browser:
        yield open_app


async def test_back_closes_a_sheet_and_minimising_brings_the_hand_to_the_chat(club, launch):
    people, _ = await club.table("1 duel")
    person = await club.on_turn(people)
    app = await launch(person)
    await app.frame.get_by_role("button", name="Menu").click()
    await expect(app.frame.get_by_role("dialog")).to_be_visible()
    await app.send("back_button_pressed")
    await expect(app.frame.get_by_role("dialog")).to_be_hidden()
    await club.wait_for(lambda: not turn_of(person))

    await app.send("visibility_changed", {"is_visible": False})
    (page,) = club.app.sockets.hub.pages[person.id]
    await until(lambda: not page.is_visible)
    await club.wait_for(lambda: turn_of(person), most_seconds=3)


@pytest.mark.skipif(not TELEGRAMS_SCRIPT.exists(), reason="run `npm ci` for Telegram's script")
async def test_the_page_speaks_as_telegrams_own_script_does(club, launch):
    people, _ = await club.table("1 duel")
    events = {
        "theme_changed": {"theme_params": {"bg_color": "#101820"}},
        "safe_area_changed": {"top": 20, "bottom": 34},
        "content_safe_area_changed": {"top": 40},
        "viewport_changed": {"height": 600, "is_state_stable": True, "is_expanded": True},
        "back_button_pressed": None,
    }

    theirs = await launch(people[0], TELEGRAMS_SCRIPT)
    await theirs.frame.evaluate(
        """async () => {
        await import(document.querySelector("link[rel=modulepreload]").href);
        const app = Telegram.WebApp;
        app.ready();
        app.expand();
        app.disableVerticalSwipes();
        for (const style of ["light", "medium"]) app.HapticFeedback.impactOccurred(style);
        for (const kind of ["success", "warning", "error"]) {
            app.HapticFeedback.notificationOccurred(kind);
        }
        app.BackButton.show().onClick(() => app.BackButton.hide());
        app.onEvent("deactivated", () => app.close());
    }"""
    )
    ours = await launch(people[0])
    await ours.frame.get_by_role("button", name="Menu").click()
    await ours.frame.evaluate(
        """async () => {
        const url = new URL("telegram.js", document.querySelector("link[rel=modulepreload]").href);
        const {closeApp, haptic, isVisible, onVisibilityChange} = await import(url);
        ["light", "medium", "success", "warning", "error"].forEach(haptic);
        onVisibilityChange(() => isVisible() || closeApp());
    }"""
    )
    for app in (theirs, ours):
        for name, data in events.items():
            await app.send(name, data)
        await app.page.wait_for_function("() => posted.some(([, d]) => d?.is_visible === false)")
        await app.send("visibility_changed", {"is_visible": False})

    known, sent = [await app.heard_until("web_app_close") for app in (theirs, ours)]
    # Telegram's script adds to this event that it can reload, which ours does not offer.
    assert [each for each in sent if each not in known] == [("iframe_ready", {})]
    colour, top, bottom, height = await theirs.frame.evaluate(
        """() => {
        const {themeParams, safeAreaInset: device, contentSafeAreaInset: app} = Telegram.WebApp;
        return [themeParams.bg_color, device.top + app.top, device.bottom + app.bottom,
            Telegram.WebApp.viewportStableHeight];
    }"""
    )
    await expect(ours.frame.locator("html")).to_have_css("--surface", colour)
    await expect(ours.frame.locator("body")).to_have_css("padding", f"{top}px 0px {bottom}px")
    await expect(ours.frame.locator("body")).to_have_css("height", f"{height}px")
