"""Nobody gets in: initData, other people's tables, and Watch."""

import hmac
import json
import logging
from urllib.parse import parse_qs, parse_qsl, urlencode, urlsplit

import pytest

from bot.playground.mini_app import init_data
from bot.web.identity import identify
from bot.web.table import views
from tests.support.club import hands_of, said
from tests.support.pages import Page, web_settings
from tests.support.shortcuts import end

TOKEN, NOW, DAY = "1:key", 1_800_000_000, 24 * 3600
USER = {"id": 7, "first_name": "Zoë / & = +", "language_code": "pt-BR"}
GOOD = init_data(TOKEN, USER, "", NOW)


def altered(**fields):
    return urlencode(dict(parse_qsl(GOOD, keep_blank_values=True)) | fields)


def test_init_data_is_checked_as_telegram_describes():
    user = '{"id": 7,  "first_name":"A\\/B"}'  # As no serialiser of ours would write it.
    key = hmac.new(b"WebAppData", TOKEN.encode(), "sha256").digest()
    text = f"auth_date={NOW}\nchat_type=\nsignature=s\nuser={user}"
    fields = {"user": user, "signature": "s", "chat_type": "", "auth_date": NOW}
    signed = urlencode(fields | {"hash": hmac.new(key, text.encode(), "sha256").hexdigest()})
    assert identify(signed, TOKEN, NOW + 2 * DAY).id == 7
    assert identify(GOOD, TOKEN, NOW).language == "pt"


@pytest.mark.parametrize(
    "offered",
    [
        "",
        "hash=é",
        "%ff=%ff&hash=",
        init_data("1:other", USER, now=NOW),
        init_data(TOKEN, USER, now=NOW - 2 * DAY - 1),
        init_data(TOKEN, USER, now=NOW + DAY),
        init_data(TOKEN, {"id": -7}, now=NOW),  # The kind of id that an erased person's seats get.
        init_data(TOKEN, {"first_name": "No id"}, now=NOW),
        altered(user=json.dumps({"id": 8})),
        altered(start_param="watch1"),
        altered(signature=""),
        altered(hash=""),
        f"user=%7B%22id%22%3A8%7D&{GOOD}",
    ],
)
def test_anything_else_identifies_nobody(offered):
    assert identify(offered, TOKEN, NOW) is None


async def test_a_forger_gets_nothing_and_init_data_stays_out_of_the_logs(club, caplog):
    caplog.set_level(logging.DEBUG)
    people, _ = await club.table()
    forged = init_data("1:other", people[0].to_json(), now=club.clock.time)
    forger = await Page.open(club, people[0], init_data=forged, table=1)
    malformed = await Page.open(club, people[0], table="one")
    await Page.open(club, people[0])

    assert (forger.frames, forger.close_code) == ([], 4401)
    assert (malformed.frames, malformed.close_code) == ([], 4400)
    assert "auth_date" not in caplog.text


async def test_someone_elses_address_shows_nothing_and_takes_no_orders(club):
    await club.table()
    (known,), unknown = await club.people(1), club.person("Nobody")
    for stranger in (known, unknown):
        page = await Page.open(club, stranger, table=1)
        await page.ask("open", table=1)
        for kind in ("hint", "leave", "back", "invite_substitute", "concede", "rematch"):
            assert (await page.ask(kind, table=1))["type"] == "refused"
        assert (await page.ask("review", table=1, deal=1))["type"] == "refused"
        assert not page.got("view")
        assert len(page.got("no_table")) == 2
    assert not await club.query("SELECT 1 FROM people WHERE id = ?", unknown.id)


def watch_link(group):
    (url,) = (b.url for m in group.bot_messages for b in m.buttons if "Watch" in b.label)
    ((way, (value,)),) = parse_qs(urlsplit(url).query).items()
    return way, value


async def test_watch_goes_by_the_private_chat_and_shows_only_what_is_public(club):
    people, group = await club.table()
    way, value = watch_link(group)
    watcher = club.person("Passer-by")
    await club.say(watcher, watcher.chat, f"/{way} {value}")
    (button,) = watcher.chat.last.buttons
    (token,) = parse_qs(urlsplit(button.web_app).query)["watch"]

    pages = [await Page.open(club, person, watch=token) for person in (watcher, people[0])]
    await club.play_cards(people, 9)
    for page in pages:
        assert page.view["deal"]["number"] == 9
        assert all(view["me"] is None for view in page.got("view"))
    assert hands_of(people[0])  # Watching one's own table is not sitting at it.

    await end(club)
    assert pages[0].view["table"]["result"]
    assert (await Page.open(club, watcher, watch=token)).view is None
    await club.say(watcher, watcher.chat, f"/{way} {value}")
    assert said(watcher.chat, "That table is closed")


async def test_with_a_main_mini_app_watch_opens_at_once_and_only_its_own_table(club):
    club.telegram.main_mini_app = club.web_url
    await club.restart()
    _, group = await club.table("1 duel")
    await club.table("1 duel")
    way, value = watch_link(group)
    watcher = club.person("Passer-by", language="it")

    page = await Page.open(club, watcher, start_param=value)
    assert (way, page.view["table"]["id"]) == ("startapp", 1)
    assert page.got("welcome")[0]["language"] == "it"
    for guess in (value.replace("watch1", "watch2"), value[:-1], "watch1", "watch1-é", "watch"):
        assert (await Page.open(club, watcher, start_param=guess)).view is None


async def test_a_group_refuses_a_web_app_button(telegram, http):
    person = telegram.add_person("Anna")
    person.start()
    group = telegram.add_group("Bar", [person])

    async def send(chat, url):
        markup = {"inline_keyboard": [[{"text": "Open", "web_app": {"url": url}}]]}
        fields = {"chat_id": chat.id, "text": "Hello", "reply_markup": json.dumps(markup)}
        async with http.post(
            f"{telegram.url}/bot{telegram.token}/sendMessage", data=fields
        ) as sent:
            return (await sent.json()).get("description")

    assert await send(person.chat, "https://cards.example/") is None
    assert "BUTTON_TYPE_INVALID" in await send(group, "https://cards.example/")
    assert "invalid" in await send(person.chat, "http://cards.example/")


@pytest.mark.parametrize(
    "leak",
    [
        lambda view: {"points": view.points},
        lambda view: {"old": [str(card) for card in view.tricks[0].cards]},
    ],
)
async def test_the_watch_for_leaks_would_see_one(new_club, monkeypatch, leak):
    club = await new_club(**web_settings())
    people, _ = await club.table("1 duel")
    await club.play_cards(people, 4)
    real = views.deal_part
    monkeypatch.setattr(views, "deal_part", lambda n, view, *r: real(n, view, *r) | leak(view))
    await Page.open(club, people[0])
    assert club.peeking.leaks
    club.peeking.leaks.clear()
