import logging

import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.chat.admins import Admins
from bot.playground import Fault
from tests.support.shell import ROOT, free_port, webhook_settings
from tests.support.shortcuts import make_moves


@pytest.fixture
async def watched(new_club, http):
    async def start(**settings):
        port = free_port()

        async def get(route):
            async with http.get(f"http://127.0.0.1:{port}/{route}") as response:
                return response.status, await response.text()

        return await new_club(health_listen=str(port), **settings), get

    return start


async def test_health_fails_while_no_updates_can_come_and_recovers(watched):
    club, get = await watched()
    assert await get("health") == (200, "ok\n")

    club.telegram.faults.outage = True
    await club.wait(100)
    assert await get("health") == (503, "No word from Telegram has been stored for 100 s.\n")

    club.telegram.faults.outage = False
    await club.wait(10)
    assert await get("health") == (200, "ok\n")


async def test_health_fails_while_messages_cannot_go_out_but_not_for_being_quiet(watched):
    club, get = await watched(**webhook_settings())
    await club.wait(300)
    assert await get("health") == (200, "ok\n")

    club.telegram.faults.fail_next(Fault.BAD_GATEWAY, "sendMessage", times=1000)
    await club.people(1)
    await club.wait(200)

    assert await get("health") == (503, "Messages have waited, with none sent, for 200 s.\n")


async def test_health_fails_while_an_update_is_stuck(watched, monkeypatch):
    monkeypatch.setattr(Admins, "includes", lambda *_: club.clock.sleep(1000))
    club, get = await watched(**webhook_settings())
    anna, bruno = await club.people(2)
    group = club.group([anna, bruno])
    await club.say(anna, group, "/play")

    await club.say(bruno, group, "/cancel")
    await club.wait(70)

    assert await get("health") == (503, "An update has waited for 70 s.\n")


@pytest.mark.logs_errors
async def test_metrics_count_what_happened_and_the_manual_lists_them(watched):
    club, get = await watched()
    people, _ = await club.table()
    club.telegram.faults.fail_next(Fault.FLOOD, "editMessageText", people[2].id)
    await club.play_cards(people, 3)
    logging.getLogger("bot").error("As if something had gone wrong.")

    families = list(text_string_to_metric_families((await get("metrics"))[1]))
    values = {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}

    assert values["briscola_tables", "playing"] == 1
    assert values["briscola_tables", "open"] == 0
    assert values["briscola_cards_total",] == 3
    assert values["briscola_turn_wait_seconds_count",] == 4
    assert values["briscola_turn_wait_seconds_sum",] == 1
    assert values["briscola_flood_waits_total",] == values["briscola_failed_calls_total",] == 1
    assert values["briscola_errors_total",] == 1
    assert values["briscola_backlog",] == 0
    manual = (ROOT / "docs/operators.md").read_text()
    ours = [each.name for each in families if each.name.startswith("briscola")]
    assert [name for name in ours if name not in manual and "_created" not in name] == []


async def test_an_auction_counts_as_no_cards(watched):
    club, get = await watched()
    people = await club.people(5)
    await club.table("1 chiamata", people=people, group=club.group(people))

    await make_moves(club, "A", "pass", "pass", "pass", "pass", "suit:d")

    assert "briscola_cards_total 0.0" in (await get("metrics"))[1].splitlines()
