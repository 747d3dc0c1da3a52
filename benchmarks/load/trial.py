"""One bot under one load. It reads the bot's CPU time and memory from /proc, so it needs Linux."""

import asyncio
import gc
import os
import pickle
import re
import sys
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import repeat
from multiprocessing import Manager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Barrier

from benchmarks.load.plan import CALL_SECONDS, Contender, Trial
from benchmarks.load.players import Players, Sight
from benchmarks.load.seating import Seating, seat_people, store
from bot.computer import Thinker
from bot.playground import Playground

_DATABASE = "briscola.db"
_GRACE_SECONDS = 3  # Play goes on, so that the last cards measured have the time to show.


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    cards: int
    messages: int
    delays: dict[Sight, list[float]]
    with_picture: float  # The share of turns.
    floods: int  # 429s, over the whole trial.
    cpu_seconds: float
    peak_mb: float
    first_answer: float  # Seconds from starting the process.

    @property
    def cards_a_second(self) -> float:
        return self.cards / self.trial.seconds


def side_by_side(trials: Sequence[Trial]) -> list[Outcome]:
    """Each has a playground of its own, in a process of its own."""
    with Manager() as manager, ProcessPoolExecutor(len(trials)) as pool:
        return list(pool.map(_run, trials, repeat(manager.Barrier(len(trials)))))


def _run(trial: Trial, all_seated: Barrier) -> Outcome:
    if trial.core is not None and (others := os.sched_getaffinity(0) - {trial.core}):
        os.sched_setaffinity(0, others)
    try:
        with TemporaryDirectory() as folder:
            return asyncio.run(_measure(trial, Path(folder), all_seated))
    finally:
        all_seated.abort()  # If this one has failed, the others must not wait for it.


async def _measure(trial: Trial, folder: Path, all_seated: Barrier) -> Outcome:
    load, random = trial.load, Random(trial.seed)
    async with Playground(limits=load.limits, log_size=0, keep_files=False) as telegram:
        telegram.faults.latency = CALL_SECONDS
        seatings = seat_people(telegram, load, random)
        if trial.contender is Contender.OURS:
            await store(folder / _DATABASE, seatings, load, random)
        gc.freeze()  # The playground's own pauses would count as the bot's.
        players = Players(telegram, seatings, load, trial.seed)
        if load.strong_tables:
            await _compile_strong()
        await asyncio.to_thread(all_seated.wait)
        tap = players.play_unprompted(seatings[load.tables - 1])
        async with started(_command(trial, telegram, seatings, folder), trial.core) as pid:
            with suppress(TimeoutError):  # The tap is too old to answer, but it still counts.
                await tap.wait()
            first_answer = telegram.now() - tap.at
            await asyncio.sleep(trial.warm_up)
            start, cpu, messages = telegram.now(), cpu_seconds(pid), _messages(telegram)
            await asyncio.sleep(trial.seconds)
            cpu, messages = cpu_seconds(pid) - cpu, _messages(telegram) - messages
            await asyncio.sleep(_GRACE_SECONDS)
            if not players.taps:
                raise RuntimeError(f"The bot ({trial.contender}) showed no turn.")
            return Outcome(
                trial,
                cards=sum(start <= at < start + trial.seconds for at in players.taps),
                messages=messages,
                delays=players.delays(start, start + trial.seconds),
                with_picture=sum(players.pictures) / len(players.pictures),
                floods=telegram.counts[429],
                cpu_seconds=cpu,
                peak_mb=peak_mb(pid),
                first_answer=first_answer,
            )


async def _compile_strong() -> None:
    """Only the first start after an install takes long, and that is not what is measured."""
    thinker = Thinker()
    is_ready = await thinker.ready()
    await thinker.close()
    if not is_ready:
        raise RuntimeError("The strong player did not load.")


def _command(
    trial: Trial, telegram: Playground, seatings: list[Seating], folder: Path
) -> list[str | Path]:
    server = (telegram.token, telegram.url)
    if trial.contender is Contender.OURS:
        flags = {"--unpaced": trial.load.limits is None, "--text": not trial.pictures}
        return ["benchmarks.load.ours", *server, folder / _DATABASE, *filter(flags.get, flags)]
    (folder / "seatings").write_bytes(pickle.dumps(seatings))
    return ["benchmarks.load.yardsticks", *server, trial.contender, folder / "seatings"]


@asynccontextmanager
async def started(command: Sequence[str | Path], core: int | None) -> AsyncIterator[int]:
    """Runs a module with its arguments, and gives the id of its process."""
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", *command)
    try:
        if core is not None:
            os.sched_setaffinity(process.pid, {core})
        yield process.pid
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


def _messages(telegram: Playground) -> int:
    counts = telegram.counts.items()
    return sum(count for method, count in counts if str(method).startswith(("send", "edit")))


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mb(pid: int) -> float:
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 / 1e6
