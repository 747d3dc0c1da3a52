"""A fault in the bot's own code costs one answer or one message, and never the bot or a table."""

import sqlite3

import pytest

from bot.chat.tables.hand import Hand
from bot.chat.tables.screens import MatchResult
from bot.chat.ui.notice import News
from bot.chat.ui.screen import Destination, show
from tests.support.club import QuickThinker, said, turn_of

pytestmark = pytest.mark.logs_errors


async def broken(*_, **__):
    raise RuntimeError


async def test_a_failed_look_up_of_admins_is_apologised_for_and_stops_nothing(club, monkeypatch):
    (anna,) = await club.people(1)
    group = club.group([anna])
    await club.say(anna, group, "/settings")
    monkeypatch.setattr(club.app.runner, "ask_admin", broken)

    tap = await club.tap(anna, group.last, "Signals")
    await club.say(anna, group, "/play")

    assert "Something went wrong" in tap.text
    assert "🔴 Join" in group.last.labels


async def test_so_is_a_hint_that_fails(club, monkeypatch):
    monkeypatch.setattr(QuickThinker, "hint", broken)
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, "/play")
    await club.on_turn([anna])

    tap = await club.tap(anna, turn_of(anna), "Hint")

    assert "Something went wrong" in tap.text
    await club.play_card([anna])


async def test_an_update_that_cannot_be_stored_holds_up_nothing(club):
    anna = club.person()
    anna.start()
    await club.settle()
    message = club.telegram.updates.history[-1]["message"]
    half_an_emoji = message | {"from": message["from"] | {"first_name": "\ud83d"}}

    club.telegram.updates.push("message", half_an_emoji, lane=anna.id)
    await club.say(anna, anna.chat, "/rules")

    assert "▶️ 2/4" in anna.chat.last.labels


async def test_a_refusal_is_still_given_when_its_first_commit_fails(club, monkeypatch):
    (anna,) = await club.people(1)
    group = club.group([anna])
    await club.settle()
    database = club.app.runner._database
    commit = database._commit

    async def full_disk(rows):
        if not database._connection.execute("SELECT 1 FROM messages").fetchall():
            return await commit(rows)
        monkeypatch.undo()
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    monkeypatch.setattr(database, "_commit", full_disk)
    await club.say(anna, group, "/play abc")
    assert not said(group, "Try /play 5")
    await club.wait(1)

    assert len(said(group, "Try /play 5")) == 1


async def test_a_turn_that_cannot_be_drawn_still_runs_out(club, monkeypatch):
    (_, bruno), _ = await club.table("1 duel")
    monkeypatch.setattr(Hand, "render", broken)
    await club.tap(bruno, turn_of(bruno), turn_of(bruno).labels[0])

    await club.wait(120)

    assert await club.query("SELECT by_computer FROM moves ORDER BY move") == [(0,), (1,)]


async def test_its_reminder_draws_it_again(club, monkeypatch):
    (anna, bruno), _ = await club.table("1 duel")
    with monkeypatch.context() as patch:
        patch.setattr(Hand, "render", broken)
        await club.tap(bruno, turn_of(bruno), turn_of(bruno).labels[0])

    await club.wait(60)

    assert turn_of(anna)


async def test_news_that_cannot_be_drawn_holds_up_no_other_and_is_kept(club):
    group = club.group([club.person()])

    async def announce(work):
        for screen in (
            News(words="Before"),
            MatchResult(table=7),
            News(words="After"),
        ):
            await show(work, screen, Destination(group.id))

    await club.app.runner.run(announce)
    await club.settle()

    assert (len(said(group, "Before")), len(said(group, "After"))) == (1, 1)
    assert await club.query("SELECT screen FROM messages") == [('result {"table":7}',)]
