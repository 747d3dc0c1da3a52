import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.chat.intake.webhook import MOST_BYTES
from bot.config import BadSetting, Settings
from bot.playground import ApiError
from bot.playground.webhook import Target
from tests.support.club import card_buttons, said, turn_of
from tests.support.shell import free_port, until, webhook_settings

HEADER = "X-Telegram-Bot-Api-Secret-Token"


async def tap_a_card(club, people):
    person = next(filter(turn_of, people))
    person.tap_data(hand := turn_of(person), card_buttons(hand)[0].data)


async def moves(club):
    return await club.query("SELECT count(*), total(by_computer) FROM moves")


async def test_switching_either_way_loses_no_update(club):
    people, _ = await club.table()
    for played, settings in enumerate([webhook_settings(), {}, webhook_settings()], 1):
        await club.stop()
        await tap_a_card(club, people)
        club._settings = settings
        await club.start()

        assert await moves(club) == [(played, 0)]
        assert bool(club.telegram.webhook.target) == bool(settings)


async def test_a_persons_updates_act_in_order_across_chats(new_club):
    club = await new_club(**webhook_settings())
    (anna,) = await club.people(1)
    groups = [club.group([anna], f"Bar {n}") for n in range(6)]
    for group in groups:
        anna.say(group, "/play")
        anna.say(anna.chat, "/leave")
    await club.settle()

    assert await club.query("SELECT status FROM tables") == [("ended",)] * 6
    assert club.telegram.webhook.target.max_connections == 1


async def test_the_webhook_takes_only_updates_that_carry_its_secret(new_club, http):
    club = await new_club(**webhook_settings())
    anna = club.person()
    anna.start()
    await club.settle()
    target, update = club.telegram.webhook.target, club.telegram.updates.history[-1]
    forged, right = update | {"update_id": 1}, {HEADER: target.secret}

    async def status(headers, **body):
        async with http.post(target.url, headers=headers, **body) as response:
            return response.status

    for headers in ({}, {HEADER: ""}, {HEADER: target.secret[:-1]}, {HEADER: "é"}):
        assert await status(headers, json=forged) == 403
    for body in (b"", b"\xff", b"[]", b'{"update_id": "1"}', b"[" * 10**5):
        assert await status(right, data=body) == 400
    assert await status(right, data=b" " * (MOST_BYTES + 1)) == 413
    assert await status(right, json=update) == 200
    await club.settle()
    assert len(anna.chat.bot_messages) == 1


@pytest.mark.logs_errors
async def test_the_webhook_answers_only_once_the_update_is_committed(new_club, caplog):
    club = await new_club(**webhook_settings())
    anna = club.person()
    with closing(sqlite3.connect(club.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        anna.start()
        await until(lambda: "database is locked" in caplog.text)
        await asyncio.sleep(0.05)
        assert club.telegram.updates.unconfirmed == 1

    club.clock.move_to(club.clock.time + 1)
    await club.settle()
    assert anna.chat.bot_messages


async def test_nobody_loses_time_while_telegram_cannot_reach_the_webhook(new_club, caplog):
    club = await new_club(**webhook_settings())
    people, _ = await club.table()
    await club.play_cards(people, 4)
    webhook = club.telegram.webhook
    post = webhook._post

    async def proxy_is_down(*_):
        webhook.last_error = "Connection refused"
        return False

    webhook._post = proxy_is_down
    await tap_a_card(club, people)
    await club.wait(180)  # Telegram gives the tap up after 150 s.
    webhook._post, webhook.last_error = post, None

    assert await moves(club) == [(4, 0)]
    assert "cannot deliver to the webhook (Connection refused)" in caplog.text
    await club.wait(60)
    assert await moves(club) == [(5, 1)]


@pytest.mark.logs_errors
async def test_a_webhook_that_another_program_removes_is_reported_and_set_again(new_club, caplog):
    club = await new_club(**webhook_settings())
    target = club.telegram.webhook.target

    club.telegram.webhook.delete()
    await club.wait(30)

    assert club.telegram.webhook.target == target
    assert "Another program with this token removed the webhook" in caplog.text


@pytest.mark.logs_errors
async def test_a_poller_reports_a_later_webhook_once_a_minute_and_leaves_it(club, caplog):
    club.telegram.webhook.set(Target(f"http://127.0.0.1:{free_port()}/", "", 1))
    await club.wait(59)

    assert club.telegram.webhook.target
    assert caplog.text.count("Another program set a webhook for this token") == 1


async def test_a_webhook_address_that_telegram_refuses_is_a_bad_setting(club):
    await club.stop()
    club._settings = webhook_settings()
    club.telegram.faults.fail_next(ApiError(400, "Bad Request: bad webhook"), "setWebhook")

    with pytest.raises(BadSetting, match="BRISCOLA_WEBHOOK_URL was refused"):
        await club.start()


@pytest.mark.logs_errors
@pytest.mark.parametrize("mode", [dict, webhook_settings])
async def test_an_update_that_cannot_be_parsed_holds_up_nothing(new_club, mode):
    club = await new_club(**mode())
    club.telegram.updates.push("message", {"chat": "of a kind never seen"}, lane=1)

    (anna,) = await club.people(1)

    assert said(anna.chat, "Briscola")


def test_each_token_has_a_secret_of_its_own():
    first, again, second = (Settings(token=f"1:{key}").webhook_secret for key in "aab")

    assert first == again != second


async def let_telegram_back_off(club):
    for _ in range(8):
        await until(lambda: not club.telegram.webhook.is_busy)
        await club.wait(120)
    await until(lambda: not club.telegram.webhook.is_busy)


async def test_a_start_ends_telegrams_wait_before_it_retries(new_club):
    club = await new_club(**webhook_settings())
    await club.stop()
    anna = club.person()
    anna.start()
    await let_telegram_back_off(club)

    await club.start()

    assert said(anna.chat, "Briscola")


async def test_updates_come_within_ten_seconds_of_the_proxy_coming_back(new_club):
    club = await new_club(**webhook_settings())
    webhook, anna = club.telegram.webhook, club.person()
    post = webhook._post

    async def proxy_is_down(*_):
        webhook.last_error = "Connection refused"
        return False

    webhook._post = proxy_is_down
    anna.start()
    await club.wait(275)
    webhook._post = post
    await club.wait(10)

    assert said(anna.chat, "Briscola")


async def test_a_name_that_telegram_cannot_resolve_just_now_is_tried_again(club, caplog):
    await club.stop()
    club._settings = webhook_settings()
    club.telegram.faults.dns_is_down = True
    starting = asyncio.create_task(club.start())
    await until(lambda: starting.done() or "check BRISCOLA_WEBHOOK_URL" in caplog.text)

    club.telegram.faults.dns_is_down = False
    club.clock.move_to(club.clock.time + 1)
    await starting

    (anna,) = await club.people(1)
    assert said(anna.chat, "Briscola")
