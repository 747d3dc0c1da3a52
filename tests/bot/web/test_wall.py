"""The wall page: its link, what it is sent, and the page itself in a browser."""

import asyncio
import json
import re

import aiohttp
import pytest
from playwright.async_api import expect

from bot.demo.cards_night import start_cards_night
from bot.services.people.profiles import ChatProfile, Profile
from bot.services.tournaments.wall import LAPSE_SECONDS
from bot.web.connection import Close
from bot.web.wall import walls
from tests.support.browser import PHONE, phone
from tests.support.cards_night import CardsNight, guest_pairs, with_button
from tests.support.night import Night, names
from tests.support.shortcuts import erase


async def turn_on(night):
    await night.organise("More", "Wall page", "Turn it on")
    return night.panel.button("Open the page").url


async def open_wall(club, url):
    """The socket, once it has named a version."""
    socket = await club.http.ws_connect(f"{url}/socket")
    await socket.receive_json(timeout=30)
    return socket


async def view_of(club, url):
    async with club.http.get(f"{url}/view.json") as response:
        return await response.json()


async def close_code(socket):
    async with asyncio.timeout(30):
        while (message := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
            pass
    return message.data


async def status_of(club, url):
    async with club.http.get(url) as response:
        assert "noindex" in response.headers["X-Robots-Tag"]
        return response.status


async def test_without_a_web_address_the_panel_says_what_is_missing(new_club):
    night = await Night.open(await new_club(), "4 fixed 1", 0)
    await night.organise("More", "Wall page")
    assert "BRISCOLA_WEB_URL" in night.panel.text
    assert night.panel.labels == ["‹ Back"]


async def test_only_an_organiser_turns_it_on_and_a_revoked_link_stays_dead(club):
    night = await Night.open(club, "4 fixed 1", 1)
    await night.organise("More", "Wall page")
    data = night.panel.button("Turn it on").data
    await club.tap_data(night.people[0], night.board, data)
    assert await club.query("SELECT wall_token FROM tournaments") == [(None,)]

    url = await turn_on(night)
    await club.tap_data(night.organiser, night.panel, data)  # Twice is the same link.
    await club.restart()
    socket = await open_wall(club, url)
    assert await status_of(club, url) == 200
    assert await status_of(club, url[:-1]) == 404

    await night.organise("More", "Wall page", "Revoke", "Yes")
    await club.wait(1)

    assert await close_code(socket) == Close.NO_SUCH_WALL
    assert await turn_on(night) != url
    for path in ("", "/view.json", "/qr.svg"):
        assert await status_of(club, url + path) == 404
    assert await close_code(await club.http.ws_connect(f"{url}/socket")) == Close.NO_SUCH_WALL


async def test_the_link_lapses_a_week_after_the_end(club):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    url = await turn_on(night)
    await night.forfeit(night.pairs[0])
    await club.wait(LAPSE_SECONDS - 30, leap=True)
    socket = await open_wall(club, url)
    assert f"Champions: {names(night.pairs[1])}" in (await view_of(club, url))["news"][0]

    await club.wait(60)

    assert await close_code(socket) == Close.NO_SUCH_WALL
    assert await status_of(club, url) == 404
    await night.organise("Wall page")
    assert "closed a week after" in night.panel.text


@pytest.mark.parametrize("kind", ["fixed", "reentry", "league", "groups", "swiss"])
async def test_every_kind_shows_its_tables_and_a_result_within_a_second(club, kind):
    night = await CardsNight.open(club, f"8 {kind} 1 cards", 0)
    url = await turn_on(night)
    socket = await open_wall(club, url)
    assert not (await view_of(club, url))["playing"]
    await night.answer("2", "Settings", "At the table", "Tables in the room")
    await night.add(guest_pairs(8))
    await night.tables()
    before = await view_of(club, url)

    await night.type("/result 1 1-0")
    await club.wait(0.5)

    view = await view_of(club, url)
    assert view["playing"][0]["sides"] == before["waiting"][0]["sides"]
    assert {m["table"]: tuple(m["sides"]) for m in view["playing"]} == await night.tables()
    assert bool(view["bracket"]) != bool(view["standings"])
    assert "version" in await socket.receive_json(timeout=30)


async def test_it_names_no_id_or_username_and_forgets_whoever_erases(club):
    night = await Night.open(club, "4 league 1", 4)
    night.people[1].first_name = "\u2800"  # In the chat, the username stands in for this.
    await night.enter(*night.pairs)
    url = await turn_on(night)
    socket = await open_wall(club, url)
    view = await view_of(club, url)
    assert [match["score"] for match in view["playing"]] == [[0, 0], [0, 0]]
    sent = json.dumps(view)
    assert "Anna" in sent
    for person in (night.organiser, *night.people):
        assert str(person.id) not in sent
        assert person.username not in sent

    await erase(club, night.people[0])
    await club.wait(0.5)

    assert "Anna" not in json.dumps(await view_of(club, url))
    assert not socket.closed


async def test_before_the_draw_it_joins_partners_in_the_groups_language(club):
    night = await Night.open(club, "4 league 1", 1, entered=1)
    url = await turn_on(night)
    await club.say(night.organiser, night.group, "/settings")
    await club.tap(night.organiser, night.group.last, "Italiano")
    socket = await open_wall(club, url)
    (part,) = (await view_of(club, url))["standings"]
    assert [row["names"] for row in part["tables"][0]["rows"]] == [["Anna e Bruno"]]
    await socket.close()


@pytest.mark.parametrize("limit", ["SOCKETS_AN_ADDRESS", "SOCKETS_A_WALL", "SOCKETS_IN_ALL"])
async def test_a_socket_too_many_is_refused_until_another_has_gone(club, monkeypatch, limit):
    monkeypatch.setattr(walls, limit, 2)
    url = await turn_on(await Night.open(club, "4 fixed 1", 0))
    talker, silent = await open_wall(club, url), await open_wall(club, url)
    assert await close_code(await club.http.ws_connect(f"{url}/socket")) == Close.TOO_MANY

    await talker.send_str('{"type": "move"}')
    assert await close_code(talker) == Close.BAD_FRAME
    await club.wait(walls.IDLE_SECONDS + 31)
    assert await close_code(silent) == Close.TOO_SLOW
    await open_wall(club, url)


async def test_the_demos_night_comes_with_its_wall(club):
    night = Night(club, pairs=0)
    visitor, chat = night.organiser, ChatProfile(id=night.group.id, title="Bar", is_supergroup=True)
    visitor.chat.started = True
    await start_cards_night(club.app, Profile(id=visitor.id, first_name="Olivia"), chat)
    await club.wait(4)

    await club.tap(visitor, with_button(visitor.chat, "Wall page"), "Wall page")

    url = with_button(visitor.chat, "Open the page").button("Open the page").url
    socket = await open_wall(club, url)
    assert [match["table"] for match in (await view_of(club, url))["playing"]] == [1, 2, 3]
    await socket.close()


async def test_a_television_follows_the_night_through_a_restart_until_it_is_revoked(club):
    night = await CardsNight.open(club, "24 swiss 1 cards", 0)
    await night.answer("20", "Settings", "At the table", "Length of a round")
    await night.add(["<b>Neri & Rossi", *guest_pairs(23)])
    url = await turn_on(night)
    async with phone("it") as page:
        expect.set_options(timeout=30_000)
        await page.set_viewport_size({"width": 1920, "height": 1080})
        await page.clock.install()
        await page.goto(url)
        await expect(page.locator(".match")).to_have_count(8)
        await expect(page.get_by_role("timer")).to_have_text(re.compile(r"19:\d\d"))
        await page.wait_for_function("() => document.querySelector('img').naturalWidth > 0")
        await page.clock.fast_forward(10_000)
        await expect(page.locator(".table")).to_have_text(["9", "10", "11", "12"])

        await page.set_viewport_size(PHONE)
        await expect(page.locator(".match", has_text="<b>Neri & Rossi")).to_be_visible()
        await club.stop()
        await expect(page.get_by_role("status")).to_contain_text("No connection")
        await club.start()
        await night.type("/result 1 1-0")
        await club.wait(1)
        await expect(page.locator(".match")).to_have_count(11)
        await expect(page.get_by_role("status", include_hidden=True)).to_be_empty()

        await night.organise("More", "Wall page", "Revoke", "Yes")
        await club.wait(1)
        await expect(page.locator("body")).to_have_text(re.compile(r"^\s*This link no longer"))
