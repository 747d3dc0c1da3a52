import pytest

from engine import bracket as b
from engine.bracket import Gap, Podium, Stage, Status, errors
from tests.engine.bracket.nights import fixed, join, meetings, reentry, win


def test_rounds_are_counted_from_the_start_and_from_the_final():
    rounds = [(p.round, p.to_final) for p in fixed(8, third_place=True).pairings.values()]
    assert rounds == [(1, 2)] * 4 + [(2, 1)] * 2 + [(3, 0)] * 2


def test_a_result_tells_what_ended_and_what_starts():
    before = win(fixed(4), 1)
    change = b.changes(before, win(before, 4))
    assert [bout.id for bout in change.saved_bouts] == [2]
    assert [(p.id, p.winner) for p in change.decided] == [(2, 4)]
    assert [p.sides for p in change.started] == [(1, 4)]
    assert win(before, 4).standing(3).is_knocked_out


@pytest.mark.parametrize(
    ("bout", "entry", "error"),
    [
        (1, 2, errors.NotInPlay),
        (3, 1, errors.NotInPlay),
        (2, 1, errors.NotInBout),
        (9, 1, errors.UnknownBout),
    ],
)
@pytest.mark.parametrize("decide", [b.record_win, b.forfeit])
def test_only_a_match_in_play_is_decided_and_only_for_its_own_pairs(decide, bout, entry, error):
    with pytest.raises(error):
        decide(win(fixed(4), 1), bout, entry)


def test_a_forfeit_advances_the_other_pair():
    bracket = b.forfeit(fixed(4), 1, loser=1)
    assert bracket.pairing(1).status is Status.FORFEITED
    assert bracket.final.sides == (2, Gap.UNDECIDED)


def test_a_double_forfeit_sends_a_bye_onward_which_is_no_win():
    bracket = win(b.double_forfeit(fixed(8), 1), 3)
    assert (bracket.pairing(5).sides, bracket.pairing(5).status) == ((Gap.BYE, 3), Status.BYE)
    assert (bracket.standing(3).pairing, bracket.standing(3).wins) == (bracket.final, 1)


def test_a_double_forfeit_in_the_final_leaves_no_champion():
    bracket = b.double_forfeit(win(fixed(4), 1, 3), 3)
    assert bracket.is_finished
    assert b.podium(bracket) == Podium(None, (1, 3), (2, 4))
    assert b.placings(bracket) == {1: 2, 3: 2, 2: 3, 4: 3}


@pytest.mark.parametrize("order", [(1, 4), (4, 1)])
def test_neither_the_final_nor_the_match_for_third_place_holds_the_other_up(order):
    bracket = win(fixed(4, third_place=True), 1, 3)
    assert meetings(bracket) == [{1, 3}, {2, 4}]
    assert not win(bracket, order[0]).is_finished
    bracket = win(bracket, *order)
    assert b.podium(bracket) == Podium(1, (3,), (4,))
    assert list(b.placings(bracket).items()) == [(1, 1), (3, 2), (4, 3), (2, 4)]


def test_pairs_that_went_out_in_the_same_round_share_a_place():
    bracket = win(fixed(8), 1, 3, 5, 7, 1, 5, 1)
    assert b.placings(bracket) == {1: 1, 5: 2, 3: 3, 7: 3, 2: 5, 4: 5, 6: 5, 8: 5}


def test_a_semi_finalist_who_forfeits_or_withdraws_leaves_third_place_to_the_other():
    bracket = fixed(4, third_place=True)
    for gone in (b.forfeit(bracket, 1, loser=2), b.withdraw(win(bracket, 1), 2)):
        assert b.podium(win(gone, 3)).third == (4,)


def test_a_beaten_semi_finalist_may_reenter_and_so_gives_up_third_place():
    bracket = win(reentry(4, pairs=3, third_place=True), 1)
    assert bracket.standing(2).is_knocked_out
    assert bracket.standing(2).stage is Stage.WAITING
    bracket = win(join(bracket, 2), 4)
    assert meetings(bracket) == [{1, 4}]
    assert b.podium(bracket).third == (3,)


def test_nobody_is_on_the_podium_twice():
    assert b.podium(win(join(win(reentry(4, pairs=3), 1), 2), 4, 4)) == Podium(4, (1,), (3,))


def test_two_pairs_have_no_match_for_third_place():
    assert fixed(2, third_place=True).for_third is None


def test_the_match_for_third_place_can_be_changed_until_it_begins():
    bracket = win(b.set_third_place(fixed(4), True), 1)
    assert meetings(win(b.set_third_place(bracket, False), 3)) == [{1, 3}]
    with pytest.raises(errors.PlayHasBegun):
        b.set_third_place(win(bracket, 3), False)


def test_a_late_match_for_third_place_calls_nobody_back():
    bracket = b.set_third_place(win(fixed(4), 1), True)
    assert bracket.standing(2).stage is Stage.OUT


def test_a_pair_that_gave_up_third_place_by_entering_again_is_not_placed_third():
    bracket = win(join(win(reentry(4, pairs=3), 1), 2), 4, 4)
    assert b.placings(bracket) == {4: 1, 1: 2, 3: 3, 2: 4}


def test_pairs_that_never_came_get_no_medal():
    bracket = win(b.double_forfeit(fixed(4), 1), 3)
    assert b.podium(bracket) == Podium(3, (), (4,))
    assert b.placings(bracket) == {3: 1, 4: 3, 1: 4, 2: 4}
    assert b.podium(b.double_forfeit(fixed(2), 1)) == Podium(None, (), ())


def test_a_pair_that_came_and_then_forfeited_keeps_its_medal():
    bracket = b.forfeit(fixed(2), 1, loser=2)
    assert (b.podium(bracket).second, b.podium(bracket, came={2}).second) == ((), (2,))


def test_a_semi_finalist_who_substitutes_in_the_final_costs_their_pair_nothing():
    bracket = b.substitute(win(fixed(4), 1, 3), 3, leaving=30, joining=20)
    assert b.podium(win(bracket, 3)) == Podium(3, (1,), (2, 4))


def test_after_an_early_close_third_place_takes_a_win():
    bracket = win(b.close(win(reentry(8, pairs=5), 1), ()), 5, 3, 3)
    assert bracket.standing(1).pairing.to_final == bracket.standing(4).pairing.to_final == 1
    assert b.podium(bracket) == Podium(3, (5,), (1,))


def test_a_substitute_who_enters_again_counts_towards_the_cap():
    bracket = win(b.substitute(reentry(8, pairs=2, max_reentries=0), 1, 10, 99), 2)
    with pytest.raises(errors.CapReached):
        b.check_entry(bracket, 99)
