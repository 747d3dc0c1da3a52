"""In a league everyone meets everyone. Groups are leagues side by side."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import ceil, comb
from typing import TYPE_CHECKING

from engine.tournament.errors import CannotSwap, CompetitionError
from engine.tournament.matching import cheapest_pairs
from engine.tournament.model import Entry, EntryId, Match, Meeting
from engine.tournament.results import Played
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
            wanted = _opponents(competition, members)
            is_whole = len(wanted) == comb(len(members), 2)
            leg = list(_round_robin(members)) if is_whole else _in_rounds(members, wanted)
            drawn += _with_return_matches(leg, competition.settings)
        drawn.sort(key=lambda match: match[0])
        return with_meetings(replace(competition, planned_rounds=drawn[-1][0]), drawn)

    def configure(self, competition: Competition, settings: Settings) -> Competition:
        if settings.teammates_meet == competition.settings.teammates_meet:
            return competition
        return self.follow_teams(replace(competition, settings=settings), ())

    def follow_teams(self, competition: Competition, played: Played) -> Competition:
        """Removes teammates' matches that have not begun, and adds missing ones at the end."""
        if not competition.unplayed or "teammates_meet" not in competition.kind.options:
            return competition
        entries = list(competition.lots)
        wanted = _opponents(competition, entries)
        needless = (m.id for m in competition.unplayed if frozenset(m.entries) not in wanted)
        after = competition.without_matches(*(match for match in needless if match not in played))
        missing = wanted - {frozenset(match.entries) for match in after.in_rounds}
        added = _with_return_matches(_in_rounds(entries, missing), after.settings)
        after = with_meetings(after, ((after.last_round + n, meeting) for n, meeting in added))
        return replace(after, planned_rounds=after.last_round)

    def barred_swaps(self, state: State, one: EntryId) -> dict[EntryId, CompetitionError]:
        if not _keeps_teammates_apart(state):
            return {}
        others = (e for e in state.entries if state.teams.get(e) != state.teams.get(one))
        return dict.fromkeys(others, CannotSwap("teammates would meet"))

    def ready(self, state: State) -> Iterable[Match]:
        """Holds back a return match until both have met everyone once, unless rounds are called.

        Otherwise the first two to finish would play each other again at once.
        """
        unplayed, settings = state.unplayed, state.settings
        if not settings.twice or settings.called_rounds:
            return unplayed
        first = {frozenset(match.entries): match for match in reversed(state.in_rounds)}
        first_leg = {match.id: match for match in first.values() if not match.is_decided}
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
        """Returns the entries by place in the group, share of wins, difference a match, and lot."""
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


def _keeps_teammates_apart(state: State) -> bool:
    """Returns whether teammates do not meet. They must if all are of one team."""
    settings, sizes = state.settings, Counter(state.teams.values())
    is_asked = "teammates_meet" in state.kind.options and not settings.teammates_meet
    has_teammates = 1 < max(sizes.values(), default=0) < len(state.entries)
    return settings.edition > 1 and is_asked and has_teammates


def _opponents(state: State, entries: Sequence[EntryId]) -> set[frozenset[EntryId]]:
    """Returns each two of these entries that are to meet."""
    teams = state.teams if _keeps_teammates_apart(state) else {}
    return {
        frozenset((one, other))
        for one, other in combinations(entries, 2)
        if one not in teams or teams[one] != teams.get(other)
    }


def _with_return_matches(
    leg: list[tuple[int, Meeting]], settings: Settings
) -> list[tuple[int, Meeting]]:
    back = [(n + leg[-1][0], meeting[::-1]) for n, meeting in leg]
    return leg + back if settings.twice else leg


def _in_rounds(
    entries: Sequence[EntryId], wanted: set[frozenset[EntryId]]
) -> list[tuple[int, Meeting]]:
    """Fills one round after another, first with those who have the most matches left."""
    seats = [*entries, *[0] * (len(entries) % 2)]  # No entry is 0: whoever meets it rests.
    left, number = set(wanted), 0
    found: list[tuple[int, Meeting]] = []
    while left:
        number, to_play = number + 1, Counter(entry for two in left for entry in two)
        costs = [
            (i, j, 2 * len(seats) - (to_play[one] + to_play[other]) * ({one, other} in left))
            for (i, one), (j, other) in combinations(enumerate(seats), 2)
        ]
        for i, j in cheapest_pairs(len(seats), costs) or ():
            if (two := frozenset((seats[i], seats[j]))) in left:
                left.remove(two)
                found.append((number, ((seats[i],), (seats[j],))))
    return found


def _round_robin(entries: Sequence[EntryId]) -> Iterator[tuple[int, Meeting]]:
    """Yields a leg's meetings. One place in a circle stays, and the rest move round by one."""
    circle: list[EntryId | None] = [None] * (len(entries) % 2)
    circle += entries
    for number in range(1, len(circle)):
        for n in range(len(circle) // 2):
            first, second = circle[n], circle[-1 - n]
            if first is not None and second is not None:
                yield number, ((first,), (second,))
        circle.insert(1, circle.pop())
