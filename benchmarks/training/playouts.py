"""Learns the play-out policy for three, five and six players, and rewrites its weights.

Each lesson stops a deal at a random move, plays every card in the hand out on the same deck, and
moves the weights towards the cards that did better.
"""

import time

import numpy as np
import typer
from numba import njit

from engine.players.kernel.playouts.guesses import shuffle
from engine.players.kernel.playouts.policy import (
    WEIGHTS,
    WEIGHTS_FILE,
    combinations,
    score,
    situation,
)
from engine.players.kernel.playouts.position import (
    SUITS,
    blank_positions,
    outcome,
    play,
    suit_length,
)
from engine.players.kernel.playouts.search import any_beginners, next_card, play_out
from engine.players.kernel.table import RANKS, any_card, count, lowest
from engine.variants import CHIAMATA, SIX, TRIO

SEED = 7
ROUNDS = 10
RATE = 0.25
POINT = 1 / 50  # What a point of margin is worth, against 1 for winning.
CURIOSITY = 0.004  # Rewards doubt, so that a card that fell out of favour can come back.
WHIM = 0.05  # The share of random cards on the way to a lesson.


@njit
def deal(position, deck, hand_size, has_auction):
    shuffle(deck, 0, len(deck))
    dealt = hand_size * position.players
    for n in range(dealt):
        position.hands[n % position.players] |= 1 << deck[n]
    for n in range(dealt, len(deck)):
        position.stock[n - dealt] = deck[n]
    position.trumps = deck[dealt % len(deck)] // RANKS
    position.winner_draws_first = np.random.random() < 0.5
    if has_auction:
        call(position)


@njit
def call(position):
    """Stands in for an auction: a long suit calls, and is sometimes pushed down the ranks."""
    most = 0.0
    for seat in range(position.players):
        for suit in range(SUITS):
            length = suit_length(position.hands[seat], suit) + 1.5 * np.random.random()
            if length > most:
                most, position.caller, position.trumps = length, seat, suit
    for rank in range(RANKS - 1, -1, -1):
        position.called = position.trumps * RANKS + rank
        lacks = not position.hands[position.caller] >> position.called & 1
        if np.random.random() < (0.55 if lacks else 0.01):
            break


@njit
def lesson(weights, squares, positions, beginners, rate):
    """Learns from the first of the two positions. The second is scratch."""
    position = positions[0]
    now, hand = situation(position), position.hands[position.turn]
    size = count(hand)
    cards, odds, values = np.empty(size, np.int64), np.empty(size), np.empty(size)
    for n in range(size):
        cards[n] = lowest(hand)
        hand &= hand - 1
        odds[n] = score(weights, position, now, cards[n])
        positions[1] = position
        play(positions[1], cards[n])
        play_out(weights, positions[1], beginners)
        share, margin = outcome(positions[1], position.turn)
        values[n] = share + POINT * margin - CURIOSITY * odds[n]
    total = usual = 0.0
    for n in range(size):
        odds[n] = np.exp(odds[n])
        total += odds[n]
        usual += odds[n] * values[n]
    for n in range(size):
        slope = odds[n] / total * (values[n] - usual / total)
        for place in combinations(position, now, cards[n]):
            squares[place] += slope * slope
            weights[place] += rate * slope / np.sqrt(squares[place])


@njit
def learn(weights, squares, blank, deck, hand_size, has_auction, lessons, rate, seed):
    np.random.seed(seed)
    positions = np.empty(2, blank.dtype)
    for _ in range(lessons):
        positions[0] = blank[0]
        position = positions[0]
        deal(position, deck, hand_size, has_auction)
        learner = int(np.random.random() * position.players)
        tricks_left = 2 + int(np.random.random() * (position.tricks_left - 1))
        beginners = any_beginners(position, learner)
        while position.tricks_left > tricks_left or position.turn != learner:
            if np.random.random() < WHIM:
                play(position, any_card(position.hands[position.turn]))
            else:
                play(position, next_card(weights, position, beginners))
        lesson(weights, squares, positions, beginners, rate)


def train(variant, lessons):
    weights, squares = np.zeros(WEIGHTS, np.float32), np.full(WEIGHTS, 0.3)
    deck = np.array([card.index for card in variant.deck])
    game = blank_positions(variant, 1), deck, variant.hand_size, variant.has_auction
    for number in range(ROUNDS):
        rate = RATE * min(1, 2 * (1 - number / ROUNDS))
        learn(weights, squares, *game, lessons // ROUNDS, rate, SEED + number)
    return weights


def main(lessons: int = 8_000_000) -> None:
    games = {}
    for variant in (TRIO, CHIAMATA, SIX):
        began = time.process_time()
        games[str(variant.players)] = train(variant, lessons).astype(np.float16)
        print(f"{variant.name}: {time.process_time() - began:.0f} s", flush=True)
    np.savez_compressed(WEIGHTS_FILE, **games)


if __name__ == "__main__":
    typer.run(main)
