"""The wait from one tap to the next player's turn: our bot, against the limit and a plain bot."""

import argparse
import sys
from collections.abc import Iterator, Sequence

from benchmarks.load.plan import Contender, Load, Trial
from benchmarks.load.players import Sight
from benchmarks.load.report import percentile, print_table, verdict
from benchmarks.load.trial import Outcome, side_by_side
from bot.playground import FloodLimits

LOADS = {
    "1": Load("1 table", 1),
    "4": Load("4 tables, 20 a minute in private", 4, limits=FloodLimits(private_per_minute=20)),
    "8": Load("8 tables in one group", 8, tables_a_group=8),
    "60": Load("60 tables in 60 groups", 60),
    "80": Load("80 tables in 80 groups", 80),
}
ALONE = Load("20 tables", 20)
BESIDE_STRONG = Load("20 tables, beside 20 with three strong seats", 20, strong_tables=20)
STRONG = "strong"

LIGHT_TABLES = 10  # Loads up to this run at the same time.
SLACK_SECONDS = 0.1
LEAST_SHARE = 0.85
NOISE_SECONDS = 0.025  # Half a call.

Outcomes = dict[tuple[Load, Contender], Outcome]
Target = tuple[str, str, str, str, bool]


def rounds(names: Sequence[str], bots: Sequence[Contender]) -> list[list[tuple[Load, Contender]]]:
    loads = [load for name, load in LOADS.items() if name in names]
    light = [load for load in loads if load.tables <= LIGHT_TABLES]
    together = [light, *([load] for load in loads if load not in light)]
    found = [[(load, bot) for load in each for bot in bots] for each in together if each]
    if STRONG in names:  # Apart, or the strong seats would take the CPU from both.
        found += [[(ALONE, Contender.OURS)], [(BESIDE_STRONG, Contender.OURS)]]
    return found


def wait(outcome: Outcome, rank: int = 95) -> float:
    return percentile(outcome.delays[Sight.TURN], rank)


def targets(outcomes: Outcomes) -> Iterator[Target]:
    for (load, contender), ours in outcomes.items():
        if contender is not Contender.OURS:
            continue
        if limit := outcomes.get((load, Contender.LIMIT)):
            yield _wait_target(ours, max(2 * wait(limit), wait(limit) + SLACK_SECONDS))
            share = ours.cards / limit.cards
            cards = "Cards, of the limit's"
            yield load.name, cards, f"{share:.0%}", f"≥ {LEAST_SHARE:.0%}", share >= LEAST_SHARE
        if load == BESIDE_STRONG:
            yield _wait_target(ours, wait(outcomes[ALONE, contender]) + NOISE_SECONDS)
        yield load.name, "429s", str(ours.floods), "0", ours.floods == 0


def _wait_target(ours: Outcome, most: float) -> Target:
    measured = f"{wait(ours):.3f} s"
    return ours.trial.load.name, "Wait p95", measured, f"≤ {most:.3f} s", wait(ours) <= most


def print_waits(outcomes: Outcomes) -> None:
    header = ("Load", "Bot", "Wait p50 (s)", "Wait p95 (s)", "Cards a second", "429s")
    print_table(
        (*header, "Turns with a picture", "CPU"),
        (
            (
                *(load.name, contender, f"{wait(each, 50):.3f}", f"{wait(each):.3f}"),
                *(f"{each.cards_a_second:.2f}", each.floods, f"{each.with_picture:.0%}"),
                f"{each.cpu_seconds / each.trial.seconds:.0%}",
            )
            for (load, contender), each in outcomes.items()
        ),
    )


def print_lags(outcomes: Outcomes) -> None:
    def spread(outcome: Outcome, sight: Sight) -> str:
        values = outcome.delays[sight]
        if not values or (sight is Sight.RESULT and outcome.trial.contender is Contender.PLAIN):
            return "–"  # The plain bot posts no results.
        return " / ".join(f"{percentile(values, rank):.1f}" for rank in (50, 95, 100))

    sights = (Sight.OWN_HAND, Sight.WAITING_HAND, Sight.GROUP, Sight.RESULT)
    print("Seconds from a tap until it shows (median / 95th percentile / most):\n")
    print_table(
        ("Load", "Bot", "Own hand", "Waiting hands", "Group's message", "Deal's result"),
        (
            (
                *(load.name, contender),
                *(spread(each, sight) for sight in sights),
            )
            for (load, contender), each in outcomes.items()
            if contender is not Contender.LIMIT
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", nargs="+", choices=[*LOADS, STRONG], default=[*LOADS, STRONG])
    bots = list(Contender)
    parser.add_argument("--bots", nargs="+", type=Contender, choices=bots, default=bots)
    parser.add_argument("--seconds", type=float, default=80, help="measured, for each load")
    parser.add_argument("--warm-up", type=float, default=15, help="seconds of play before that")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--text", action="store_true", help="turn our pictures off")
    options = parser.parse_args()

    outcomes: Outcomes = {}
    for pairs in rounds(options.loads, options.bots):
        print(f"Playing: {'; '.join({load.name: 0 for load, _ in pairs})}", file=sys.stderr)
        trials = [
            Trial(load, options.seconds, options.warm_up, bot, not options.text, seed=options.seed)
            for load, bot in pairs
        ]
        outcomes.update(zip(pairs, side_by_side(trials), strict=True))
    print_waits(outcomes)
    print_lags(outcomes)
    rows = list(targets(outcomes))
    print_table(
        ("Load", "Figure", "Ours", "Target", ""), ((*row[:-1], verdict(row[-1])) for row in rows)
    )
    sys.exit(not all(row[-1] for row in rows))


if __name__ == "__main__":
    main()
