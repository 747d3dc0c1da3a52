"""The time from a tap on a page to the three other seats: our bot, against a bare relay."""

import argparse
import asyncio
import gc
import os
import pickle
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.load.pages import PageTable
from benchmarks.load.plan import CALL_SECONDS, Contender, Load, Trial
from benchmarks.load.report import percentile, print_table, verdict
from benchmarks.load.seating import Seating, seat_people, store
from benchmarks.load.trial import cpu_seconds, peak_mb, started
from bot.operations.open_files import raise_limit
from bot.playground import Playground
from bot.playground.mini_app import init_data
from bot.services.tables.flow import BETWEEN_DEALS_SECONDS
from bot.tasks import Tasks
from tests.support.shell import free_port

COMPARED_TABLES = 1000  # Up to here, the targets are set by the relay's figures.
SLACK_SECONDS = 0.010
MOST_CPU_TIMES = 4
MOST_WAIT = 0.050  # With more tables.
LEAST_SHARE = 0.95
MOST_MB = 500
MOST_TABLES = 2500

_JOINING_AT_ONCE = 16  # Tables.
_JOINING_SECONDS = 180
_TURN_SECONDS = _JOINING_SECONDS + 30  # So no time runs out while other tables are joining.
_GRACE_SECONDS = 1  # Play goes on, so that the last cards measured have the time to show.

Target = tuple[int, str, str, str, bool]


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    delays: list[float]  # One for each card. What has still not shown counts as showing at the end.
    floods: int
    cpu_seconds: float
    players_cpu_seconds: float  # With the playground's. Near a whole core, they are what is slow.
    peak_mb: float

    @property
    def cpu_a_card(self) -> float:
        return self.cpu_seconds / len(self.delays)


async def measure(trial: Trial, folder: Path) -> Outcome:
    load, random, tasks = trial.load, Random(trial.seed), Tasks()
    port, is_relay = free_port(), trial.contender is Contender.LIMIT
    async with Playground(limits=load.limits, log_size=0, keep_files=False) as telegram:
        telegram.faults.latency = CALL_SECONDS
        seatings = seat_people(telegram, load, random)
        if is_relay:
            played = {seating.id: seating.deal.move for seating in seatings}
            (folder / "positions").write_bytes(pickle.dumps((BETWEEN_DEALS_SECONDS, played)))
            command = ["benchmarks.load.relay", str(port), str(folder)]
        else:
            await store(database := folder / "briscola.db", seatings, load, random)
            command = ["benchmarks.load.ours", telegram.token, telegram.url, str(database)]
            command.append(f"--web-port={port}")
        async with (
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
            started(command, trial.core) as pid,
        ):

            async def play() -> Outcome:
                try:
                    async with asyncio.timeout(_JOINING_SECONDS):
                        tables = await _join(trial, telegram, seatings, http, port, tasks)
                except TimeoutError:
                    raise RuntimeError(
                        f"The pages did not all join in {_JOINING_SECONDS} s. Is the machine idle?"
                    ) from None
                return await _time(trial, telegram, tables, pid)

            gc.disable()  # Pauses of the players and the playground would count as the server's.
            playing, failing = asyncio.create_task(play()), asyncio.create_task(tasks.watch())
            try:
                await asyncio.wait((playing, failing), return_when=asyncio.FIRST_COMPLETED)
                if failing.done():
                    failing.result()
                return playing.result()
            finally:
                gc.enable()
                playing.cancel()
                failing.cancel()
                await tasks.cancel()


async def _join(
    trial: Trial,
    telegram: Playground,
    seatings: list[Seating],
    http: aiohttp.ClientSession,
    port: int,
    tasks: Tasks,
) -> list[PageTable]:
    door, bare = asyncio.Semaphore(_JOINING_AT_ONCE), trial.contender is Contender.LIMIT

    async def connect() -> aiohttp.ClientWebSocketResponse:
        while True:
            try:
                return await http.ws_connect(f"http://127.0.0.1:{port}/table/socket")
            except aiohttp.ClientConnectorError:  # The server is still starting.
                await asyncio.sleep(0.2)

    async def join(seating: Seating) -> PageTable:
        table = PageTable(seating.id, trial.load.thinking, trial.seed, tasks, bare=bare)
        async with door:
            for hand in seating.hands:
                person = telegram.users[hand.chat_id].to_json()
                await table.join(await connect(), init_data(telegram.token, person))
        return table

    return await asyncio.gather(*map(join, seatings))


async def _time(trial: Trial, telegram: Playground, tables: list[PageTable], pid: int) -> Outcome:
    for table in tables:
        table.begin()
    await asyncio.sleep(trial.warm_up)
    start, cpu, own_cpu = time.monotonic(), cpu_seconds(pid), time.process_time()
    await asyncio.sleep(trial.seconds)
    cpu, own_cpu = cpu_seconds(pid) - cpu, time.process_time() - own_cpu
    await asyncio.sleep(_GRACE_SECONDS)
    now = time.monotonic()
    taps = (tap for table in tables for tap in table.taps.values())
    delays = [(tap.seen_at or now) - tap.at for tap in taps if 0 <= tap.at - start < trial.seconds]
    if not delays:
        raise RuntimeError(f"No card was played ({trial.contender}). Give it more --seconds.")
    return Outcome(trial, delays, telegram.counts[429], cpu, own_cpu, peak_mb(pid))


def targets(ours: Outcome, limit: Outcome | None) -> Iterator[Target]:
    tables, wait = ours.trial.load.tables, percentile(ours.delays, 95)
    if tables > COMPARED_TABLES:
        yield tables, "Tap to seats, p95 (ms)", _ms(wait), f"< {_ms(MOST_WAIT)}", wait < MOST_WAIT
    elif limit:
        most = percentile(limit.delays, 95) + SLACK_SECONDS
        yield tables, "Tap to seats, p95 (ms)", _ms(wait), f"≤ {_ms(most)}", wait <= most
    if limit and tables == COMPARED_TABLES:  # Fewer cards would be charged for the idle bot too.
        times = _cpu_times(ours, limit)
        figure = "CPU a card, times the limit's"
        yield tables, figure, f"{times:.1f}", f"≤ {MOST_CPU_TIMES}", times <= MOST_CPU_TIMES
    if limit:
        share = len(ours.delays) / len(limit.delays)
        target = f"≥ {LEAST_SHARE:.0%}"
        yield tables, "Cards, of the limit's", f"{share:.1%}", target, share >= LEAST_SHARE
    yield tables, "429s", str(ours.floods), "0", ours.floods == 0
    yield tables, "Peak memory (MB)", f"{ours.peak_mb:.0f}", f"< {MOST_MB}", ours.peak_mb < MOST_MB


def print_outcomes(outcomes: list[Outcome]) -> None:
    header = ("Tables", "Server", "Tap to seats (ms): p50 / p95 / p99", "Cards a second")
    print_table(
        (*header, "CPU a card (ms)", "CPU", "Players' CPU", "Peak MB"),
        (
            (
                *(each.trial.load.tables, each.trial.contender),
                " / ".join(_ms(percentile(each.delays, rank)) for rank in (50, 95, 99)),
                f"{len(each.delays) / each.trial.seconds:.2f}",
                f"{each.cpu_a_card * 1000:.2f}",
                f"{each.cpu_seconds / each.trial.seconds:.0%}",
                f"{each.players_cpu_seconds / each.trial.seconds:.0%}",
                f"{each.peak_mb:.0f}",
            )
            for each in outcomes
        ),
    )


def _run(trials: list[Trial]) -> dict[Contender, Outcome]:
    found = {}
    for trial in trials:
        print(f"Playing: {trial.load.tables} on {trial.contender}", file=sys.stderr)
        with TemporaryDirectory() as folder:
            found[trial.contender] = asyncio.run(measure(trial, Path(folder)))
    return found


def _median_run(trials: list[Trial], count: int) -> dict[Contender, Outcome]:
    """Returns the run with the median ratio of CPU, since a shared machine's speed drifts."""

    def times(run: dict[Contender, Outcome]) -> float:
        return _cpu_times(run[Contender.OURS], run[Contender.LIMIT])

    runs = sorted((_run(trials) for _ in range(count)), key=times)
    print("CPU a card, times the limit's:", *(f"{times(run):.1f}" for run in runs), file=sys.stderr)
    return runs[count // 2]


def _cpu_times(ours: Outcome, limit: Outcome) -> float:
    return ours.cpu_a_card / limit.cpu_a_card


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    loads = [1, 100, COMPARED_TABLES, MOST_TABLES]
    parser.add_argument("--loads", nargs="+", type=int, default=loads, help="in tables")
    bots = [Contender.OURS, Contender.LIMIT]
    parser.add_argument("--bots", nargs="+", type=Contender, choices=bots, default=bots)
    parser.add_argument("--seconds", type=float, default=20, help="measured, for each server")
    parser.add_argument("--warm-up", type=float, default=6, help="seconds of play before that")
    parser.add_argument("--runs", type=int, choices=(1, 3, 5, 7), default=3, help="at 1,000 tables")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not all(1 <= tables <= MOST_TABLES for tables in options.loads):
        parser.error(f"a load is from 1 to {MOST_TABLES} tables")

    raise_limit()
    core = max(os.sched_getaffinity(0))
    os.sched_setaffinity(0, os.sched_getaffinity(0) - {core} or {core})
    outcomes: list[Outcome] = []
    rows: list[Target] = []
    for tables in options.loads:
        load = Load("on pages", tables, turn_seconds=_TURN_SECONDS, on_pages=True)
        trials = [
            Trial(load, options.seconds, options.warm_up, bot, core=core, seed=options.seed)
            for bot in options.bots
        ]
        is_compared = tables == COMPARED_TABLES and set(options.bots) == set(bots)
        found = _median_run(trials, options.runs) if is_compared else _run(trials)
        outcomes += found.values()
        if ours := found.get(Contender.OURS):
            rows += targets(ours, found.get(Contender.LIMIT))
    print_outcomes(outcomes)
    print_table(
        ("Tables", "Figure", "Ours", "Target", ""), ((*row[:-1], verdict(row[-1])) for row in rows)
    )
    sys.exit(not all(row[-1] for row in rows))


if __name__ == "__main__":
    main()
