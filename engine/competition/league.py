"""Leagues, where everyone meets everyone, and groups, which are leagues side by side."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from math import ceil
from typing import Self

from engine.bracket import EntryId
from engine.competition.records import Fixture
from engine.competition.rounds import Rounds
from engine.competition.settings import LARGEST_GROUP, SMALLEST_GROUP, USUAL_GROUP
from engine.competition.standings import LeagueTable, rank


class League(Rounds):
    @cached_property
    def league_tables(self) -> tuple[LeagueTable, ...]:
        tables = []
        for group, members in self._members.items() if self.fixtures else ():
            rows = rank({e: self._results[e] for e in members}, self._lots, self.settings.rank_by)
            qualifying = self._best((row.id for row in rows), self._qualifiers)
            tables.append(LeagueTable(group, rows, qualifying))
        return tuple(tables)

    @property
    def _qualifiers(self) -> int:
        return self.settings.finalists

    @cached_property
    def _members(self) -> Mapping[int | None, list[EntryId]]:
        """Each group's entries, in the order of the lot."""
        found: dict[int | None, list[EntryId]] = {}
        for entry in self._lots:
            found.setdefault(self.details[entry].group, []).append(entry)
        return dict(sorted(found.items(), key=lambda item: item[0] or 0))

    def _drawn(self) -> Self:
        drawn: list[tuple[int, EntryId, EntryId]] = []
        for members in self._members.values():
            leg = list(_round_robin(members))
            drawn += leg
            if self.settings.twice:
                drawn += [(number + leg_length(len(members)), b, a) for number, a, b in leg]
        drawn.sort(key=lambda fixture: fixture[0])
        return replace(self, planned_rounds=drawn[-1][0])._with_new_fixtures(drawn)

    def _ready(self, unplayed: Sequence[Fixture]) -> Iterable[Fixture]:
        """On one night, a return match waits until both have met everyone once.

        Otherwise the first two to finish would play each other again at once.
        """
        if not self.settings.twice or self.settings.called_rounds:
            return unplayed
        leg = {e: leg_length(len(group)) for group in self._members.values() for e in group}
        behind = {entry for f in unplayed if f.round <= leg[f.first] for entry in f.entries}
        return (f for f in unplayed if f.round <= leg[f.first] or behind.isdisjoint(f.entries))

    def _withdraws_from(self, entry: EntryId) -> int:
        return 1

    def _swappable(self, one: EntryId, other: EntryId) -> Sequence[Fixture]:
        return self.fixtures


class Groups(League):
    @property
    def _knock_out_places(self) -> int:
        count = len(self.entries) if self.fixtures else self.size
        return min(group_count(count, self.settings.groups) * self._qualifiers, count)

    @property
    def _qualifiers(self) -> int:
        return self.settings.qualifiers

    @property
    def _order(self) -> list[EntryId]:
        """By place in the group, share of matches won, difference per match, and lot."""
        keys = {}
        for table in self.league_tables:
            # Those who have withdrawn give up their places to the others.
            rows = sorted(table.rows, key=lambda row: row.id in self.withdrawn)
            for place, row in enumerate(rows):
                played = row.played or 1
                form = (-row.wins / played, -row.difference / played)
                keys[row.id] = (place, *form, self._lots[row.id], row.id)
        return sorted(keys, key=keys.__getitem__)

    def _drawn(self) -> Self:
        groups = group_count(len(self.entries), self.settings.groups)
        # Dealt round the groups one after another, teammates land in different ones.
        runs: dict[tuple[bool, int], list[EntryId]] = {}
        for entry in self._lots:
            runs.setdefault((entry in self.teams, self.teams.get(entry, entry)), []).append(entry)
        dealt = enumerate(entry for run in runs.values() for entry in run)
        grouped = {entry: replace(self.details[entry], group=n % groups + 1) for n, entry in dealt}
        return super(Groups, self._with_details(grouped))._drawn()


def group_count(entries: int, wanted: int | None = None) -> int:
    """The number nearest to `wanted` that gives each group an allowed size."""
    wanted = wanted or ceil(entries / USUAL_GROUP)
    return min(max(wanted, ceil(entries / LARGEST_GROUP)), entries // SMALLEST_GROUP)


def leg_length(entries: int) -> int:
    """With an odd number, each rests once."""
    return entries - 1 + entries % 2


def _round_robin(entries: Sequence[EntryId]) -> Iterator[tuple[int, EntryId, EntryId]]:
    """The circle method: one place stays, and the others move round by one for each round."""
    circle: list[EntryId | None] = [None] * (len(entries) % 2)
    circle += entries
    for number in range(1, len(circle)):
        for n in range(len(circle) // 2):
            first, second = circle[n], circle[-1 - n]
            if first is not None and second is not None:
                yield number, first, second
        circle.insert(1, circle.pop())
