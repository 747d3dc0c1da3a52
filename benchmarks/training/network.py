"""Trains one of the strong player's networks by actor-critic, and writes it into the package.

OPENBLAS_NUM_THREADS=1 python -m benchmarks.training.network PLAYERS
"""

from itertools import pairwise
from pathlib import Path

import numpy as np
import typer
from numba import njit
from rich.progress import track

from benchmarks.training import simulator
from benchmarks.training.simulator import Turns
from engine.players.counting import HALF_THE_POINTS
from engine.players.kernel.features import FEATURES
from engine.players.kernel.network import VALUE, weights_file
from engine.players.kernel.table import CARDS, Array

HIDDEN = (256, 128, 128)
DEALS = 512  # For each update.
UPDATES = {2: 4_000, 4: 25_000}
RATE = 0.003
ENTROPY_BONUS = 0.03
TRACE = 0.6  # The lambda of generalised advantage estimation.
VALUE_WEIGHT = 2.0
MARGIN_REWARD = 0.01  # For each point, beside 1 for a win: some matches are played to points.


@njit(fastmath=True)
def _add_and_rectify(rows: Array, bias: Array) -> None:
    for row in range(len(rows)):
        for n in range(len(bias)):
            rows[row, n] = max(rows[row, n] + bias[n], np.float32(0))


@njit(fastmath=True)
def _through_rectifier(slope: Array, rows: Array) -> Array:
    """Zeroes the slope of idle units in place, and returns its sum over the rows."""
    total = np.zeros(rows.shape[1], np.float32)
    for row in range(len(rows)):
        for n in range(len(total)):
            slope[row, n] = slope[row, n] if rows[row, n] > 0 else np.float32(0)
            total[n] += slope[row, n]
    return total


@njit
def _output_slope(outputs: Array, turns: Turns, rewards: Array, entropy_bonus: float) -> Array:
    """How the objective rises with each row's three scores and its value."""
    slope = np.zeros_like(outputs)
    targets = rewards.copy()
    for row in range(len(outputs) - 1, -1, -1):
        advantage = targets[turns.actor[row]] - outputs[row, VALUE]
        targets[turns.actor[row]] = outputs[row, VALUE] + TRACE * advantage
        slope[row, VALUE] = VALUE_WEIGHT * advantage
        entropy = 0.0
        for n in range(turns.held[row]):
            entropy -= turns.chances[row, n] * np.log(turns.chances[row, n])
        for n in range(turns.held[row]):
            chance = turns.chances[row, n]
            slope[row, n] = advantage * ((n == turns.chosen[row]) - chance)
            slope[row, n] -= entropy_bonus * chance * (np.log(chance) + entropy)
    return slope


def _orthogonal(matrix: Array) -> Array:
    """Nearly the same matrix with every singular value at 1, by Newton-Schulz iteration."""
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        gram = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * gram @ gram - 4.775 * gram)
    return matrix


class Learner:
    def __init__(self, players: int, seed: int) -> None:
        self.players = players
        self.random = np.random.default_rng(seed)
        simulator.seed(seed)
        widths = (FEATURES[players], *HIDDEN, VALUE + 1)
        self.weights = [
            self.random.normal(0, (2 / shape[0]) ** 0.5, shape).astype("f4")
            for shape in pairwise(widths)
        ]
        self.weights[-1] *= 0.05
        self.biases = [np.zeros(width, "f4") for width in widths[1:]]
        self.layers = [np.zeros((DEALS * CARDS, width), "f4") for width in widths]
        self.turns = simulator.blank_turns(DEALS * CARDS)
        self.means = [np.zeros_like(part) for part in self.weights + self.biases]
        self.squares = [np.zeros_like(part) for part in self.means]
        self.updates = 0

    def practise(self, rate: float, entropy_bonus: float) -> None:
        """Plays a batch of deals and learns from it."""
        tables = simulator.deal(DEALS, self.players, self.random)
        slips = simulator.seat_players(DEALS, self.random)
        signals = (self.random.random(DEALS) < 0.25) & (self.players == 4)
        x, outputs, end = self.layers[0], self.layers[-1], 0
        for _ in range(CARDS):
            start, end = end, simulator.observe(tables, slips, signals, x, self.turns, end)
            self._forward(slice(start, end))
            simulator.act(tables, outputs, self.turns, start, end)
        margins = tables["points"][:, 0] - HALF_THE_POINTS
        rewards = np.outer(np.sign(margins) + MARGIN_REWARD * margins, (1, -1, 1, -1)).ravel()
        slope = _output_slope(outputs[:end], self.turns, rewards, entropy_bonus)
        self._step(self._backward(slope), rate)

    def save(self, path: Path) -> None:
        layers = map(np.vstack, zip(self.weights, self.biases, strict=True))
        np.savez_compressed(path, *(layer.astype(np.float16) for layer in layers))

    def _forward(self, rows: slice) -> None:
        for n, weights in enumerate(self.weights):
            np.matmul(self.layers[n][rows], weights, out=self.layers[n + 1][rows])
            if n < len(HIDDEN):
                _add_and_rectify(self.layers[n + 1][rows], self.biases[n])
        self.layers[-1][rows] += self.biases[-1]

    def _backward(self, slope: Array) -> list[Array]:
        weights, biases = [], [slope.sum(axis=0)]
        for n in reversed(range(len(self.weights))):
            inputs = self.layers[n][: len(slope)]
            weights.insert(0, inputs.T @ slope)
            if n:
                slope = slope @ self.weights[n].T
                biases.insert(0, _through_rectifier(slope, inputs))
        return weights + biases

    def _step(self, slopes: list[Array], rate: float) -> None:
        """Muon for the hidden layers' weights, and Adam for the rest."""
        self.updates += 1
        for n, (part, slope) in enumerate(zip(self.weights + self.biases, slopes, strict=True)):
            self.means[n] += 0.1 * (slope - self.means[n])
            if n < len(HIDDEN):
                part *= 1 - 0.01 * rate
                part += rate * 3 * _orthogonal(self.means[n])
            else:
                self.squares[n] += 0.01 * (slope * slope - self.squares[n])
                spread = np.sqrt(self.squares[n] / (1 - 0.99**self.updates))
                part += rate * self.means[n] / (spread + 1e-6)


def main(players: int, updates: int | None = None, out: Path | None = None, seed: int = 1) -> None:
    learner = Learner(players, seed)
    updates = updates or UPDATES[players]
    for update in track(range(1, updates + 1), f"{players} players"):
        left = 1 - update / updates
        learner.practise(RATE * (0.01 + left), ENTROPY_BONUS * (0.1 + left))
    learner.save(out or weights_file(players))


if __name__ == "__main__":
    typer.run(main)
