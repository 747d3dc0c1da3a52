"""Whole tournaments in a random order, with every invariant checked after every step."""

from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from engine import bracket as b
from engine.bracket import SIZES, Gap, Kind, Origin, Role, Stage, Status


class Night:
    """Plays the caller's part, and knows of the bracket's progress only through `changes`."""

    def __init__(self, kind, size, seed):
        self.random = random = Random(f"{kind} {size} {seed}")
        self.bracket = b.open_bracket(
            kind,
            size,
            max_reentries=random.choice([None, None, 1, 3]),
            third_place=random.random() < 0.6,
            before_start=random.random() < 0.3,
        )
        self.newcomers = count(1)
        self.closes_at = random.choice([size, random.randint(2, size)])
        self.entry_rows = {}
        self.bout_rows = {bout.id: bout for bout in self.bracket.bouts}
        self.dropped_bouts = set()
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
            with suppress(b.BracketError):
                step()
        raise AssertionError("the tournament never ended")

    def commit(self, after):
        change = b.changes(self.bracket, after)
        for entry in change.removed_entries:
            del self.entry_rows[entry]
        for bout in change.removed_bouts:
            del self.bout_rows[bout]
        self.entry_rows |= {entry.id: entry for entry in change.saved_entries}
        self.bout_rows |= {bout.id: bout for bout in change.saved_bouts}
        self.dropped_bouts.update(change.removed_bouts)
        going_on = {(pairing.id, pairing.sides) for pairing in after.in_play}
        self.tables = dict(self.tables.items() & going_on)
        for pairing in change.started:
            self.tables[pairing.id] = pairing.sides
            self.starts[pairing.id] += 1
            assert self.starts[pairing.id] == 1, "a match started twice"
        self.bracket = after
        self.check()

    def check(self):
        bracket = self.bracket
        assert bracket.entries == tuple(row for _, row in sorted(self.entry_rows.items()))
        assert bracket.bouts == tuple(row for _, row in sorted(self.bout_rows.items()))
        assert self.dropped_bouts.isdisjoint(self.bout_rows)
        assert self.tables == {pairing.id: pairing.sides for pairing in bracket.in_play}
        assert len(bracket.entries) + bracket.held <= bracket.size
        live = [standing for standing in bracket.standings.values() if standing.is_live]
        people = [player for standing in live for player in standing.entry.players]
        assert len(people) == len(set(people))
        if bracket.is_drawn:
            sources = [source for bout in bracket.bouts for source in bout.sources]
            placed = sorted(s.ref for s in sources if s.origin is Origin.ENTRY)
            assert placed == list(bracket.standings)
            assert sum(bout.role is Role.FINAL for bout in bracket.bouts) == 1
            assert all(standing.pairing.to_final is not None for standing in live)
            assert all(not standing.pairing.is_decided for standing in live)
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
        return self.commit(b.enter(self.bracket, players, self.random, held=held))

    def close(self):
        before = self.bracket
        fillers = [(self.newcomer(), self.newcomer()) for _ in range(self.random.choice([0, 0, 2]))]
        preview = b.preview_close(before)
        self.commit(b.close(before, self.random, fillers))
        assert self.bracket.size == preview.size
        assert self.bracket.closed
        assert {p.id: p.sides for p in before.in_play}.items() <= self.tables.items()
        if before.is_drawn and not fillers:
            assert self.bracket == preview.layout
            check_byes_go_to_the_most_wins(self.bracket)

    def with_a_match(self, act):
        if self.bracket.in_play:
            pairing = self.random.choice(self.bracket.in_play)
            act(pairing.id, self.random.choice(pairing.entries))

    def win(self):
        self.with_a_match(lambda bout, entry: self.commit(b.record_win(self.bracket, bout, entry)))

    def play_a_card(self):
        self.with_a_match(lambda bout, _: self.played.add(bout))

    def forfeit(self):
        self.with_a_match(lambda bout, entry: self.commit(b.forfeit(self.bracket, bout, entry)))

    def double_forfeit(self):
        self.with_a_match(lambda bout, _: self.commit(b.double_forfeit(self.bracket, bout)))

    def any_entry(self):
        return self.random.randint(0, self.bracket.last_entry_id)

    def withdraw(self):
        self.commit(b.withdraw(self.bracket, self.any_entry()))

    def substitute(self):
        entry = self.bracket.standing(self.any_entry()).entry
        self.commit(b.substitute(self.bracket, entry.id, entry.players[0], self.person()))

    def undo(self):
        before = self.bracket
        ended = [p for p in before.pairings.values() if p.forfeited or p.status is Status.PLAYED]
        if not ended:
            return
        target = self.random.choice(ended)
        undo = b.undo_result(before, target.id, self.played)
        for pairing in before.pairings.values():
            if pairing.id != target.id and pairing.status is Status.PLAYED:
                assert undo.bracket.pairings[pairing.id].winner == pairing.winner
        for bout in self.played - {target.id}:
            assert undo.bracket.pairings[bout].sides == before.pairings[bout].sides
        # Only what an undo reports may start again.
        for pairing in (target, *undo.unmade):
            self.starts.pop(pairing.id, None)
            self.played.discard(pairing.id)
        self.commit(undo.bracket)

    def organise(self):
        match self.random.randrange(6):
            case 0:
                self.commit(b.hold_places(self.bracket, self.random.randint(0, 2)))
            case 1:
                self.commit(b.set_third_place(self.bracket, self.random.random() < 0.8))
            case 2:
                self.commit(b.postpone(self.bracket))
            case _:
                self.commit(b.start(self.bracket, self.random))


def check_byes_go_to_the_most_wins(bracket):
    """Of those left at the close, nobody is further from the final than a pair with fewer wins."""
    roads = []
    for standing in bracket.standings.values():
        if standing.is_knocked_out:
            continue
        pairing = standing.pairing
        if pairing.bout.relaid:
            roads.append((standing.wins, pairing.to_final + 1))
        elif not pairing.is_decided:
            best = max(bracket.standing(entry).wins for entry in pairing.entries)
            roads.append((best + 1, pairing.to_final))
    for wins, road in roads:
        assert all(road <= other_road for other_wins, other_road in roads if other_wins < wins)


SEEDS = {2: 20, 4: 60, 8: 60, 16: 20, 32: 6, 64: 2, 128: 1, 256: 1}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", Kind)
def test_any_night_ends_with_one_champion_unless_the_finalists_are_gone(kind, size):
    for seed in range(SEEDS[size]):
        bracket = Night(kind, size, seed).run()
        stages = Counter(standing.stage for standing in bracket.standings.values())
        nobody_left = set(bracket.final.entries) == set(bracket.final.forfeited)
        assert stages[Stage.CHAMPION] == (0 if nobody_left else 1)
        assert stages[Stage.CHAMPION] + stages[Stage.OUT] == len(bracket.entries)
        assert (bracket.final.winner is Gap.BYE) == (bracket.champion is None)
        firsts = [entry for entry, place in b.placings(bracket).items() if place == 1]
        assert firsts == ([] if nobody_left else [b.podium(bracket).first])
