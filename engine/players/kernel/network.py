"""The trained networks. From a seat's view, one scores each card and values the position."""

from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from engine.players.kernel.features import encode
from engine.players.kernel.jit import IS_COMPILED, compiled
from engine.players.kernel.table import Array, Table
from engine.rules import HAND_SIZE

# A matrix for each layer, with the biases as its last row.
Network: TypeAlias = tuple[Array, ...]

VALUE = HAND_SIZE  # The outputs are a score for each card in hand, then the value.


def weights_file(players: int) -> Path:
    return Path(__file__).parents[1] / "weights" / f"strong-{players}.npz"


@cache
def trained_network(players: int) -> Network:
    with np.load(weights_file(players)) as layers:
        return tuple(np.ascontiguousarray(layer, np.float32) for layer in layers.values())


@compiled
def consult(network: Network, table: Table) -> tuple[Array, Array]:
    """Runs the network for the seat that has the turn. Returns its cards, and the outputs."""
    cards = np.empty(HAND_SIZE, np.int64)
    x = np.empty(len(network[0]) - 1, np.float32)
    held = encode(table, x, cards)
    for n in range(len(network)):
        x = _through(network[n], x, n > 0)
    return cards[:held], x


@compiled
def policy(outputs: Array, held: int) -> Array:
    """Returns the chance that the network plays each card."""
    odds = np.exp(np.maximum(outputs[:held] - outputs[:held].max(), -30.0))
    return odds / odds.sum()  # type: ignore[no-any-return]


@compiled
def _through(layer: Array, x: Array, rectify: bool) -> Array:
    """Applies a layer. Most inputs are zero, so it adds only the others' rows, four at a time."""
    if not IS_COMPILED:  # Python would take a hundred times as long over the loops.
        inputs = np.maximum(x, np.float32(0)) if rectify else x
        return (layer[:-1].T * inputs).sum(axis=1) + layer[-1]  # type: ignore[no-any-return]
    live = np.empty(len(x) + 1, np.uint32)
    count = 0
    for n in range(len(x)):
        live[count] = n
        count += x[n] > 0 if rectify else x[n] != 0
    y = np.empty(layer.shape[1], np.float32)
    for n in range(len(y)):
        y[n] = layer[len(x), n]
    for at in range(0, count - 3, 4):
        a, b, c, d = live[at], live[at + 1], live[at + 2], live[at + 3]
        xa, xb, xc, xd = x[a], x[b], x[c], x[d]
        for n in range(len(y)):
            y[n] += xa * layer[a, n] + xb * layer[b, n] + xc * layer[c, n] + xd * layer[d, n]
    for at in range(count - count % 4, count):
        a = live[at]
        xa = x[a]
        for n in range(len(y)):
            y[n] += xa * layer[a, n]
    return y
