"""Scores a season: people take points from their places in several tournaments."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from math import inf, lcm
from typing import NamedTuple

from engine.tournament import EntryId, PlayerId, Players, Stage, Status
from engine.tournament.state import State

SharedPlaces = tuple[int, int]  # The first and the last of the places that some entries share.


class Evening(NamedTuple):
    """An evening is a finished tournament, as much of it as a season needs."""

    entries: int  # How many played.
    places: Mapping[PlayerId, SharedPlaces]  # Those of each person's best entry.


@dataclass(frozen=True, slots=True)
class SeasonRules:
    """A season's rules say what a place is worth, and how many results count."""

    points: tuple[int, ...] = ()  # From first place down. With none, the last entry scores 1.
    best: int | None = None
    for_taking_part: int = 0


class SeasonRow(NamedTuple):
    """A row is one person's line in a season's table."""

    place: int  # Those who are level share the higher one.
    person: PlayerId
    points: float
    played: int
    firsts: int


@dataclass(frozen=True, slots=True)
class SeasonTable:
    """A season's table has its people best first, and what each took from each evening."""

    rules: SeasonRules
    rows: tuple[SeasonRow, ...]
    _shares: Sequence[Mapping[PlayerId, int]]  # For each evening.
    _shares_a_point: int

    @property
    def leaders(self) -> Players:
        return tuple(row.person for row in self.rows if row.place == 1)

    def results(self, person: PlayerId) -> dict[int, float]:
        """Returns the person's points on each evening that they played, by its index."""
        unit = self._shares_a_point
        return {n: each[person] / unit for n, each in enumerate(self._shares) if person in each}

    def dropped(self, person: PlayerId) -> set[int]:
        """Returns the indexes of the evenings that do not count. Of equals, the later ones go."""
        own = self.results(person) if self.rules.best else {}
        return set(sorted(own, key=own.__getitem__, reverse=True)[self.rules.best :])


def evening_of(state: State) -> Evening:
    """Returns the places of a finished tournament, counting only the entries that played."""
    lineups, places, taken = _last_lineups(state), dict[PlayerId, SharedPlaces](), 0
    played = (entry for entry in state.placings if entry in state.has_played)
    for _, level in groupby(played, lambda entry: _level(state, entry)):
        entries = list(level)
        for player in (player for entry in entries for player in lineups[entry]):
            places.setdefault(player, (taken + 1, taken + len(entries)))
        taken += len(entries)
    return Evening(taken, places)


def score_season(evenings: Sequence[Evening], rules: SeasonRules) -> SeasonTable:
    """Returns the table that these evenings make."""
    spans = [set(evening.places.values()) for evening in evenings]
    # Points are added up in whole shares, so that thirds and sevenths tie exactly.
    unit = lcm(*{last - first + 1 for each in spans for first, last in each})
    shares, results = list[dict[PlayerId, int]](), defaultdict[PlayerId, list[int]](list)
    places = defaultdict[PlayerId, list[float]](list)
    for evening, each in zip(evenings, spans, strict=True):
        worth = dict(_worth(each, evening.entries, rules, unit))
        shares.append(taken := {})
        for person, span in evening.places.items():
            taken[person] = share = worth[span]
            results[person].append(share)
            places[person].append(span[0])
    order = []
    for person, own in results.items():
        total = sum(sorted(own, reverse=True)[: rules.best])
        total += len(own) * rules.for_taking_part * unit
        # Of two sorted lists, the lower has more first places, or else more seconds, and so on.
        order.append((-total, [*sorted(places[person]), inf], person))
    rows: list[SeasonRow] = []
    for (negated, finishes), level in groupby(sorted(order), lambda each: each[:2]):
        place, figures = len(rows) + 1, (-negated / unit, len(finishes) - 1, finishes.count(1))
        rows += [SeasonRow(place, person, *figures) for *_, person in level]
    return SeasonTable(rules, tuple(rows), shares, unit)


def _worth(
    spans: set[SharedPlaces], entries: int, rules: SeasonRules, unit: int
) -> Iterator[tuple[SharedPlaces, int]]:
    """Yields the mean of each span's points, in shares."""
    points = (*rules.points, *[0] * entries) if rules.points else range(entries, 0, -1)
    sums = list(accumulate(points, initial=0))
    for first, last in spans:
        yield (first, last), (sums[last] - sums[first - 1]) * unit // (last - first + 1)


def _level(state: State, entry: EntryId) -> object:
    """Returns what entries that share places have in common."""
    last = state.progress[entry].match
    if last and last.stage is Stage.KNOCK_OUT and len(last.sides) == 2:
        return last.to_final, entry in last.winners
    return state.placings[entry]


def _last_lineups(state: State) -> dict[EntryId, Players]:
    """Returns who played each entry's last match, or its players if it has played none."""
    found: dict[EntryId, Players] = {}
    played = (match for match in state.matches.values() if match.status is Status.PLAYED)
    for side in (side for match in played for side in match.sides if side.players):
        size = len(side.players) // len(side.entries)
        for n, entry in enumerate(side.entries):
            # A league's matches come in any order, but the present players are the latest.
            if found.get(entry) != state.entries[entry].players:
                found[entry] = side.players[n * size : (n + 1) * size]
    return {n: entry.players for n, entry in state.entries.items()} | found
