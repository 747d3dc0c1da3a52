"""In changing partners and in chiamata, people enter alone and each round seats them anew."""

from __future__ import annotations

import json
from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, ClassVar

from engine.match import DealCount, Format
from engine.tournament.model import FIRST_COMPUTER, Entry, EntryId, Match, Meeting, Status
from engine.tournament.results import Played
from engine.tournament.rounds.draw import RoundByRound, with_meetings
from engine.tournament.rounds.planning import Plan, Shape, plan_rounds
from engine.tournament.settings import Settings
from engine.tournament.standings import Part, Scoring, TieBreak

if TYPE_CHECKING:
    from engine.tournament.competition import Competition
    from engine.tournament.state import State

PLANS = Path(__file__).with_name("mixer_plans.json")  # `benchmarks.training.plans` makes it.
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"  # A stored plan's people.

_PLACE_POINTS = {5: (5, 4, 3, 2, 1), 6: (5, 4, 3, 3, 2, 1)}
_SITTING_OUT_POINTS = 3


class Individual(RoundByRound):
    """This kind of draw plans all the rounds that are left, and takes the first of them."""

    table_size: ClassVar[int]
    usual_rounds: ClassVar[int]

    @abstractmethod
    def seat(self, state: State, people: Sequence[EntryId], rounds: int) -> list[Meeting]:
        """Returns these people's next tables, with so many rounds in view. Some may sit out."""

    def round_count(self, settings: Settings, entries: int) -> int:
        return min(settings.rounds or self.usual_rounds, self.most_rounds(entries))

    def due(self, competition: Competition) -> Competition:
        if not competition.planned_rounds:
            planned = self.round_count(competition.settings, len(competition.ranked))
            competition = replace(competition, planned_rounds=planned)
        is_due = not competition.unplayed and competition.last_round < competition.planned_rounds
        return super().due(self._with_computers(competition, competition.field if is_due else ()))

    def meetings(self, state: State) -> list[Meeting] | None:
        if not self._are_enough(state, state.field):
            return None
        return self._round_for(state, state.field, state.planned_rounds - state.last_round)

    def withdraws_from(self, state: State, entry: EntryId) -> int:
        """Returns the next round, since a forfeit would hurt the others at the entry's table."""
        return state.last_round + 1

    def make_way(self, competition: Competition, entry: EntryId, played: Played) -> Competition:
        """Draws the tables that have not begun again, without the entry."""
        latest, number = self.present(competition), competition.last_round
        loose = [match for match in latest if not match.result and match.id not in played]
        own = next((match for match in loose if entry in match.entries), None)
        if own is None or competition.rounds_are_over or (own.has_bye and len(loose) < len(latest)):
            return competition
        after = competition.without_matches(*(match.id for match in loose))
        is_whole = len(loose) == len(latest)
        if is_whole and after.in_rounds and not self._are_enough(after, after.field):
            return after  # Too few are left, and the rounds end here.
        freed = {each for match in loose for each in match.entries}
        people = [each for each in after.field if each in freed or is_whole]
        after = self._with_computers(after, people)
        rounds = after.planned_rounds - number + 1 if is_whole else 1
        return with_meetings(after, ((number, m) for m in self._round_for(after, people, rounds)))

    def _are_enough(self, state: State, people: Sequence[EntryId]) -> bool:
        return len(people) >= (1 if state.settings.computers_fill else self.table_size)

    def _round_for(self, state: State, people: Sequence[EntryId], rounds: int) -> list[Meeting]:
        tables = self.seat(state, people, rounds) if self._are_enough(state, people) else []
        seated = {entry for table in tables for side in table for entry in side}
        return [*tables, *(((entry,), ()) for entry in people if entry not in seated)]

    def _with_computers(self, competition: Competition, people: Sequence[EntryId]) -> Competition:
        """Adds the computer entries that it takes to fill these people's tables."""
        lacking = self._empty_seats(competition, people) - len(_free_computers(competition))
        for _ in range(lacking):
            player = FIRST_COMPUTER + len(competition.entries) - len(competition.ranked)
            entry = Entry(competition.last_entry_id + 1, (player,), (player,), lot=player)
            competition = competition.with_entries(entry)
        return competition

    def _empty_seats(self, state: State, people: Sequence[EntryId]) -> int:
        return -len(people) % self.table_size if state.settings.computers_fill else 0

    def computers(self, state: State, people: Sequence[EntryId]) -> list[EntryId]:
        """Returns the computer entries that fill these people's tables."""
        return _free_computers(state)[: self._empty_seats(state, people)]


class Mixer(Individual):
    """A mixer gives everyone a new partner in each round."""

    table_size, usual_rounds = 4, 5

    def most_rounds(self, entries: int) -> int:
        """Returns the rounds in which everyone partners everyone, up to the 13 an evening holds."""
        return min(entries - (entries % 4 == 0), 13)

    def seat(self, state: State, people: Sequence[EntryId], rounds: int) -> list[Meeting]:
        everyone = [*people, *self.computers(state, people)]
        shapes: list[Shape] = [(2, 2)] * (len(everyone) // 4)
        return _stored_round(state, everyone) or _next_round(state, everyone, shapes, rounds)

    def scoring(self, settings: Settings) -> Scoring:
        return Scoring(TieBreak.WINS, (TieBreak.DIFFERENCE, TieBreak.SCORE, TieBreak.LOT))

    def parts(self, state: State) -> dict[EntryId, list[Part]]:
        """Gives whoever sits out half a win, no difference, and the round's mean score."""
        found, scores = super().parts(state), defaultdict[int, list[int]](list)
        for match in state.in_rounds:
            scores[match.round] += match.result.scores if match.result else ()
        for match in state.in_rounds:
            if match.has_bye:
                mean = fmean(scores[match.round] or [0])
                found[match.entries[0]].append(Part(None, 0.5, mean, mean))
        return found


class Chiamata(Individual):
    """A tournament of chiamata seats five at a table, or six where real cards need it."""

    table_size, usual_rounds = 5, 3

    def most_rounds(self, entries: int) -> int:
        return 10

    def seat(self, state: State, people: Sequence[EntryId], rounds: int) -> list[Meeting]:
        computers = [(entry,) for entry in self.computers(state, people)]
        count = (len(people) + len(computers)) // 5
        seated = min(len(people), 6 * count)
        shapes = [(1,) * ((seated + n) // count) for n in range(count)]
        tables = _next_round(state, people, shapes, rounds)
        return [(*table, *(computers.pop() for _ in range(5 - len(table)))) for table in tables]

    def format_of(self, match: Match, chosen: Format) -> Format:
        """Rounds the deals up at a table of six, so that all sit out as dealer equally often."""
        return DealCount(chosen.target + (-chosen.target % 6 if len(match.sides) == 6 else 0))

    def scoring(self, settings: Settings) -> Scoring:
        return Scoring(TieBreak.POINTS, (TieBreak.SCORE, TieBreak.LOT))

    def parts(self, state: State) -> dict[EntryId, list[Part]]:
        found: dict[EntryId, list[Part]] = {entry: [] for entry in state.entries}
        for match in state.in_rounds:
            for entry, part in _parts_at_a_table(match) if match.is_decided else ():
                found[entry].append(part)
        return found


def _parts_at_a_table(match: Match) -> Iterator[tuple[EntryId, Part]]:
    """Yields each entry's part. If someone has forfeited, the others score as sitting out."""
    if not match.result or match.status is not Status.PLAYED:
        for entry in match.entries:
            is_absent = entry in match.forfeited
            yield (
                entry,
                Part(None, *((0, 0, 0, 0) if is_absent else (0.5, 0, 0, _SITTING_OUT_POINTS))),
            )
        return
    totals = match.result.scores
    by_place = [*zip(sorted(totals, reverse=True), _PLACE_POINTS[len(totals)], strict=True)]
    for entry, total in zip(match.entries, totals, strict=True):
        points = fmean(points for other, points in by_place if other == total)
        yield entry, Part(None, int(total == max(totals)), total, 0, points)


def _free_computers(state: State) -> list[EntryId]:
    busy = {entry for match in state.unplayed for entry in match.entries}
    taken = {*state.ranked, *busy, *state.withdrawn}
    return [entry for entry in state.entries if entry not in taken]


def in_turn(waits: Sequence[tuple[int, ...]], out: int, rounds: int) -> list[list[int]]:
    """Returns who plays in each round, when `out` sit out of each.

    `waits` has, for each person, how often they have sat out and then what else puts them later.
    """
    times, playing = [wait[0] for wait in waits], []
    for _ in range(rounds):
        queue = sorted(range(len(waits)), key=lambda n: (times[n], waits[n][1:]))
        for person in queue[:out]:
            times[person] += 1
        playing.append(sorted(queue[out:]))
    return playing


def _next_round(
    state: State, people: Sequence[EntryId], shapes: Sequence[Shape], rounds: int
) -> list[Meeting]:
    """Plans the rounds that are left, and returns the first. A latecomer sits out last."""
    numbers = {entry: n for n, entry in enumerate(people)}
    sat_out = Counter(match.entries[0] for match in state.in_rounds if match.has_bye)
    drawn = Counter(entry for match in state.in_rounds for entry in match.entries)
    waits = [(sat_out[entry], -drawn[entry]) for entry in people]
    playing = in_turn(waits, len(people) - sum(map(sum, shapes)), rounds)
    past = [
        tuple(tuple(numbers[e] for e in side if e in numbers) for side in match.meeting)
        for match in state.in_rounds
    ]
    plan, _ = plan_rounds(len(people), past, playing, shapes)
    return _of(people, plan[0])


def _stored_round(state: State, people: Sequence[EntryId]) -> list[Meeting] | None:
    """Returns the next round of a stored plan, for as long as the evening has kept to it."""
    plans = _stored_plans().get(len(people), [])
    plan = next((each for each in plans if len(each) >= state.planned_rounds), [])
    past = [match.meeting for match in state.in_rounds if not match.has_bye]
    planned = [table for tables in plan[: state.last_round] for table in _of(people, tables)]
    return (
        _of(people, plan[state.last_round])
        if plan[state.last_round :] and past == planned
        else None
    )


def _of(people: Sequence[EntryId], tables: Sequence[Meeting]) -> list[Meeting]:
    return [tuple(tuple(people[n] for n in side) for side in table) for table in tables]


@cache
def _stored_plans() -> dict[int, list[Plan]]:
    """Returns the plans for each number of people, the shortest first."""

    def tables(letters: str) -> list[Meeting]:
        seats = iter(map(LETTERS.index, letters))
        return [((a, b), (c, d)) for a, b, c, d in zip(seats, seats, seats, seats, strict=True)]

    stored: dict[str, list[str]] = json.loads(PLANS.read_text("utf-8"))
    return {int(n): [[*map(tables, plan.split())] for plan in plans] for n, plans in stored.items()}
