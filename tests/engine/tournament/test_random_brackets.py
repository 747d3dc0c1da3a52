"""Whole tournaments in a random order, with every invariant checked after every step."""

from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from engine.tournament import Activity, CompetitionError, Kind, Origin, Role, Status, changes
from engine.tournament.settings import SIZES
from tests.engine.tournament.brackets import configured, double_forfeit, opened, record_win, undo


class Night:
    """Plays the caller's part, and knows of the bracket's progress only through `changes`."""

    def __init__(self, kind, size, seed):
        self.random = random = Random(f"{kind} {size} {seed}")
        self.bracket = opened(
            kind,
            size,
            max_reentries=random.choice([None, None, 1, 3]),
            third_place=random.random() < 0.6,
            before_start=random.random() < 0.3,
        )
        self.newcomers = count(1)
        self.closes_at = random.choice([size, random.randint(2, size)])
        self.entry_rows = {}
        self.match_rows = dict(self.bracket.matches)
        self.dropped_matches = set()
        self.tables = {}
        self.starts = Counter()
        self.played = set()

    def run(self):
        steps = {
            self.register: 12,
            self.win: 8,
            self.play_a_card: 1,
            self.forfeit: 1,
            self.double_forfeit: 1,
            self.withdraw: 1,
            self.substitute: 1,
            self.undo: 3,
            self.organise: 2,
        }
        for _ in range(400 + 40 * self.bracket.size):
            # Now and then the organiser takes back something after the final.
            if self.bracket.is_finished and self.random.random() < 0.5:
                return self.bracket
            step = self.random.choices(list(steps), list(steps.values()))[0]
            with suppress(CompetitionError):
                step()
        raise AssertionError("the tournament never ended")

    def commit(self, after):
        change = changes(self.bracket, after)
        for entry in change.removed_entries:
            del self.entry_rows[entry]
        for match_id in change.removed_matches:
            del self.match_rows[match_id]
        self.entry_rows |= {entry.id: entry for entry in change.saved_entries}
        self.match_rows |= {match.id: match for match in change.saved_matches}
        self.dropped_matches.update(change.removed_matches)
        going_on = {(match.id, match.side_ids) for match in after.in_play}
        self.tables = dict(self.tables.items() & going_on)
        for match in change.started:
            self.tables[match.id] = match.side_ids
            self.starts[match.id] += 1
            assert self.starts[match.id] == 1, "a match started twice"
        self.bracket = after
        self.check()

    def check(self):
        bracket = self.bracket
        assert bracket.entries == self.entry_rows
        assert bracket.matches == self.match_rows
        assert self.dropped_matches.isdisjoint(self.match_rows)
        assert self.tables == {match.id: match.side_ids for match in bracket.in_play}
        assert len(bracket.entries) + bracket.held <= bracket.size
        live = [progress for progress in bracket.progress.values() if progress.is_live]
        people = [player for progress in live for player in progress.entry.players]
        assert len(people) == len(set(people))
        if bracket.is_drawn:
            sources = [source for match in bracket.matches.values() for source in match.sources]
            placed = sorted(s.ref for s in sources if s.origin is Origin.ENTRY)
            assert placed == list(bracket.progress)
            assert sum(match.role is Role.FINAL for match in bracket.matches.values()) == 1
            assert all(progress.match.to_final is not None for progress in live)
            assert all(not progress.match.is_decided for progress in live)
        if not bracket.is_open and not bracket.before_start:
            assert bracket.in_play or bracket.is_finished, "the bracket is stuck"

    def person(self):
        """Mostly someone who is out; else a newcomer, or anyone at all."""
        people = list(self.bracket.entry_counts)
        if self.random.random() < 0.95:
            live = self.bracket.live_players
            people = [p for p in people if p not in live or live[p].is_knocked_out]
        if people and self.random.random() < 0.8:
            return self.random.choice(people)
        return self.newcomer()

    def newcomer(self):
        return next(self.newcomers)

    def register(self):
        if len(self.bracket.entries) >= self.closes_at:
            return self.close()
        players = (self.person(), self.person())
        held = self.bracket.held > 0 and self.random.random() < 0.5
        return self.commit(self.bracket.enter(players, self.random, held=held))

    def close(self):
        before = self.bracket
        fillers = [(self.newcomer(), self.newcomer()) for _ in range(self.random.choice([0, 0, 2]))]
        smallest = next(size for size in SIZES if size >= len(before.entries))
        self.commit(before.close(self.random, fillers))
        assert self.bracket.size == (before.size if before.is_drawn else smallest)
        assert self.bracket.closed
        assert {p.id: p.side_ids for p in before.in_play}.items() <= self.tables.items()
        if before.is_drawn and not fillers:
            check_byes_go_to_the_most_wins(self.bracket)

    def with_a_match(self, act):
        if self.bracket.in_play:
            match = self.random.choice(self.bracket.in_play)
            act(match.id, self.random.choice(match.entries))

    def win(self):
        self.with_a_match(
            lambda match_id, entry: self.commit(record_win(self.bracket, match_id, entry))
        )

    def play_a_card(self):
        self.with_a_match(lambda match_id, _: self.played.add(match_id))

    def forfeit(self):
        self.with_a_match(
            lambda match_id, entry: self.commit(self.bracket.forfeit(match_id, entry))
        )

    def double_forfeit(self):
        self.with_a_match(lambda match_id, _: self.commit(double_forfeit(self.bracket, match_id)))

    def any_entry(self):
        return self.random.randint(0, self.bracket.last_entry_id)

    def withdraw(self):
        self.commit(self.bracket.withdraw(self.any_entry()))

    def substitute(self):
        entry = self.bracket.entry(self.any_entry())
        self.commit(self.bracket.substitute(entry.id, entry.players[0], self.person()))

    def undo(self):
        before = self.bracket
        ended = [p for p in before.matches.values() if p.forfeited or p.status is Status.PLAYED]
        if not ended:
            return
        target = self.random.choice(ended)
        undone = undo(before, target.id, self.played)
        for match in before.matches.values():
            if match.id != target.id and match.status is Status.PLAYED:
                assert undone.matches[match.id].winners == match.winners
        for match_id in self.played - {target.id}:
            assert undone.matches[match_id].side_ids == before.matches[match_id].side_ids
        # Only what an undo reports may start again.
        for match in (target, *changes(before, undone).unmade):
            self.starts.pop(match.id, None)
            self.played.discard(match.id)
        self.commit(undone)

    def organise(self):
        match self.random.randrange(6):
            case 0:
                self.commit(self.bracket.hold_places(self.random.randint(0, 2)))
            case 1:
                self.commit(configured(self.bracket, third_place=self.random.random() < 0.8))
            case 2:
                self.commit(self.bracket.postpone())
            case _:
                self.commit(self.bracket.start(self.random))


def check_byes_go_to_the_most_wins(bracket):
    """Of those left at the close, nobody is further from the final than a pair with fewer wins."""
    roads = []
    for progress in bracket.progress.values():
        if progress.is_knocked_out:
            continue
        match = progress.match
        if match.relaid:
            roads.append((progress.wins, match.to_final + 1))
        elif not match.is_decided:
            best = max(bracket.progress[entry].wins for entry in match.entries)
            roads.append((best + 1, match.to_final))
    for wins, road in roads:
        assert all(road <= other_road for other_wins, other_road in roads if other_wins < wins)


SEEDS = {2: 20, 4: 60, 8: 60, 16: 20, 32: 6, 64: 2, 128: 1, 256: 1}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", [Kind.FIXED, Kind.REENTRY])
def test_any_night_ends_with_one_champion_unless_the_finalists_are_gone(kind, size):
    for seed in range(SEEDS[size]):
        bracket = Night(kind, size, seed).run()
        stages = Counter(progress.activity for progress in bracket.progress.values())
        nobody_left = set(bracket.final.entries) == set(bracket.final.forfeited)
        assert stages[Activity.CHAMPION] == (0 if nobody_left else 1)
        assert stages[Activity.CHAMPION] + stages[Activity.OUT] == len(bracket.entries)
        assert (not bracket.final.winners) == (bracket.champion is None)
        firsts = [entry for entry, place in bracket.placings.items() if place == 1]
        assert firsts == ([] if nobody_left else [bracket.podium.first])
