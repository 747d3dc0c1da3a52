"""How most newcomers play. The search and the training both expect to meet some."""

from engine.players.kernel.features import face
from engine.players.kernel.jit import compiled
from engine.players.kernel.table import Table, beats, lowest


@compiled
def beginner_card(table: Table) -> int:
    """Takes the other side's trick as cheaply as it can, and otherwise plays low."""
    hand = table.hands[table.turn]
    must_take = table.move % table.players != 0 and (table.best_seat - table.turn) % 2 != 0
    choice, least = 0, 1000
    while hand:
        card = lowest(hand)
        hand &= hand - 1
        cost = face(card, table.trumps)
        if must_take and not beats(card, table.best, table.trumps):
            cost += 100
        if cost < least:
            choice, least = card, cost
    return choice
