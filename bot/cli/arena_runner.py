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
from threading import Thread
from typing import NamedTuple

from rich.console import Console
from rich.progress import Progress

from engine.cards import POINTS_IN_A_DEAL
from engine.moves import Move
from engine.players.arena import (
    Contestant,
    DeckResult,
    mean_of,
    play_deck,
    score_interval,
    share_interval,
)
from engine.players.levels import Level, choose_move
from engine.players.loading import load_strong
from engine.rules import Options
from engine.variants import variant_for
from engine.view import SeatView

_BATCH = 20  # Decks.
_load_strong_once = cache(load_strong)


class Matchup(NamedTuple):
    """Who plays whom in the arena, under which options and on which seed."""

    levels: tuple[Level, ...]  # By seat. A is side 0.
    options: Options
    seed: int


class ArenaReport(NamedTuple):
    """The fields of the arena's JSON."""

    deals: int
    share: float
    interval: tuple[float, float]
    points: tuple[float, float]  # A's, and those of one of the other sides.
    ms_per_move: dict[Level, float]  # Of processor time.
    # Only in chiamata, of the deals that had a caller.
    called_deals: int | None = None
    score: float | None = None
    score_interval: tuple[float, float] | None = None


# With the seconds that each level took, and the moves that it made.
_Played = tuple[list[DeckResult], dict[Level, float], Counter[Level]]


def run_arena(matchup: Matchup, decks: int, cores: int | None = None) -> ArenaReport:
    """Plays each of `decks` decks once for each side. The result does not depend on `cores`."""
    batches = [range(decks)[first : first + _BATCH] for first in range(0, decks, _BATCH)]
    outcomes: list[DeckResult] = []
    seconds = dict.fromkeys(matchup.levels, 0.0)
    moves = Counter[Level]()
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Loading", total=None)
        if Level.STRONG in matchup.levels:
            _load_strong_once()  # Here first, so that the kernel is compiled only once.
        progress.update(bar, description="Playing", total=decks)
        for played, spent, made in _play_batches(matchup, batches, cores or _usable_cores()):
            outcomes += played
            moves += made
            for level in spent:
                seconds[level] += spent[level]
            progress.advance(bar, len(played))
    variant = variant_for(len(matchup.levels))
    points = mean_of(outcomes, lambda outcome: outcome.points)
    result = ArenaReport(
        deals=variant.sides * decks,
        share=mean_of(outcomes, lambda outcome: outcome.share),
        interval=share_interval(outcomes),
        points=(points, (POINTS_IN_A_DEAL - points) / (variant.sides - 1)),
        ms_per_move={level: 1000 * seconds[level] / max(moves[level], 1) for level in seconds},
    )
    if not variant.has_auction:
        return result
    return result._replace(
        called_deals=round(variant.sides * sum(outcome.weight for outcome in outcomes)),
        score=mean_of(outcomes, lambda outcome: outcome.score),
        score_interval=score_interval(outcomes),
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
    moves = Counter[Level]()

    def timed(level: Level, view: SeatView, random: Random) -> Move:
        began = time.thread_time()
        move = choose_move(level, view, random)
        seconds[level] += time.thread_time() - began
        moves[level] += 1
        return move

    seats = [Contestant(partial(timed, level), level.uses_signals) for level in matchup.levels]
    outcomes = [play_deck(seats, matchup.options, matchup.seed, number) for number in numbers]
    return outcomes, seconds, moves
