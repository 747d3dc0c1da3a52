"""Laying out a knock-out for those who have qualified."""

from collections.abc import Mapping, Sequence
from itertools import combinations, count

from engine.bracket import Bout, BoutId, EntryId, Origin, Role, Source
from engine.competition.matching import cheapest_pairs
from engine.competition.records import Details, source_of

Places = list[EntryId | None]  # The first round, from top to bottom. None is a bye.


def bracket_size(entries: int) -> int:
    return max(2, 1 << (entries - 1).bit_length())


def seeded_places(seeds: Sequence[EntryId], details: Mapping[EntryId, Details]) -> Places:
    """The best get the byes, first meets last, and the best two can meet only in the final."""
    size = bracket_size(len(seeds))
    if len(seeds) < 2:
        return [*seeds, None, None][:size]
    byes = size - len(seeds)
    matches: list[tuple[EntryId, EntryId | None]] = [(seed, None) for seed in seeds[:byes]]
    matches += _first_round(seeds[byes:], details)
    order = [0]
    while len(order) < len(matches):
        order = [rank for top in order for rank in (top, 2 * len(order) - 1 - top)]
    return [entry for rank in order for entry in matches[rank]]


def _first_round(
    seeds: Sequence[EntryId], details: Mapping[EntryId, Details]
) -> list[tuple[EntryId, EntryId]]:
    """Fewest meetings within a group, then within a team, then nearest to first against last."""
    last = len(seeds) - 1
    team_cost = len(seeds) ** 3
    group_cost = team_cost * len(seeds)
    costs = []
    for (i, one), (j, other) in combinations(enumerate(details[seed] for seed in seeds), 2):
        cost = (i + j - last) ** 2
        cost += team_cost * (one.team is not None and one.team == other.team)
        cost += group_cost * (one.group is not None and one.group == other.group)
        costs.append((i, j, cost))
    pairs = cheapest_pairs(len(seeds), costs)
    assert pairs is not None  # Any two may meet.
    return [(seeds[i], seeds[j]) for i, j in pairs]


def bouts_for(places: Places, first_id: BoutId) -> tuple[Bout, ...]:
    ids, sources = count(first_id), [source_of(entry) for entry in places]
    bouts: list[Bout] = []
    while len(sources) > 1:
        role = Role.FINAL if len(sources) == 2 else Role.ROUND
        level = [
            Bout(next(ids), two, role) for two in zip(sources[::2], sources[1::2], strict=True)
        ]
        bouts += level
        sources = [Source(Origin.WINNER, bout.id) for bout in level]
    return tuple(bouts)


def moves_between(old: Places, new: Places) -> dict[EntryId, EntryId]:
    """Who takes whose place. Two halves that have only changed ends stay where they are."""
    turned = _turned_towards(old, new)
    if [entry is None for entry in turned] == [entry is None for entry in old]:
        new = turned
    return {was: now for was, now in zip(old, new, strict=True) if was and now and was != now}


def _turned_towards(old: Places, new: Places) -> Places:
    if len(new) == 1:
        return new
    half = len(new) // 2
    top, bottom = new[:half], new[half:]

    def kept(upper: Places, lower: Places) -> int:
        return len(set(upper) & set(old[:half])) + len(set(lower) & set(old[half:]))

    if kept(bottom, top) > kept(top, bottom):
        top, bottom = bottom, top
    return _turned_towards(old[:half], top) + _turned_towards(old[half:], bottom)
