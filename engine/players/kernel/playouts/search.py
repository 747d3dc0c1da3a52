"""Tries cards by playing each guessed position out to its end."""

import numpy as np

from engine.players.kernel.jit import compiled
from engine.players.kernel.playouts.guesses import guesses
from engine.players.kernel.playouts.policy import beginner_card, policy_card, score, situation
from engine.players.kernel.playouts.position import Position, outcome, play
from engine.players.kernel.table import NOBODY, Array

# The share of play-outs in which they play as beginners rather than by the policy.
_BEGINNER_OTHERS, _BEGINNER_TEAMMATES = 0.5, 0.15


@compiled
def replay(history: Array, plays: Array) -> None:
    """Fills in the positions after the first. Each hand gets only the face-up card, if drawn."""
    for move in range(len(plays)):
        history[move + 1] = history[move]
        position, had_stock = history[move + 1], history[move].stock_size
        play(position, plays[move])
        if had_stock:
            for seat in range(position.players):
                position.hands[seat] &= 0 if position.stock_size else 1 << int(position.stock[0])


@compiled
def scores(weights: Array, history: Array, cards: Array) -> Array:
    """Returns the policy's score for each of these cards, in the latest position."""
    now, found = situation(history[-1]), np.empty(len(cards))
    for n in range(len(cards)):
        found[n] = score(weights, history[-1], now, cards[n])
    return found


@compiled
def outcomes(
    weights: Array,
    history: Array,
    plays: Array,
    sizes: Array,
    signs: Array,
    seat: int,
    cards: Array,
    samples: int,
    seed: int,
) -> Array:
    """Returns the seat's shares, then its margins, by card and guess. NOBODY is any card."""
    np.random.seed(seed)
    positions = guesses(weights, history, plays, sizes, signs, samples)
    found = np.empty((2, len(cards), samples))
    scratch = np.empty(1, history.dtype)
    for sample in range(samples):
        beginners = any_beginners(history[-1], seat)
        for n in range(len(cards)):
            scratch[0] = positions[sample]
            if cards[n] != NOBODY:
                play(scratch[0], cards[n])
            play_out(weights, scratch[0], beginners)
            found[0, n, sample], found[1, n, sample] = outcome(scratch[0], seat)
    return found


@compiled
def any_beginners(position: Position, seat: int) -> int:
    """Returns a random mask of the other seats that are to play as beginners."""
    team = int(position.teams[seat])
    others = ~team if np.random.random() < _BEGINNER_OTHERS else 0
    return others | (team & ~(1 << seat) if np.random.random() < _BEGINNER_TEAMMATES else 0)


@compiled
def next_card(weights: Array, position: Position, beginners: int) -> int:
    if beginners >> position.turn & 1:
        return beginner_card(position)
    return policy_card(weights, position)


@compiled
def play_out(weights: Array, position: Position, beginners: int) -> None:
    """Plays the deal to its end. Each seat chooses from its own view, and sees no other hand."""
    while position.tricks_left:
        play(position, next_card(weights, position, beginners))
