"""Tries cards by playing each guessed table out to its end."""

import numpy as np

from engine.players.counting import HALF_THE_POINTS
from engine.players.kernel.beginner import beginner_card
from engine.players.kernel.guesses import guesses
from engine.players.kernel.jit import compiled
from engine.players.kernel.network import Network, consult
from engine.players.kernel.table import CARDS, Array, Table, count, play

# The share of play-outs in which they play as beginners rather than as the network.
_BEGINNER_OPPONENTS, _BEGINNER_PARTNER = 0.4, 0.2


@compiled
def final_points(network: Network, history: Array, cards: Array, samples: int, seed: int) -> Array:
    """Returns the points that the side with the turn ends on, by card and guess."""
    tables = guesses(network, history, samples, seed)
    me = history[-1].turn
    points = np.empty((len(cards), samples))
    scratch = np.empty(1, history.dtype)
    for sample in range(samples):
        beginners = 0  # A bit for each seat.
        if np.random.random() < _BEGINNER_OPPONENTS:
            beginners |= 0b1010 >> me % 2
        if np.random.random() < _BEGINNER_PARTNER:
            beginners |= 1 << (me + 2) % 4
        for n in range(len(cards)):
            scratch[0] = tables[sample]
            play(scratch[0], cards[n])
            _play_out(network, scratch[0], beginners)
            points[n, sample] = scratch[0].points[me % 2]
    return points


@compiled
def _play_out(network: Network, table: Table, beginners: int) -> None:
    """Plays the deal to its end. Each seat chooses from its own view, and sees no other hand."""
    while table.move < CARDS:
        decided = max(table.points[0], table.points[1]) > HALF_THE_POINTS
        if decided or beginners >> table.turn & 1 or count(table.hands[table.turn]) == 1:
            play(table, beginner_card(table))
        else:
            cards, outputs = consult(network, table)
            play(table, cards[outputs[: len(cards)].argmax()])
