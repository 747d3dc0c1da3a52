"""One game in two front ends: where a hand is shown, and whose time runs."""

import math

import pytest

from bot.playground import Change
from bot.services.tables.presence import arrive_on_page
from engine.cards import parse_card
from storage.chat.messages import Urgency
from tests.support.club import hand_of, hands_of, said, turn_of
from tests.support.pages import Page, web_settings
from tests.support.shortcuts import finish_deal


@pytest.fixture
async def duel(club):
    """Whoever has the turn, and the other."""
    people, _ = await club.table("1 duel")
    first = await club.on_turn(people)
    return first, people[1 - people.index(first)]


def record(club, person):
    changes = []

    def note(change, message):
        if message.chat is person.chat and change is not Change.DELETED:
            changes.append((change, message.text, message.silent))

    club.telegram.listeners.append(note)
    return changes


async def time_left(club):
    """By the stored clock or, in a turn's first seconds on a page, by the one in memory."""
    due = await club.query("SELECT due_at FROM deadlines WHERE kind = 'turn'")
    feed = club.app.sockets and club.app.sockets.hub.feeds.get(1)
    if not due and feed and feed.counted_from is not None:
        return feed._turn_clock()["left"]
    return due[0][0] - club.clock.time if due else None


async def whole_turn(club):
    return 2 * (await club.query("SELECT turn_seconds FROM tables"))[0][0]


@pytest.mark.parametrize("pictures", [False, True])
async def test_opening_the_page_costs_one_edit(new_club, pictures):
    club = await new_club(pictures=pictures, **web_settings())
    people, _ = await club.table("1 duel")
    first = await club.on_turn(people)
    (button,) = (button for button in turn_of(first).buttons if button.web_app)
    assert button.web_app == f"{club.web_url}/table/?table=1"
    changes = record(club, first)

    page = await Page.open(club, first, table=1)
    await club.wait(await whole_turn(club) / 2 + 1)  # Past the reminder.
    await page.play()
    await club.play_card(people)

    ((change, text, _),) = changes
    assert change is Change.EDITED
    assert "live table" in text
    assert "Your turn" not in text


async def test_without_an_address_there_is_no_page_and_no_watch(new_club):
    club = await new_club()
    people, group = await club.table("1 duel")
    buttons = [b for chat in (group, people[0].chat) for m in chat.bot_messages for b in m.buttons]
    assert not [button for button in buttons if button.web_app or "Watch" in button.label]


async def test_the_clock_starts_when_the_page_has_shown_the_turn(club, duel):
    page = await Page.open(club, duel[1], acknowledges=False)
    await club.play_card(duel)
    await club.wait(4)
    assert page.on_turn
    assert await time_left(club) is None

    await page.ask("shown", **page.turn)
    whole = await whole_turn(club)
    assert await time_left(club) == whole
    assert page.view["deal"]["clock"] == {"seconds": whole, "left": whole, "waits": True}
    began = club.clock.time
    await club.wait_for(lambda: page.got("clock"))
    left = whole - (club.clock.time - began)
    assert await time_left(club) == left
    assert page.got("clock")[-1]["clock"] == {"seconds": whole, "left": left}
    await club.wait(left - 1)
    assert not page.me["timed_out"]
    await club.wait(1)
    assert page.me["timed_out"]


async def test_a_quick_turn_on_a_page_stores_no_clock(club, duel):
    pages = [await Page.open(club, person) for person in duel]
    await pages[0].play()
    await club.wait(5)
    commits = []
    club.app.runner.on_commit.append(lambda tx: commits.append(tx.deadlines.earliest_set))
    await pages[1].play()

    assert min(commits) == math.inf
    assert not pages[0].got("clock")


async def test_the_memory_has_room_for_each_table_on_a_page(club, duel):
    shelf = club.app.runner._database._connection.memory.tables
    room, page = shelf.room, await Page.open(club, duel[0])
    await club.wait(1)
    assert shelf.room > room

    await page.close()
    await club.wait(6)
    assert shelf.room == room


async def test_a_page_that_opens_in_a_turns_first_seconds_is_told_what_is_left(club, duel):
    await Page.open(club, duel[1])
    await club.play_card(duel)
    await club.wait(3)
    whole = await whole_turn(club)

    page = await Page.open(club, duel[0])

    assert page.view["deal"]["clock"] == {"seconds": whole, "left": whole - 3}


async def test_a_page_that_closes_in_a_turns_first_seconds_gains_no_time(club, duel):
    page = await Page.open(club, duel[1])
    await club.play_card(duel)
    await club.wait(4)
    await page.set_visible(True)
    await page.close()

    await club.wait_for(lambda: turn_of(duel[1]))
    assert await time_left(club) == await whole_turn(club) - 4


@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_restart_in_a_turns_first_seconds_starts_its_clock_again(club, duel, comes_back):
    await Page.open(club, duel[1])
    await club.play_card(duel)
    await club.wait(4)
    await club.restart()
    if comes_back:
        await Page.open(club, duel[1])
    else:
        await club.wait_for(lambda: turn_of(duel[1]))

    assert await time_left(club) == await whole_turn(club)
    await club.wait(await whole_turn(club))
    assert await club.query("SELECT count(*) FROM moves") == [(2,)]


async def test_only_the_player_on_turn_can_start_its_clock(club, duel):
    pages = [await Page.open(club, person, acknowledges=person is duel[0]) for person in duel]
    await pages[0].play()
    await pages[0].ask("shown", **pages[0].turn)
    assert await time_left(club) is None


async def test_a_turn_that_is_not_acknowledged_rings_in_the_chat(club, duel):
    await Page.open(club, duel[1], acknowledges=False)
    await club.play_card(duel)
    changes, began = record(club, duel[1]), club.clock.time

    await club.wait_for(lambda: turn_of(duel[1]))
    assert 5 <= club.clock.time - began <= 6
    assert await time_left(club) == await whole_turn(club)
    await club.wait(10)  # Its heartbeats do not win the hand back.
    ((change, _, silent),) = changes
    assert (change, silent) == (Change.SENT, False)


@pytest.mark.parametrize("how", ["closes", "hides", "dies"])
async def test_the_hand_comes_back_with_the_time_that_was_left(club, duel, how):
    page = await Page.open(club, duel[0])
    await club.wait(20)
    await page.set_visible(True)
    left, began, changes = await time_left(club), club.clock.time, record(club, duel[0])
    page.beats = how == "hides"
    if how != "dies":
        await (page.close() if how == "closes" else page.set_visible(False))

    await club.wait_for(lambda: turn_of(duel[0]))
    assert club.clock.time - began <= (8.5 if how == "dies" else 2.5)
    assert [silent for _, _, silent in changes] == [False]
    if how == "dies":
        await club.wait_for(lambda: len(changes) == 2, most_seconds=60)
    assert await time_left(club) == left


async def go_silent(club, page):
    """Returns the time that was left at the page's last heartbeat, once the bot has noticed."""
    await page.set_visible(True)
    left, page.beats = await time_left(club), False
    await club.wait(8)
    return left


async def test_a_silent_page_pauses_its_clock_and_the_others_see_why(club):
    people, group = await club.table("1")
    first = await club.on_turn(people)
    on_page, in_chat, _ = (person for person in people if person is not first)
    page, across = await Page.open(club, first), await Page.open(club, on_page)
    await club.wait(20)
    left = await go_silent(club, page)
    await club.wait(22)

    why = f"{first.first_name} is offline: clock paused"
    assert await time_left(club) is None
    assert why in hand_of(in_chat).text
    assert said(group, why)
    assert "your clock waits" in turn_of(first).text
    assert across.view["deal"]["clock"] == {"seconds": 120, "left": left, "paused": True}

    await Page.open(club, first)
    assert await time_left(club) == left
    assert across.view["deal"]["clock"] == {"seconds": 120, "left": left}
    await club.wait(5)
    assert why not in hand_of(in_chat).text
    assert not said(group, why)


async def test_the_pause_lasts_a_minute_once_in_a_deal_and_outlasts_a_restart(club, duel):
    left = await go_silent(club, await Page.open(club, duel[0]))
    await club.restart()
    await club.wait(50)
    assert await time_left(club) is None
    await club.wait(3)
    assert await time_left(club) == pytest.approx(left, abs=1.5)

    await club.restart()
    await go_silent(club, await Page.open(club, duel[0]))
    assert await time_left(club) is not None


async def test_each_deal_has_a_pause_and_a_move_in_the_chat_ends_it(club):
    people, _ = await club.table("2 duel")
    first = await club.on_turn(people)
    for _ in range(2):
        if await club.on_turn(people) is not first:
            await club.play_card(people)
        await go_silent(club, await Page.open(club, first))
        assert await time_left(club) is None
        await club.play_card([first])
        await club.on_turn(people)
        assert await time_left(club) is not None
        await finish_deal(club)
        await club.wait(6)


@pytest.mark.parametrize("seconds_before", [0, 20])
async def test_a_turn_that_comes_to_a_silent_page_waits_too(club, duel, seconds_before):
    page = await Page.open(club, duel[1])
    page.beats = False
    await club.wait(seconds_before)
    await club.play_card(duel[:1])
    await club.wait(55)
    assert turn_of(duel[1])
    assert await time_left(club) is None
    await club.wait(6)
    assert await time_left(club) == pytest.approx(await whole_turn(club), abs=1.5)


async def test_out_of_turn_a_silent_page_has_its_hand_back_within_ten_seconds(club, duel):
    page = await Page.open(club, duel[1])
    changes = record(club, duel[1])
    await club.wait(30)
    await page.set_visible(True)
    page.beats = False
    await club.wait(9)
    assert not changes
    await club.wait(1)
    assert hands_of(duel[1])


async def test_the_group_follows_a_table_whose_players_are_all_on_pages(club):
    people, group = await club.table("1 duel")
    pages = [await Page.open(club, person) for person in people]
    asked = []
    club.app.runner.on_commit.append(lambda tx: asked.extend(tx.messages.made_stale))
    for _ in range(3):
        page = next(page for page in pages if page.on_turn)
        card = parse_card(page.me["moves"][0])
        await page.play()
        assert said(group, card.label)

    assert [stale.urgency for stale in asked] == [Urgency.UNWATCHED] * 3


async def test_a_page_that_is_back_before_its_turn_keeps_its_pause(club, duel):
    page = await Page.open(club, duel[1])
    await go_silent(club, page)
    page.beats = True
    await club.wait(4)
    await club.play_card(duel[:1])
    assert await time_left(club) == await whole_turn(club)
    assert page.view["pause"] == 60


async def test_out_of_turn_it_comes_back_without_a_sound(club, duel):
    page = await Page.open(club, duel[1])
    changes = record(club, duel[1])
    await page.close()
    await club.wait(3)
    assert [change for change, _, _ in changes] == [Change.EDITED]
    assert hands_of(duel[1])


async def test_time_does_not_run_out_on_a_dead_socket(club, duel):
    page = await Page.open(club, duel[0])
    await club.wait(await time_left(club) - 5)
    await page.set_visible(True)
    page.beats = False
    await club.wait(6)
    assert turn_of(duel[0])
    assert await club.query("SELECT count(*) FROM moves") == [(0,)]


@pytest.mark.parametrize("acknowledges", [True, False])
async def test_coming_and_going_cannot_hold_the_table_up(club, duel, acknowledges):
    await (await Page.open(club, duel[1])).close()
    await club.play_card(duel)
    end = club.clock.time + await whole_turn(club) + 15
    while club.clock.time < end:
        page = await Page.open(club, duel[1], acknowledges=acknowledges)
        page.beats = False
        await club.wait(8 if acknowledges else 1)
        await page.close()
    assert await club.query("SELECT by_computer FROM moves WHERE move = 1") == [(1,)]


async def test_reconnecting_and_a_second_page_cost_no_message(club, duel):
    page = await Page.open(club, duel[0])
    changes = record(club, duel[0])
    await page.close()
    await club.wait(1)
    second, _ = await Page.open(club, duel[0]), await Page.open(club, duel[0])
    await second.close()
    await club.wait(10)
    await club.restart()
    await club.wait(3)
    page = await Page.open(club, duel[0])
    await club.wait(10)
    assert not changes
    assert page.view["deal"]["clock"]["left"] == pytest.approx(await time_left(club) + 10, abs=0.1)


@pytest.mark.parametrize("with_pages", [True, False])
async def test_after_a_restart_a_hand_whose_page_stays_away_comes_back(club, duel, with_pages):
    for person in duel:
        await Page.open(club, person)
    if not with_pages:
        club._settings.clear()
    await club.restart()
    await club.wait_for(lambda: turn_of(duel[0]) and hands_of(duel[1]), most_seconds=7)


async def test_a_page_hears_of_time_that_is_given_back(club, duel):
    page = await Page.open(club, duel[0])
    club.telegram.faults.outage = True
    await club.wait(30)
    club.telegram.faults.outage = False
    await club.wait_for(lambda: page.got("clock"))
    assert page.got("clock")[-1]["clock"]["left"] == pytest.approx(await time_left(club), abs=0.1)


async def test_rooms_are_forgotten_once_nobody_needs_them(club, duel):
    await (await Page.open(club, duel[0])).close()
    await club.wait(4)
    hub = club.app.sockets.hub
    assert (hub.feeds, hub.pages, club.app.sockets.count()) == ({}, {}, 0)


async def test_an_arrival_that_commits_after_its_page_has_gone_is_undone(club, duel):
    await club.app.runner.run(lambda work: arrive_on_page(work, duel[0].id, 1))
    await club.wait(2)
    assert await club.query("SELECT count(*) FROM seats WHERE on_page") == [(0,)]
    assert turn_of(duel[0])


@pytest.mark.logs_errors
async def test_an_unreadable_table_on_a_page_does_not_stop_the_start(club, duel):
    await Page.open(club, duel[0])
    await club.query("UPDATE deals SET deck = 'Zz'")
    await club.restart()
    assert (await Page.open(club, club.person())).got("welcome")
