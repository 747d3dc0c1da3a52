"""The web server as a browser and an operator meet it."""

import json
import re
import resource
import socket
import time
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from aiohttp import web
from pydantic import ValidationError

from bot.config import Settings
from bot.operations.doctor import check_web
from bot.operations.serving import serving
from bot.texts import texts_for
from bot.texts.extraction import script_uses_in
from bot.web import assets
from engine.cards import DECK
from tests.support.club import hands_of
from tests.support.pages import Page, web_settings
from tests.support.shell import free_port, until, webhook_settings


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("HTTPS://Cards.Example.org/Briscola/", "https://cards.example.org/Briscola"),
        ("http://localhost:8080", "http://localhost:8080"),
        ("http://[::1]:8080/", "http://[::1]:8080"),
        ("http://cards.example.org", None),
        ("http://127.0.0.1.example.org", None),
        ("https://user:word@cards.example.org", None),
        ("https://cards.example.org/?a=1", None),
        ("https://cards.example.org;script-src", None),
        ("cards.example.org", None),
    ],
)
def test_the_public_address_is_https_or_loopback(typed, url):
    if url:
        assert Settings(token="1:key", web_url=typed).web_url == url
    else:
        with pytest.raises(ValidationError, match="https://"):
            Settings(token="1:key", web_url=typed)


@pytest.mark.parametrize("deck", ["french", "italian"])
async def test_a_deck_is_one_small_file_with_every_card(club, http, deck):
    async with http.get(f"{club.web_url}/cards/{deck}.svg") as response:
        headers, text = response.headers, await response.text()
    ids = [part.get("id") for part in ElementTree.fromstring(text).iterfind(".//*[@id]")]
    wanted = [*map(str, DECK), "back", *(f"suit-{suit}" for suit in "cdfs")]
    assert {f"{deck}-{name}" for name in wanted} <= set(ids)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', text)) <= set(ids)
    assert int(headers["Content-Length"]) < 20_000
    again = {"If-None-Match": headers["ETag"]}
    async with http.get(f"{club.web_url}/cards/{deck}.svg", headers=again) as response:
        assert response.status == 304


async def test_every_answer_has_a_strict_policy_and_no_file_outside_is_served(club, http):
    outside = ("table/hub.py", "files/0/table/hub.py", "files/0/table/..%2Fhub.py")
    statuses = {"words/xx.json": 200, "table/socket": 400} | dict.fromkeys(outside, 404)
    for path, status in statuses.items():
        async with http.get(f"{club.web_url}/{path}") as response:
            assert response.status == status
            policy = response.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'")
            assert "unsafe" not in policy
            assert "frame-ancestors https://web.telegram.org" in policy
            assert not {"X-Frame-Options", "Set-Cookie"} & set(response.headers)
    assert club.peeking.responses_checked == 5


async def test_a_file_is_kept_for_good_only_at_its_own_versions_address(club, http):
    async def get(path):
        async with http.get(f"{club.web_url}/{path}", raise_for_status=True) as response:
            return response.headers["Cache-Control"], await response.text()

    keeping, html = await get("table/")
    assert keeping == "no-cache"
    (version,) = set(re.findall(r'"\.\./files/(\w+)/', html))
    keeping, script = await get(f"files/{version}/table/main.js")
    assert "immutable" in keeping
    assert await get("files/earlier/table/main.js") == ("no-cache", script)


def test_a_scripts_words_are_found_and_translated(tmp_path, monkeypatch):
    (tmp_path / "page.js").write_text(
        """// t("A comment")
        const line = `${t("Your turn")} ${t.context('signal', "Trump ace")} ${format("No")}`;
        say(t.plural("{count} card left",
            "{count} cards left", stock), t(passedOn), other.t("No"), t('It\\'s new'));"""
    )
    uses = list(script_uses_in(tmp_path))
    assert len(uses) == 4
    assert uses[-1].forms == ("It's new",)
    monkeypatch.setattr(assets, "script_uses_in", lambda _: uses)
    words = json.loads(assets._words.__wrapped__("it").plain)

    assert words["messages"]["Your turn"] == ["Tocca a te"]
    assert len(words["messages"]) == 3
    assert "signal\x04Trump ace" in words["messages"]
    for count in (0, 1, 2):
        form = words["messages"]["{count} card left"][words["forms"][count]]
        in_chat = texts_for("it").plural("{count} card left", "{count} cards left", count)
        assert form.format(count=count) == in_chat


@pytest.mark.parametrize("call", ["t(`${name} plays`)", 't("Hello " + name)'])
def test_a_scripts_message_must_be_one_literal(tmp_path, call):
    (tmp_path / "page.js").write_text(f"\n{call}")
    with pytest.raises(ValueError, match=r"page.js:2: a message must be one literal"):
        list(script_uses_in(tmp_path))


async def test_each_of_telegrams_web_apps_may_frame_the_page(club, http):
    async with http.get(f"{club.web_url}/table/") as response:
        framers = response.headers["Content-Security-Policy"].split("frame-ancestors")[1].split()
    assert {f"https://{app}.telegram.org" for app in ("web", "webk", "weba", "webz")} < set(framers)


async def test_the_pages_share_the_webhooks_port_with_or_without_their_path(new_club, http):
    hook = webhook_settings()
    root = hook["webhook_url"].removesuffix("/hook")
    club = await new_club(**hook, web_url=f"{root}/briscola")
    people, _ = await club.table("1 duel")
    assert len((await Page.open(club, people[0])).me["hand"]) == 3
    for start in (root, club.web_url):
        async with http.get(f"{start}/words/it.json") as response:
            assert (await response.json())["language"] == "it"
        async with http.get(start, allow_redirects=False) as response:
            assert response.headers["Location"] == "/briscola/table/"


async def test_metrics_count_sockets_and_time_a_tap(new_club, http):
    port = free_port()
    club = await new_club(health_listen=str(port), **web_settings())
    people, _ = await club.table("1 duel")
    pages = [await Page.open(club, person, acknowledges=False) for person in people]
    pages.sort(key=lambda page: not page.on_turn)
    await pages[0].play()
    await club.wait(0.25)
    await pages[1].ask("shown", **pages[1].turn)
    async with http.get(f"http://127.0.0.1:{port}/metrics") as response:
        lines = (await response.text()).splitlines()
    assert {"briscola_sockets 2.0", "briscola_tap_to_screen_seconds_sum 0.25"} <= set(lines)


async def faults(token="1:key", **settings):
    return [f.words for f in await check_web(Settings(token=token, **settings)) if not f.is_fine]


async def test_the_doctor_follows_the_public_address(club, monkeypatch):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (65536, 65536))
    monkeypatch.setattr(resource, "setrlimit", lambda *_: None)
    running, stopped = club._settings, web_settings()
    assert await faults(club.telegram.token, **running) == []
    assert await faults(**stopped) == []
    assert "is not this bot" in (await faults(**running))[0]
    assert "cannot be reached" in (await faults(**stopped | {"web_listen": str(free_port())}))[0]

    async def proof_alone(_):
        return web.Response(text=Settings(token="1:key").web_proof)

    proxy = web.Application()
    proxy.router.add_get("/this-bot", proof_alone)
    with socket.create_server(("127.0.0.1", int(stopped["web_listen"]))) as port:
        async with serving(proxy, port):
            assert "not by WebSocket" in (await faults(**stopped))[0]

    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, 1024))
    assert "open files is 1024" in (await faults(**stopped))[0]


async def test_a_page_plays_on_after_kill_9(briscola, telegram, http):
    settings = web_settings()
    program = await (await briscola("run", **settings)).logs("Running as")
    people = [telegram.add_person(name) for name in ("Anna", "Bruno")]
    group = telegram.add_group("Bar", people)
    for person, command in zip(people, ("/play 1 duel", "/join"), strict=True):
        person.start()
        person.say(group, command)
    await until(lambda: all(map(hands_of, people)))

    async def nothing():
        pass

    clock = SimpleNamespace(time=time.time())
    club = SimpleNamespace(
        telegram=telegram,
        http=http,
        clock=clock,
        pages=[],
        settle=nothing,
        web_url=settings["web_url"],
    )
    pages = [await Page.open(club, person) for person in people]
    for page in pages:
        await page.ask("open", table=1)
    mover = next(page for page in pages if page.on_turn)
    move = mover.turn | {"move": mover.me["moves"][0]}
    await mover.ask("move", **move)
    await program.kill()

    program = await (await briscola("run", **settings)).logs("Running as")
    page = await Page.open(club, mover.person, table=1)
    assert (await page.ask("move", **move))["type"] == "done"
    assert page.view["deal"]["trick"] == [{"seat": page.me["seat"], "card": move["move"]}]
    program.process.terminate()
    assert (await program.ended()).code == 0
    await page.catch_up()
    assert page.close_code == 1001
    assert not program.logged("ERROR")
