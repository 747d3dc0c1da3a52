from itertools import product

import pytest

from engine.errors import BadTarget
from engine.match import Format, Match
from engine.tournament.errors import BadScore, NeedsWinner
from engine.tournament.results import could_end_on
from tests.engine.helpers import after_deal
from tests.engine.tournament.nights import night, score

WIN, LOSS, TIE = (70, 50), (50, 70), (60, 60)


def after(match_format, *deals):
    match = Match(match_format)
    for points in deals:
        assert not match.is_over
        match = after_deal(match, points)
    return match.is_over, match.winner


def test_every_one_of_an_exact_number_of_deals_is_played():
    assert after(Format(3, exact=True), WIN, WIN) == (False, None)
    assert after(Format(3, exact=True), WIN, WIN, LOSS) == (True, 0)


def test_a_tied_deal_is_played_again_unless_it_stands():
    assert after(Format(2, exact=True), LOSS, TIE) == (False, None)
    assert after(Format(2, exact=True, ties_stand=True), LOSS, TIE) == (True, 1)


def test_a_level_match_is_a_draw_except_in_a_knock_out():
    assert after(Format(2, exact=True), WIN, LOSS) == (True, None)
    decided = Format(2, exact=True, ties_stand=True, needs_winner=True)
    assert after(decided, WIN, LOSS, TIE) == (False, None)
    assert after(decided, WIN, LOSS, TIE, LOSS) == (True, 1)


def test_points_cannot_be_exact():
    with pytest.raises(BadTarget):
        Format(500, exact=True)


@pytest.mark.parametrize("target", [1, 2, 3, 4])
@pytest.mark.parametrize("flags", [(False,) * 3, *product([True], [False, True], [False, True])])
def test_the_usual_scores_are_those_that_play_can_end_on(target, flags):
    match_format, endings = Format(target, *flags), set()
    going = {Match(match_format)}
    for _ in range(2 * target + 1):
        going = {after_deal(match, points) for match in going for points in (WIN, LOSS, TIE)}
        endings |= {match.score for match in going if match.is_over}
        going = {match for match in going if not match.is_over}
    assert {s for s in product(range(9), repeat=2) if could_end_on(match_format, s)} == endings


def test_any_different_totals_past_the_target_are_usual():
    scores = [(500, 3), (512, 777), (499, 400), (540, 540)]
    assert [could_end_on(Format(500), score) for score in scores] == [True, True, False, False]


def test_a_score_is_judged_by_its_own_round_s_format():
    state = night("fixed", 4, round_formats={0: Format(3)})
    state = state.record(1, {1: 2, 2: 0}).record(2, {3: 1, 4: 0})
    assert state.is_usual_score(state.match(1), {1: 2, 2: 1})
    assert not state.is_usual_score(state.match(3), {1: 2, 3: 1})
    assert score(state.forfeit(3, 1), 3) == (0, 3)


def test_a_knock_out_asks_for_a_decider_and_a_league_does_not():
    two = Format(2, exact=True)
    knock_out, league = night("fixed", 2, format=two), night("league", 4, format=two)
    assert knock_out.format_of(knock_out.match(1)).needs_winner
    assert not league.format_of(league.match(1)).needs_winner


@pytest.mark.parametrize(
    ("scores", "error"),
    [({1: 1, 2: 1}, NeedsWinner), ({1: -1, 2: 2}, BadScore), ({1: 10**20, 2: 0}, BadScore)],
)
def test_some_scores_are_never_taken(scores, error):
    with pytest.raises(error):
        night("fixed", 2).is_usual_score(night("fixed", 2).match(1), scores)
    with pytest.raises(error):
        night("fixed", 2).record(1, scores)
