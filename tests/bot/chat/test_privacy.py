import json

import pytest

from bot.chat import privacy
from bot.chat.privacy import EraseData
from bot.chat.ui.notice import Joined, Name, News
from bot.chat.ui.screen import Destination, show
from bot.playground.errors import too_many_requests
from bot.texts.markup import mention
from tests.support.club import hand_of, said
from tests.support.shortcuts import (
    end,
    erase,
    export,
    finish_deal,
    forfeited_match,
    forge,
    played_match,
    traces,
    undo,
)


@pytest.fixture
async def people(club):
    """The first is easy to find in a dump."""
    zeno = club.person("Zenobia", last_name="Quaglia", username="zq_1990")
    zeno.start()
    return [zeno, *await club.people(3)]


async def test_an_export_has_finished_deals_and_no_card_of_one_in_play(club, people):
    await club.table("2", people=people)
    await finish_deal(club)
    await club.wait(6)
    finished, in_play = await club.query("SELECT deck, salt FROM deals ORDER BY number")

    data = await export(club, people[0])

    assert data["you"]["username"] == "zq_1990"
    ((deal,),) = (match["deals"] for match in data["matches"])
    assert (deal["deck"], deal["salt"]) == finished
    assert len(deal["plays"].split()) == 40
    secrets = (*in_play, *(str(other.id) for other in people[1:]))
    assert not any(secret in json.dumps(data) for secret in secrets)


async def test_a_long_history_is_exported_in_parts(club, people, monkeypatch):
    monkeypatch.setattr(privacy, "MATCHES_IN_A_FILE", 2)
    zeno, group = people[0], club.group(people)
    for _ in range(3):
        await forfeited_match(club, people, group)

    first = await export(club, zeno)
    await club.tap(zeno, zeno.chat.last, "Older")

    second = json.loads(zeno.chat.last.document.data)
    assert [match["match"] for match in first["matches"] + second["matches"]] == [3, 2, 1]
    assert first["rankings"][0]["wins"] == 3
    assert not zeno.chat.last.labels


async def test_buttons_in_a_group_act_in_private_and_never_erase_at_once(club, people):
    zeno, group = people[0], club.group(people)
    await club.say(people[1], group, "/privacy")
    menu = group.last

    await club.tap(zeno, menu, "Export")
    await forge(club, zeno, menu, EraseData(confirmed=True))
    await club.tap(zeno, zeno.chat.last, "No, keep it")

    assert group.last is menu
    assert json.loads(zeno.chat.last.document.data)["you"]["id"] == zeno.id
    assert traces(club, zeno)


async def test_erasing_leaves_no_trace_and_keeps_other_histories_whole(club, people):
    zeno, anna, bruno, _ = people
    _, group, result = await played_match(club, people=people)
    await club.tap(zeno, zeno.chat.last, "Review")
    await forfeited_match(club, people, group)
    await club.say(zeno, zeno.chat, "/play 1")
    await club.say(zeno, club.group([zeno], "Circolo"), "/play")
    await club.table("1", people=people, group=group)
    others = await club.query("SELECT * FROM standings WHERE person_id != ?", zeno.id)

    await erase(club, zeno)

    assert not traces(club, zeno)
    assert "Your data is erased" in zeno.chat.last.text
    assert set(await club.query("SELECT * FROM standings WHERE person_id > 0")) == set(others)
    assert await club.query("SELECT count(*) FROM tables WHERE status != 'ended'") == [(1,)]
    assert "💤 Player" in hand_of(anna).text
    await club.tap(anna, result, "Look back")
    assert "Player & Bruno" in anna.chat.last.text
    await club.say(bruno, group, "/stats")
    assert "Bruno" in group.last.text
    assert "Player" not in group.last.text
    await club.play_until(people[1:], lambda: len(said(group, "the match")) == 3)
    assert not traces(club, zeno)


async def test_messages_and_commands_that_still_wait_lose_the_name_too(club, people):
    zeno, anna, *_ = people
    _, group = await club.table(people=people)
    await club.say(anna, group, "/play @ZQ_1990", disguise="admin", reply_to=zeno.say(group, "Hi"))
    written = (mention("Zenobia Q.", zeno.id), "zq_1990", "Zenobia")
    linked, username, name = (Name(people=[zeno.id], written=each) for each in written)
    words = Joined(parts=(linked, ", @", username, " and ", name, " beat Anna"), separator="")
    news = News(words=words, fallback=[zeno.id, anna.id])
    club.telegram.faults.fail_next(too_many_requests(30), chat_id=group.id)
    await club.app.runner.run(lambda work: show(work, news, Destination(group.id)))

    await erase(club, zeno)

    assert not traces(club, zeno)
    await club.wait_for(lambda: said(group, "Player, @Player and Player beat Anna"))


async def test_a_forfeit_can_be_undone_after_its_winner_was_erased(club, people):
    await club.table(people=people)
    table_id = await end(club)
    await erase(club, people[0])

    await undo(club, table_id)

    for table in ("standings", "partnerships"):
        assert await club.query(f"SELECT * FROM {table}") == []


async def test_someone_erased_comes_back_as_a_newcomer(club, people):
    zeno, anna, *_ = people
    await forfeited_match(club, people, club.group(people))
    await erase(club, zeno)
    await erase(club, anna)

    await club.say(zeno, zeno.chat, "/stats")

    assert "No matches yet" in zeno.chat.last.text


async def test_a_waiting_notice_holds_no_name_and_is_worded_without_the_erased(club, people):
    zeno, _, bruno, _ = people
    _, group = await club.table(people=people)
    (elena,) = await club.people(1)
    group.add(elena)
    await club.say(zeno, group, "/leave")
    await club.tap(bruno, hand_of(bruno), "Find a substitute")
    club.telegram.faults.fail_next(too_many_requests(30), chat_id=group.id, method="sendMessage")
    await club.tap(elena, group.last, "Take the seat")
    assert await club.query("SELECT 1 FROM messages WHERE screen LIKE 'news.2 %'")
    assert not await club.query("SELECT 1 FROM messages WHERE screen LIKE '%Zenobia%'")

    await erase(club, zeno)

    assert not traces(club, zeno)
    await club.wait_for(lambda: said(group, f"{elena.first_name} takes over from Player"))
