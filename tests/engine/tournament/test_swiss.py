import pytest

from engine.tournament import Status, changes, errors
from engine.tournament.errors import BadSetting, CannotSwap, Rematch, SecondBye
from tests.engine.tournament.nights import (
    InOrder,
    correct,
    favourites_win,
    meetings,
    night,
    order,
    pair,
    play,
    play_rounds,
    row_of,
)


def play_round(state):
    return favourites_win(state, state.in_play)


def byes(state):
    return [p.winners[0] for p in state.matches.values() if p.has_bye]


@pytest.mark.parametrize(("size", "rounds"), [(4, 2), (5, 3), (8, 3), (13, 4), (33, 6)])
def test_the_usual_number_of_rounds(size, rounds):
    assert night("swiss", size).planned_rounds == rounds


def test_there_are_at_most_half_as_many_rounds_as_entries():
    with pytest.raises(BadSetting) as refusal:
        night("swiss", 7, rounds=5)
    assert refusal.value.allowed == (1, 2, 3, 4)
    assert night("swiss", 32, 5, rounds=9).close(InOrder()).planned_rounds == 3


def test_rounds_can_be_added_or_cut_but_not_those_drawn():
    state = play_round(night("swiss", 8))
    assert state.configure(state.settings.but(rounds=4)).planned_rounds == 4
    assert play_round(state.configure(state.settings.but(rounds=2))).is_finished
    with pytest.raises(errors.PlayHasBegun):
        state.configure(state.settings.but(rounds=1))


def test_a_bye_is_a_win_by_forfeit_that_adds_nothing_to_buchholz():
    state = night("swiss", 5)
    row = row_of(state, 5)
    assert (byes(state), row.won, row.scored, row.conceded, row.buchholz) == ([5], 1, 2, 0, 0)


def test_a_latecomer_joins_the_next_draw_with_losses_until_the_last_is_made():
    state = play_round(night("swiss", 8))
    with pytest.raises(errors.NoPlaceLeft):
        state.enter(pair(9), InOrder())
    state = state.enter(pair(9), InOrder(), late=True)
    assert (row_of(state, 9).lost, row_of(state, 9).buchholz, state.matches_of(9)) == (2, 0, ())
    state = play_round(state)
    assert [p.round for p in state.matches_of(9)] == [3]
    with pytest.raises(errors.NoPlaceLeft):
        state.enter(pair(10), InOrder(), late=True)


def test_a_withdrawal_forfeits_only_the_present_match():
    state = night("swiss", 8)
    one, other = state.in_play[0].entries
    state = play_round(play_round(state.withdraw(one)).withdraw(other))
    assert [p.winners[0] for p in state.matches_of(one)] == [other]
    assert (row_of(state, one).played, len(state.matches_of(other))) == (1, 2)


def test_it_ends_early_when_no_pairing_is_left():
    state = night("swiss", 4)
    for entry in state.in_play[0].entries:
        state = state.withdraw(entry)
    state = play_round(state)
    assert (state.cut_short, state.is_finished, state.takes_latecomers) == (True, True, False)


def test_teammates_are_kept_apart_even_at_the_cost_of_the_bye():
    state = night("swiss", 5, teams=[7, 7, 7, 8, 8])
    assert byes(state) == [3]


def test_a_correction_redraws_a_round_only_until_it_has_a_result_or_a_card():
    first = night("swiss", 4)
    (a, b), (c, d) = meetings(first)
    state = play_round(first)
    assert meetings(state) == sorted([(min(a, c), max(a, c)), (min(b, d), max(b, d))])
    redrawn = correct(state, b, 2, 0, a)
    assert {frozenset(two) for two in meetings(redrawn)} == {frozenset({b, c}), frozenset({a, d})}
    assert len(changes(state, redrawn).unmade) == 2
    standing = correct(state, b, 2, 0, a, played=[state.in_play[0].id])
    assert (standing.in_play, row_of(standing, b).won) == (state.in_play, 1)
    assert correct(play(state, (a, 2, 0, c)), b, 2, 0, a).in_play == state.in_play[1:]


def test_a_correction_that_changes_no_win_keeps_a_swap():
    first = night("swiss", 4)
    (a, b), _ = meetings(first)
    state = play_round(first).swap(a, b)
    assert correct(state, a, 2, 1, b).in_play == state.in_play


def test_a_result_cannot_be_taken_back_once_a_later_round_has_begun():
    state = play_round(night("swiss", 8))
    assert [p.id for p in state.set_result(1, None).in_play] == [1]
    with pytest.raises(errors.AlreadyPlayed):
        play_round(state).set_result(1, None)


def test_a_swap_makes_no_rematch_and_no_second_bye():
    first = night("swiss", 4)
    (a, b), (c, _) = meetings(first)
    with pytest.raises(CannotSwap):
        first.swap(a, b)
    with pytest.raises(Rematch):
        play_round(first).swap(b, c)
    odd = night("swiss", 5)
    assert byes(odd.swap(5, 1)) == [1]
    odd = play_round(odd)
    with pytest.raises(SecondBye):
        odd.swap(*byes(odd))


def test_a_called_round_is_drawn_first_and_played_later():
    state = play_round(night("swiss", 4, called_rounds=True).call_round())
    assert [p.status for p in state.reportable] == [Status.SCHEDULED] * 2
    assert len(state.call_round().in_play) == 2


def test_its_best_may_play_a_knock_out():
    state = play_rounds(night("swiss", 8, finalists=4))
    best = order(state)
    assert [p.side_ids for p in state.in_play] == [(best[0], best[3]), (best[1], best[2])]
