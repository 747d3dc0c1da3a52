"""Seats people over several rounds, so that the same two meet as seldom as can be."""

from collections.abc import Sequence
from itertools import accumulate, combinations
from math import exp
from random import Random

from engine.tournament.model import Meeting

# A table's shape is the number of people on each of its sides.
Shape = tuple[int, ...]
Plan = list[list[Meeting]]  # Each round's tables. People are numbered from 0.

_QUICK_STEPS = 15_000  # Every other table waits meanwhile.
_PARTNERS_AGAIN = 50  # A repeated partner counts as so many repeated opponents.
_HOTTEST, _COLDEST = 0.35, 0.1


def plan_rounds(
    people: int,
    past: Sequence[Meeting],
    playing: Sequence[Sequence[int]],
    shapes: Sequence[Shape],
    steps: int = _QUICK_STEPS,
    seed: int = 0,
) -> tuple[Plan, int]:
    """Returns a round at these tables for each list in `playing`, and the cost of its repeats.

    The search is simulated annealing. The same arguments always give the same plan.
    """
    random = Random(seed)
    search = _Search(people, past, shapes)
    rounds = [random.sample(players, len(players)) for players in playing]
    cost = sum(search.count(table) for seats in rounds for table in search.tables(seats))
    best, lowest = [[*seats] for seats in rounds], cost
    for step in range(steps):
        if not lowest:
            break
        heat = _HOTTEST + (_COLDEST - _HOTTEST) * step / steps
        cost += search.try_swap(random.choice(rounds), random, heat)
        if cost < lowest:
            best, lowest = [[*seats] for seats in rounds], cost
    return [search.tables(seats) for seats in best], lowest


class _Search:
    """The search keeps what it would cost to seat any two together, or against each other."""

    def __init__(self, people: int, past: Sequence[Meeting], shapes: Sequence[Shape]) -> None:
        self.with_, self.against = ([[0] * people for _ in range(people)] for _ in range(2))
        for meeting in past:
            self.count(meeting)
        ends = iter(accumulate(size for shape in shapes for size in shape))
        self.layout = [[range((end := next(ends)) - n, end) for n in shape] for shape in shapes]
        # For each seat, the others at its table, with the cost of one more such meeting.
        self.links = [
            [
                (other, *((self.with_, _PARTNERS_AGAIN) if other in side else (self.against, 1)))
                for others in table
                for other in others
                if other != seat
            ]
            for table in self.layout
            for side in table
            for seat in side
        ]
        # Two seats of one kind can change places with no effect.
        self.kinds = [
            (n, side if len(side) > 1 else None)
            for n, table in enumerate(self.layout)
            for side in table
            for _ in side
        ]

    def tables(self, seats: Sequence[int]) -> list[Meeting]:
        return [tuple(tuple(seats[n] for n in side) for side in table) for table in self.layout]

    def count(self, meeting: Meeting) -> int:
        """Counts a meeting, and returns what it costs."""
        seated = [(person, n) for n, side in enumerate(meeting) for person in side]
        cost = 0
        for (one, side), (other, other_side) in combinations(seated, 2):
            costs, step = (self.with_, _PARTNERS_AGAIN) if side == other_side else (self.against, 1)
            cost += costs[one][other]
            costs[one][other] = costs[other][one] = costs[one][other] + step
        return cost

    def try_swap(self, seats: list[int], random: Random, heat: float) -> int:
        """Perhaps swaps two people at random. Returns the change in the cost."""
        i, j = int(random.random() * len(seats)), int(random.random() * len(seats))
        if self.kinds[i] == self.kinds[j]:
            return 0
        moves, change = ((i, j, seats[i], seats[j]), (j, i, seats[j], seats[i])), 0
        for seat, skipped, leaving, coming in moves:
            for other, costs, step in self.links[seat]:
                if other != skipped:
                    row = costs[seats[other]]
                    change += row[coming] - row[leaving] + step
        if change > 0 and random.random() >= exp(-change / heat):
            return 0
        for seat, skipped, leaving, coming in moves:
            for other, costs, step in self.links[seat]:
                if other != skipped:
                    person = seats[other]
                    costs[person][leaving] = costs[leaving][person] = costs[person][leaving] - step
                    costs[person][coming] = costs[coming][person] = costs[person][coming] + step
        seats[i], seats[j] = seats[j], seats[i]
        return change
