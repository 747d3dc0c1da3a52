import pytest

from engine.errors import BadTarget
from engine.match import OFFERED_FORMATS, Format, Match
from tests.engine.helpers import after_deal


def after(target, *side_0_points):
    match = Match(Format(target))
    for points in side_0_points:
        assert match.winner is None
        match = after_deal(match, (points, 120 - points))
    return match


def test_the_four_main_formats_are_offered_first():
    assert [offered.target for offered in OFFERED_FORMATS] == [5, 7, 500, 1000, 1, 2, 3]


@pytest.mark.parametrize(("target", "points"), [(1, False), (15, False), (100, True), (5000, True)])
def test_the_number_says_whether_it_is_wins_or_points(target, points):
    assert Format(target).counts_points == points


@pytest.mark.parametrize("target", [-1, 0, 16, 99, 5001, 10**20])
def test_other_targets_are_refused(target):
    with pytest.raises(BadTarget):
        Format(target)


@pytest.mark.parametrize("target", [1, 2, 5, 7])
def test_the_first_to_the_wins_takes_the_match_whatever_the_points(target):
    match = after(target, *[120] * (target - 1), *[59] * target)
    assert (match.winner, match.score) == (1, (target - 1, target))


def test_sixty_all_is_nobodys_win():
    match = after(1, 60, 60)
    assert (match.winner, match.wins, match.deals) == (None, (0, 0), 2)


@pytest.mark.parametrize("target", [500, 1000])
def test_points_add_up_and_reaching_the_target_exactly_is_enough(target):
    match = after(target, *[100] * (target // 100))
    assert (match.winner, match.score) == (0, (target, target // 5))


def test_when_both_sides_pass_the_target_the_higher_total_wins():
    match = after(500, *[60] * 8, 59)
    assert (match.winner, match.score) == (1, (539, 541))


def test_equal_totals_past_the_target_call_for_another_deal_and_so_on():
    assert after(500, *[60] * 10).winner is None
    assert after(500, *[60] * 10, 61).winner == 0


def test_dealers_rotate():
    matches = [after(5000, *[60] * deals) for deals in range(5)]
    assert [match.next_dealer(4) for match in matches] == [0, 1, 2, 3, 0]
    assert [match.next_dealer(2) for match in matches] == [0, 1, 0, 1, 0]
