import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from shutil import which

import pytest
from playwright.async_api import async_playwright, expect

PHONE = {"width": 390, "height": 800}
# What Telegram's phone apps put into the page.
BRIDGE = """window.posted = [];
window.TelegramWebviewProxy = {postEvent: (name, json) => posted.push([name, JSON.parse(json)])};"""
# Chromium would start three more processes with each page, at twice the page's own cost.
_UNUSED = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess")
# Our list replaces Playwright's, which keeps the browser steady and off the network.
_OFF_IN_PLAYWRIGHT = (
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
)
_ARGUMENTS = [
    f"--disable-features={','.join(_UNUSED + _OFF_IN_PLAYWRIGHT)}",
    # Pages are laid out but get no memory for pixels, which no test looks at. It halves their cost.
    "--force-gpu-mem-available-mb=0",
]

expect.set_options(timeout=20_000)  # A busy machine is slow, not wrong.


class SharedBrowser:
    """The one Chromium of this process. Starting it costs more than most tests that use it."""

    def __init__(self):
        self.tasks = set()  # Playwright's, which outlive the test that started them.
        self._browser = None
        self._stack = AsyncExitStack()

    async def get(self):
        if not (self._browser and self._browser.is_connected()):
            await self.close()
            before = asyncio.all_tasks()
            try:
                self._browser = await self._launch()
            finally:
                self.tasks = asyncio.all_tasks() - before
        return self._browser

    async def close(self):
        self._browser = None
        await self._stack.aclose()

    async def _launch(self):
        playwright = await self._stack.enter_async_context(async_playwright())
        names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(which, (*names, playwright.chromium.executable_path))), None)
        if not path:
            pytest.skip("no browser is installed: install Chromium to run this test")
        browser = await playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)
        return await self._stack.enter_async_context(browser)


SHARED = SharedBrowser()


@asynccontextmanager
async def chromium():
    """A real browser, or a skipped test where there is none. Each page has a profile of its own."""
    browser = await SHARED.get()
    try:
        yield browser
    finally:
        for context in browser.contexts:
            await context.close()


async def new_page(browser, viewport=PHONE, *, animation_speed=20, **options):
    """Its animations run fast, since each frame costs CPU and a tap waits for things to settle."""
    page = await browser.new_page(viewport=viewport, **options)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Animation.setPlaybackRate", {"playbackRate": animation_speed})
    return page


@asynccontextmanager
async def phone(locale=None):
    async with chromium() as browser:
        yield await new_page(browser, locale=locale)
