"""Seeded nights of random results, withdrawals, latecomers, swaps and corrections."""

from collections import Counter
from contextlib import suppress
from dataclasses import fields, replace
from itertools import combinations, count
from random import Random

import pytest

from engine.bracket import BracketError, Gap, Stage, Status
from engine.competition import Forfeit, Kind, RankBy, Settings, changes, open_competition, restore
from engine.match import Format
from tests.engine.competition.nights import night, order, pair

SEEDS = range(40)


def random_settings(kind, random):
    choices = {
        "called_rounds": [False, False, True],
        "twice": [False, False, True],
        "finalists": [0, 2, 4, 8],
        "qualifiers": [1, 2, 3],
    }
    chosen = {
        name: random.choice(values) for name, values in choices.items() if name in kind.options
    }
    size = random.choice([size for size in kind.sizes if 2 < size <= kind.sizes[0] + 6])
    return Settings(
        kind,
        size,
        random.choice([Format(2), Format(4, exact=True), Format(500)]),
        third_place=random.random() < 0.5,
        rank_by=random.choice(list(RankBy)),
        **chosen,
    )


def random_outcome(match, random):
    if random.random() < 0.1:
        return Forfeit(tuple(random.sample(match.entries, random.randint(1, len(match.entries)))))
    return {entry: random.randrange(3) for entry in match.entries}


def random_step(state, random, numbers):
    entry, other = (random.choice([0, *state.standings]) for _ in range(2))
    decided = [p for p in state.pairings.values() if p.is_decided and p.entries]
    played = [p.id for p in state.in_play if random.random() < 0.1]
    roll = random.random()
    if decided and roll < 0.2:
        match = random.choice(decided)
        if roll < 0.05:
            return state.undo(match.id, played)
        return state.correct(match.id, random_outcome(match, random), played)
    rare = [
        lambda: state.withdraw(entry),
        lambda: state.reinstate(entry, played),
        lambda: state.swap(entry, other, played),
        lambda: state.swap(other, entry, played),
        lambda: state.close(random),
        lambda: state.enter(pair(next(numbers)), random, late=True),
        lambda: state.enter(state.standing(entry).entry.players, random, late=True),
        state.call_round,
    ]
    if roll > 0.75:
        return random.choice(rare)()
    if not state.in_play and state.round_to_call:
        return state.call_round()
    if state.in_play:
        match = random.choice(state.reportable if roll < 0.3 else state.in_play)
        return state.record(match.id, random_outcome(match, random))
    return state.enter(pair(next(numbers)), random, team=random.choice([None, 1, 2]))


def random_night(kind, seed):
    """Each step, as the states before and after."""
    random, numbers = Random(seed), count(1)
    state = open_competition(random_settings(kind, random))
    for _ in range(2000):
        before = state
        with suppress(BracketError):
            state = random_step(state, random, numbers)
        if state is not before:
            yield before, state
        if state.is_finished and random.random() < 0.2:
            return
    pytest.fail("it never ended")


def stored(before, after):
    """What a store would load, had it written only the header and what `changes` names."""
    change = changes(before, after)

    def rows(old, saved, removed):
        kept = {row.id: row for row in (*old, *saved) if row.id not in removed}
        return tuple(kept[key] for key in sorted(kept))

    def columns(old, new, saved, removed):
        written = {row.id for row in saved}
        kept = {key: value for key, value in old.items() if key not in {*written, *removed}}
        return kept | {key: new[key] for key in written if key in new}

    entries = (change.saved_entries, change.removed_entries)
    bouts = (change.saved_bouts, change.removed_bouts)
    return restore(
        **{field.name: getattr(after, field.name) for field in fields(after)}
        | {
            "entries": rows(before.entries, *entries),
            "details": columns(before.details, after.details, *entries),
            "bouts": rows(before.bouts, *bouts),
            "bout_scores": columns(before.bout_scores, after.bout_scores, *bouts),
            "fixtures": rows(before.fixtures, change.saved_fixtures, change.removed_fixtures),
        }
    )


def check_play(before, state):
    playing = [entry for match in state.in_play for entry in match.entries]
    assert sorted(playing) == [e for e, s in state.standings.items() if s.stage is Stage.PLAYING]
    live = [p for s in state.standings.values() if s.is_live for p in s.entry.players]
    assert len(live) == len(set(live))
    assert state.in_play or state.is_finished or state.is_open or state.round_to_call
    change = changes(before, state)
    ended = {p.id for p in (*change.decided, *change.unmade)}
    tables = {p.id: p.sides for p in before.in_play if p.id not in ended}
    assert tables | {p.id: p.sides for p in change.started} == {
        p.id: p.sides for p in state.in_play
    }
    won = {p.id for p in state.pairings.values() if p.status is Status.PLAYED}
    assert state.bout_scores.keys() == won & {bout.id for bout in state.bouts}
    if state.is_finished:
        assert (state.placings.keys(), live) == (state.standings.keys(), [])


def check_rounds(state):
    met = Counter(frozenset(fixture.entries) for fixture in state.fixtures)
    if state.kind is Kind.SWISS:
        assert set(met.values()) <= {1}  # A bye is a set of one.
        assert len({p.round for p in state.reportable if p.to_final is None}) <= 1
    else:
        tables = ([row.id for row in table.rows] for table in state.league_tables)
        everyone = (frozenset(two) for table in tables for two in combinations(table, 2))
        assert met == dict.fromkeys(everyone, 1 + state.settings.twice)
    if state.bouts and state.fixtures:
        qualified = {entry for table in state.league_tables for entry in table.qualifying}
        assert state.bracket.standings.keys() == qualified


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_night_keeps_every_rule_and_ends(kind, seed):
    for before, state in random_night(kind, seed):
        assert stored(before, state) == state
        check_play(before, state)
        check_rounds(state)


def all_pairings(entries):
    if not entries:
        yield []
    for other in entries[1:]:
        for rest in all_pairings([entry for entry in entries[1:] if entry != other]):
            yield [(entries[0], other), *rest]


def check_against_brute_force(state):
    """Of a Swiss that has just drawn a round, or found that it cannot."""
    number = state.fixtures[-1].round + state.cut_short
    earlier = replace(state, fixtures=tuple(f for f in state.fixtures if f.round < number))
    wins = {row.id: row.wins for row in earlier.league_tables[0].rows}
    field = [entry for entry in order(earlier) if not state.details[entry].withdrawn_from][::-1]
    met = {frozenset((f.first, f.second)) for f in earlier.fixtures}

    def cost(pairs):
        real = [(a, b) for a, b in pairs if b is not None]
        return (
            sum(a in state.teams and state.teams[a] == state.teams.get(b) for a, b in real),
            [field.index(a) for a, b in pairs if b is None],
            sum((wins[a] - wins[b]) ** 2 for a, b in real),
        )

    possible = all_pairings(field + [None] * (len(field) % 2))
    allowed = [pairs for pairs in possible if met.isdisjoint(map(frozenset, pairs))]
    if state.cut_short:
        assert len(field) < 2 or not allowed
    else:
        drawn = [(f.first, f.second) for f in state.fixtures if f.round == number]
        assert Counter(e for two in drawn for e in two if e) == Counter(field)
        assert cost(drawn) == min(map(cost, allowed))


@pytest.mark.parametrize("seed", range(100))
def test_a_swiss_pairs_as_closely_as_brute_force(seed):
    random = Random(seed)
    size = random.randint(4, 9)
    teams = [random.choice([None, 1, 1, 2]) for _ in range(size * (seed % 2))]
    state = night("swiss", size, teams=teams, lot=random, rounds=(size + 1) // 2)
    check_against_brute_force(state)
    while state.in_play:
        before, match, roll = state, random.choice(state.in_play), random.random()
        if roll < 0.1:
            state = state.withdraw(match.entries[0])
        elif roll < 0.2 and state.takes_latecomers and len(state.entries) < 10:
            state = state.enter(pair(state.last_entry_id + 1), random, late=True)
        else:
            state = state.record(match.id, random_outcome(match, random))
        if state.last_bout_id > before.last_bout_id or state.cut_short:
            check_against_brute_force(state)


@pytest.mark.parametrize("kind", [Kind.LEAGUE, Kind.GROUPS, Kind.SWISS])
@pytest.mark.parametrize("seed", range(15))
def test_the_standings_do_not_depend_on_the_order_of_results(kind, seed):
    def outcome_of(match):
        """The same for the same two entries, whatever the match's id and sides."""
        sides = tuple(sorted(match.sides))
        return random_outcome(replace(match, sides=sides), Random(f"{seed} {sides}"))

    def played(shuffle):
        state = night(kind, 7, lot=Random(seed), teams=[1, 1, 2, 2, 3])
        while state.reportable and state.bracket is None:
            results = [(match, outcome_of(match)) for match in state.reportable]
            shuffle.shuffle(results)
            for match, outcome in results:
                # A wrong result first, and then the right one.
                state = state.forfeit(match.id, shuffle.choice(match.entries))
                state = state.correct(match.id, outcome)
        waiting = {frozenset(p.sides) - {Gap.UNDECIDED} for p in state.in_play}
        return state.league_tables, state.team_table, waiting

    assert played(Random(1)) == played(Random(2))
