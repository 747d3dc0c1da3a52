"""Advice from the strong player. It loads numba only when asked for some."""

from dataclasses import dataclass
from random import Random

from engine.cards import Card
from engine.moves import AuctionMove, Move, NameSuit, Phase
from engine.players.levels import Level, choose_card
from engine.view import SeatView

_SAMPLES = 1000
_LEAST_COST = 0.02  # Not worth a player's attention below this,
_LEAST_ERRORS = 2.5  # nor told from the sampling's noise below this many standard errors.
_LEAST_CALL_COST = 0.12  # A call's play-outs are rougher, and flatter the caller.
_CALLERS_SWING = 4  # A caller scores 2 or -2.


@dataclass(frozen=True, slots=True)
class Hint:
    """The move that the strong player would make."""

    card: Card | None  # None in an auction, and when a suit is to be named.
    # Of winning the deal with it, from 0 to 1. A tie counts by its part. With a pass or a monte,
    # it is the chance of making the best bid that was open.
    chance: float
    said: AuctionMove | NameSuit | None = None  # The move, when it is not a card.

    @property
    def move(self) -> Move:
        move = self.card or self.said
        assert move is not None
        return move


@dataclass(frozen=True, slots=True)
class Mistake:
    """A card, a bid, a pass or a suit that was chosen where another would have won more often."""

    trick: int  # Counted from 1.
    played: Move
    better: Move
    cost: float  # The chance of winning that it gave up, from 0 to 1.


def hint_for(view: SeatView, random: Random) -> Hint:
    from engine.players.sampling import sampled_call
    from engine.players.strong import results

    if view.public.phase is not Phase.PLAY:
        said, chance = sampled_call(view, random)
        return Hint(None, chance, said)
    card = choose_card(Level.STRONG, view, random)
    return Hint(card, float(results(view, [card], _SAMPLES, random).mean()))


def mistake_in(view: SeatView, played: Move, random: Random) -> Mistake | None:
    """Returns what that move cost, judged only on what the view shows."""
    from engine.players.strong import results

    if not isinstance(played, Card):
        return _mistaken_call(view, played, random)
    better = choose_card(Level.STRONG, view, random)
    if better == played:
        return None
    # New guesses, since those that picked the better card are biased towards it.
    with_better, with_played = results(view, [better, played], _SAMPLES, random)
    losses = with_better - with_played
    cost = float(losses.mean())
    if cost < max(_LEAST_COST, _LEAST_ERRORS * losses.std() / _SAMPLES**0.5):
        return None
    return Mistake(len(view.public.tricks) + 1, played, better, cost)


def _mistaken_call(view: SeatView, said: AuctionMove | NameSuit, random: Random) -> Mistake | None:
    from engine.players.sampling import expected_score, sampled_call

    better, _ = sampled_call(view, random)
    if better == said:
        return None
    with_better, with_said = (expected_score(view, m, _SAMPLES, random) for m in (better, said))
    cost = min((with_better - with_said) / _CALLERS_SWING, 1.0)
    if cost < _LEAST_CALL_COST:
        return None
    return Mistake(len(view.public.tricks) + 1, said, better, cost)
