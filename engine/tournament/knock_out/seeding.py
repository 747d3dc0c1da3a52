"""Places those who have qualified from the rounds in a bracket."""

from collections.abc import Sequence
from itertools import combinations

from engine.tournament.knock_out.layout import bracket_size
from engine.tournament.matching import cheapest_pairs
from engine.tournament.model import Entry, EntryId

FirstRound = list[EntryId | None]  # The first round, from top to bottom. None is a bye.


def seeded_places(seeds: Sequence[Entry], edition: int) -> FirstRound:
    """Returns the first round: byes for the best, first against last, and the best two apart."""
    size = bracket_size(len(seeds))
    if len(seeds) < 2:
        return [*(seed.id for seed in seeds), None, None][:size]
    if edition == 1 or seeds[0].group is None or size == 2:
        return _placed(seeds, size)
    return [entry for half in _halves(seeds, size) for entry in _placed(half, size // 2)]


def _halves(seeds: Sequence[Entry], size: int) -> list[list[Entry]]:
    """Splits the seeds into two halves, parting each two neighbours overall and in a group.

    Following the two kinds of link in turn never leads to an odd circle, so both always hold.
    """
    groups: dict[int | None, list[int]] = {}
    for n, seed in enumerate(seeds):
        groups.setdefault(seed.group, []).append(n)
    runs = (range(len(seeds)), *groups.values())
    links = [two for run in runs for two in zip(run[::2], run[1::2], strict=False)]
    half_of: dict[int, bool] = {}

    def place(n: int, half: bool) -> None:
        if n not in half_of:
            half_of[n] = half
            for other in [a + b - n for a, b in links if n in (a, b)]:
                place(other, not half)

    for n, seed in enumerate(seeds):
        above = [other for other in groups[seed.group] if other < n]
        place(n, not half_of[above[-1]] if above else n % 4 in (1, 2))
    if len(seeds) % 2:  # The smaller half has the odd bye, which belongs to the next best seed.
        half_of[len(seeds) - 1] = not half_of[size - len(seeds) - 1]
    return [[seed for n, seed in enumerate(seeds) if half_of[n] == half] for half in (False, True)]


def _placed(seeds: Sequence[Entry], size: int) -> FirstRound:
    byes = size - len(seeds)
    matches: list[tuple[EntryId, EntryId | None]] = [(seed.id, None) for seed in seeds[:byes]]
    matches += _first_round(seeds[byes:])
    order = [0]
    while len(order) < len(matches):
        order = [rank for top in order for rank in (top, 2 * len(order) - 1 - top)]
    return [entry for rank in order for entry in matches[rank]]


def _first_round(seeds: Sequence[Entry]) -> list[tuple[EntryId, EntryId]]:
    """Pairs the seeds: first apart by group, then apart by team, then the best with the worst."""
    last = len(seeds) - 1
    team_cost = len(seeds) ** 3
    group_cost = team_cost * len(seeds)
    costs = []
    for (i, one), (j, other) in combinations(enumerate(seeds), 2):
        cost = (i + j - last) ** 2
        cost += team_cost * (one.team is not None and one.team == other.team)
        cost += group_cost * (one.group is not None and one.group == other.group)
        costs.append((i, j, cost))
    pairs = cheapest_pairs(len(seeds), costs)
    assert pairs is not None  # Any two may meet.
    return [(seeds[i].id, seeds[j].id) for i, j in pairs]


def moves_between(old: FirstRound, new: FirstRound) -> dict[EntryId, EntryId]:
    """Returns who takes whose place. Two halves that only changed ends stay where they are."""
    turned = _turned_towards(old, new)
    if [entry is None for entry in turned] == [entry is None for entry in old]:
        new = turned
    return {was: now for was, now in zip(old, new, strict=True) if was and now and was != now}


def _turned_towards(old: FirstRound, new: FirstRound) -> FirstRound:
    if len(new) == 1:
        return new
    half = len(new) // 2
    top, bottom = new[:half], new[half:]

    def kept(upper: FirstRound, lower: FirstRound) -> int:
        return len(set(upper) & set(old[:half])) + len(set(lower) & set(old[half:]))

    if kept(bottom, top) > kept(top, bottom):
        top, bottom = bottom, top
    return _turned_towards(old[:half], top) + _turned_towards(old[half:], bottom)
