"""Changing partners, and tournaments of chiamata. Entry n is player n."""

from collections import Counter
from contextlib import suppress
from itertools import combinations, count, product
from random import Random

import pytest

from engine.match import DealCount, Format
from engine.tournament import (
    Activity,
    Competition,
    CompetitionError,
    Kind,
    Settings,
    errors,
    is_computer,
)
from tests.engine.tournament.nights import InOrder, order, row_of


def evening(kind, people, lot=None, **settings):
    state = Competition.open(Settings(Kind(kind), people, Format(5), **settings))
    for player in range(1, people + 1):
        state = state.enter((player,), lot or InOrder())
    return state


def give(state, match, *scores):
    return state.set_result(match.id, dict(zip(match.side_ids, scores, strict=True)))


def play_round(state):
    totals = {2: (5, 2), 5: (6, 3, 0, -3, -6), 6: (6, 3, 1, -1, -3, -6)}
    for match in state.in_play:
        state = give(state, match, *totals[len(match.sides)])
    return state


def play_out(state):
    while state.in_play:
        state = play_round(state)
    return state


def tables(state):
    return [match for match in state.in_rounds if not match.has_bye]


def partners(state):
    return Counter(frozenset(side) for match in tables(state) for side in match.meeting)


def opponents(state):
    sides = (two for match in tables(state) for two in combinations(match.meeting, 2))
    return Counter(frozenset(two) for one, other in sides for two in product(one, other))


def repeats(met):
    return sum(times - 1 for times in met.values())


def sitting_out(state):
    return Counter(match.entries[0] for match in state.in_rounds if match.has_bye)


@pytest.mark.parametrize("people", range(5, 65))
def test_over_five_rounds_no_partner_repeats_and_from_13_people_no_opponent(people):
    state = play_out(evening("mixer", people, Random(people)))
    assert (state.last_round, repeats(partners(state))) == (5, 0)
    most = 0 if people >= 13 else {12: 3, 9: 6}.get(people, 25)
    assert repeats(opponents(state)) <= most
    rests = [sitting_out(state)[entry] for entry in state.entries]
    assert (sum(rests), max(rests) - min(rests) <= 1) == (5 * (people % 4), True)


@pytest.mark.parametrize(("people", "rounds"), [(4, None), (8, 7), (9, 9), (12, 11), (13, 13)])
def test_a_whist_design_has_everyone_partner_everyone_once_and_oppose_them_twice(people, rounds):
    state = play_out(evening("mixer", people, Random(1), rounds=rounds))
    everyone = [*map(frozenset, combinations(state.entries, 2))]
    assert partners(state) == dict.fromkeys(everyone, 1)
    assert opponents(state) == dict.fromkeys(everyone, 2)


def test_each_player_takes_their_sides_result_and_sitting_out_the_rounds_mean():
    state = evening("mixer", 9, rounds=1)
    first, second = state.in_play
    state = give(give(state, first, 5, 0), second, 4, 5)
    (resting,) = sitting_out(state)
    row = row_of(state, resting)
    assert (row.wins, row.difference, row.scored) == (0.5, 0, 3.5)
    best_first = (
        first.meeting[0],
        second.meeting[1],
        [resting],
        second.meeting[0],
        first.meeting[1],
    )
    assert order(state) == [entry for side in best_first for entry in sorted(side)]


@pytest.mark.parametrize("after_round", [0, 1, 2, 3, 4])
def test_when_one_of_nine_goes_home_the_rest_is_planned_again(after_round):
    state = evening("mixer", 9)
    for _ in range(after_round):
        state = play_round(state)
    leaver = state.in_play[0].entries[0]
    state = play_out(state.withdraw(leaver))
    assert (len(state.matches_of(leaver)), len(tables(state))) == (after_round, 10)
    assert repeats(partners(state)) == 0
    assert not any(match.forfeits for match in state.in_rounds)


def test_a_leaver_disturbs_no_table_that_has_begun():
    state = evening("mixer", 9)
    first, second = state.in_play
    leaver, (resting,) = second.entries[0], sitting_out(state)
    after = state.withdraw(leaver, played=[first.id])
    assert after.in_play[0] == first
    assert set(after.in_play[1].entries) == {*second.entries[1:], resting}
    under_way = state.withdraw(leaver, played=[first.id, second.id])
    assert under_way.in_play == state.in_play
    assert play_round(under_way).progress[leaver].activity is Activity.OUT


def test_a_latecomer_misses_a_round_for_nothing_and_is_not_the_first_to_sit_out():
    state = play_round(evening("mixer", 8).enter((9,), InOrder(), late=True))
    assert (row_of(state, 9).played, state.progress[9].activity) == (0, Activity.PLAYING)


def test_the_rounds_end_when_too_few_are_left():
    state = play_round(evening("mixer", 4)).withdraw(1)
    assert (state.is_finished, state.last_round) == (True, 1)


@pytest.mark.parametrize(
    ("kind", "people", "seated"), [("mixer", 6, 2), ("chiamata", 6, 2), ("chiamata", 11, 3)]
)
def test_computer_players_fill_the_tables_and_are_not_ranked(kind, people, seated):
    state = play_out(evening(kind, people, computers_fill=True))
    assert (len(tables(state)), sitting_out(state)) == (seated * state.planned_rounds, {})
    assert sorted(state.placings) == sorted(order(state)) == list(range(1, people + 1))


def test_computer_players_are_spread_evenly_in_chiamata():
    state = evening("chiamata", 11, computers_fill=True)
    counts = [
        sum(is_computer(state.entries[e].players[0]) for e in m.entries) for m in state.in_play
    ]
    assert sorted(counts) == [1, 1, 2]


@pytest.mark.parametrize(
    ("people", "sizes"),
    [(5, [5]), (7, [6]), (9, [6]), (12, [6, 6]), (14, [6, 6]), (22, [5, 5, 6, 6]), (25, [5] * 5)],
)
def test_real_cards_seat_as_many_as_can_be_with_the_fewest_tables_of_six(people, sizes):
    state = evening("chiamata", people)
    assert sorted(len(match.sides) for match in state.in_play) == sizes
    deals = {len(match.sides): state.format_of(match) for match in state.in_play}
    assert deals.items() <= {5: DealCount(5), 6: DealCount(6)}.items()
    assert [row_of(state, entry).points for entry in sitting_out(state)] == [3] * (
        people - sum(sizes)
    )


@pytest.mark.parametrize("people", [35, 60, 100])
def test_a_large_field_of_chiamata_never_meets_twice(people):
    assert repeats(opponents(play_out(evening("chiamata", people, Random(people))))) == 0


@pytest.mark.parametrize(
    ("totals", "points"),
    [
        ((6, 3, 0, -3, -6), [5, 4, 3, 2, 1]),
        ((4, -1, -1, -1, -1), [5, 2.5, 2.5, 2.5, 2.5]),
        ((6, 3, 1, -1, -3, -6), [5, 4, 3, 3, 2, 1]),
        ((2, 2, 2, -1, -1, -4), [4, 4, 4, 2.5, 2.5, 1]),
    ],
)
def test_places_at_a_table_score_and_equal_totals_take_the_mean(totals, points):
    state = evening("chiamata", len(totals), rounds=1)
    (match,) = state.in_play
    state = give(state, match, *totals)
    assert [row_of(state, entry).points for entry in match.entries] == points
    assert [row_of(state, entry).scored for entry in match.entries] == list(totals)


def test_only_totals_that_add_up_to_zero_are_usual():
    state = evening("chiamata", 5)
    (match,) = state.in_play
    usual = [dict(zip(match.side_ids, (n, 3, 0, -3, -6), strict=True)) for n in (6, 7)]
    assert [state.is_usual_score(match, totals) for totals in usual] == [True, False]
    with pytest.raises(errors.NotInMatch):
        state.record(match.id, {1: 1, 2: -1})


def test_the_final_table_starts_from_zero_and_a_tie_there_follows_the_standings():
    state = play_round(play_round(evening("chiamata", 22, rounds=2, finalists=5)))
    a, b, c, d, e, *rest = order(state)
    assert state.in_play == (state.final,)
    state = state.record(state.final.id, {a: -6, b: 0, c: 3, d: 3, e: 0})
    assert list(state.placings) == [c, d, b, e, a, *rest]
    assert (state.podium, state.progress[c].activity) == ((c, (d,), (b,)), Activity.CHAMPION)


def test_the_next_best_replaces_a_finalist_who_leaves_before_the_final_has_begun():
    state = play_round(evening("chiamata", 10, rounds=1, finalists=5))
    best = order(state)
    after = state.withdraw(best[1])
    assert [match.entries for match in after.in_play] == [(best[0], *best[2:6])]
    assert set(after.reinstate(best[1]).final.entries) == set(best[:5])
    with pytest.raises(errors.PlayHasBegun):
        state.withdraw(best[1], {state.final.id})


def test_a_correction_changes_who_sits_at_the_final_table_until_it_has_begun():
    state = play_round(evening("chiamata", 10, rounds=1, finalists=5))
    first = state.in_rounds[0]
    corrected = give(state, first, -6, -3, 0, 3, 6)
    assert set(corrected.final.entries) == set(order(corrected)[:5]) != set(state.final.entries)
    with pytest.raises(errors.AlreadyPlayed):
        give(play_round(state), first, -6, -3, 0, 3, 6)


def random_step(state, random, newcomers):
    entry = random.choice([*state.entries])
    played = [match.id for match in state.in_play if random.random() < 0.3]
    roll, decided = random.random(), [match for match in state.matches.values() if match.result]
    if roll < 0.05:
        return state.withdraw(entry, played)
    if roll < 0.08:
        return state.reinstate(entry, played)
    if roll < 0.12:
        return state.enter((next(newcomers),), random, late=True)
    if roll < 0.15:
        return state.swap(entry, random.choice([*state.entries]), played)
    match = random.choice(
        decided if decided and (roll < 0.3 or state.is_finished) else state.in_play
    )
    if match.result and roll < 0.22:
        return state.set_result(match.id, None, played)
    if roll > 0.97:
        return state.forfeit(match.id, match.entries[0])
    return state.set_result(
        match.id, {side: random.randrange(6) for side in match.side_ids}, played
    )


@pytest.mark.parametrize("kind", ["mixer", "chiamata"])
@pytest.mark.parametrize("seed", range(25))
def test_on_a_random_evening_nobody_is_at_two_tables_and_it_ends(kind, seed):
    random, newcomers = Random(seed), count(100)
    finalists = random.choice(Kind(kind).finalists) * (kind == "chiamata")
    fill = random.random() < 0.3
    state = evening(kind, random.randint(5, 14), random, finalists=finalists, computers_fill=fill)
    for _ in range(400):
        with suppress(CompetitionError):
            state = random_step(state, random, newcomers)
        places = Counter((m.stage, m.round, e) for m in state.matches.values() for e in m.entries)
        assert set(places.values()) == {1}
        playing = sorted(entry for match in state.in_play for entry in match.entries)
        assert playing == [n for n, p in state.progress.items() if p.activity is Activity.PLAYING]
        if state.is_finished:
            assert state.placings.keys() == state.ranked
            assert not state.live_players
            return
    pytest.fail("it never ended")


@pytest.mark.parametrize(("kind", "people"), [("mixer", 10), ("mixer", 14), ("chiamata", 14)])
@pytest.mark.parametrize("seed", range(5))
def test_sitting_out_stays_shared_when_people_come_and_go(kind, people, seed):
    random = Random(seed)
    state, newcomers = evening(kind, people, random, rounds=7), count(100)
    while state.in_play:
        if random.random() < 0.3:
            state = state.withdraw(random.choice(state.field))
        if random.random() < 0.3 and state.takes_latecomers:
            state = state.enter((next(newcomers),), random, late=True)
        state = play_round(state)
    rests = [sitting_out(state)[entry] for entry in state.field if entry <= people]
    assert max(rests) - min(rests) <= 1
