"""The live table's page, played in Chromium against the real bot."""

import asyncio
import gzip
import json
import re

import pytest
from playwright.async_api import expect

from bot.playground.mini_app import launch_url
from engine.players.coach import Hint, Mistake
from engine.variants import Variant
from tests.bot.chat.tables.test_chiamata import deck_with
from tests.support.browser import phone
from tests.support.club import QuickThinker, hand_of, said, turn_of
from tests.support.friends import friends_table, link_in, open_for_friends
from tests.support.pages import web_settings
from tests.support.shortcuts import at_table, end, finish_deal, make_moves, play_one

HAND, PLAYABLE, TRICK = "button[data-card]", "button[data-card]:enabled", ".played:not(.leaving)"
SOCKET = re.compile("/table/socket")
MOST_BYTES = 150_000


class Coach(QuickThinker):
    async def hint(self, view, seed):
        return Hint(view.hand[1], 0.6)

    async def review(self, turns, seed):
        view, card = turns[0]
        return [Mistake(trick=1, played=card, better=view.hand[-1], cost=0.1)]


@pytest.fixture
async def club(new_club):
    return await new_club(thinker=Coach(), **web_settings())


def button(page, name):
    return page.get_by_role("button", name=name)


async def cards(page, selector):
    return await page.locator(selector).evaluate_all("all => all.map(each => each.dataset.card)")


async def moves(club):
    await club.settle()
    return (await club.query("SELECT count(*) FROM moves"))[0][0]


async def from_telegram(page, name, data=None):
    await page.evaluate("([name, data]) => Telegram.WebView.receiveEvent(name, data)", [name, data])


async def posted(page, name):
    return [data for sent, data in await page.evaluate("posted") if sent == name]


async def duel(club):
    """The person who leads, and the other."""
    people, _ = await club.table("2 duel")
    return sorted(people, key=lambda person: not turn_of(person))


def intercepting(on_move):
    """Puts `on_move(frame, page_end, server_end)` in the way of each move."""

    def connect(page_end):
        server_end = page_end.connect_to_server()

        def relay(text):
            if (frame := json.loads(text))["type"] == "move":
                on_move(frame, page_end, server_end)
            else:
                server_end.send(text)

        page_end.on_message(relay)

    return lambda page: page.route_web_socket(SOCKET, connect)


async def hurry(page):
    """Shortens the pauses in which the page shows each card and trick."""
    await page.add_init_script(
        "{ const now = performance.now.bind(performance); performance.now = () => 8 * now(); }"
    )


async def test_two_pages_and_two_chats_play_a_match_through_a_restart(club, visit):
    people = [*await club.people(1, language="it"), *await club.people(3)]
    await club.table("1", people=people)
    pages = [
        await visit(people[0], theme={"bg_color": "#101820"}, prepare=hurry),
        await visit(people[1], prepare=hurry),
    ]
    for page in pages:
        await expect(page.locator(HAND)).to_have_count(3)

    async def turn(tx):
        return (await tx.deals.latest(await tx.tables.get(1))).turn

    has_restarted = False
    for number in range(40):
        if (seat := await club.app.runner.read(turn)) >= len(pages):
            await club.play_card([people[seat]])
            continue
        page = pages[seat]
        await expect(page.locator(PLAYABLE).first).to_be_visible()
        await expect(pages[1 - seat].locator(PLAYABLE)).to_have_count(0)
        if number > 17 and not has_restarted:
            hand, has_restarted = await cards(page, HAND), True
            await club.stop()
            await expect(page.locator(PLAYABLE)).to_have_count(0)
            await expect(pages[1].get_by_text("Reconnecting…")).to_be_visible()
            await club.start()
            await expect(page.locator(PLAYABLE)).to_have_count(3)
            assert await cards(page, HAND) == hand
        await page.locator(PLAYABLE).first.press("Enter")  # Taps this quick would be double taps.
        async with asyncio.timeout(20):
            while await moves(club) == number:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    assert await club.query("SELECT count(*), sum(by_computer) FROM moves") == [(40, 0)]
    italian, english = (page.locator(".panel.full h2") for page in pages)
    await expect(english).to_have_text(re.compile("You won!|You lost"))
    has_won = await english.text_content() == "You won!"
    await expect(italian).to_have_text("Avete perso" if has_won else "Avete vinto!")
    await button(pages[0], "Rivincita").click()
    await expect(pages[0].get_by_text("Mancano 3 giocatori")).to_be_visible()
    await expect(button(pages[1], "Join the rematch")).to_be_visible()


async def test_a_deal_of_chiamata_in_italian_on_a_small_phone(club, visit, monkeypatch):
    monkeypatch.setattr(Variant, "shuffled", lambda *_: deck_with())
    people, _ = await club.table("2 chiamata", people=await club.people(5, language="it"))
    page = await visit(people[2], size={"width": 320, "height": 568})  # Carla speaks second.
    await expect(page.get_by_text("Parla Bruno")).to_be_visible()
    assert await cards(page, HAND) == ["4c", "2c", "5f", "4f", "2f", "5s", "4s", "2s"]

    await make_moves(club, "2")
    await expect(page.locator(".bid")).to_have_text(["62", "63", "64", "71×2"])
    await button(page, "Altro").click()
    for name in ("8", "0", "Cancella", "5", "Chiamo"):
        await page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
    await expect(page.get_by_text("Parla Dario")).to_be_visible()
    await expect(page.locator(".spoken li")).to_have_text(["Bruno2", "Tu2 a 85"])

    await make_moves(club, "pass", "pass", "pass", "pass")
    await expect(page.locator(".suits small")).to_have_count(3)  # She holds three of the twos.
    await button(page, "2 di quadri").click()
    await expect(page.get_by_text("Gioca Bruno")).to_be_visible()
    await make_moves(club, "5c")
    await page.locator(PLAYABLE).first.click()
    await expect(page.get_by_text("Gioca Dario")).to_be_visible()
    await make_moves(club, "5d", "6s", "2d")
    await expect(page.locator("[data-mark=called]")).to_have_attribute("data-card", "2d")
    await expect(page.locator("#call")).to_contain_text("Il socio è Anna!")

    await finish_deal(club)
    await expect(page.locator(".panel")).to_contain_text(re.compile("Chiamata persa.*85 · ×3"))
    rows = ["Tuchiamante−6−6", "Annasocio−3−3", "Dario+3+3", "Elena+3+3", "Bruno+3+3"]
    await expect(page.locator(".scores tbody tr")).to_have_text(rows)


async def test_a_card_moves_at_once_and_comes_back_with_the_reason_if_refused(club, visit):
    held = asyncio.Queue()
    leader, _ = await duel(club)
    page = await visit(leader, prepare=intercepting(lambda *move: held.put_nowait(move)))
    await expect(page.locator(PLAYABLE)).to_have_count(3)
    hand = await cards(page, HAND)

    await page.locator(PLAYABLE).nth(1).dblclick()
    frame, _, server = await held.get()
    assert await cards(page, TRICK) == [hand[1]]
    await expect(page.locator(PLAYABLE)).to_have_count(0)

    server.send(json.dumps(frame | {"move": "Zz"}))
    await expect(page.get_by_role("status")).to_have_text("You don't hold that card.")
    await expect(page.locator(PLAYABLE)).to_have_count(3)
    assert (await cards(page, HAND), await cards(page, TRICK), held.qsize()) == (hand, [], 0)


async def test_a_move_lost_with_its_socket_is_sent_again(club, visit):
    lost = []

    def lose_the_first(frame, page_end, server_end):
        if lost:
            server_end.send(json.dumps(frame))
        else:
            lost.append(asyncio.create_task(page_end.close(code=1001)))

    leader, other = await duel(club)
    page, across = await visit(leader, prepare=intercepting(lose_the_first)), await visit(other)
    await page.locator(PLAYABLE).first.click()

    await expect(across.locator(PLAYABLE)).to_have_count(3)
    assert await cards(across, TRICK) == await cards(page, TRICK)
    assert await moves(club) == 1


async def test_the_keyboard_plays_and_a_screen_reader_hears_the_trick(club, visit):
    leader, other = await duel(club)
    first, second = await visit(leader), await visit(other)
    await expect(first.locator(PLAYABLE)).to_have_count(3)
    await expect(second.locator(HAND)).to_have_count(3)
    played = [(await cards(first, HAND))[2], (await cards(second, HAND))[1]]

    await first.keyboard.press("3")
    await expect(second.locator(PLAYABLE)).to_have_count(3)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        await second.keyboard.press(key)

    heard = rf"{leader.first_name}: \w+ of \w+Your turnYou: .+ takes? \d+ points?You drew \w+ of"
    await expect(second.get_by_role("log")).to_contain_text(re.compile(heard))
    assert {"type": "impact", "impact_style": "medium"} in await posted(
        second, "web_app_trigger_haptic_feedback"
    )
    await button(second, "Last trick").click()
    assert await cards(second, "dialog [data-card]") == played


async def test_the_page_follows_telegram(club, visit):
    leader, _ = await duel(club)
    page = await visit(leader, theme={"bg_color": "#101820"})
    await expect(page.locator("html")).to_have_css("background-color", "rgb(16, 24, 32)")
    await expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert await posted(page, "web_app_setup_swipe_behavior") == [{"allow_vertical_swipe": False}]

    await from_telegram(page, "theme_changed", {"theme_params": {"bg_color": "#fafafa"}})
    await from_telegram(page, "safe_area_changed", {"top": 20, "bottom": 34})
    await from_telegram(page, "content_safe_area_changed", {"top": 40})
    await expect(page.locator("html")).to_have_attribute("data-theme", "light")
    await expect(page.locator("body")).to_have_css("padding", "60px 0px 34px")

    await button(page, "Menu").click()
    await page.get_by_role("switch", name="Sounds", checked=True).click()
    await from_telegram(page, "back_button_pressed")
    await page.wait_for_selector("dialog:not(:has(h2))", state="attached")
    shown = await posted(page, "web_app_setup_back_button")
    assert shown == [{"is_visible": True}, {"is_visible": False}]
    await page.reload()
    await button(page, "Menu").click()
    await expect(page.get_by_role("switch", name="Sounds")).not_to_be_checked()


async def test_signals_absence_a_substitute_and_conceding(club, visit):
    people = await club.people(4)
    people[2].first_name = "<b>Carla"
    group = club.group(people)
    await club.say(people[0], group, "/settings")
    await club.tap(people[0], group.last, "Signals")
    await club.table(people=people, group=group)
    anna, carla = await visit(people[0]), await visit(people[2])
    await expect(anna.locator(".seat.top .name")).to_have_text("<b>Carla")

    await button(carla, "Signals").click()
    await button(carla, "Trump ace").click()
    await expect(anna.locator(".seat.top .bubble")).to_contain_text("Trump ace")

    for label in ("Menu", "Step away", "I'm back"):
        await button(carla, label).click()
    await expect(button(carla, "I'm back")).to_be_hidden()
    for label in ("Menu", "Step away"):
        await button(carla, label).click()
    await expect(anna.locator(".seat.top")).to_contain_text("away")
    await button(anna, "Menu").click()
    await button(anna.get_by_role("dialog"), "Find a substitute").click()
    await expect(anna.get_by_role("status")).to_have_text("I've asked in the group.")
    await club.wait_for(lambda: said(group, "needs a partner"))

    for label in ("Menu", "Concede", "Play on", "Menu", "Concede"):
        await button(anna, label).click()
    assert await club.query("SELECT ending FROM tables") == [(None,)]
    await button(anna, "Concede").click()
    await expect(carla.locator(".panel")).to_contain_text("You lostconceded")


async def test_a_private_game_has_a_level_and_a_hint(club, visit):
    (person,) = await club.people(1)
    await club.say(person, person.chat, "/play 1 duel")
    await club.on_turn([person])
    page = await visit(person)
    await button(page, "Menu").click()
    await button(page, "Rookie").click()
    await expect(button(page, "Rookie")).to_have_attribute("aria-pressed", "true")
    await page.keyboard.press("Escape")

    await button(page, "Hint").click()
    await expect(page.get_by_role("status")).to_contain_text("about 60%")
    assert await cards(page, "[data-mark=hinted]") == (await cards(page, HAND))[1:2]


async def test_a_deals_result_its_review_and_the_next_deal(club, visit):
    leader, _ = await duel(club)
    page = await visit(leader)
    await expect(page.locator(HAND)).to_have_count(3)
    await finish_deal(club)

    await expect(page.locator(".totals strong")).to_have_count(2)
    await page.wait_for_function("() => !document.getAnimations().length")  # The count runs up.
    assert sum(map(int, await page.locator(".totals strong").all_text_contents())) == 120
    await button(page, "Review").click()
    await expect(page.get_by_role("dialog")).to_contain_text("about 10 more deals in 100")
    await club.wait(6)
    await expect(page.locator("#header")).to_contain_text("Deal 2")
    await expect(page.locator(HAND)).to_have_count(3)


async def test_switching_tables_outlasts_a_restart(club, visit):
    people, _ = await club.table("1 duel")
    await club.table("1 duel", people=people, group=club.group(people, "Circolo"))
    page = await visit(people[0])
    await expect(page.locator("h1")).to_have_text("Bar Sport")
    await button(page, "Tables").click()
    await button(page, "Circolo").click()
    await expect(page.locator("h1")).to_have_text("Circolo")

    await club.restart()
    await at_table(club, play_one, 2)
    await expect(page.locator(TRICK)).to_have_count(1)
    await expect(page.locator("h1")).to_have_text("Circolo")


async def test_a_winner_goes_on_to_the_next_tournament_match(club, visit):
    people = await club.people(8)
    group = club.group(people)
    await club.say(people[0], group, "/tournament 4 fixed 1")
    for person in people:
        await club.tap(person, said(group, "Tournament")[-1], "Any partner")
    await club.on_turn(people)
    ((winner,),) = await club.query("SELECT person_id FROM seats WHERE table_id = 1 AND seat = 0")
    page = await visit(next(person for person in people if person.id == winner))
    await expect(page.locator("h1")).to_contain_text("Semi-final")
    for table in (1, 2):
        await end(club, table_id=table)
    await club.wait(30)

    await button(page, "Next match").click()
    await expect(page.locator("h1")).to_have_text(re.compile("· Final$"))
    await expect(page.locator(HAND)).to_have_count(3)


async def test_a_stranger_sees_no_card_and_an_old_link_says_what_to_do(club, visit):
    leader, _ = await duel(club)
    stranger = await visit(club.person())
    await button(stranger, "Back to the chat").click()
    assert await posted(stranger, "web_app_close") == [{}]
    assert await cards(stranger, "[data-card]") == []

    url, token = f"{club.web_url}/table/?table=1&again", club.telegram.token
    await stranger.goto(launch_url(url, token, leader.to_json(), now=club.clock.time - 10**6))
    await expect(stranger.get_by_text("Open the table again")).to_be_visible()


@pytest.mark.parametrize("deck", ["french", "italian"])
async def test_the_table_is_playable_within_its_size(club, visit, deck):
    people = await club.people(2, language="it")
    await club.table("1 duel", people=people)
    responses = []

    async def listen(page):
        page.on("response", lambda response: responses.append(response))

    page = await visit(await club.on_turn(people), prepare=listen)
    await expect(page.locator(PLAYABLE)).to_have_count(3)

    bodies = [await each.body() for each in responses if "/cards/" not in each.url]
    art = await club.http.get(f"{club.web_url}/cards/{deck}.svg", raise_for_status=True)
    assert sum(len(gzip.compress(body)) for body in [*bodies, await art.read()]) < MOST_BYTES


async def test_a_second_visit_asks_for_no_script_or_style(club, visit):
    leader, _ = await duel(club)
    page = await visit(leader)
    await expect(page.locator(PLAYABLE)).to_have_count(3)
    address = page.url

    await page.goto("about:blank")
    await page.goto(address)

    await expect(page.locator(PLAYABLE)).to_have_count(3)
    loaded = await page.evaluate("performance.getEntriesByType('resource').map(e => e.toJSON())")
    sizes = [each["transferSize"] for each in loaded if each["name"].endswith((".js", ".css"))]
    assert set(sizes) == {0}


def crowded(view, players):
    """The view at a table of this size, with a full hand and every other seat's card played."""
    hand = ["Ac", "3c", "Kd", "7d", "Qf", "2f", "Js", "5s"][: 8 if players == 5 else 3]
    count = players if players % 2 else 2
    seat = {"name": "Massimiliano Alessandro", "computer": False, "away": False}
    view["table"] |= {
        "players": players,
        "seats": [seat | {"side": n % count} for n in range(players)],
        "sides": [list(range(side, players, count)) for side in range(count)],
        "score": [10] * count,
    }
    trick = [{"seat": n, "card": f"{n + 1}d"} for n in range(1, players)]
    view["deal"] |= {"hand_sizes": [len(hand)] * players, "trick": trick, "turn": 0}
    view["me"] |= {"seat": 0, "hand": hand, "moves": hand, "on_turn": True}
    return json.dumps(view)


async def test_every_card_is_in_sight_for_two_to_six_players_on_any_screen(club, visit):
    views = asyncio.Queue()

    def connect(page_end):
        def relay(text):
            if (frame := json.loads(text))["type"] == "view":
                views.put_nowait((frame, page_end))
            elif frame["type"] != "clock":
                page_end.send(text)

        page_end.connect_to_server().on_message(relay)

    leader, _ = await duel(club)
    page = await visit(leader, prepare=lambda page: page.route_web_socket(SOCKET, connect))
    await page.emulate_media(reduced_motion="reduce")
    view, page_end = await views.get()
    for players in range(2, 7):
        page_end.send(crowded(view, players))
        await expect(page.locator(TRICK)).to_have_count(players - 1)
        for width, height in ((320, 568), (390, 844), (740, 360), (1280, 800)):
            await page.set_viewport_size({"width": width, "height": height})
            await page.evaluate(
                "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
            )
            boxes = await page.locator("[data-card], .avatar").evaluate_all(
                """all => all.map(each => {
                    const box = each.getBoundingClientRect();
                    const middle = [box.x + box.width / 2, box.y + box.height / 2];
                    const onTop = each.contains(document.elementFromPoint(...middle));
                    return {...box.toJSON(), onTop, isHand: each.matches("button")};
                })"""
            )
            where = (players, width)
            assert all(box["onTop"] for box in boxes), where
            assert all(0 <= box["left"] < box["right"] <= width for box in boxes), where
            assert all(box["width"] >= 44 for box in boxes if box["isHand"]), where


async def test_the_playground_opens_a_hands_button_in_a_sheet(club):
    people, _ = await club.table("1 duel")
    (label,) = [each.label for each in hand_of(people[0]).buttons if each.web_app]
    async with phone() as page:
        find = page.get_by_test_id
        await page.goto(club.telegram.url)
        await find("chat-private").click()
        await button(page, label).click()
        table = find("mini-app").content_frame
        await expect(table.locator(HAND)).to_have_count(3)

        await expect(table.locator("html")).to_have_attribute("data-theme", "light")
        await find("mini-app-theme").click()
        await expect(table.locator("html")).to_have_attribute("data-theme", "dark")

        await button(table, "Menu").click()
        await find("mini-app-back").click()
        await expect(table.get_by_role("dialog")).to_be_hidden()
        await button(table, "Talk").click()
        await table.get_by_label("Say something").fill("Ciao")
        await button(table, "Send").click()
        await expect(table.get_by_role("dialog")).to_be_hidden()
        await club.wait_for(lambda: hand_of(people[1]).text.endswith(": Ciao"))
        await button(table, "Menu").press("Enter")  # A tap here would be Send's double.
        await button(table, "Back to the chat").click()
        await expect(find("mini-app")).to_have_count(0)


async def test_watch_opens_from_the_group_and_shows_no_hand(club):
    club.telegram.main_mini_app = club.web_url
    await club.restart()
    people = await club.people(5)
    await club.table(people=people[1:], group=club.group(people))
    async with phone() as page:
        await page.goto(club.telegram.url)
        await page.get_by_test_id("chat-group").click()
        await button(page, "Watch").click()
        table = page.get_by_test_id("mini-app").content_frame
        await expect(table.locator(".seat")).to_have_count(4)
        await club.play_cards(people, 2)

        await expect(table.locator(TRICK)).to_have_count(2)
        await expect(table.locator("[data-card]")).to_have_count(3)  # With the face-up card.
        await expect(table.locator(HAND)).to_have_count(0)


async def test_talk_is_read_and_typed_as_text_and_can_be_muted(club, visit):
    first, second = await duel(club)
    page = await visit(second)
    await button(page, "Talk").click()
    await page.get_by_label("Say something").fill("half a sen")
    await club.say(first, first.chat, "<i>hi")
    await club.play_card([first])

    await expect(page.locator(".talk")).to_have_text(f"{first.first_name}: <i>hi")
    await expect(page.locator("#sheet")).to_contain_text("Your turn")
    await page.keyboard.type("tence 1")
    await page.keyboard.press("Enter")
    await expect(page.locator("#sheet")).to_be_hidden()
    assert await moves(club) == 1
    assert hand_of(first).text.endswith(f"{second.first_name}: half a sentence 1")

    await button(page, "Menu").click()
    await page.get_by_role("switch", name="Table talk").click()
    await expect(page.get_by_role("switch", name="Table talk")).not_to_be_checked()


async def test_a_table_for_friends_offers_its_link(club, visit):
    (anna,) = await club.people(1)
    link = link_in(await open_for_friends(club, anna))
    page = await visit(anna)
    await button(page, "Invite friends").click()
    (opened,) = await posted(page, "web_app_open_tg_link")
    assert opened["path_full"].startswith("/share/url?url=https%3A%2F%2Ft.me%2F")
    assert f"start%3D{link}&" in opened["path_full"]


async def test_a_trios_last_deal_has_a_name_beside_each_figure(club, visit):
    (_, bruno, _), _ = await friends_table(club, 3)
    await finish_deal(club)
    table = await club.app.runner.read(lambda tx: tx.tables.get(1))
    annas, brunos, carlas = table.match.points

    page = await visit(bruno)

    line = rf"Last deal: \W*You\W+{brunos}, \W*Carla\W+{carlas}, \W*Anna\W+{annas}"
    await expect(page.get_by_text(re.compile(line))).to_be_visible()
