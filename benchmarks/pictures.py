"""The CPU time and size of a hand's picture, over whole deals, and the cost of warming up."""

import resource
import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles

from bot.chat.tables.picture_words import notes, table_words
from bot.pictures.render import render, warm_up
from bot.pictures.scenes import DeckStyle, SeatLabel, TableScene
from bot.texts import texts_for
from engine.deal import Deal
from engine.rules import Options
from engine.variants import VARIANTS, Variant
from engine.view import seat_view

DEALS = 50
MOST_MS, MOST_KB = 15, 80
NAMES = ("Giulia", "Massimiliano Alessandro", "Nonna Pina", "Luca", "Sara", "Enzo")


def hands(variant: Variant, random: Random) -> Iterator[TableScene]:
    """Every turn of each deal. Each has new names, so their lettering is paid for too."""
    t, options = texts_for("en"), Options(open_last_hands=True)
    score, words = (2, 1, 0, 4, 3)[: variant.sides], table_words(t)
    for number in range(DEALS):
        names = {seat: f"{NAMES[seat]} {number}" for seat in range(variant.players)}
        seats = tuple(map(SeatLabel, names.values()))
        style = random.choice(list(DeckStyle))
        deal = Deal.start(variant.shuffled(random), len(seats), number % len(seats), options)
        while (seat := deal.turn) is not None:
            view = seat_view(deal, seat)
            lines = notes(t, view.public, names)
            yield TableScene(
                view, seats, style, score, "first to 5", deal.points, "Your turn", lines, words
            )
            deal = deal.make(seat, random.choice(view.legal_moves))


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
    is_over_limit = False
    for variant in VARIANTS.values():
        times, sizes = [], []
        for scene in hands(variant, Random(1)):
            start = time.process_time()
            sizes.append(len(render(scene)) / 1000)
            times.append((time.process_time() - start) * 1000)
        print(f"{len(times)} hands for {variant.players} players")
        report("CPU ms", times, MOST_MS)
        report("KB", sizes, MOST_KB)
        is_over_limit |= max(times) > MOST_MS or max(sizes) > MOST_KB
    print(f"Peak memory: {peak_mb():.0f} MB, of which {peak_mb() - memory:.0f} MB for drawing")
    if is_over_limit:
        sys.exit("A hand's picture is over its limit.")


if __name__ == "__main__":
    main()
