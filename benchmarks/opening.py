"""How long the live table takes to show a hand in Chromium, on a first visit and on a later one.

The browser delays each request as a phone's network would. It speaks HTTP/1.1, so six at a time.
It is the tests' browser, which paints no pixels, so a phone's drawing is not counted.
"""

import argparse
import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.async_api import BrowserContext

from bot.playground.mini_app import launch_url
from tests.support.browser import PHONE, SHARED, chromium
from tests.support.club import Club
from tests.support.pages import web_settings

PHONES = 5
BYTES_A_SECOND = 1_000_000
SHOWN = """() => document.querySelector("button[data-card]") && document.querySelector("#art svg")
    && [performance.now(), performance.getEntriesByType("resource").filter(e => e.transferSize)]"""


async def visit(phone: BrowserContext, url: str, delay_ms: int) -> tuple[float, int]:
    """Returns the seconds until the hand shows, and the number of files asked for by then."""
    async with await phone.new_page() as page:
        devtools = await phone.new_cdp_session(page)
        speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), BYTES_A_SECOND)
        await devtools.send("Network.enable")
        await devtools.send(
            "Network.emulateNetworkConditions", {"offline": False, "latency": delay_ms, **speeds}
        )
        await page.goto(url, wait_until="commit")
        ms, files = await (await page.wait_for_function(SHOWN, polling=10)).json_value()
        return ms / 1000, len(files)


async def measure(folder: Path, delay_ms: int) -> None:
    club = Club(folder / "opening.db", **web_settings())
    await club.start()
    (person, _), _ = await club.table("1 duel")
    address = f"{club.web_url}/table/?table=1"
    url = launch_url(address, club.telegram.token, person.to_json(), now=club.clock.time)
    async with chromium() as browser:
        phones = [await browser.new_context(viewport=PHONE, bypass_csp=True) for _ in range(PHONES)]
        for name in ("First", "Second"):
            seconds, files = zip(*[await visit(p, url, delay_ms) for p in phones], strict=True)
            print(f"{name} visit: {median(seconds):.2f} s, {median(files)} files")
    await SHARED.close()
    await club.stop()
    await club.telegram.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=int, default=150, help="of each request, in milliseconds")
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), parser.parse_args().delay))


if __name__ == "__main__":
    main()
