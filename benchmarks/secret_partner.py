"""Whether a chiamata move's time tells if the seat holds the called card, and the slowest move."""

import time
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import typer

from engine.deal import Deal
from engine.players.levels import Level, choose_move
from engine.players.loading import load_strong
from engine.rules import Options
from engine.variants import CHIAMATA
from engine.view import SeatView, seat_view


def pairs_of_views(deals: int) -> list[tuple[SeatView, SeatView]]:
    """Turns of the partner before it is known, each with the same turn lacking the called card."""
    random, pairs = Random(0), []
    for _ in range(deals):
        deal = Deal.start(CHIAMATA.shuffled(random), 5, 0, Options())
        while (turn := deal.turn) is not None:
            view, called = seat_view(deal, turn), deal.auction.called
            others = [card for seat in range(5) if seat != turn for card in deal.hand(seat)]
            if called in view.hand and turn != deal.auction.caller and len(view.hand) > 1:
                hand = tuple(random.choice(others) if c == called else c for c in view.hand)
                pairs.append((view, replace(view, hand=hand)))
            deal = deal.make(turn, choose_move(Level.GOOD, view, random))
    return pairs


def milliseconds(level: Level, view: SeatView) -> float:
    began = time.thread_time()
    choose_move(level, view, Random(0))
    return 1000 * (time.thread_time() - began)


def main(deals: int = 300) -> None:
    load_strong()
    pairs = pairs_of_views(deals)
    for level in (Level.GOOD, Level.STRONG):
        times = [[milliseconds(level, view) for view in pair] for pair in pairs]
        holding, lacking = zip(*times, strict=True)
        print(
            f"{level}, {len(pairs)} turns: {fmean(holding):.3f} ms with the called card, "
            f"{fmean(lacking):.3f} ms without; standard deviation {stdev(lacking):.3f} ms, "
            f"slowest {max(*holding, *lacking):.1f} ms"
        )


if __name__ == "__main__":
    typer.run(main)
