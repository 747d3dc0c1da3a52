"""What a Swiss draw and a result cost in the engine, with 26 entries and with 256.

A result includes what the bot reads next: the changes, who is live, the tables and the queue.
Times are of the CPU. Each draw is timed with the result that causes it.
"""

import argparse
from random import Random
from statistics import median
from time import process_time

from benchmarks.load.report import print_table, verdict
from engine.match import Format
from engine.tournament import Competition, Entrant, Kind, Settings, changes
from engine.tournament.room import call_to_tables

FEW, MANY = 26, 256
BOT_MS = 5  # Allowed for the bot's own work on a result, whatever the size.
MOST_DRAW_MS = 100
MOST_RATIO = 3
TEAMS = 8


def read(before: Competition, after: Competition) -> object:
    room = call_to_tables(after, {}, 12, {})
    return changes(before, after), after.live_players, after.standings, after.team_standings, room


def play(kind: Kind, count: int, teams: int, seed: int) -> tuple[list[float], list[float]]:
    """Milliseconds for each plain result, and for each step that made a draw."""
    random = Random(seed)
    size = next(size for size in kind.sizes if size >= count + 1 or size == MANY)
    state = Competition.open(Settings(kind, size, Format(2))).postpone()
    entrants = [Entrant((2 * n, 2 * n + 1), n % teams if teams else None) for n in range(count)]
    state = state.enter_all(entrants[:-1], random)
    began = process_time()
    state = state.enter_all(entrants[-1:], random)
    state = (state.close(random) if state.is_open else state).start(random)
    results, draws = [], [1000 * (process_time() - began)]
    while state.in_play:
        match = random.choice(state.in_play)
        winner, loser = random.sample(match.entries, 2)
        began = process_time()
        before, state = state, state.record(match.id, {winner: 2, loser: random.randrange(2)})
        read(before, state)
        times = draws if state.last_match_id > before.last_match_id else results
        times.append(1000 * (process_time() - began))
    return results, draws


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    nights = [(Kind.FIXED, MANY, 0), (Kind.GROUPS, MANY, 0), (Kind.SWISS, MANY, 0)]
    nights += [(Kind.SWISS, MANY - 1, 0), (Kind.SWISS, MANY - 1, TEAMS)]
    rows = []
    for kind, count, teams in nights:
        few, _ = play(kind, FEW, teams, seed)
        many, draws = play(kind, count, teams, seed)
        ratio = (BOT_MS + median(many)) / (BOT_MS + median(few))
        figures = (f"{ms:.1f}" for ms in (median(few), median(many), ratio, max(draws)))
        is_met = ratio <= MOST_RATIO and max(draws) < MOST_DRAW_MS
        rows.append((kind, count, teams, *figures, verdict(is_met)))
    times = (f"Median result with {FEW}, ms", "Median result, ms", f"Ratio, with {BOT_MS} ms added")
    print_table(("Kind", "Entries", "Teams", *times, "Slowest draw, ms", "Target"), rows)


if __name__ == "__main__":
    main()
