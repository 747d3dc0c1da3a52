import pytest

from engine.tournament import Activity, changes, errors
from tests.engine.tournament.brackets import (
    LOT,
    double_forfeit,
    fixed,
    join,
    match_of,
    meetings,
    record_win,
    reentry,
    undo,
    unmade,
    win,
)
from tests.engine.tournament.nights import sides


@pytest.mark.parametrize(
    "decide",
    [
        lambda bracket: record_win(bracket, 2, 3),
        lambda bracket: bracket.forfeit(2, 3),
        lambda bracket: double_forfeit(bracket, 2),
        lambda bracket: bracket.withdraw(4),
    ],
)
def test_undo_restores_the_bracket_exactly(decide):
    before = win(fixed(8, third_place=True), 1)
    assert undo(decide(before), 2) == before


def test_undo_reports_the_later_matches_that_it_unmakes():
    bracket = win(fixed(4, third_place=True), 1, 3)
    undone = undo(bracket, 1)
    assert unmade(bracket, undone, but=1) == [(1, 3), (2, 4)]
    change = changes(bracket, undone)
    assert not undone.progress[2].is_knocked_out
    assert [match.side_ids for match in change.started] == [(1, 2)]


def test_undo_is_refused_once_a_later_match_has_a_card_played():
    bracket = win(fixed(4).forfeit(1, 2), 3)
    for refused in (
        lambda: undo(bracket, 1, {3}),
        lambda: undo(win(bracket, 1), 1),
    ):
        with pytest.raises(errors.AlreadyPlayed) as refusal:
            refused()
        assert refusal.value.match == 3
    assert meetings(undo(bracket, 1, played={1, 2})) == [{1, 2}]


def test_undo_takes_back_a_bye_and_all_that_followed_from_it():
    bracket = win(double_forfeit(fixed(8), 1), 3, 5, 7, 5)
    undone = undo(bracket, 1)
    assert unmade(bracket, undone, but=1) == [(3, 5)]
    assert sides(undone.progress[3].match) == ("undecided", 3)


def test_a_bystander_that_withdrew_stays_withdrawn():
    bracket = win(double_forfeit(fixed(8), 1), 3).withdraw(3)
    assert undo(bracket, 1).progress[3].activity is Activity.OUT


def test_undo_removes_the_losers_reentry_and_reopens_its_place():
    bracket = join(reentry(4, pairs=3).forfeit(1, 2), 2)
    undone = undo(bracket, 1)
    assert changes(bracket, undone).removed_entries == (4,)
    assert unmade(bracket, undone, but=1) == [(3, 4)]
    assert (undone.places_left, undone.entry_counts[20]) == (1, 1)
    with pytest.raises(errors.AlreadyPlayed):
        undo(bracket, 1, played={2})


def test_undo_is_refused_if_a_loser_now_stands_in_for_another_pair():
    bracket = win(fixed(4), 1).substitute(3, leaving=30, joining=20)
    with pytest.raises(errors.AlreadyIn) as refusal:
        undo(bracket, 1)
    assert (refusal.value.player, refusal.value.entry) == (20, 3)


def test_a_waiting_pairs_withdrawal_can_be_undone_after_its_opponent_walked_over():
    bracket = win(win(fixed(8), 1).withdraw(1), 3)
    assert {1, 3} in meetings(undo(bracket, bracket.progress[1].match.id))


def test_a_result_from_before_the_close_is_undone_within_the_new_layout():
    closed = win(reentry(16, pairs=5), 1).close(LOT)
    undone = undo(closed, 1)
    assert undone.matches.keys() == closed.matches.keys()
    assert {2, 5} in meetings(win(undone, 2))


def test_pairs_that_the_close_left_out_get_a_place_unless_the_new_layout_has_been_played():
    closed = win(double_forfeit(reentry(16, pairs=7), 1), 5).close(LOT)
    undone = undo(closed, 1)
    assert undone.matches.keys() != closed.matches.keys()
    assert undone.progress[1].match.next is not None
    with pytest.raises(errors.AlreadyPlayed):
        undo(closed, 1, played={match_of(closed, 7)})


def test_there_must_be_something_to_undo():
    with pytest.raises(errors.NothingToUndo):
        undo(fixed(2), 1)
