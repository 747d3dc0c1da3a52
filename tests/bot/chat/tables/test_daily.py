"""The deal of the day, in the chat and on the page."""

import json
import re
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

from tests.support.club import QuickThinker, hand_of, hands_of, said, turn_of
from tests.support.pages import Page, web_settings
from tests.support.peeking import CARD
from tests.support.shortcuts import at_table

DAY = 24 * 3600
MOVES = "SELECT card FROM moves WHERE table_id = ? ORDER BY move"


class SleepyThinker(QuickThinker):
    is_ready = False

    async def full_strength(self, view, seed):
        return await super().full_strength(view, seed) if self.is_ready else None


async def start(club, *people):
    for person in people:
        await club.say(person, person.chat, "/daily")


async def finish(club, *people):
    await club.play_until(people, lambda: not any(map(hands_of, people)) and all(map(done, people)))
    await club.wait(1)


def done(person):
    return "Deal of the day" in person.chat.last.text and "You took" in person.chat.last.text


def points_of(person):
    return re.search(r"You took (\d+)", said(person.chat, "You took")[-1].text)[1]


async def friends(club):
    people = await club.people(2)
    group = club.group(people)
    for person in people:
        await club.say(person, group, "/daily")
    return *people, group


async def wait_until_midnight(club, seconds):
    now = datetime.fromtimestamp(club.clock.time, ZoneInfo("Europe/Rome"))
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0).timestamp() + DAY
    await club.wait(midnight + seconds - club.clock.time, leap=True)


async def test_the_same_play_meets_the_same_replies_and_changes_no_figures(club):
    anna, bruno, group = await friends(club)
    await start(club, anna)
    await club.restart()
    await club.tap(bruno, group.last, "Play it")
    await finish(club, anna, bruno)

    assert await club.query(MOVES, 1) == await club.query(MOVES, 2)
    ((par,),) = await club.query("SELECT par FROM daily_deals")
    assert f"Master takes {par} from your seat" in anna.chat.last.text
    assert not said(anna.chat, "match")
    (scores,) = group.bot_messages
    assert f"{points_of(anna)}  Anna · 🔥 1 day" in scores.text
    assert not CARD.search(scores.text)
    assert not await club.query("SELECT * FROM practice")

    await start(club, anna)
    await club.tap_data(anna, anna.chat.last, "r:1")
    assert await club.query("SELECT count(*) FROM tables") == [(2,)]
    assert not [label for m in anna.chat.bot_messages for label in m.labels if "Rematch" in label]


async def test_an_attempt_has_no_hint_and_waits_until_midnight(club):
    (anna,) = await club.people(1)
    await start(club, anna)
    await club.on_turn([anna])
    assert len(hand_of(anna).labels) == 3
    for command in ("/leave", "/cancel"):
        await club.say(anna, anna.chat, command)
        assert "waits for you until midnight" in anna.chat.last.text
    anna.block()
    await club.settle()
    anna.unblock()
    await wait_until_midnight(club, -5)
    await start(club, anna)
    assert turn_of(anna)
    assert len(await club.query(MOVES, 1)) == 1

    await club.wait(10)
    assert not hands_of(anna)
    assert "ended at midnight" in said(anna.chat, "Table closed")[-1].text
    await start(club, anna)
    assert await club.query("SELECT count(DISTINCT deck) FROM deals") == [(2,)]


async def test_a_run_of_days_grows_and_a_missed_day_ends_it(club):
    anna, _, group = await friends(club)
    for run in ("🔥 1 day", "🔥 2 days in a row"):
        await start(club, anna)
        await finish(club, anna)
        assert run in anna.chat.last.text
        await wait_until_midnight(club, 60)
    await club.say(anna, group, "/oggi")
    assert "–  Anna · 🔥 2 days" in group.last.text
    await wait_until_midnight(club, 60)
    await club.say(anna, group, "/oggi")
    assert "🔥" not in group.last.text


async def test_the_group_lists_only_members_who_have_asked(club):
    anna, bruno, group = await friends(club)
    (carla,) = await club.people(1)
    group.add(carla)
    await start(club, carla)
    await club.tap(anna, said(group, "Deal of the day")[-1], "Take me off")
    scores = said(group, "Deal of the day")[-1]
    assert re.findall("Anna|Bruno|Carla", scores.text) == ["Bruno"]
    group.remove(bruno)
    await club.wait(5)
    assert "Bruno" not in said(group, "Deal of the day")[-1].text


async def test_only_a_friend_who_has_finished_can_look_back(club):
    anna, bruno, _ = await friends(club)
    (stranger,) = await club.people(1)
    await start(club, anna, stranger)
    await finish(club, anna, stranger)
    await start(club, bruno)
    await club.tap(anna, anna.chat.last, "Look back")
    step = next(button.data for button in anna.chat.last.buttons if button.label == "▶️")
    day = (await club.query("SELECT day FROM daily_deals"))[0][0]
    taps = ("a.l:1:1:1", "a.l:3:1:1", "a.r:1", "a.c:1:1", step, f"dy.r:{day}:0")
    for person, forged in (*((bruno, data) for data in taps), (stranger, "a.l:1:1:1")):
        await club.wait(1)
        before = len(person.chat.bot_messages)
        assert (await club.tap_data(person, person.chat.last, forged)).text
        assert len(person.chat.bot_messages) == before
    export = await club.app.runner.read(lambda tx: tx.privacy.matches(bruno.id, None, 5))
    assert [match["deals"] for match in export] == [[]]
    assert not said(bruno.chat, "par")

    await finish(club, bruno)
    await club.tap(bruno, bruno.chat.last, "🔎 Anna")
    assert re.search(r"(?s)trick 1 of 20.*Anna", bruno.chat.last.text)


async def test_erasing_oneself_gives_no_second_attempt(club):
    anna, _, group = await friends(club)
    await start(club, anna)
    await club.say(anna, anna.chat, "/privacy")
    await club.tap_data(anna, anna.chat.last, "a.e:1")
    await club.wait(5)
    assert "Anna" not in group.last.text
    await start(club, anna)
    assert "one attempt a day" in anna.chat.last.text

    await wait_until_midnight(club, 700)
    assert not await club.query("SELECT * FROM erased_attempts")
    await start(club, anna)
    assert hands_of(anna)


async def test_no_weaker_level_stands_in_while_master_loads(new_club):
    club = await new_club(thinker=(thinker := SleepyThinker()))
    (anna,) = await club.people(1)
    await start(club, anna)
    await club.wait(30)
    await club.restart()
    await club.wait(30)
    assert not await club.query(MOVES, 1)
    assert len(said(anna.chat, "still getting ready")) == 1
    assert await club.query("SELECT par FROM daily_deals") == [(None,)]

    thinker.is_ready = True
    await finish(club, anna)
    assert "from your seat" in anna.chat.last.text


async def test_a_player_who_has_led_their_last_card_is_not_cut_off_at_midnight(new_club):
    club = await new_club(thinker=(thinker := SleepyThinker()))
    (anna,) = await club.people(1)
    await start(club, anna)

    async def lead_the_last_trick(work, table):
        first, random = await work.tx.deals.latest(table), Random(1)
        deal = first
        while (deal.move, deal.turn) != (38, 0):
            deal = first if deal.move == 38 else deal
            deal = deal.make(deal.turn, random.choice(deal.hand(deal.turn)))
        for card in (*deal.moves, *deal.hand(0)):
            await work.tx.deals.add_move(table, card, by_computer=False)

    await at_table(club, lead_the_last_trick)
    await wait_until_midnight(club, 5)
    thinker.is_ready = True
    await club.wait(5)
    assert said(anna.chat, "You took")


async def test_sixty_all_stands(club):
    (anna,) = await club.people(1)
    await start(club, anna)
    table = await club.app.runner.read(lambda tx: tx.tables.get(1))
    table.count_deal(table.variant.result((60, 60), None, ()))
    assert table.match.is_over


async def test_the_page_plays_it_and_shows_par_and_friends_only_afterwards(new_club):
    club = await new_club(**web_settings())
    anna, bruno, _ = await friends(club)
    await start(club, anna)
    await finish(club, anna)
    page = await Page.open(club, bruno, stays_home=True)
    assert page.got("home")[-1]["daily"]["table"] is None
    table = (await page.ask("play_daily"))["table"]
    assert (await page.ask("play_daily"))["table"] == table
    await page.ask("open", table=table)
    await club.wait_for(lambda: page.on_turn)
    early = (await page.ask("daily", table=table))["daily"]
    assert (early["own"]["par"], early["friends"]) == (None, [])
    for kind, fields in (("hint", {"table": table}), ("look_back", {"table": 1, "deal": 1})):
        assert (await page.ask(kind, **fields))["type"] == "refused"

    for _ in range(20):
        await club.wait_for(lambda: page.on_turn)
        await page.play()
    await club.wait(3)
    result = (await page.ask("daily", table=table))["daily"]
    assert [(result["own"]["par"],)] == await club.query("SELECT par FROM daily_deals")
    assert [(row["name"], row["table"]) for row in result["friends"]] == [("Anna", 1)]
    assert "Anna" in json.dumps(await page.ask("look_back", table=1, deal=1))
