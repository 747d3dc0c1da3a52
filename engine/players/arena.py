"""Mirrored deals between computer players: each deck once for each side that A can take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from engine.deal import Deal
from engine.moves import Move
from engine.players.signalling import signal_to_send
from engine.result import DealResult
from engine.rules import AuctionOptions, Options
from engine.signals import SentSignal
from engine.variants import variant_for
from engine.view import SeatView, seat_view

CLUB_RULES = Options(winner_draws_first=True, open_last_hands=True, signals=True)
_FLAT_SCORES = AuctionOptions(flat_scores=True)
_Z_95 = 1.96
_NO_SPREAD = 1e-12  # Any less is rounding.


class Contestant(NamedTuple):
    """A player in the arena: how it chooses a move, and whether it signals."""

    choose: Callable[[SeatView, Random], Move]
    sends_signals: bool = False


@dataclass(frozen=True, slots=True)
class DeckResult:
    """The result of one deck's deals for side A. Each figure is a mean over those that count."""

    share: float  # A tie for first counts by its part.
    points: float
    score: float = 0  # In chiamata, flat.
    weight: float = 1  # The part of the deck's deals that count: in chiamata, those with a caller.


def play_deck(seats: Sequence[Contestant], options: Options, seed: int, number: int) -> DeckResult:
    """Plays deck `number` once for each side, moving everyone on a seat. A is side 0 of `seats`.

    Each deck has its own seed, so any process can play it.
    """
    random, variant = Random(f"{seed} {number}"), variant_for(len(seats))
    deck, dealer = variant.shuffled(random), random.randrange(len(seats))
    start = Deal.start(deck, len(seats), dealer, options, _FLAT_SCORES)
    rows = []
    for side in range(variant.sides):
        result = _play_deal(start, [*seats[-side:], *seats[:-side]], random).result
        if result and result.counts:
            score = result.scores[side] if result.scores else 0
            rows.append((_share(result, side), result.points[side], score))
    if not rows:
        return DeckResult(0, 0, weight=0)
    shares, points, scores = zip(*rows, strict=True)
    return DeckResult(fmean(shares), fmean(points), fmean(scores), len(rows) / variant.sides)


def mean_of(outcomes: Sequence[DeckResult], figure: Callable[[DeckResult], float]) -> float:
    """Returns a figure's mean over all the deals that count, or 0 if none does."""
    weights = [outcome.weight for outcome in outcomes]
    return fmean(map(figure, outcomes), weights) if any(weights) else 0.0


def score_interval(outcomes: Sequence[DeckResult]) -> tuple[float, float] | None:
    """Returns the 95% interval of chiamata's mean score, if enough decks count to give one."""
    decks, spread = _spread(outcomes, lambda outcome: outcome.score)
    if decks < 2:
        return None
    score, half = mean_of(outcomes, lambda outcome: outcome.score), _Z_95 * (spread / decks) ** 0.5
    return score - half, score + half


def share_interval(outcomes: Sequence[DeckResult]) -> tuple[float, float]:
    """Returns Wilson's 95% interval. A deck's deals are related, so the spread is by deck."""
    share = mean_of(outcomes, lambda outcome: outcome.share)
    decks, spread = _spread(outcomes, lambda outcome: outcome.share)
    if not decks:
        return 0.0, 1.0
    # As many coin tosses as would give this spread.
    tosses = decks * (share * (1 - share) / spread if spread > _NO_SPREAD else 1)
    pull = _Z_95**2 / tosses
    middle = (share + pull / 2) / (1 + pull)
    half = (pull * share * (1 - share) + pull**2 / 4) ** 0.5 / (1 + pull)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def _spread(
    outcomes: Sequence[DeckResult], figure: Callable[[DeckResult], float]
) -> tuple[int, float]:
    """Returns how many decks count, and the figure's weighted variance among them."""
    counted = [outcome for outcome in outcomes if outcome.weight]
    if len(counted) < 2:
        return len(counted), 0.0
    mean, usual = mean_of(counted, figure), fmean(outcome.weight for outcome in counted)
    return len(counted), variance((figure(o) - mean) * o.weight / usual for o in counted)


def _share(result: DealResult, side: int) -> float:
    if result.winners:
        return side in result.winners
    most = max(result.points)
    return (result.points[side] == most) / result.points.count(most)


def _play_deal(deal: Deal, seats: Sequence[Contestant], random: Random) -> Deal:
    while (turn := deal.turn) is not None:
        if deal.options.signals:
            deal = _after_signals(deal, turn, seats)
        deal = deal.make(turn, seats[turn].choose(seat_view(deal, turn), random))
    return deal


def _after_signals(deal: Deal, turn: int, seats: Sequence[Contestant]) -> Deal:
    """Lets each teammate of whoever has the turn send a signal."""
    for mate in deal.variant.teammates(turn):
        if seats[mate].sends_signals and (signal := signal_to_send(seat_view(deal, mate))):
            deal = deal.with_signals(SentSignal(mate, deal.move, signal))
    return deal
