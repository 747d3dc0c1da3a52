from itertools import count
from random import Random

import pytest

from engine.tournament import Podium, errors
from engine.tournament.knock_out.relayout import unplayed_finalists
from tests.engine.tournament.brackets import LOT, fixed, join, meetings, play_out, reentry, win
from tests.engine.tournament.nights import Placed, pair, sides


def test_three_pairs_for_eight_places_play_a_bracket_of_four():
    bracket = fixed(8, pairs=3).hold_places(2)
    closed = bracket.close(Placed(2, 3, 1))
    assert (closed.size, closed.held, meetings(closed)) == (4, 0, [{2, 3}])
    assert sides(closed.final) == ("undecided", 1)


def test_a_fixed_bracket_shrinks_and_no_two_byes_meet():
    bracket = fixed(256, pairs=1)
    for pairs in range(2, 256):
        bracket = join(bracket, pairs)
        closed = bracket.close(LOT)
        assert closed.size // 2 < pairs <= closed.size
        assert all(sides(p) != ("bye", "bye") for p in closed.matches.values())


@pytest.mark.parametrize(("bracket", "entries"), [(fixed(16, 5), 8), (reentry(16, 5), 16)])
def test_computer_pairs_can_take_the_empty_places(bracket, entries):
    assert bracket.close(LOT).size == entries
    closed = bracket.close(LOT, fillers=map(pair, count(-1, -1)))
    assert len(closed.in_play) * 2 == len(closed.entries) == entries


def test_one_pair_alone_needs_a_computer_pair():
    with pytest.raises(errors.TooFewEntries):
        fixed(8, pairs=1).close(LOT)
    assert meetings(fixed(8, pairs=1).close(LOT, [pair(-1)])) == [{1, 2}]


def test_nobody_enters_after_the_close():
    closed = reentry(8, pairs=3).close(LOT)
    with pytest.raises(errors.RegistrationClosed):
        join(closed, 4)
    with pytest.raises(errors.RegistrationClosed):
        closed.close(LOT)


def test_at_17_of_32_the_last_pair_meets_the_waiting_pair_with_the_fewest_wins():
    # Entry 1 has three wins, 9 has two and 13 has one, while 15 and 16 are still playing.
    bracket = win(reentry(32, pairs=17), 1, 3, 5, 7, 1, 5, 1, 9, 11, 9, 13)
    closed = bracket.close(LOT)
    assert unplayed_finalists(closed) == ()
    assert meetings(closed) == [{15, 16}, {13, 17}]
    assert closed.in_play[0].id == bracket.in_play[0].id
    assert closed.progress[1].match.to_final < closed.progress[17].match.to_final
    assert play_out(closed).champion is not None


def test_the_preview_warns_when_a_late_pair_has_nobody_to_meet_before_the_final():
    assert unplayed_finalists(play_out(reentry(32, pairs=17)).close(LOT)) == (17,)


def test_closing_a_complete_half_makes_its_last_match_the_final():
    closed = win(reentry(16, pairs=4), 1, 3).close(LOT)
    assert closed.in_play == (closed.final,)
    assert win(closed, 3).podium == Podium(3, (1,), ())  # The others won nothing.


def test_a_pair_that_had_withdrawn_is_not_laid_out_again():
    closed = win(reentry(16, pairs=7), 1, 5).withdraw(1).close(LOT)
    assert meetings(closed) == [{3, 4}, {5, 7}]
    assert not closed.progress[1].is_live


def test_the_match_for_third_place_follows_the_new_semi_finals():
    closed = reentry(16, pairs=5, third_place=True).close(LOT)
    assert meetings(win(closed, 1, 3, 1)) == [{1, 3}, {4, 5}]


def test_a_reentry_bracket_closed_before_its_start_is_drawn_like_a_fixed_one():
    closed = reentry(32, pairs=6, before_start=True).close(LOT)
    assert (closed.size, closed.in_play) == (8, ())
    assert len(closed.start(LOT).in_play) == 2


@pytest.mark.parametrize("seed", range(10))
def test_whenever_17_of_32_is_closed_the_last_pair_must_win_to_reach_the_final(seed):
    random, bracket = Random(seed), reentry(32, pairs=17)
    # From 16 pairs down to two, who then play: no later match can be put before theirs.
    for _ in range(14):
        assert bracket.close(LOT).progress[17].match.to_final > 0
        bracket = win(bracket, random.choice(random.choice(bracket.in_play).entries))
