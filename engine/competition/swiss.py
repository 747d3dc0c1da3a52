"""The Swiss: a set number of rounds, in which entries with like records meet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from math import inf
from typing import Self

from engine.bracket import EntryId, Pairing
from engine.bracket.errors import PlayHasBegun
from engine.competition.base import Played
from engine.competition.bracket_changes import check_untouched
from engine.competition.errors import BadSetting, CannotSwap, Rematch, SecondBye
from engine.competition.matching import cheapest_pairs
from engine.competition.records import Fixture
from engine.competition.rounds import Rounds
from engine.competition.settings import Settings
from engine.competition.standings import MISSED_ROUND, LeagueTable, Result, rank

_Meeting = tuple[EntryId, EntryId | None]


class Swiss(Rounds):
    @property
    def takes_latecomers(self) -> bool:
        has_room = len(self.entries) < self.kind.sizes[-1]
        return has_room and 0 < self._last_round < self.planned_rounds and not self.cut_short

    @property
    def present_draw(self) -> tuple[Pairing, ...]:
        drawn = super().present_draw
        return drawn if self.bracket else tuple(p for p in drawn if p.round == self._last_round)

    @cached_property
    def league_tables(self) -> tuple[LeagueTable, ...]:
        if not self.planned_rounds:
            return ()
        rows = rank(self._results, self._lots, self.settings.rank_by, swiss=True)
        finalists = self._best((row.id for row in rows), self.settings.finalists)
        return (LeagueTable(None, rows, finalists),)

    @cached_property
    def _results(self) -> Mapping[EntryId, list[Result]]:
        """With a loss for each round that a latecomer has missed."""
        missed = {entry.id: self._last_round for entry in self.entries}
        missed |= {entry: min(n - 1, self._last_round) for entry, n in self.withdrawn.items()}
        for fixture in self.fixtures:
            for entry in fixture.entries:
                missed[entry] -= fixture.round < self.withdrawn.get(entry, inf)
        return {e: own + [MISSED_ROUND] * missed[e] for e, own in super()._results.items()}

    def _configure(self, settings: Settings, changed: set[str]) -> Self:
        after = self
        if "rounds" in changed:
            most = _most_rounds(len(self.entries) if self.is_drawn else settings.size)
            if settings.rounds is not None and not 1 <= settings.rounds <= most:
                raise BadSetting("rounds", tuple(range(1, most + 1)))
            if self.is_drawn and not self._rounds_are_over:
                after = replace(self, planned_rounds=self._rounds_for(settings))
            if after.planned_rounds < self._last_round:
                raise PlayHasBegun("more rounds than that have been drawn")
        return super(Swiss, after)._configure(settings, changed)

    def _rounds_for(self, settings: Settings) -> int:
        return round_count(len(self.entries), settings.rounds)

    def _drawn(self) -> Self:
        return replace(self, planned_rounds=self._rounds_for(self.settings))

    def _with_next_round(self) -> Self:
        if self._unplayed or self.cut_short or self._last_round == self.planned_rounds:
            return self
        if self._meetings is None:
            return replace(self, cut_short=True)
        return self._with_new_fixtures((self._last_round + 1, *two) for two in self._meetings)

    def _redrawn(self, before: Self, played: Played) -> Self:
        after, last = replace(self, cut_short=False), self._last_round
        latest = [fixture for fixture in self.fixtures if fixture.round == last]
        earlier = after._before_last_round()
        if earlier._unplayed:
            reopened = earlier._unplayed[0].round
            check_untouched(
                (f.pairing for f in self._fixtures.values() if f.round > reopened), played
            )
            return earlier
        states = (before._fixtures, self._fixtures)
        stands = any(f.id in played or any(s[f.id].has_result for s in states) for f in latest)
        if stands or earlier._is_drawn_like(before._before_last_round()):
            return after
        if earlier._meetings is None:
            return earlier
        # A match that is drawn again keeps its id, and so its table.
        meetings = {frozenset(two) - {None}: two for two in earlier._meetings}
        kept = [f for f in latest if meetings.pop(frozenset(f.entries), None)]
        after = replace(earlier, fixtures=(*earlier.fixtures, *kept))
        return after._with_new_fixtures((last, *two) for two in meetings.values())

    def _before_last_round(self) -> Self:
        return replace(self, fixtures=tuple(f for f in self.fixtures if f.round < self._last_round))

    def _is_drawn_like(self, other: Self) -> bool:
        """Whether the results that the next draw goes by are the same in both."""
        if self._half_wins != other._half_wins:
            return False
        ours, theirs = ([e for e in s._order if e in self._field] for s in (self, other))
        if len(self._field) % 2 == 0 or ours == theirs:
            return True
        byes = [[a for a, b in state._meetings or () if b is None] for state in (self, other)]
        return byes[0] == byes[1]

    @cached_property
    def _field(self) -> list[EntryId]:
        """Those who are in the next draw, in the order of the lot."""
        return [entry for entry in self._lots if entry not in self.withdrawn]

    @cached_property
    def _half_wins(self) -> Mapping[EntryId, int]:
        return {e: round(2 * sum(r.wins for r in own)) for e, own in self._results.items()}

    @cached_property
    def _met(self) -> Mapping[EntryId, set[EntryId | None]]:
        """Each entry's opponents, with None for a bye."""
        found: dict[EntryId, set[EntryId | None]] = {entry.id: set() for entry in self.entries}
        for fixture in self.fixtures:
            found[fixture.first].add(fixture.second)
            if fixture.second is not None:
                found[fixture.second].add(fixture.first)
        return found

    @cached_property
    def _meetings(self) -> list[_Meeting] | None:
        """The next round, with the leaders first, or None if there can be none.

        No rematch and no second bye. Within that: the fewest meetings of teammates, then the bye
        to the lowest entry, then the least sum of squared differences in wins. Each cost
        outweighs all of the later ones together, so one search settles the three.
        """
        field = sorted(self._field, key=lambda entry: -self._half_wins[entry])
        if len(field) < 2:
            return None
        wins = [self._half_wins[entry] for entry in field]
        met = [self._met[entry] for entry in field]
        teams = [self.teams.get(entry) for entry in field]
        bye_cost = len(field) * (wins[0] - wins[-1]) ** 2 + 1
        team_cost = bye_cost * (len(field) + 1)
        costs = [
            (i, j, (wins[i] - wins[j]) ** 2 + team_cost * (teams[i] == teams[j] is not None))
            for i, j in combinations(range(len(field)), 2)
            if field[j] not in met[i]
        ]
        if len(field) % 2:
            places = {entry: n for n, entry in enumerate(field)}
            from_last = enumerate(places[e] for e in reversed(self._order) if e in places)
            costs += [(i, len(field), n * bye_cost) for n, i in from_last if None not in met[i]]
        pairs = cheapest_pairs(len(field) + len(field) % 2, costs)
        if pairs is None:
            return None
        pairs.sort(key=lambda pair: pair[1] == len(field))
        return [(field[i], field[j] if j < len(field) else None) for i, j in pairs]

    def _withdraws_from(self, entry: EntryId) -> int:
        return self._last_round + all(entry not in fixture.entries for fixture in self._unplayed)

    def _swappable(self, one: EntryId, other: EntryId) -> Sequence[Fixture]:
        latest = [fixture for fixture in self.fixtures if fixture.round == self._last_round]
        opponents: dict[EntryId | None, EntryId | None] = {f.first: f.second for f in latest}
        opponents |= {f.second: f.first for f in latest}
        if one not in opponents or other not in opponents or opponents[one] == other:
            raise CannotSwap("they are not in two different matches of this round")
        for entry, opponent in ((one, opponents[other]), (other, opponents[one])):
            if opponent in self._met[entry]:
                raise SecondBye(entry) if opponent is None else Rematch(entry, opponent)
        return latest


def round_count(entries: int, wanted: int | None = None) -> int:
    """By default, enough for one entry alone to have won every match."""
    return min(wanted or (entries - 1).bit_length(), _most_rounds(entries))


def _most_rounds(entries: int) -> int:
    """Up to this many, a pairing always exists unless somebody withdraws."""
    return (entries + 1) // 2
