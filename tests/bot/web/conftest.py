import pytest

from bot.playground.mini_app import launch_url
from tests.support.browser import BRIDGE, PHONE, chromium, new_page
from tests.support.pages import web_settings


@pytest.fixture
async def club(new_club):
    return await new_club(**web_settings())


@pytest.fixture
async def visit(club):
    """Opens the table as a person. No script may fail, break the policy or ask another origin."""
    faults = []

    async def open_page(
        person, query="table=1", *, theme=None, prepare=None, size=PHONE, **options
    ):
        page = await new_page(browser, size, **options)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda r: r.url.startswith(club.web_url) or faults.append(r.url))
        await page.add_init_script(BRIDGE)
        if prepare:
            await prepare(page)
        url, token = f"{club.web_url}/table/?{query}", club.telegram.token
        await page.goto(launch_url(url, token, person.to_json(), None, theme, club.clock.time))
        return page

    async with chromium() as browser:
        yield open_page
    assert not faults
