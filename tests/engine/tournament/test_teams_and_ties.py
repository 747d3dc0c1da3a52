"""Teams, ties that are settled by hand, medals, the halves of a knock-out, and who sits out."""

from collections import Counter
from random import Random

import pytest

from engine.match import Format
from engine.tournament import Entry, RankBy, TieBreak
from engine.tournament.errors import AlreadyPlayed, CannotSwap, UnknownEntry
from engine.tournament.knock_out.seeding import seeded_places
from tests.engine.tournament.nights import (
    between,
    correct,
    favourites_win,
    meetings,
    night,
    order,
    play,
    play_out,
    play_rounds,
)

RING = ((1, 2, 0, 2), (2, 2, 1, 3), (3, 2, 1, 1))


def met(state):
    return Counter(tuple(sorted(match.entries)) for match in state.in_rounds)


def settle(state, *by_hand, played=()):
    return state.settle_tie(state.ties[0], by_hand, played)


@pytest.mark.parametrize(("edition", "first"), [(1, 2), (2, 1)])
def test_a_tie_on_score_goes_first_to_matches_won(edition, first):
    state = night("league", 4, format=Format(5, exact=True), rank_by=RankBy.SCORE, edition=edition)
    state = play(state, (2, 4, 1, 1), (1, 4, 1, 3), (1, 3, 2, 4), (2, 2, 3, 3), (2, 2, 3, 4))
    assert [row.scored for row in state.standings[0].rows[:2]] == [8, 8]
    assert order(state)[0] == first


def test_a_tie_is_settled_one_place_at_a_time_and_given_back():
    state = play(night("league", 3), *RING)
    assert order(state) == [1, 3, 2]
    one = settle(state, 2)
    assert (order(one), one.champion) == ([2, 3, 1], 2)
    steps = [row.settled_by for row in one.standings[0].rows]
    assert steps == [TieBreak.BY_HAND, TieBreak.WINS_AMONG_TIED, TieBreak.WINS_AMONG_TIED]
    assert order(settle(one, 2, 1)) == [2, 1, 3]
    assert settle(one) == state
    with pytest.raises(UnknownEntry):
        settle(state, 2, 2)


def test_a_tie_waits_for_its_last_match_and_lapses_when_it_is_broken():
    assert not play(night("league", 3), *RING[:2]).ties
    state = settle(play(night("league", 3), *RING), 2)
    assert correct(state, 1, 2, 1, 2).champion == 2
    broken = correct(state, 3, 0, 2, 1)
    assert (broken.champion, broken.settled_ties) == (1, ())
    assert correct(broken, 3, 2, 1, 1).champion == 1


def test_settling_a_tie_changes_the_knock_out_until_that_has_begun():
    state = play(night("league", 3, finalists=2), *RING)
    assert (meetings(state), meetings(settle(state, 2))) == ([(1, 3)], [(2, 3)])
    with pytest.raises(AlreadyPlayed):
        settle(state, 2, played=list(state.bracket))


@pytest.mark.parametrize(("edition", "third"), [(1, (3,)), (2, ())])
def test_an_entry_that_never_played_takes_no_medal_in_a_league(edition, third):
    state = play_out(night("league", 3, edition=edition).withdraw(3))
    assert (state.podium, state.has_played) == ((1, (2,), third), {1, 2})


def test_a_bye_is_not_play():
    state = night("swiss", 5, rounds=1)
    (resting,) = state.sitting_out
    state = play_out(state)
    assert (resting in order(state)[:3], state.placings[resting]) == (True, 5)


def test_a_qualifier_that_never_played_takes_no_medal():
    state = night("league", 4, finalists=4)
    for other in (1, 2, 3):
        state = state.forfeit(between(state, 4, other), 4)
    state = play_rounds(state)
    state = play_out(state.forfeit(between(state, 4, 1), 4))
    assert state.podium == (1, (2,), (3,))


@pytest.mark.parametrize("qualifiers", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("groups", range(2, 12))
def test_the_best_two_of_a_group_go_into_opposite_halves(groups, qualifiers):
    for seed in range(4):
        lot = Random(seed)
        drawn = [g for _ in range(qualifiers) for g in lot.sample(range(1, groups + 1), groups)]
        seeds = [Entry(n, (), (), n, group=group) for n, group in enumerate(drawn, 1)]
        places = seeded_places(seeds, 2)
        assert sorted(filter(None, places)) == [entry.id for entry in seeds]
        top = set(places[: len(places) // 2])
        assert (1 in top, 2 in top) == (True, False)
        for group in range(1, groups + 1) if qualifiers > 1 else ():
            first, second, *_ = (entry.id for entry in seeds if entry.group == group)
            assert (first in top) != (second in top)
        matches = list(zip(places[::2], places[1::2], strict=True))
        byes = sorted(one for one, other in matches if other is None)
        assert byes == list(range(1, len(places) - len(seeds) + 1))
        assert all(drawn[one - 1] != drawn[other - 1] for one, other in matches if other)


@pytest.mark.parametrize("twice", [False, True])
def test_teammates_do_not_meet_in_a_league(twice):
    state = night("league", 12, teams=[7, 8, 9] * 4, twice=twice)
    assert Counter(met(state).values()) == {1 + twice: 48}
    assert all(state.teams[one] != state.teams[other] for one, other in met(state))
    assert state.planned_rounds <= 9 * (1 + twice)
    assert play_out(state).team_wins
    with pytest.raises(CannotSwap):
        state.swap(1, 2)


@pytest.mark.parametrize("settings", [{"edition": 1}, {"teammates_meet": True}])
def test_teammates_meet_if_the_rules_say_so(settings):
    assert len(met(night("league", 4, teams=[7, 7, 8, 8], **settings))) == 6


def test_a_league_follows_changes_of_team():
    state = night("league", 4, teams=[7, 7, 8, 8])
    assert len(met(state.configure(state.settings.but(teammates_meet=True)))) == 6
    moved = state.set_team(2, 8)
    assert sorted(met(moved)) == [(1, 2), (1, 3), (1, 4)]
    assert play_out(moved).is_finished
    assert (2, 3) in met(state.set_team(2, 8, [between(state, 2, 3)]))


def test_teams_of_unequal_size_go_by_their_share_of_wins():
    state = night("league", 5, teams=[7, 8, 8, 9, 9])
    state = play(state, (1, 2, 0, 2), (1, 2, 0, 3), (1, 2, 0, 4), (5, 2, 0, 1))
    state = favourites_win(state, state.reportable)
    assert [(row.id, row.won) for row in state.team_standings] == [(7, 3), (8, 4), (9, 1)]


def test_the_matches_between_tied_teams_count():
    state = night("league", 6, teams=[7, 7, 8, 8, 9, 9])
    state = play(state, (1, 2, 1, 3), (1, 2, 1, 4), (2, 2, 1, 3), (4, 2, 0, 2))
    state = play(state, (1, 2, 1, 5), (1, 2, 1, 6), (5, 2, 0, 2), (6, 2, 0, 2))
    state = favourites_win(state, state.reportable)
    rows = state.team_standings
    assert [(row.id, row.won) for row in rows] == [(7, 5), (8, 5), (9, 2)]
    assert rows[0].difference < rows[1].difference
    assert state.settle_tie(state.tie_of(8, of_teams=True), (8,)).team_podium == (8, 7, 9)


def test_a_team_wins_only_where_all_have_one_and_there_is_no_knock_out():
    teams = [7, 7, 8, 8]
    assert night("swiss", 4, teams=teams).team_wins
    assert not night("swiss", 4, teams=teams, edition=1).team_wins
    assert not night("swiss", 4, teams=teams[:3]).team_wins
    assert not night("swiss", 4, teams=teams, finalists=2).team_wins
    assert not night("fixed", 4, teams=teams).team_wins
    named = night("swiss", 4, teams=[6, 7, 8, 9])
    assert (named.team_wins, named.team_standings) == (False, ())


def test_each_entry_of_an_odd_league_sits_out_once():
    state, resting = night("league", 3), []
    while state.in_play:
        resting += state.sitting_out.items()
        state = favourites_win(state, state.in_play)
    assert sorted(entry for entry, _ in resting) == [number for _, number in resting] == [1, 2, 3]
    assert not state.sitting_out
