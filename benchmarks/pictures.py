"""The CPU time and size of a hand's picture, over whole deals, and the cost of warming up."""

import resource
import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles

from bot.pictures.render import render, warm_up
from bot.pictures.scenes import DeckStyle, SeatLabel, TableScene
from engine.cards import shuffled
from engine.deal import Deal
from engine.rules import Options
from engine.view import seat_view

DEALS = 50
MOST_MS, MOST_KB = 15, 80


def hands(random: Random) -> Iterator[TableScene]:
    """Every turn of each deal. Each has new names, so their lettering is paid for too."""
    for number in range(DEALS):
        names = ("Giulia", "Massimiliano Alessandro", "Nonna Pina", "Luca")
        seats = tuple(SeatLabel(f"{name} {number}") for name in names)
        style = random.choice(list(DeckStyle))
        deal = Deal.start(shuffled(random), 4, number % 4, Options(open_last_hands=True))
        while (seat := deal.turn) is not None:
            view = seat_view(deal, seat)
            yield TableScene(
                view, seats, style, (2, 1), "first to 5", deal.points, "Your turn", "Last trick"
            )
            deal = deal.play(seat, random.choice(view.hand))


def peak_mb() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def report(unit: str, values: list[float], limit: int) -> None:
    print(
        f"{unit}: median {median(values):.1f}, 99th percentile {quantiles(values, n=100)[-1]:.1f}, "
        f"most {max(values):.1f} (limit {limit})"
    )


def main() -> None:
    memory, start = peak_mb(), time.process_time()
    warm_up()
    print(f"Warm-up: {time.process_time() - start:.2f} s of CPU")
    times, sizes = [], []
    for scene in hands(Random(1)):
        start = time.process_time()
        sizes.append(len(render(scene)) / 1000)
        times.append((time.process_time() - start) * 1000)
    print(f"{len(times)} hands")
    report("CPU ms", times, MOST_MS)
    report("KB", sizes, MOST_KB)
    print(f"Peak memory: {peak_mb():.0f} MB, of which {peak_mb() - memory:.0f} MB for drawing")
    if max(times) > MOST_MS or max(sizes) > MOST_KB:
        sys.exit("A hand's picture is over its limit.")


if __name__ == "__main__":
    main()
