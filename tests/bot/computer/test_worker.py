import asyncio
import os
import signal
import sys
import time
from functools import partial

import pytest

from bot.computer.worker import HUNG_AFTER, MOST_WAITING, RESTART_GAP, Unavailable, Worker
from engine.cards import parse_card

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
FOR_EVER = partial(time.sleep, 3600)


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def worker(clock, monkeypatch):
    monkeypatch.setenv("BRISCOLA_TOKEN", "secret")
    worker = Worker(os.getpid, clock)
    assert await worker.ready()
    yield worker
    await worker.close()


async def queued(worker, job):
    task = asyncio.create_task(worker.run(job))
    await asyncio.sleep(0)
    return task


async def test_jobs_run_in_another_process_of_lower_priority_without_the_token(worker):
    assert await worker.run(os.getpid) != os.getpid()
    assert await worker.run(partial(os.nice, 0)) == min(os.nice(0) + 10, 19)
    assert await worker.run(partial(os.getenv, "BRISCOLA_TOKEN")) is None


async def test_each_job_gets_its_own_answer_even_if_one_is_given_up(worker):
    tasks = [await queued(worker, partial(pow, n, 2)) for n in range(4)]
    last = await queued(worker, partial(time.sleep, 0.05))
    last.cancel()
    assert await asyncio.gather(*tasks) == [0, 1, 4, 9]
    assert await worker.run(partial(pow, 5, 2)) == 25


async def test_a_job_that_prints_spoils_nothing(worker):
    assert await worker.run(partial(print, "noise", flush=True)) is None
    assert await worker.run(partial(abs, -1)) == 1


async def test_a_failed_job_is_logged_without_its_message(worker, caplog):
    pid = await worker.run(os.getpid)
    with pytest.raises(Unavailable):
        await worker.run(partial(parse_card, "hidden"))
    assert "UnknownCard" in caplog.text
    assert "hidden" not in caplog.text
    assert await worker.run(os.getpid) == pid


async def test_a_dead_process_fails_its_jobs_and_is_replaced_after_a_gap(worker, clock):
    pid = await worker.run(os.getpid)
    job = await queued(worker, FOR_EVER)
    os.kill(pid, signal.SIGKILL)
    with pytest.raises(Unavailable):
        await job
    assert not await worker.ready()
    clock.now += RESTART_GAP
    assert await worker.ready()
    assert await worker.run(os.getpid) != pid


async def test_a_hung_process_is_replaced(worker, clock):
    job = await queued(worker, FOR_EVER)
    clock.now += max(HUNG_AFTER, RESTART_GAP) + 1
    for failing in (worker.run(os.getpid), job):
        with pytest.raises(Unavailable):
            await failing
    assert await worker.ready()


async def test_a_long_rest_is_not_a_hang(worker, clock):
    pid = await worker.run(os.getpid)
    clock.now += 10 * HUNG_AFTER
    assert await asyncio.gather(worker.run(os.getpid), worker.run(os.getpid)) == [pid, pid]


async def test_a_full_queue_refuses_at_once_and_closing_ends_everything(worker):
    pid = await worker.run(os.getpid)
    jobs = [await queued(worker, FOR_EVER) for _ in range(MOST_WAITING)]
    with pytest.raises(Unavailable):
        await worker.run(os.getpid)
    await worker.close()
    ends = await asyncio.gather(*jobs, return_exceptions=True)
    assert {type(end) for end in ends} == {Unavailable}
    assert not await worker.ready()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_a_process_that_cannot_start_is_only_logged(clock, monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert not await Worker(os.getpid, clock).ready()
    assert "FileNotFoundError" in caplog.text


async def test_the_process_dies_with_a_killed_parent_even_in_the_middle_of_a_job():
    script = """
import asyncio, functools, os, time
from bot.computer.worker import Worker
async def main():
    worker = Worker(os.getpid, time.monotonic)
    await worker.ready()
    await worker.run(functools.partial(exec, "print('busy', flush=True)\\nwhile True: pass"))
asyncio.run(main())
"""
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, stderr=asyncio.subprocess.PIPE
    )
    assert await parent.stderr.readline() == b"busy\n"
    parent.kill()
    # The worker shares that pipe, which closes only when both have gone.
    assert await asyncio.wait_for(parent.communicate(), 60) == (None, b"")
