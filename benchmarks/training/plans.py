"""Makes the stored plans for changing partners, with a longer search than a draw has time for.

A plan with no repeat serves any shorter evening too. Whist designs are made by turning one round
through a group, so that everyone partners everyone once and opposes everyone twice.
"""

import json
from collections import Counter
from itertools import product
from random import Random

from engine.tournament.rounds.individual import LETTERS, PLANS, Mixer, in_turn
from engine.tournament.rounds.planning import plan_rounds

# The cyclic groups whose product turns the round. With 4n people, one of them stays put.
WHIST = {4: (3,), 5: (5,), 8: (7,), 9: (3, 3), 12: (11,), 13: (13,)}
STEPS = 300_000


def search(people, rounds, steps, seed=0):
    playing = in_turn([(0,)] * people, people % 4, rounds)
    return plan_rounds(people, [], playing, [(2, 2)] * (people // 4), steps, seed)


def whist(people):
    elements, random = list(product(*map(range, WHIST[people]))), Random(people)

    def turned(person, by):
        if person == len(elements):
            return person
        moved = zip(elements[person], by, WHIST[people], strict=True)
        return elements.index(tuple((a + b) % order for a, b, order in moved))

    turns = [[turned(person, by) for person in range(people)] for by in elements]
    while True:
        seats = random.sample(range(people), people - people % 4)
        rounds = [[turn[person] for person in seats] for turn in turns]
        plan = [[(r[n : n + 2], r[n + 2 : n + 4]) for n in range(0, len(r), 4)] for r in rounds]
        tables = [table for tables in plan for table in tables]
        partners = Counter(frozenset(side) for table in tables for side in table)
        if max(partners.values()) == 1:
            met = Counter(frozenset(two) for table in tables for two in product(*table))
            if max(met.values()) == 2:
                return plan


def plans_for(people):
    found = []
    for rounds in range(Mixer().most_rounds(people) if people <= 16 else 8, 1, -1):
        if people in WHIST and rounds == Mixer().most_rounds(people):
            found.append(whist(people))
            continue
        # The usual evening has five rounds, and gets the longest search.
        tries = range(8 if rounds == 5 else 1)
        plan, cost = min((search(people, rounds, STEPS, n) for n in tries), key=cost_of)
        found.append(plan)
        if not cost:
            break
    return found[::-1]


def cost_of(found):
    return found[1]


def spelt(plan):
    return " ".join("".join(LETTERS[n] for a, b in tables for n in (*a, *b)) for tables in plan)


def main():
    plans = {people: [*map(spelt, plans_for(people))] for people in range(4, len(LETTERS) + 1)}
    PLANS.write_text(json.dumps(plans, indent=0) + "\n")


if __name__ == "__main__":
    main()
