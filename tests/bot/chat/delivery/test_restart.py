"""The real bot remembers, across a restart, what it has spent of the flood limits."""

import pytest

from bot.chat.ui.notice import Notice
from bot.chat.ui.screen import Destination, show
from bot.playground import Fault
from tests.support.club import Club, said


@pytest.fixture
async def club(tmp_path):
    club = Club(tmp_path / "club.db", paced=True)
    await club.start()
    yield club
    await club.stop()
    await club.telegram.stop()


async def announce(club, chat, count):
    async def job(work):
        for n in range(count):
            await show(work, Notice(words=f"Hear ye {n}"), Destination(chat.id))

    await club.app.runner.run(job)


async def test_restarts_cause_no_429_in_a_group_with_much_to_be_told(club):
    group = club.group([club.person()])
    await announce(club, group, 40)
    for _ in range(3):
        await club.wait(12)
        await club.restart()
    await club.wait_for(lambda: len(said(group, "Hear ye")) == 40, 180)

    assert club.telegram.counts[429] == 0
    assert len(await club.query("SELECT * FROM recent_calls")) <= 21


async def test_a_429_is_waited_out_across_a_restart(club):
    group = club.group([club.person()])
    club.telegram.faults.retry_after = 137
    club.telegram.faults.fail_next(Fault.FLOOD, chat_id=group.id)
    await announce(club, group, 1)
    await club.wait(100)
    await club.restart()
    await club.wait(36)
    assert not said(group, "Hear ye")

    await club.wait(2)
    assert said(group, "Hear ye")
