"""Plays the arena's decks on every core, shows a progress bar, and times each level's moves."""

import multiprocessing
import os
import signal
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import fmean
from threading import Thread
from typing import NamedTuple

from rich.console import Console
from rich.progress import Progress

from engine.cards import DECK, Card
from engine.players.arena import Outcome, Seat, play_deck, share_interval
from engine.players.levels import Level, choose_card
from engine.players.loading import load_strong
from engine.rules import Options
from engine.view import SeatView

_BATCH = 20  # Decks.
_ALL_POINTS = sum(card.points for card in DECK)
_load_strong_once = cache(load_strong)


class Matchup(NamedTuple):
    """Who plays whom in the arena, under which options and on which seed."""

    levels: tuple[Level, ...]  # By seat. Side A has the even ones.
    options: Options
    seed: int


class Result(NamedTuple):
    """The fields of the arena's JSON."""

    deals: int
    share: float
    interval: tuple[float, float]
    points: tuple[float, float]
    ms_per_move: dict[Level, float]  # Of processor time.


_Played = tuple[list[Outcome], dict[Level, float]]  # With the seconds that each level took.


def run_arena(matchup: Matchup, decks: int, cores: int | None = None) -> Result:
    """Plays each of `decks` decks twice. The result does not depend on `cores`."""
    batches = [range(decks)[first : first + _BATCH] for first in range(0, decks, _BATCH)]
    outcomes: list[Outcome] = []
    seconds = dict.fromkeys(matchup.levels, 0.0)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Loading", total=None)
        if Level.STRONG in matchup.levels:
            _load_strong_once()  # Here first, so that the kernel is compiled only once.
        progress.update(bar, description="Playing", total=decks)
        for played, spent in _play_batches(matchup, batches, cores or _usable_cores()):
            outcomes += played
            for level in spent:
                seconds[level] += spent[level]
            progress.advance(bar, len(played))
    points = fmean(outcome.points for outcome in outcomes)
    moves_a_seat = 2 * decks * len(DECK) // len(matchup.levels)
    return Result(
        deals=2 * decks,
        share=fmean(outcome.share for outcome in outcomes),
        interval=share_interval(outcomes),
        points=(points, _ALL_POINTS - points),
        ms_per_move={
            level: 1000 * seconds[level] / (seats * moves_a_seat)
            for level, seats in Counter(matchup.levels).items()
        },
    )


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play_batches(matchup: Matchup, batches: Sequence[range], cores: int) -> Iterator[_Played]:
    play = partial(_play_batch, matchup)
    workers = min(cores, len(batches))
    if workers == 1:
        yield from map(play, batches)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield from pool.map(play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Makes a worker process ignore Ctrl-C, and exit when its parent does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def _play_batch(matchup: Matchup, numbers: range) -> _Played:
    if Level.STRONG in matchup.levels:
        _load_strong_once()
    seconds: dict[Level, float] = defaultdict(float)

    def timed(level: Level, view: SeatView, random: Random) -> Card:
        began = time.thread_time()
        card = choose_card(level, view, random)
        seconds[level] += time.thread_time() - began
        return card

    seats = [Seat(partial(timed, level), level.uses_signals) for level in matchup.levels]
    return [play_deck(seats, matchup.options, matchup.seed, number) for number in numbers], seconds
