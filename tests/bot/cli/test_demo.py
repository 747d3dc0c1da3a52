import asyncio
import re
import socket
import sys

import pytest
from playwright.async_api import expect

from tests.support.browser import phone

PATIENCE = 60_000  # Milliseconds. Only a failure waits this long.


async def start_demo(folder, *arguments):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser", *arguments),
        cwd=folder,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )


@pytest.mark.parametrize(
    ("locale", "shortcut", "turn", "played"),
    [
        ("en-GB", "Play against the computer", "Your turn", "You played"),
        ("it-IT", "Gioca contro il computer", "Tocca a te", "Hai giocato"),
    ],
)
async def test_a_newcomer_plays_a_card_in_the_browser(tmp_path, locale, shortcut, turn, played):
    (tmp_path / ".env").write_text("BRISCOLA_LANGUAGE=not read by the demo")
    async with phone(locale) as page:
        demo = await start_demo(tmp_path, "--port", "0")
        try:
            await page.goto(re.search(r"http://\S+", (await demo.stdout.readline()).decode())[0])
            await page.get_by_role("button", name=shortcut).first.click()
            hand = page.get_by_test_id("pane-private").get_by_test_id("message").last
            await expect(hand).to_contain_text(turn, timeout=PATIENCE)
            card = hand.get_by_test_id("button").first
            label = await card.inner_text()

            await card.click()

            await expect(page.get_by_test_id("toast")).to_contain_text(played, timeout=PATIENCE)
            await expect(hand.get_by_role("button", name=label)).to_have_count(0, timeout=PATIENCE)
            await expect(hand.get_by_test_id("text")).to_contain_text(label)
        finally:
            demo.terminate()
            _, errors = await demo.communicate()

    assert (demo.returncode, errors) == (0, b"")
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


async def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        demo = await start_demo(tmp_path, "--port", str(port))
        _, errors = await demo.communicate()

    assert demo.returncode == 1
    assert re.fullmatch(rf"Port {port} cannot be used \(.*\)\. Choose .*\n", errors.decode())
