"""Ways of Telegram's server that its documentation leaves out."""

import pytest
from telegram.error import RetryAfter

from bot.chat import api
from bot.playground import ApiError
from tests.support.club import said


async def test_a_message_that_the_server_holds_back_is_sent_once(club, monkeypatch):
    (anna,) = await club.people(1)
    anna.chat.clear()
    monkeypatch.setattr(api, "_READ_SECONDS", 0.02)
    club.telegram.faults.latency = 0.1

    await club.say(anna, anna.chat, "/help")
    await club.wait(1)

    assert len(anna.chat.bot_messages) == 1


async def test_pinning_a_message_in_private_gets_no_answer(club):
    (anna,) = await club.people(1)
    greeting = anna.chat.last

    anna.pin(greeting)
    await club.settle()

    assert anna.chat.bot_messages == [greeting]


@pytest.mark.parametrize(
    "reason",
    [
        "have no write access to the chat",
        "CHAT_SEND_PLAIN_FORBIDDEN",
        "CHANNEL_PRIVATE",
        "PEER_ID_INVALID",
    ],
)
async def test_a_group_that_shuts_the_bot_out_with_a_400_is_left_alone(club, reason):
    (anna,) = await club.people(1)
    group = club.group([anna])
    club.telegram.faults.fail_next(ApiError(400, f"Bad Request: {reason}"), chat_id=group.id)

    await club.say(anna, group, "/help")

    assert not said(group, "/play")
    assert await club.query("SELECT chat_id, kind FROM obstacles") == [(group.id, "messages")]


async def test_a_group_that_becomes_a_supergroup_is_not_greeted_again(club):
    (anna,) = await club.people(1)
    old = club.group([anna], supergroup=False, with_bot=False)
    old.add_bot()
    await club.settle()

    new = old.migrate()
    await club.settle()

    assert (len(old.bot_messages), new.bot_messages) == (1, [])


async def test_an_anonymous_admin_who_adds_the_bot_by_its_link_gets_only_the_greeting(club):
    (anna,) = await club.people(1)
    group = club.group([anna], with_bot=False)
    group.add_bot()

    await club.say(anna, group, "/start@BriscolaBot new", disguise="admin")

    assert len(group.bot_messages) == 1


async def test_ptb_still_has_the_private_names_that_the_adapter_uses(telegram):
    async with api.new_bot(telegram.token, telegram.url) as bot:
        me = await api.post(bot, "getMe", {}, seconds=5)

    assert me["username"] == bot.username
    assert api.seconds_to_wait(RetryAfter(7)) == 7
