"""Many deals played in step, by the learner and by beginners of mixed skill."""

from typing import NamedTuple

import numpy as np
from numba import njit

from engine.players.kernel.beginner import beginner_card
from engine.players.kernel.features import encode
from engine.players.kernel.network import policy
from engine.players.kernel.table import (
    CARDS,
    RANKS,
    Array,
    Table,
    any_card,
    blank_tables,
    play,
    true_signs,
)
from engine.players.signalling import SIGNS
from engine.rules import HAND_SIZE

LEARNER = -1.0  # In place of a beginner's chance of a slip, which is playing any card at all.
_SIGN_COUNT = len(SIGNS)


class Turns(NamedTuple):
    """A row for each choice that the learner makes, in the order made."""

    actor: Array  # Four times the deal, plus the seat.
    held: Array
    cards: Array
    chances: Array
    chosen: Array


def blank_turns(rows: int) -> Turns:
    actor, held, chosen = np.zeros((3, rows), int)
    return Turns(actor, held, np.zeros((rows, HAND_SIZE), int), np.zeros((rows, HAND_SIZE)), chosen)


def deal(deals: int, players: int, random: np.random.Generator) -> Array:
    tables = blank_tables(deals)
    decks = random.permuted(np.tile(np.arange(CARDS), (deals, 1)), axis=1)
    size = CARDS - HAND_SIZE * players
    tables["players"] = players
    tables["winner_draws_first"] = random.random(deals) < 0.4
    tables["open_last_hands"] = random.random(deals) < 0.25
    tables["face_up"] = decks[:, 0]
    tables["trumps"] = decks[:, 0] // RANKS
    tables["turn"] = random.integers(players, size=deals)
    tables["stock"] = decks
    tables["stock_size"] = size
    tables["hands"][:, :players] = (1 << decks[:, size:]).reshape(deals, players, -1).sum(axis=2)
    return tables


def seat_players(deals: int, random: np.random.Generator) -> Array:
    """By deal and seat, LEARNER or a beginner's chance of a slip. Seat 0 always learns."""
    slips = random.uniform(0.0, 0.1, (deals, 4))
    opponents = random.choice(("itself", "careful", "careless"), deals, p=(0.35, 0.3, 0.35))
    slips[opponents == "itself", 1::2] = LEARNER
    slips[opponents == "careless", 1::2] = random.uniform(
        0.7, 1.0, ((opponents == "careless").sum(), 2)
    )
    slips[:, 0] = LEARNER
    slips[random.random(deals) < 0.8, 2] = LEARNER
    return slips


@njit
def seed(value: int) -> None:
    np.random.seed(value)


@njit
def _signal(table: Table) -> None:
    """Partners tell each other some of what they hold. Now and then it is stale or false."""
    for seat in range(4):
        if np.random.random() < 0.7:
            told = np.random.randint(1 << _SIGN_COUNT) | np.random.randint(1 << _SIGN_COUNT)
            told |= table.signs[seat]
            table.signs[seat] = true_signs(table.hands[seat], table.trumps) & told
        if np.random.random() < 0.03:
            table.signs[seat] |= 1 << np.random.randint(_SIGN_COUNT)


@njit
def observe(tables: Array, slips: Array, signals: Array, x: Array, turns: Turns, row: int) -> int:
    """Plays each beginner's or forced card, adds a row for each other turn, and returns the end."""
    for n in range(len(tables)):
        table = tables[n]
        if signals[n] and table.move % 4 == 0:
            _signal(table)
        slip = slips[n, table.turn]
        if slip == LEARNER and table.move < CARDS - table.players:
            turns.held[row] = encode(table, x[row], turns.cards[row])
            turns.actor[row] = 4 * n + table.turn
            row += 1
        elif np.random.random() < slip:
            play(table, any_card(table.hands[table.turn]))
        else:
            play(table, beginner_card(table))
    return row


@njit
def act(tables: Array, outputs: Array, turns: Turns, start: int, end: int) -> None:
    """Draws each row's card from the network's policy, and plays it."""
    for row in range(start, end):
        left = np.random.random()
        for n, chance in enumerate(policy(outputs[row], turns.held[row])):
            turns.chances[row, n] = chance
            if left >= 0:
                turns.chosen[row] = n
            left -= chance
        play(tables[turns.actor[row] // 4], turns.cards[row, turns.chosen[row]])
