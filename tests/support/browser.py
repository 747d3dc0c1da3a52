from contextlib import asynccontextmanager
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
_ARGUMENTS = [f"--disable-features={','.join(_UNUSED + _OFF_IN_PLAYWRIGHT)}"]

expect.set_options(timeout=20_000)  # A busy machine is slow, not wrong.


@asynccontextmanager
async def chromium():
    """A real browser, or a skipped test where there is none."""
    async with async_playwright() as playwright:
        installed = ("chromium", "chromium-browser", "google-chrome")
        path = next(
            filter(None, map(which, (*installed, playwright.chromium.executable_path))), None
        )
        if not path:
            pytest.skip("no browser is installed: install Chromium to run this test")
        browser = await playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)
        yield browser
        await browser.close()


@asynccontextmanager
async def phone(locale):
    async with chromium() as browser:
        yield await browser.new_page(viewport=PHONE, locale=locale)
