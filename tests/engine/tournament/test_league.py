from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.match import Format
from engine.tournament import Activity, Round, Status, changes, errors
from engine.tournament.errors import NoRoundToCall
from tests.engine.tournament.nights import (
    InOrder,
    between,
    correct,
    favourites_win,
    groups,
    meetings,
    night,
    pair,
    play,
    play_out,
    play_rounds,
    row_of,
    score,
)


@pytest.mark.parametrize("size", [3, 4, 7, 8, 23, 24])
@pytest.mark.parametrize("legs", [1, 2])
def test_everyone_meets_everyone_and_plays_once_a_round(size, legs):
    state = night("league", size, twice=legs == 2)
    matches = state.matches.values()
    met = Counter(tuple(sorted(p.entries)) for p in matches)
    assert met == dict.fromkeys(combinations(range(1, size + 1), 2), legs)
    assert state.planned_rounds == legs * (size if size % 2 else size - 1)
    assert max(Counter((p.round, e) for p in matches for e in p.entries).values()) == 1


def test_on_one_night_a_match_starts_once_both_are_free():
    state = night("league", 6)
    assert meetings(state) == [(1, 6), (2, 5), (3, 4)]
    state = play(state, (1, 2, 0, 6))
    assert state.waiting_for(1).in_play == (between(state, 2, 5),)
    assert meetings(play(state, (2, 2, 0, 5))) == [(1, 5), (2, 6), (3, 4)]


def test_the_first_to_finish_do_not_play_their_return_match_at_once():
    assert meetings(play(night("league", 4, twice=True), (1, 2, 0, 4))) == [(2, 3)]


def test_over_weeks_each_round_is_called():
    state = night("league", 8, twice=True, called_rounds=True)
    for week in range(1, 15):
        assert (state.in_play, state.round_to_call) == ((), week)
        state = state.call_round()
        assert [p.round for p in state.in_play] == [week] * 4
        state = favourites_win(state, state.in_play)
    assert state.champion == 1
    with pytest.raises(NoRoundToCall):
        state.call_round()


def test_a_match_that_is_not_called_can_be_recorded_once():
    state = night("league", 4, called_rounds=True)
    assert state.match(6).status is Status.SCHEDULED
    state = favourites_win(state, [state.match(6)])
    assert state.match(6).status is Status.PLAYED
    with pytest.raises(errors.NotInPlay):
        favourites_win(state, [state.match(6)])


def test_a_draw_has_neither_winner_nor_loser():
    match = play(night("league", 4), (1, 1, 1, 4)).match(1)
    assert (match.status, match.winners, match.beaten) == (Status.PLAYED, (), ())


def test_a_withdrawal_keeps_played_results_and_forfeits_the_rest():
    before = play(night("league", 4), (1, 2, 1, 4))
    state = before.withdraw(1)
    assert [score(state, p.id) for p in state.matches_of(1)] == [(2, 1), (0, 2), (0, 2)]
    assert state.progress[1].activity is Activity.OUT
    assert len(changes(before, state).decided) == 2
    assert score(state.withdraw(2), between(state, 1, 2)) == (0, 0)
    assert state.reinstate(1) == before == state.set_result(between(state, 1, 3), None)


@pytest.mark.parametrize(
    ("count", "chosen", "sizes"),
    [
        (6, None, [3, 3]),
        (10, None, [5, 5]),
        (11, None, [4, 4, 3]),
        (12, 2, [6, 6]),
        (13, 2, [5, 4, 4]),
        (7, 4, [4, 3]),
    ],
)
def test_groups_are_as_even_as_can_be(count, chosen, sizes):
    state = night("groups", 32, count, groups=chosen).close(InOrder())
    assert [len(group) for group in groups(state)] == sizes


@pytest.mark.parametrize("seed", range(10))
def test_teammates_are_in_different_groups(seed):
    state = night("groups", 12, teams=[1, 1, 1, 2, 2, 2, 3, 3], lot=Random(seed))
    assert len({(team, state.entries[entry].group) for entry, team in state.teams.items()}) == 8


def test_group_winners_meet_the_other_group_s_second():
    state = play_rounds(night("groups", 10, third_place=True))
    assert [table.qualifying for table in state.standings] == [(1, 3), (2, 4)]
    assert meetings(state) == [(1, 4), (2, 3)]
    assert state.round_of(state.match(between(state, 2, 4))) == Round(2, group=2)
    assert state.round_of(state.match(between(state, 1, 4))) == Round(1, to_final=1)
    assert [e for e, s in state.progress.items() if s.is_live] == [1, 2, 3, 4]
    assert play_out(state).placings == {entry: entry for entry in range(1, 11)}


def test_the_top_seeds_get_the_byes_and_a_group_is_kept_apart():
    state = play_rounds(night("groups", 9, groups=3))
    assert groups(state) == [[1, 4, 7], [2, 5, 8], [3, 6, 9]]
    assert [p.winners[0] for p in state.matches.values() if p.status is Status.BYE] == [1, 2]
    assert meetings(state) == [(3, 5), (4, 6)]  # First against last would be 3 and 6.


def test_seeds_go_by_share_of_wins_and_then_difference_per_match():
    state = night("groups", 10, groups=3, qualifiers=1)
    assert groups(state) == [[1, 4, 7, 10], [2, 5, 8], [3, 6, 9]]
    # Entry 1 has the most wins and the best difference, but only because it has played more.
    state = play_rounds(play(state, (1, 2, 1, 4), (2, 2, 1, 5)))
    assert meetings(state) == [(1, 2)]
    # Entry 3 has the best difference, but has drawn a match.
    state = play_rounds(
        play(night("groups", 10, groups=3, qualifiers=1), (3, 9, 9, 6), (3, 9, 0, 9))
    )
    assert 3 in meetings(state)[0]


def test_a_league_may_end_with_first_against_last():
    state = play_rounds(night("league", 9, finalists=8))
    assert [p.side_ids for p in state.in_play] == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert meetings(play_rounds(night("league", 4, finalists=4, teams=[7, 8, 9, 7]))) == [
        (1, 3),
        (2, 4),
    ]


def test_an_entry_that_has_withdrawn_does_not_qualify():
    state = play(night("league", 4, finalists=2), (1, 2, 0, 2), (1, 2, 0, 3), (1, 2, 0, 4))
    state = play_rounds(state.withdraw(1))
    assert (row_of(state, 1).place, meetings(state)) == (1, [(2, 3)])


def test_a_correction_changes_who_qualifies_until_that_match_has_begun():
    state = play_rounds(night("groups", 6))
    semi_final = between(state, 2, 3)
    other_is_played = play(state, (1, 2, 0, 4))
    corrected = correct(other_is_played, 5, 2, 0, 3)
    assert corrected.match(semi_final).side_ids == (2, 5)
    assert [p.side_ids for p in changes(other_is_played, corrected).unmade] == [(2, 3)]
    for later, played in ((state, [semi_final]), (play(state, (2, 2, 0, 3)), [])):
        with pytest.raises(errors.AlreadyPlayed) as refusal:
            correct(later, 5, 2, 0, 3, played)
        assert refusal.value.match == semi_final


def test_a_correction_that_only_reorders_the_seeds_leaves_the_same_matches():
    state = play_out(night("groups", 6))
    assert correct(state, 1, 2, 1, 5).bracket == state.bracket


def test_a_correction_keeps_the_organiser_s_swap():
    state = play_rounds(night("groups", 6)).swap(3, 4)
    assert meetings(correct(state, 5, 2, 0, 3)) == [(1, 5), (2, 4)]


def test_taking_back_a_result_takes_back_the_knock_out():
    state = play_rounds(night("league", 3, finalists=2)).set_result(1, None)
    assert (state.bracket, [p.id for p in state.in_play]) == ({}, [1])


def test_a_swap_between_groups_lasts_until_either_has_played():
    state = night("groups", 8).swap(1, 2)
    assert groups(state) == [[2, 3, 5, 7], [1, 4, 6, 8]]
    assert {e for p in state.matches_of(1) for e in p.entries} == {1, 4, 6, 8}
    with pytest.raises(errors.AlreadyPlayed):
        play(state, (1, 2, 0, 4)).swap(1, 3)
    with pytest.raises(errors.AlreadyPlayed):
        state.swap(1, 3, played=[state.progress[3].match.id])


def test_settings_that_results_depend_on_are_fixed_in_time():
    state = night("league", 4)
    assert state.configure(state.settings.but(format=Format(3))).format_of(
        state.match(1)
    ) == Format(3)
    for late, change in (
        (state, {"twice": True}),
        (play(state, (1, 2, 0, 4)), {"format": Format(3)}),
        (play_out(state), {"finalists": 2}),
    ):
        with pytest.raises(errors.PlayHasBegun):
            late.configure(state.settings.but(**change))


def test_closing_needs_enough_entries_or_computers():
    state = night("league", 8, 2)
    with pytest.raises(errors.TooFewEntries):
        state.close(InOrder())
    assert len(state.close(InOrder(), map(pair, range(50, 99))).entries) == 3
