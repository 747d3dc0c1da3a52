"""The system's clock is set back or forward, or the machine sleeps."""

import asyncio
from types import SimpleNamespace

import pytest

from bot import clock as clock_module
from bot.clock import Clock
from tests.support.club import said
from tests.support.night import Night
from tests.support.shell import webhook_settings

HOUR = 3600
JUMPS = {
    "set back": lambda clock: clock.set_system_clock(by=-HOUR),
    "set forward": lambda clock: clock.set_system_clock(by=HOUR),
    "sleep": lambda clock: clock.suspend(HOUR),
}
any_jump = pytest.mark.parametrize("jump", JUMPS.values(), ids=JUMPS)


async def moves(club):
    return (await club.query("SELECT count(*) FROM moves"))[0][0]


@any_jump
async def test_no_chat_falls_silent(new_club, jump):
    club = await new_club(paced=True)
    people, _ = await club.table()
    await club.play_cards(people, 4)

    jump(club.clock)
    began = club.clock.time
    await club.play_cards(people, 8)

    assert club.clock.time - began < 15
    assert not club.telegram.refused


@any_jump
@pytest.mark.parametrize("mode", [dict, webhook_settings])
async def test_a_turn_keeps_its_time(new_club, mode, jump):
    club = await new_club(**mode())
    people, _ = await club.table()
    await club.play_cards(people, 4)
    await club.wait(40)

    jump(club.clock)
    await club.wait(19)
    assert await moves(club) == 4
    await club.wait(12)  # Up to 10 s more may be given back.
    assert await moves(club) == 5


@any_jump
async def test_an_absent_pair_forfeits_no_sooner_and_no_later(club, jump):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    for person in night.pairs[0]:
        person.chat.set_blocked(True)
    await club.settle()
    ((due_at,),) = await club.query("SELECT due_at FROM deadlines WHERE kind = 'forfeit'")
    left = due_at - club.clock.now()

    jump(club.clock)
    await club.play_card(night.pairs[1])
    await club.wait(5)
    ((due_at,),) = await club.query("SELECT due_at FROM deadlines WHERE kind = 'forfeit'")

    assert left - 15 <= due_at - club.clock.now() <= left + 10


async def test_a_clock_set_back_while_the_bot_was_off_holds_up_no_turn(club):
    people, _ = await club.table()
    await club.play_cards(people, 4)
    await club.stop()

    JUMPS["set back"](club.clock)
    club.clock.follow(club.clock.jump())  # As for a new process.
    await club.start()
    await club.wait(71)

    assert await moves(club) == 5


async def test_a_start_keeps_its_time_of_day(club):
    await Night.open(club, "4 reentry 1", 2)
    start = club.clock.now() + HOUR
    await club.app.runner.run(lambda work: work.schedule("tournament_start", 1, HOUR))

    JUMPS["set back"](club.clock)
    await club.settle()

    assert club.clock.now() == start - 2 * HOUR
    assert await club.query("SELECT due_at FROM deadlines WHERE kind = 'tournament_start'") == [
        (start,)
    ]


async def test_a_clock_that_is_ahead_of_telegrams_makes_no_command_lapse(club):
    JUMPS["set forward"](club.clock)
    await club.people(1)

    _, group = await club.table()

    assert not said(group, "lapsed")


@pytest.mark.parametrize(
    ("date", "counted", "jump"),
    [(-HOUR, 0, -HOUR), (HOUR, 0, HOUR), (HOUR, HOUR, HOUR - 5)],
    ids=["set back", "sleep", "frozen"],
)
async def test_the_real_clock_sees_a_jump_and_waits_to_follow_it(monkeypatch, date, counted, jump):
    machine = SimpleNamespace(time=lambda: 1e9, monotonic=lambda: 100)
    monkeypatch.setattr(clock_module, "time", machine)
    monkeypatch.setattr(clock_module, "_WATCH_SECONDS", 0)
    clock = Clock()
    watching = asyncio.create_task(clock.wait_for_jump())
    await asyncio.sleep(0)
    assert not watching.done()

    machine.time, machine.monotonic = lambda: 1e9 + date, lambda: 100 + counted
    await watching

    assert clock.jump() == jump
    assert 0 <= clock.now() - 1e9 <= 5
    clock.follow(jump)
    assert clock.now() == machine.time()
