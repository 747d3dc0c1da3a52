import pytest

from engine import bracket as b
from engine.bracket import Gap, Stage, errors
from tests.engine.bracket.nights import bout_of, fixed, join, meetings, reentry, win


@pytest.mark.parametrize(
    "decide",
    [
        lambda bracket: b.record_win(bracket, 2, 3),
        lambda bracket: b.forfeit(bracket, 2, 3),
        lambda bracket: b.double_forfeit(bracket, 2),
        lambda bracket: b.withdraw(bracket, 4),
    ],
)
def test_undo_restores_the_bracket_exactly(decide):
    before = win(fixed(8, third_place=True), 1)
    assert b.undo_result(decide(before), 2).bracket == before


def test_undo_reports_the_later_matches_that_it_unmakes():
    bracket = win(fixed(4, third_place=True), 1, 3)
    undo = b.undo_result(bracket, 1)
    assert [pairing.sides for pairing in undo.unmade] == [(1, 3), (2, 4)]
    change = b.changes(bracket, undo.bracket)
    assert not undo.bracket.standing(2).is_knocked_out
    assert [pairing.sides for pairing in change.started] == [(1, 2)]


def test_undo_is_refused_once_a_later_match_has_a_card_played():
    bracket = win(b.forfeit(fixed(4), 1, loser=2), 3)
    for refused in (
        lambda: b.undo_result(bracket, 1, {3}),
        lambda: b.undo_result(win(bracket, 1), 1),
    ):
        with pytest.raises(errors.AlreadyPlayed) as refusal:
            refused()
        assert refusal.value.bout == 3
    assert meetings(b.undo_result(bracket, 1, played={1, 2}).bracket) == [{1, 2}]


def test_undo_takes_back_a_bye_and_all_that_followed_from_it():
    bracket = win(b.double_forfeit(fixed(8), 1), 3, 5, 7, 5)
    undo = b.undo_result(bracket, 1)
    assert [pairing.sides for pairing in undo.unmade] == [(3, 5)]
    assert undo.bracket.standing(3).pairing.sides == (Gap.UNDECIDED, 3)


def test_a_bystander_that_withdrew_stays_withdrawn():
    bracket = b.withdraw(win(b.double_forfeit(fixed(8), 1), 3), 3)
    assert b.undo_result(bracket, 1).bracket.standing(3).stage is Stage.OUT


def test_undo_removes_the_losers_reentry_and_reopens_its_place():
    bracket = join(b.forfeit(reentry(4, pairs=3), 1, loser=2), 2)
    undo = b.undo_result(bracket, 1)
    assert [entry.id for entry in undo.removed_entries] == [4]
    assert [pairing.sides for pairing in undo.unmade] == [(3, 4)]
    assert (undo.bracket.places_left, undo.bracket.entry_counts[20]) == (1, 1)
    with pytest.raises(errors.AlreadyPlayed):
        b.undo_result(bracket, 1, played={2})


def test_undo_is_refused_if_a_loser_now_stands_in_for_another_pair():
    bracket = b.substitute(win(fixed(4), 1), 3, leaving=30, joining=20)
    with pytest.raises(errors.AlreadyIn) as refusal:
        b.undo_result(bracket, 1)
    assert (refusal.value.player, refusal.value.entry) == (20, 3)


def test_a_waiting_pairs_withdrawal_can_be_undone_after_its_opponent_walked_over():
    bracket = win(b.withdraw(win(fixed(8), 1), 1), 3)
    assert {1, 3} in meetings(b.undo_result(bracket, bracket.standing(1).pairing.id).bracket)


def test_a_result_from_before_the_close_is_undone_within_the_new_layout():
    closed = b.close(win(reentry(16, pairs=5), 1), lot=())
    undo = b.undo_result(closed, 1)
    assert not undo.relaid
    assert {2, 5} in meetings(win(undo.bracket, 2))


def test_pairs_that_the_close_left_out_get_a_place_unless_the_new_layout_has_been_played():
    closed = b.close(win(b.double_forfeit(reentry(16, pairs=7), 1), 5), lot=())
    undo = b.undo_result(closed, 1)
    assert undo.relaid
    assert undo.bracket.standing(1).pairing.next is not None
    with pytest.raises(errors.AlreadyPlayed):
        b.undo_result(closed, 1, played={bout_of(closed, 7)})


def test_there_must_be_something_to_undo():
    with pytest.raises(errors.NothingToUndo):
        b.undo_result(fixed(2), 1)
