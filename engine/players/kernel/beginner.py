"""How most newcomers play. The search and the training both expect to meet some."""

from engine.players.kernel.features import face
from engine.players.kernel.jit import compiled
from engine.players.kernel.table import Table, beats, lowest


@compiled
def beginner_card(table: Table) -> int:
    """Returns the cheapest card that takes the other side's trick, or else the cheapest."""
    must_take = table.move % table.players != 0 and (table.best_seat - table.turn) % 2 != 0
    return cheapest_card(table.hands[table.turn], table.trumps, table.best, must_take)


@compiled
def cheapest_card(hand: int, trumps: int, best: int, must_take: bool) -> int:
    """Returns the cheapest card or, with `must_take`, the cheapest that beats `best` if any."""
    choice, least = 0, 1000
    while hand:
        card = lowest(hand)
        hand &= hand - 1
        cost = face(card, trumps)
        if must_take and not beats(card, best, trumps):
            cost += 100
        if cost < least:
            choice, least = card, cost
    return choice
