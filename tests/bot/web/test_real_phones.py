"""The pages under a thumb that taps twice, in an old browser, and through an upgrade."""

import asyncio
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.web import server
from engine.variants import Variant
from tests.bot.chat.tables.test_chiamata import deck_with
from tests.bot.web.test_page_in_browser import HAND, SOCKET, button, duel
from tests.bot.web.test_wall import turn_on
from tests.support.browser import phone
from tests.support.club import turn_of
from tests.support.night import Night
from tests.support.shortcuts import end, make_moves

ROOT = Path(__file__).parents[3]


class Thumb:
    """Its taps carry their own times, so a busy machine cannot pull a double tap apart."""

    def __init__(self, page):
        self._page = page

    async def tap(self, target):
        await target.click(trial=True)
        box = await target.bounding_box()
        self._spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._time = await self._page.evaluate("Date.now() / 1000") + 10
        await self.tap_again(after=0)

    async def tap_again(self, after):
        self._time += after
        session = await self._page.context.new_cdp_session(self._page)
        tap = self._spot | {"button": "left", "clickCount": 1, "timestamp": self._time}
        for kind in ("mousePressed", "mouseReleased"):
            await session.send("Input.dispatchMouseEvent", tap | {"type": kind})

    async def is_over(self, selector):
        check = "([{x, y}, selector]) => !!document.elementFromPoint(x, y).closest(selector)"
        return await self._page.evaluate(check, [self._spot, selector])


@pytest.fixture
async def bidder(club, visit, monkeypatch):
    """The page of the last player to speak, when all the others have passed."""
    monkeypatch.setattr(Variant, "shuffled", lambda *_: deck_with())
    people, _ = await club.table("2 chiamata", people=await club.people(5))
    await make_moves(club, "pass", "pass", "pass", "pass")
    page = await visit(people[0])
    await page.emulate_media(reduced_motion="reduce")
    return page


async def test_a_double_tap_on_the_last_bid_names_no_trumps(bidder):
    thumb = Thumb(bidder)
    await thumb.tap(bidder.locator(".bid").nth(1))
    await expect(bidder.locator(".suit")).to_have_count(4)
    assert await thumb.is_over(".suit")

    await thumb.tap_again(after=0.25)
    assert await bidder.locator(".suit").count() == 4
    await thumb.tap_again(after=0.5)
    await expect(bidder.locator(".suit")).to_have_count(0)


async def test_a_digit_may_be_tapped_twice_and_a_sheet_outlasts_a_double_tap(
    club, visit, monkeypatch
):
    monkeypatch.setattr(Variant, "shuffled", lambda *_: deck_with())
    people, _ = await club.table("2 chiamata", people=await club.people(5))
    await make_moves(club, "2")
    page = await visit(people[2])
    await page.emulate_media(reduced_motion="reduce")
    thumb = Thumb(page)
    await thumb.tap(button(page, "More"))
    await thumb.tap_again(after=0.25)
    await expect(page.locator("output")).to_contain_text("From 62")

    await thumb.tap(page.locator(".pad [name='7']"))
    await thumb.tap_again(after=0.25)
    await expect(page.locator("output")).to_have_text("77×2")


@pytest.mark.parametrize("seconds", [0.25, 2])
async def test_rematch_is_asked_for_once_however_slow_the_answer(club, visit, seconds):
    held = asyncio.Queue()

    def connect(page_end):
        server_end = page_end.connect_to_server()

        def relay(text):
            if json.loads(text)["type"] == "rematch":
                held.put_nowait((server_end, text))
            else:
                server_end.send(text)

        page_end.on_message(relay)

    leader, _ = await duel(club)
    page = await visit(leader, prepare=lambda page: page.route_web_socket(SOCKET, connect))
    await expect(page.locator(HAND)).to_have_count(3)
    await end(club)
    thumb = Thumb(page)
    await thumb.tap(button(page, "Rematch"))
    await thumb.tap_again(after=seconds)
    server_end, text = await held.get()
    server_end.send(text)

    await expect(page.get_by_text("Waiting for 1 more player")).to_be_visible()
    assert held.empty()
    assert await page.get_by_role("status").text_content() == ""


async def test_each_page_starts_a_turns_clock_by_itself(club, visit):
    leader, other = await duel(club)
    pages, frames = [], []

    async def prepare(page):
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))

    for person in (leader, other):
        pages.append(await visit(person, prepare=prepare))
        await expect(pages[-1].locator(HAND)).to_have_count(3)
    await club.wait_for(lambda: not turn_of(leader))
    await pages[0].locator(HAND).first.press("Enter")

    await expect(pages[1].locator("#status")).to_have_text(
        re.compile(r"Your turn.*(2:00|1:[45]\d)")
    )
    await expect(pages[0].locator(".on-turn .seconds")).to_have_text(re.compile(r"2:00|1:[45]\d"))
    assert not [frame for frame in frames if json.loads(frame)["type"] == "clock"]


@pytest.mark.parametrize(("has_turn", "seconds"), [(True, 3), (False, 7)])
async def test_a_page_pings_sooner_on_its_players_turn(club, visit, has_turn, seconds):
    async def prepare(page):
        await page.clock.install()
        await page.add_init_script(
            """window.sent = []; const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) {
              sent.push([JSON.parse(text).type, performance.now()]); send.call(this, text);
            };"""
        )

    leader, other = await duel(club)
    page = await visit(leader if has_turn else other, prepare=prepare)
    await expect(page.locator(HAND)).to_have_count(3)
    await page.evaluate("sent.length = 0")
    for _ in range(2 * seconds + 1):
        await page.clock.run_for(1000)
        await club.settle()

    *_, (_, before), (kind, at) = await page.evaluate("sent")
    assert (kind, round((at - before) / 1000)) == ("ping", seconds)


async def test_both_ends_of_a_lost_connection_show_the_paused_clock(club, visit):
    is_online = True

    def connect(page_end):
        server_end = page_end.connect_to_server()
        page_end.on_message(lambda text: is_online and server_end.send(text))
        server_end.on_message(lambda text: is_online and page_end.send(text))
        page_end.on_close(lambda *_: None)

    async def prepare(page):
        await page.clock.install()
        await page.route_web_socket(SOCKET, connect)

    leader, other = await duel(club)
    page, across = await visit(leader, prepare=prepare), await visit(other)
    await expect(page.locator("#status")).to_contain_text("Your turn")
    await club.wait_for(lambda: not turn_of(leader))
    is_online = False
    await club.wait(8)
    await page.clock.run_for(30_000)

    await expect(across.locator("#status")).to_have_text(
        f"{leader.first_name} is offline: clock paused"
    )
    await expect(across.locator(".on-turn .seconds")).to_have_text("2:00")
    await expect(page.locator("#status")).to_have_text(re.compile(r"Reconnecting…(2:00|1:[45]\d)"))

    is_online = True
    await page.clock.run_for(12_000)
    await expect(across.locator("#status")).to_have_text(f"{leader.first_name} to play")


@pytest.mark.parametrize(
    "ageing", ["delete window.HTMLDialogElement", "CSS.supports = () => false"]
)
async def test_an_old_phone_is_sent_to_the_chat_in_its_own_language(club, visit, ageing):
    people, _ = await club.table("1 duel", people=await club.people(2, language="it"))
    page = await visit(people[0], prepare=lambda page: page.add_init_script(ageing))
    await expect(page.locator("body")).to_have_text(
        "Questo dispositivo è troppo vecchio per il tavolo live: chiudilo e gioca in chat."
    )
    assert club.app.sockets.count() == 0


async def test_an_old_television_says_so(club):
    url = await turn_on(await Night.open(club, "4 fixed 1", 0))
    async with phone("it-IT") as page:
        await page.add_init_script("CSS.supports = () => false")
        await page.goto(url)
        await expect(page.locator("body")).to_contain_text("segui il torneo in chat")


@pytest.mark.skipif(not (ROOT / "node_modules").exists(), reason="run `npm ci` for the linters")
@pytest.mark.parametrize(
    ("linter", "source", "faults"),
    [
        ("eslint", "[1].at(-1); structuredClone(1);", ["prototype.at", "structuredClone"]),
        ("stylelint", "a:has(b) { translate: 0 1px; }", [":has", "translate"]),
    ],
)
def test_the_linters_refuse_what_chromium_87_lacks(linter, source, faults):
    name = f"bot/web/table/static/new.{'js' if linter == 'eslint' else 'css'}"
    command = [ROOT / "node_modules/.bin" / linter, "--stdin", "--stdin-filename", name]
    run = subprocess.run(command, input=source, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode
    assert [fault for fault in faults if fault not in run.stdout + run.stderr] == []


@pytest.mark.parametrize("kind", ["table", "wall"])
async def test_a_page_reloads_once_for_an_upgrade_and_never_for_a_restart(
    club, visit, monkeypatch, tmp_path, kind
):
    leader, _ = await duel(club)
    page = await visit(leader)
    trouble, content = page.get_by_text("Reconnecting…"), page.locator(HAND).first
    if kind == "wall":
        await page.goto(await turn_on(await Night.open(club, "4 fixed 1", 0)))
        trouble, content = page.get_by_text("No connection"), page.locator("h1")
    await expect(content).to_be_visible()
    loads = []
    page.on("load", lambda _: loads.append(page.url))

    async def restart():
        await club.stop()
        await expect(trouble).to_be_visible()
        async with page.expect_response("**/version"):
            await club.start()
        await expect(trouble).to_be_hidden()

    await restart()
    assert not loads

    upgraded = Path(shutil.copytree(server._FOLDER, tmp_path / "web"))
    with (upgraded / "table/static/dom.js").open("a") as script:
        script.write('document.documentElement.id = "upgraded";')
    monkeypatch.setattr(server, "_FOLDER", upgraded)
    await restart()
    await expect(page.locator("#upgraded")).to_be_attached()
    await expect(content).to_be_visible()
    await restart()
    assert len(loads) == 1
