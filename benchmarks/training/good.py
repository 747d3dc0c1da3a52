"""Tunes the good player's weights against plain, and writes them into the package.

python -m benchmarks.training.good 2 4
"""

import json
from functools import partial
from random import Random

import numpy as np
import typer
from numpy.typing import NDArray
from rich.progress import track

from engine.moves import Move, Phase
from engine.players.arena import Contestant, play_deck
from engine.players.bidding import good_call
from engine.players.good import WEIGHTS_FILE, Weights, good_card
from engine.players.levels import Level, choose_move
from engine.rules import Options
from engine.variants import VARIANTS
from engine.view import SeatView

SEED = -1  # Apart from the seeds that people give the arena.
DECKS_A_STEP = 10
# Each weight's first guess, and how far it is nudged.
START = {
    "forcing": (6, 2),
    "deciding": (8, 3),
    "trump": (3, 1.2),
    "trump_rank": (0.4, 0.15),
    "trump_points": (1.5, 0.2),
    "trump_prey": (0.7, 0.3),
    "side_points": (0.5, 0.12),
    "face_up": (1, 0.2),
    "trumps_anything": (0.5, 0.15),
    "trumps_points": (0.1, 0.025),
    "partner_helps": (0.5, 0.2),
}
WIN = 25  # A win counts as this many points, which alone are less noisy but not the aim.
SCORE = 15  # And so does a point of chiamata's score, where a seat's own points do not count.


def tune(players: int, steps: int) -> Weights:
    """Simultaneous perturbation: nudge every weight both ways, and lean towards the better."""
    random = np.random.default_rng(players)
    weights, nudges = np.array([START[name] for name in Weights._fields]).T
    for step in track(range(steps), f"{players} players"):
        nudge = random.choice((-1, 1), len(weights)) * nudges
        decks = range(step * DECKS_A_STEP, (step + 1) * DECKS_A_STEP)
        slope = _result(weights + nudge, players, decks) - _result(weights - nudge, players, decks)
        weights += 0.025 * (1 - step / steps) * slope * nudge
    return Weights(*weights.round(3).tolist())


def _result(weights: NDArray[np.float64], players: int, decks: range) -> float:
    variant = VARIANTS[players]
    good = Contestant(partial(_choose, Weights(*weights.tolist())))
    plain = Contestant(partial(choose_move, Level.PLAIN))
    seats = [plain if variant.side_of(seat) else good for seat in range(players)]
    outcomes = [play_deck(seats, Options(), SEED, deck) for deck in decks]
    if variant.has_auction:
        return sum(SCORE * outcome.score for outcome in outcomes) / len(outcomes)
    return sum(outcome.points + WIN * outcome.share for outcome in outcomes) / len(outcomes)


def _choose(weights: Weights, view: SeatView, _: Random) -> Move:
    return good_card(view, weights) if view.public.phase is Phase.PLAY else good_call(view)


def main(players: list[int], steps: int = 1000) -> None:
    tuned = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    tuned |= {str(count): tune(count, steps)._asdict() for count in players}
    WEIGHTS_FILE.write_text(json.dumps(tuned, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
