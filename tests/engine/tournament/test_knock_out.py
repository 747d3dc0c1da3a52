import pytest

from engine.tournament import Activity, Competition, Podium, Status, changes, errors
from tests.engine.tournament.brackets import (
    LOT,
    configured,
    double_forfeit,
    fixed,
    join,
    meetings,
    record_win,
    reentry,
    win,
)
from tests.engine.tournament.nights import sides


def test_rounds_are_counted_from_the_start_and_from_the_final():
    rounds = [(p.round, p.to_final) for p in fixed(8, third_place=True).matches.values()]
    assert rounds == [(1, 2)] * 4 + [(2, 1)] * 2 + [(3, 0)] * 2


def test_a_result_tells_what_ended_and_what_starts():
    before = win(fixed(4), 1)
    change = changes(before, win(before, 4))
    assert [match.id for match in change.saved_matches] == [2, 3]
    assert [(p.id, p.winners) for p in change.decided] == [(2, (4,))]
    assert [p.side_ids for p in change.started] == [(1, 4)]
    assert win(before, 4).progress[3].is_knocked_out


@pytest.mark.parametrize(
    ("match_id", "entry", "error"),
    [
        (1, 2, errors.NotInPlay),
        (3, 1, errors.NotInPlay),
        (2, 1, errors.NotInMatch),
        (9, 1, errors.UnknownMatch),
    ],
)
@pytest.mark.parametrize("decide", [record_win, Competition.forfeit])
def test_only_a_match_in_play_is_decided_and_only_for_its_own_pairs(decide, match_id, entry, error):
    with pytest.raises(error):
        decide(win(fixed(4), 1), match_id, entry)


def test_a_forfeit_advances_the_other_pair():
    bracket = fixed(4).forfeit(1, 1)
    assert bracket.match(1).status is Status.FORFEITED
    assert sides(bracket.final) == (2, "undecided")


def test_a_double_forfeit_sends_a_bye_onward_which_is_no_win():
    bracket = win(double_forfeit(fixed(8), 1), 3)
    assert (sides(bracket.match(5)), bracket.match(5).status) == (("bye", 3), Status.BYE)
    assert (bracket.progress[3].match, bracket.progress[3].wins) == (bracket.final, 1)


def test_a_double_forfeit_in_the_final_leaves_no_champion():
    bracket = double_forfeit(win(fixed(4), 1, 3), 3)
    assert bracket.is_finished
    assert bracket.podium == Podium(None, (1, 3), (2, 4))
    assert bracket.placings == {1: 2, 3: 2, 2: 3, 4: 3}


@pytest.mark.parametrize("order", [(1, 4), (4, 1)])
def test_neither_the_final_nor_the_match_for_third_place_holds_the_other_up(order):
    bracket = win(fixed(4, third_place=True), 1, 3)
    assert meetings(bracket) == [{1, 3}, {2, 4}]
    assert not win(bracket, order[0]).is_finished
    bracket = win(bracket, *order)
    assert bracket.podium == Podium(1, (3,), (4,))
    assert list(bracket.placings.items()) == [(1, 1), (3, 2), (4, 3), (2, 4)]


def test_pairs_that_went_out_in_the_same_round_share_a_place():
    bracket = win(fixed(8), 1, 3, 5, 7, 1, 5, 1)
    assert bracket.placings == {1: 1, 5: 2, 3: 3, 7: 3, 2: 5, 4: 5, 6: 5, 8: 5}


def test_a_semi_finalist_who_forfeits_or_withdraws_leaves_third_place_to_the_other():
    bracket = fixed(4, third_place=True)
    for gone in (bracket.forfeit(1, 2), win(bracket, 1).withdraw(2)):
        assert win(gone, 3).podium.third == (4,)


def test_a_beaten_semi_finalist_may_reenter_and_so_gives_up_third_place():
    bracket = win(reentry(4, pairs=3, third_place=True), 1)
    assert bracket.progress[2].is_knocked_out
    assert bracket.progress[2].activity is Activity.WAITING
    bracket = win(join(bracket, 2), 4)
    assert meetings(bracket) == [{1, 4}]
    assert bracket.podium.third == (3,)


def test_nobody_is_on_the_podium_twice():
    assert win(join(win(reentry(4, pairs=3), 1), 2), 4, 4).podium == Podium(4, (1,), (3,))


def test_two_pairs_have_no_match_for_third_place():
    assert fixed(2, third_place=True).for_third is None


def test_the_match_for_third_place_can_be_changed_until_it_begins():
    bracket = win(configured(fixed(4), third_place=True), 1)
    assert meetings(win(configured(bracket, third_place=False), 3)) == [{1, 3}]
    with pytest.raises(errors.PlayHasBegun):
        configured(win(bracket, 3), third_place=False)


def test_a_late_match_for_third_place_calls_nobody_back():
    bracket = configured(win(fixed(4), 1), third_place=True)
    assert bracket.progress[2].activity is Activity.OUT


def test_a_pair_that_gave_up_third_place_by_entering_again_is_not_placed_third():
    bracket = win(join(win(reentry(4, pairs=3), 1), 2), 4, 4)
    assert bracket.placings == {4: 1, 1: 2, 3: 3, 2: 4}


def test_pairs_that_never_came_get_no_medal():
    bracket = win(double_forfeit(fixed(4), 1), 3)
    assert bracket.podium == Podium(3, (), (4,))
    assert bracket.placings == {3: 1, 4: 3, 1: 4, 2: 4}
    assert double_forfeit(fixed(2), 1).podium == Podium(None, (), ())


def test_a_pair_that_came_and_then_forfeited_keeps_its_medal():
    bracket = fixed(2).forfeit(1, 2)
    assert (bracket.podium.second, bracket.note_presence(*{2}).podium.second) == ((), (2,))


def test_a_semi_finalist_who_substitutes_in_the_final_costs_their_pair_nothing():
    bracket = win(fixed(4), 1, 3).substitute(3, leaving=30, joining=20)
    assert win(bracket, 3).podium == Podium(3, (1,), (2, 4))


def test_after_an_early_close_third_place_takes_a_win():
    bracket = win(win(reentry(8, pairs=5), 1).close(LOT), 5, 3, 3)
    assert bracket.progress[1].match.to_final == bracket.progress[4].match.to_final == 1
    assert bracket.podium == Podium(3, (5,), (1,))


def test_a_substitute_who_enters_again_counts_towards_the_cap():
    bracket = win(reentry(8, pairs=2, max_reentries=0).substitute(1, 10, 99), 2)
    with pytest.raises(errors.CapReached):
        bracket.check_entry(99)
