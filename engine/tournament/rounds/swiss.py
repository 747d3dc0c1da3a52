"""A Swiss has a set number of rounds, in which entries with like records meet."""

from __future__ import annotations

from itertools import combinations
from math import inf
from typing import TYPE_CHECKING

from engine.tournament.errors import CannotSwap, CompetitionError, Rematch, SecondBye
from engine.tournament.matching import cheapest_pairs
from engine.tournament.model import EntryId, Match, Meeting
from engine.tournament.rounds.draw import RoundByRound, scoring_of
from engine.tournament.settings import Settings
from engine.tournament.standings import USUAL_TIE_BREAKS, Part, Scoring, TieBreak

if TYPE_CHECKING:
    from engine.tournament.state import State

_MISSED_ROUND = Part(None, 0, 0, 0)


class Swiss(RoundByRound):
    """A Swiss draws each round by the wins so far, with no rematch and no second bye."""

    def round_count(self, settings: Settings, entries: int) -> int:
        """Returns the rounds chosen, or else enough for only one entry to win every match."""
        return min(settings.rounds or (entries - 1).bit_length(), self.most_rounds(entries))

    def most_rounds(self, entries: int) -> int:
        """Returns the most rounds that can always be drawn, unless somebody withdraws."""
        return (entries + 1) // 2

    def scoring(self, settings: Settings) -> Scoring:
        tie_breaks = (TieBreak.BUCHHOLZ, *USUAL_TIE_BREAKS)
        return scoring_of(settings, tie_breaks)._replace(all_must_have_met=True)

    def parts(self, state: State) -> dict[EntryId, list[Part]]:
        """Adds a loss for each round that a latecomer missed."""
        last, withdrawn = state.last_round, state.withdrawn
        missed = dict.fromkeys(state.entries, last)
        missed |= {entry: min(number - 1, last) for entry, number in withdrawn.items()}
        for match in state.in_rounds:
            for entry in match.entries:
                missed[entry] -= match.round < withdrawn.get(entry, inf)
        return {e: own + [_MISSED_ROUND] * missed[e] for e, own in super().parts(state).items()}

    def meetings(self, state: State) -> list[Meeting] | None:
        """Returns the next round, with the leaders first.

        It has the fewest meetings of teammates, then the bye for the lowest entry, then the least
        sum of squared differences in wins. Each cost outweighs all of the later ones together, so
        one search settles the three.
        """
        half_wins, opponents = _half_wins(state), _opponents(state)
        field = sorted(state.field, key=lambda entry: -half_wins[entry])
        if len(field) < 2:
            return None
        wins = [half_wins[entry] for entry in field]
        met = [opponents[entry] for entry in field]
        teams = [state.teams.get(entry) for entry in field]
        bye_cost = len(field) * (wins[0] - wins[-1]) ** 2 + 1
        team_cost = bye_cost * (len(field) + 1)
        costs = [
            (i, j, (wins[i] - wins[j]) ** 2 + team_cost * (teams[i] == teams[j] is not None))
            for i, j in combinations(range(len(field)), 2)
            if field[j] not in met[i]
        ]
        if len(field) % 2:
            places = {entry: n for n, entry in enumerate(field)}
            from_last = enumerate(places[e] for e in reversed(self.order(state)) if e in places)
            costs += [(i, len(field), n * bye_cost) for n, i in from_last if None not in met[i]]
        pairs = cheapest_pairs(len(field) + len(field) % 2, costs)
        if pairs is None:
            return None
        pairs.sort(key=lambda pair: pair[1] == len(field))
        return [((field[i],), tuple(field[j : j + 1])) for i, j in pairs]

    def is_drawn_alike(self, one: State, other: State) -> bool:
        if _half_wins(one) != _half_wins(other):
            return False
        field = set(one.field)
        ours, theirs = ([e for e in self.order(each) if e in field] for each in (one, other))
        if len(field) % 2 == 0 or ours == theirs:
            return True
        byes = [[a for a, b in self.meetings(each) or () if not b] for each in (one, other)]
        return byes[0] == byes[1]

    def barred_swaps(self, state: State, one: EntryId) -> dict[EntryId, CompetitionError]:
        now = {e: _opponent(match, e) for match in self.present(state) for e in match.entries}
        met, barred = _opponents(state), dict[EntryId, CompetitionError]()
        for other in state.entries:
            if one not in now or other not in now or now[one] == other:
                barred[other] = CannotSwap("they are not in two different matches of this round")
                continue
            for entry, opponent in ((one, now[other]), (other, now[one])):
                if opponent in met[entry]:
                    why = SecondBye(entry) if opponent is None else Rematch(entry, opponent)
                    barred.setdefault(other, why)
        return barred


def _half_wins(state: State) -> dict[EntryId, int]:
    return {e: round(2 * sum(part.wins for part in own)) for e, own in state.parts.items()}


def _opponents(state: State) -> dict[EntryId, set[EntryId | None]]:
    """Returns whom each entry has been drawn against, with None for a bye."""
    found: dict[EntryId, set[EntryId | None]] = {entry: set() for entry in state.entries}
    for match in state.in_rounds:
        for entry in match.entries:
            found[entry].add(_opponent(match, entry))
    return found


def _opponent(match: Match, entry: EntryId) -> EntryId | None:
    return next((other for other in match.entries if other != entry), None)
