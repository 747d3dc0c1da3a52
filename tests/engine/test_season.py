from fractions import Fraction
from random import Random

import pytest

from engine.match import Format
from engine.season import Evening, SeasonRules, evening_of, score_season
from engine.tournament import Competition, Kind, Settings
from tests.engine.tournament.nights import InOrder, correct, night, pair, play, play_out
from tests.engine.tournament.test_random_nights import random_night


def in_order(*people):
    return Evening(len(people), {person: (n, n) for n, person in enumerate(people, 1)})


def table(*evenings, **rules):
    return [row[:3] for row in score_season(evenings, SeasonRules(**rules)).rows]


def points(state, **rules):
    """The points of each pair, by its number."""
    return {person // 10: total for _, person, total in table(evening_of(state), **rules)}


def test_those_beaten_in_one_round_take_the_mean_of_their_places():
    state = play_out(night("fixed", 8, third_place=False))
    assert sorted(points(state).values()) == [2.5] * 4 + [5.5, 5.5, 7, 8]
    listed = points(state, points=(9, 6, 4, 3, 2, 1))
    assert sorted(listed.values()) == [0.75] * 4 + [3.5, 3.5, 6, 9]


def test_the_match_for_third_place_parts_the_semi_finalists():
    assert sorted(points(play_out(night("fixed", 4, third_place=True))).values()) == [1, 2, 3, 4]


def test_an_entry_that_never_played_takes_no_place():
    assert points(play_out(night("league", 4).withdraw(2))) == {1: 3, 3: 2, 4: 1}


def test_with_reentry_a_person_s_best_entry_counts():
    state = play(night("reentry", 4, entries=3, third_place=False), (1, 2, 0, 2))
    state = play(state.enter(pair(2), InOrder()), (4, 2, 0, 3), (4, 2, 0, 1))
    assert points(state) == {2: 4, 1: 3, 3: 1.5}


def test_the_points_go_to_whoever_played_the_last_match():
    state = play(night("league", 3), (1, 2, 0, 2), (2, 2, 0, 3))
    state = play_out(state.substitute(1, 11, 99).substitute(2, 21, 98))
    assert evening_of(state).places.keys() == {10, 99, 20, 21, 30, 31}


def test_a_correction_moves_the_points():
    state = play_out(night("league", 3))
    assert points(correct(state, 2, 2, 0, 1)) == {2: 3, 1: 2, 3: 1}


def test_only_the_best_results_count_but_taking_part_always_does():
    evenings = [in_order(1, 2, 3), in_order(2, 3), in_order(2, 3, 1), in_order(3, 1, 2)]
    scored = score_season(evenings, SeasonRules(best=2, for_taking_part=10))
    assert [row[:3] for row in scored.rows] == [(1, 2, 45), (2, 3, 45), (3, 1, 35)]
    assert scored.results(1) == {0: 3, 2: 1, 3: 2}
    assert (scored.dropped(1), scored.dropped(2)) == ({2}, {1, 3})


def test_a_tie_goes_to_the_better_places_and_is_shared_if_they_are_the_same():
    assert table(in_order(1, 2, 3), in_order(3, 2, 1)) == [(1, 1, 4), (1, 3, 4), (3, 2, 4)]
    dropped_second = table(in_order(1, 2), in_order(2, 3), best=1)
    assert dropped_second == [(1, 2, 2), (2, 1, 2), (3, 3, 1)]


def test_thirds_tie_exactly():
    shared = Evening(3, dict.fromkeys((1, 2, 3), (1, 3)))
    rows = table(*[shared] * 30, *[in_order(4)] * 10, points=(1,))
    assert rows == [(1, 1, 10), (1, 2, 10), (1, 3, 10), (4, 4, 10)]


def random_rules(random):
    listed = sorted((random.randrange(12) for _ in range(random.randrange(6))), reverse=True)
    return SeasonRules(tuple(listed), random.choice([None, 1, 2, 3]), random.randrange(3))


def slow_total(evenings, rules, person):
    def worth(place, entries):
        if not rules.points:
            return entries + 1 - place
        return rules.points[place - 1] if place <= len(rules.points) else 0

    results = []
    for evening in (each for each in evenings if person in each.places):
        first, last = evening.places[person]
        shared = [worth(place, evening.entries) for place in range(first, last + 1)]
        results.append(Fraction(sum(shared), len(shared)))
    return sum(sorted(results, reverse=True)[: rules.best]) + len(results) * rules.for_taking_part


@pytest.mark.parametrize("seed", range(8))
def test_random_nights_add_up_the_same_in_any_order(seed):
    random, evenings = Random(seed), []
    for kind in (kind for kind in Kind if not kind.is_for_individuals):
        *_, (_, state) = random_night(kind, seed)
        evenings.append(evening := evening_of(state))
        assert evening.entries == len(state.has_played & state.placings.keys())
        assert all(1 <= first <= last <= evening.entries for first, last in evening.places.values())
    rules = random_rules(random)
    rows = score_season(evenings, rules).rows
    assert rows == score_season(random.sample(evenings, len(evenings)), rules).rows
    totals = [row.points for row in rows]
    assert totals == [float(slow_total(evenings, rules, row.person)) for row in rows]
    assert totals == sorted(totals, reverse=True)


@pytest.mark.parametrize("seed", range(10))
def test_mistakes_that_are_corrected_or_cleared_leave_no_trace(seed):
    start = night("league", 6, lot=Random(seed))
    right = {
        m.id: dict(zip(m.entries, Random(seed + m.id).sample(range(3), 2), strict=True))
        for m in start.reportable
    }
    straight = roundabout = start
    for match, scores in right.items():
        straight = straight.record(match, scores)
    random = Random(seed)
    for match in random.sample([*right], len(right)):
        roundabout = roundabout.record(match, {n: 2 - s for n, s in right[match].items()})
    for match in random.sample([*right], len(right)):
        if random.random() < 0.5:
            roundabout = roundabout.set_result(match, None)
            assert table(evening_of(roundabout)) == []
        roundabout = roundabout.set_result(match, right[match])
    assert table(evening_of(roundabout)) == table(evening_of(straight)) != []


@pytest.mark.parametrize(("kind", "size"), [(Kind.MIXER, 9), (Kind.CHIAMATA, 10)])
def test_people_who_entered_alone_each_have_their_own_place(kind, size):
    state = Competition.open(Settings(kind, size, Format(5, exact=True), entry_size=1))
    for person in range(1, size + 1):
        state = state.enter((person,), InOrder())
    while state.in_play:
        match = state.in_play[0]
        scores = (3, 2) if len(match.sides) == 2 else (4, 2, -1, -2, -3)
        state = state.record(match.id, dict(zip(match.side_ids, scores, strict=True)))
    assert evening_of(state) == (size, {n: (place, place) for n, place in state.placings.items()})
