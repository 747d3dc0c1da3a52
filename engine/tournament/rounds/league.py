"""In a league everyone meets everyone. Groups are leagues side by side."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING

from engine.tournament.model import Entry, EntryId, Match, Meeting
from engine.tournament.rounds.draw import Draw, with_meetings
from engine.tournament.settings import LARGEST_GROUP, SMALLEST_GROUP, USUAL_GROUP, Settings

if TYPE_CHECKING:
    from engine.tournament.competition import Competition
    from engine.tournament.state import State


class League(Draw):
    """A league draws all its rounds at once."""

    def round_count(self, settings: Settings, entries: int) -> int:
        return leg_length(entries) * (1 + settings.twice)

    def due(self, competition: Competition) -> Competition:
        if competition.in_rounds:
            return competition
        drawn: list[tuple[int, Meeting]] = []
        for members in competition.groups.values():
            leg = list(_round_robin(members))
            drawn += leg
            if competition.settings.twice:
                drawn += [(n + leg_length(len(members)), meeting[::-1]) for n, meeting in leg]
        drawn.sort(key=lambda match: match[0])
        return with_meetings(replace(competition, planned_rounds=drawn[-1][0]), drawn)

    def ready(self, state: State) -> Iterable[Match]:
        """On one night, a return match waits until both have met everyone once.

        Otherwise the first two to finish would play each other again at once.
        """
        unplayed, settings = state.unplayed, state.settings
        if not settings.twice or settings.called_rounds:
            return unplayed
        leg = {e: leg_length(len(group)) for group in state.groups.values() for e in group}
        first_leg = {match.id: match for match in unplayed if match.round <= leg[match.entries[0]]}
        behind = {entry for match in first_leg.values() for entry in match.entries}
        return (m for m in unplayed if m.id in first_leg or behind.isdisjoint(m.entries))


class Groups(League):
    """Groups share the entries out by lot, and send the best of each to a knock-out."""

    def round_count(self, settings: Settings, entries: int) -> int:
        return super().round_count(settings, ceil(entries / group_count(entries, settings.groups)))

    def due(self, competition: Competition) -> Competition:
        if competition.in_rounds:
            return competition
        groups = group_count(len(competition.entries), competition.settings.groups)
        # Dealt round the groups one after another, teammates land in different ones.
        runs: dict[tuple[bool, int], list[Entry]] = {}
        for entry in map(competition.entries.__getitem__, competition.lots):
            runs.setdefault((entry.team is None, entry.team or entry.id), []).append(entry)
        dealt = enumerate(entry for run in runs.values() for entry in run)
        grouped = (replace(entry, group=n % groups + 1) for n, entry in dealt)
        return super().due(competition.with_entries(*grouped))

    def qualifiers(self, settings: Settings) -> int:
        return settings.qualifiers

    def knock_out_places(self, settings: Settings, entries: int) -> int:
        return min(group_count(entries, settings.groups) * settings.qualifiers, entries)

    def order(self, state: State) -> list[EntryId]:
        """The order is by place in the group, share of wins, difference a match, and lot."""
        keys = {}
        for standings in state.standings:
            # Those who have withdrawn give up their places to the others.
            rows = sorted(standings.rows, key=lambda row: row.id in state.withdrawn)
            for place, row in enumerate(rows):
                played = row.played or 1
                form = (-row.wins / played, -row.difference / played)
                keys[row.id] = (place, *form, state.lots[row.id], row.id)
        return sorted(keys, key=keys.__getitem__)


def group_count(entries: int, wanted: int | None = None) -> int:
    """Returns the number of groups nearest to `wanted` that gives each an allowed size."""
    wanted = wanted or ceil(entries / USUAL_GROUP)
    return min(max(wanted, ceil(entries / LARGEST_GROUP)), entries // SMALLEST_GROUP)


def leg_length(entries: int) -> int:
    """Returns the rounds in which all meet once. With an odd number, each entry rests in one."""
    return entries - 1 + entries % 2


def _round_robin(entries: Sequence[EntryId]) -> Iterator[tuple[int, Meeting]]:
    """One place in the circle stays, and the others move round by one for each round."""
    circle: list[EntryId | None] = [None] * (len(entries) % 2)
    circle += entries
    for number in range(1, len(circle)):
        for n in range(len(circle) // 2):
            first, second = circle[n], circle[-1 - n]
            if first is not None and second is not None:
                yield number, ((first,), (second,))
        circle.insert(1, circle.pop())
