"""Mirrored deals between computer players: each deck twice, with the sides swapped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from engine.cards import Card, shuffled
from engine.deal import Deal
from engine.players.levels import Level, choose_card
from engine.players.signalling import signal_to_send
from engine.rules import Options, leading_side
from engine.signals import SentSignal
from engine.view import SeatView, seat_view

CLUB_RULES = Options(winner_draws_first=True, open_last_hands=True, signals=True)
_Z_95 = 1.96


class Seat(NamedTuple):
    """A player in the arena: how it chooses a card, and whether it signals."""

    choose: Callable[[SeatView, Random], Card]
    sends_signals: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    """One deck's two deals, from side A's point of view."""

    share: float  # A draw counts half.
    points: float  # On average.


def play_deck(seats: Sequence[Seat], options: Options, seed: int, number: int) -> Outcome:
    """Plays deck `number` twice, with the sides swapped. Side A has the even `seats`.

    Each deck has its own seed, so any process can play it.
    """
    random = Random(f"{seed} {number}")
    start = Deal.start(shuffled(random), len(seats), random.randrange(len(seats)), options)
    share = points = 0.0
    for side in (0, 1):
        end = _play_deal(start, [*seats[-side:], *seats[:-side]], random)
        share += {side: 1, None: 0.5}.get(leading_side(end.points), 0)
        points += end.points[side]
    return Outcome(share / 2, points / 2)


def seat_for(level: Level) -> Seat:
    """An arena player of this level."""
    return Seat(lambda view, random: choose_card(level, view, random), level.uses_signals)


def share_interval(outcomes: Sequence[Outcome]) -> tuple[float, float]:
    """Wilson's 95% interval. A deck's two deals are related, so the spread is taken by deck."""
    shares = [outcome.share for outcome in outcomes]
    share = fmean(shares)
    spread = variance(shares) if len(shares) > 1 else 0
    # As many coin tosses as would give this spread.
    tosses = len(shares) * (share * (1 - share) / spread if spread else 1)
    pull = _Z_95**2 / tosses
    middle = (share + pull / 2) / (1 + pull)
    half = (pull * share * (1 - share) + pull**2 / 4) ** 0.5 / (1 + pull)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def _play_deal(deal: Deal, seats: Sequence[Seat], random: Random) -> Deal:
    while (turn := deal.turn) is not None:
        if deal.options.signals:
            deal = _after_signals(deal, seats)
        deal = deal.play(turn, seats[turn].choose(seat_view(deal, turn), random))
    return deal


def _after_signals(deal: Deal, seats: Sequence[Seat]) -> Deal:
    """Lets the partner of whoever has the turn send a signal."""
    partner = (deal.trick.next_seat + 2) % deal.players
    signal = signal_to_send(seat_view(deal, partner)) if seats[partner].sends_signals else None
    return deal.with_signals(SentSignal(partner, deal.move, signal)) if signal else deal
