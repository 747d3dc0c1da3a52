"""A long job shares the event loop, and is still seen whole or not at all."""

import asyncio

import pytest

from bot.services import work as work_module


@pytest.mark.parametrize("fails", [False, True])
async def test_nobody_sees_half_of_a_job_that_gives_way(club, monkeypatch, fails):
    monkeypatch.setattr(work_module, "_SLICE_SECONDS", -1)
    looks = []

    async def job(work):
        await work.tx.people.add_guest("Rossi")
        looks.append(asyncio.create_task(club.query("SELECT count(*) FROM people")))
        asyncio.get_running_loop().call_soon(looks.append, "the loop had a turn")
        await work.give_way()
        assert "the loop had a turn" in looks
        await work.tx.people._run_aside("UPDATE people SET first_name = 'Neri'")
        await work.tx.people.add_guest("Verdi")
        if fails:
            raise LookupError

    (outcome,) = await asyncio.gather(club.app.runner.run(job), return_exceptions=True)

    assert type(outcome) is (LookupError if fails else type(None))
    assert await looks[0] == [(0 if fails else 2,)]
