"""Seeded nights of random results, withdrawals, latecomers, swaps and corrections."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, count
from random import Random

import pytest

from engine.match import Format
from engine.tournament import (
    Activity,
    Competition,
    CompetitionError,
    Forfeit,
    Kind,
    RankBy,
    Settings,
    Side,
    changes,
)
from tests.engine.tournament.nights import night, order, pair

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
    entry, other = (random.choice([0, *state.progress]) for _ in range(2))
    decided = [p for p in state.matches.values() if p.is_decided and p.entries]
    played = [p.id for p in state.in_play if random.random() < 0.1]
    roll = random.random()
    if decided and roll < 0.2:
        match = random.choice(decided)
        if roll < 0.05:
            return state.set_result(match.id, None, played)
        return state.set_result(match.id, random_outcome(match, random), played)
    rare = [
        lambda: state.withdraw(entry),
        lambda: state.reinstate(entry, played),
        lambda: state.swap(entry, other, played),
        lambda: state.swap(other, entry, played),
        lambda: state.close(random),
        lambda: state.enter(pair(next(numbers)), random, late=True),
        lambda: state.enter(state.entry(entry).players, random, late=True),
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
    state = Competition.open(random_settings(kind, random))
    for _ in range(2000):
        before = state
        with suppress(CompetitionError):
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
        return {row.id: row for row in (*old.values(), *saved) if row.id not in removed}

    return replace(
        after,
        entries=rows(before.entries, change.saved_entries, change.removed_entries),
        matches=rows(before.matches, change.saved_matches, change.removed_matches),
    )


def check_play(before, state):
    playing = [entry for match in state.in_play for entry in match.entries]
    assert sorted(playing) == [
        e for e, s in state.progress.items() if s.activity is Activity.PLAYING
    ]
    live = [p for s in state.progress.values() if s.is_live for p in s.entry.players]
    assert len(live) == len(set(live))
    assert state.in_play or state.is_finished or state.is_open or state.round_to_call
    change = changes(before, state)
    ended = {p.id for p in (*change.decided, *change.unmade)}
    tables = {p.id: p.side_ids for p in before.in_play if p.id not in ended}
    assert tables | {p.id: p.side_ids for p in change.started} == {
        p.id: p.side_ids for p in state.in_play
    }
    for match in state.matches.values():
        kept = [side.players for side in match.sides if side.entries]
        assert all(map(bool, kept)) if match.is_decided else not any(kept)
        assert bool(match.decided_in) == match.is_decided
    if state.is_finished:
        assert (state.placings.keys(), live) == (state.progress.keys(), [])


def check_rounds(state):
    met = Counter(frozenset(match.entries) for match in state.in_rounds)
    if state.kind is Kind.SWISS:
        assert set(met.values()) <= {1}  # A bye is a set of one.
        assert len({p.round for p in state.reportable if p.to_final is None}) <= 1
    else:
        tables = ([row.id for row in table.rows] for table in state.standings)
        everyone = (frozenset(two) for table in tables for two in combinations(table, 2))
        teams = state.teams if state.kind is Kind.LEAGUE else {}
        everyone = list(everyone)
        everyone = [two for two in everyone if len({teams.get(e, -e) for e in two}) > 1] or everyone
        assert met == dict.fromkeys(everyone, 1 + state.settings.twice)
    if state.bracket and state.in_rounds:
        qualified = {entry for table in state.standings for entry in table.qualifying}
        assert {e for match in state.bracket.values() for e in match.entries} == qualified


@pytest.mark.parametrize("kind", [k for k in Kind if not k.is_for_individuals])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_night_keeps_every_rule_and_ends(kind, seed):
    for before, state in random_night(kind, seed):
        assert stored(before, state) == state
        check_play(before, state)
        check_rounds(state)


def opponents(match):
    return (*match.entries, None)[:2]


def all_pairings(entries):
    if not entries:
        yield []
    for other in entries[1:]:
        for rest in all_pairings([entry for entry in entries[1:] if entry != other]):
            yield [(entries[0], other), *rest]


def check_against_brute_force(state):
    """Of a Swiss that has just drawn a round, or found that it cannot."""
    number = state.in_rounds[-1].round + state.cut_short
    earlier = state.without_matches(*(f.id for f in state.in_rounds if f.round >= number))
    wins = {row.id: row.wins for row in earlier.standings[0].rows}
    field = [entry for entry in order(earlier) if not state.entries[entry].withdrawn_from][::-1]
    met = {frozenset(opponents(f)) for f in earlier.in_rounds}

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
        drawn = [opponents(f) for f in state.in_rounds if f.round == number]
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
        if state.last_match_id > before.last_match_id or state.cut_short:
            check_against_brute_force(state)


@pytest.mark.parametrize("kind", [Kind.LEAGUE, Kind.GROUPS, Kind.SWISS])
@pytest.mark.parametrize("seed", range(15))
def test_the_standings_do_not_depend_on_the_order_of_results(kind, seed):
    def outcome_of(match):
        """The same for the same two entries, whatever the match's id and sides."""
        entries = tuple(sorted(match.entries))
        in_order = replace(match, sides=tuple(map(Side.of, entries)))
        return random_outcome(in_order, Random(f"{seed} {entries}"))

    def played(shuffle):
        state = night(kind, 7, lot=Random(seed), teams=[1, 1, 2, 2, 3])
        while state.reportable and not state.bracket:
            results = [(match, outcome_of(match)) for match in state.reportable]
            shuffle.shuffle(results)
            for match, outcome in results:
                # A wrong result first, and then the right one.
                state = state.forfeit(match.id, shuffle.choice(match.entries))
                state = state.set_result(match.id, outcome)
        waiting = {frozenset(p.entries) for p in state.in_play}
        return state.standings, state.team_standings, waiting

    assert played(Random(1)) == played(Random(2))
