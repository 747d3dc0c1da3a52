from random import Random

import pytest

from engine.tournament import Activity, Kind, Status, errors
from tests.engine.tournament.brackets import configured, fixed, join, meetings, opened, reentry, win
from tests.engine.tournament.nights import Placed, pair, sides

LOT = Random(0)


@pytest.mark.parametrize(
    ("size", "nearest"), [(12, (8, 16)), (3, (2, 4)), (1, (2,)), (-4, (2,)), (10**30, (256,))]
)
def test_a_size_that_is_not_allowed_is_refused_with_the_nearest_that_are(size, nearest):
    with pytest.raises(errors.BadSize) as refusal:
        opened(Kind.FIXED, size)
    assert refusal.value.nearest == nearest


def test_a_full_fixed_bracket_is_shuffled():
    bracket = fixed(4, pairs=3)
    assert not bracket.is_drawn
    assert meetings(bracket.enter(pair(4), Placed(3, 1, 4, 2))) == [{1, 3}, {2, 4}]
    draws = {bracket.enter(pair(4), Random(seed)).in_play[0].side_ids for seed in range(100)}
    assert len(draws) == 12


def test_with_reentry_each_two_entries_play_at_once():
    assert meetings(reentry(8, pairs=5)) == [{1, 2}, {3, 4}]


def test_a_later_round_does_not_wait_for_registration_to_end():
    assert meetings(win(reentry(16, pairs=4), 1, 4)) == [{1, 4}]


def test_a_reentry_starts_from_the_first_round_and_may_have_a_new_partner():
    bracket = win(reentry(16, pairs=4), 1, 4, 1).enter((40, 20), LOT)
    standing = bracket.progress[5]
    assert (standing.is_reentry, standing.match.round, standing.wins) == (True, 1, 0)
    assert not bracket.progress[4].is_reentry
    assert [bracket.entry_counts[player] for player in (40, 41, 20)] == [2, 1, 2]


def test_a_person_has_one_live_entry():
    with pytest.raises(errors.AlreadyIn) as refusal:
        reentry(8, pairs=3).enter((99, 31), LOT)
    assert (refusal.value.player, refusal.value.entry) == (31, 3)


def test_nobody_is_their_own_partner():
    with pytest.raises(errors.OwnPartner):
        reentry(8, pairs=0).enter((7, 7), LOT)


def test_a_reentry_counts_towards_the_size():
    bracket = join(win(reentry(4, pairs=3), 1), 2)
    with pytest.raises(errors.NoPlaceLeft):
        win(bracket, 3).check_entry(20)


def test_the_cap_counts_each_persons_reentries():
    bracket = win(join(win(reentry(8, pairs=3, max_reentries=1), 1), 2), 3)
    with pytest.raises(errors.CapReached) as refusal:
        bracket.enter((99, 21), LOT)
    assert refusal.value.player == 21
    assert len(join(configured(bracket, max_reentries=2), 2).entries) == 5


def test_a_held_place_goes_only_to_a_pair_that_claims_it():
    bracket = fixed(4, pairs=3).hold_places(1)
    assert (bracket.places_left, bracket.is_open) == (0, True)
    with pytest.raises(errors.NoPlaceLeft):
        join(bracket, 4)
    full = bracket.enter(pair(4), LOT, held=True)
    assert (full.held, len(full.in_play)) == (0, 2)


def test_only_places_that_exist_can_be_held_or_claimed():
    bracket = fixed(4, pairs=3)
    with pytest.raises(errors.NoPlaceLeft):
        bracket.hold_places(2)
    with pytest.raises(errors.BadSetting):
        bracket.hold_places(-1)
    with pytest.raises(errors.NoHeldPlace):
        bracket.enter(pair(4), LOT, held=True)


def test_entries_before_the_start_are_placed_by_lot_and_later_ones_in_order():
    bracket = reentry(8, pairs=3, before_start=True)
    assert bracket.progress[1].activity is Activity.UNPLACED
    assert meetings(join(bracket.start(Placed(3, 1, 2)), 4)) == [{3, 1}, {2, 4}]


def test_a_bracket_that_fills_early_is_drawn_but_waits_for_its_start():
    bracket = fixed(2, before_start=True)
    assert bracket.final.status is Status.SCHEDULED
    assert meetings(bracket.start(LOT)) == [{1, 2}]


def test_a_starting_time_can_be_set_until_a_match_begins():
    assert meetings(join(reentry(8, pairs=1).postpone(), 2)) == []
    with pytest.raises(errors.PlayHasBegun):
        reentry(8, pairs=2).postpone()


@pytest.mark.parametrize(
    "bracket", [fixed(4, pairs=3), reentry(4, pairs=3), fixed(4, before_start=True)]
)
def test_withdrawing_before_play_frees_the_place_and_costs_no_entry(bracket):
    after = bracket.withdraw(3)
    assert after.places_left == bracket.places_left + 1
    assert after.entry_counts[30] == 0
    assert max(join(after, 3).entries) == bracket.last_entry_id + 1


def test_withdrawing_from_a_match_in_play_forfeits_it():
    assert fixed(2).withdraw(1).champion == 2


def test_a_waiting_pair_that_withdraws_is_out_at_once_and_its_opponent_walks_over():
    bracket = win(fixed(8), 1).withdraw(1)
    assert bracket.progress[1].activity is Activity.OUT
    assert sides(bracket.match(5)) == (1, "undecided")
    assert sides(win(bracket, 3).final) == (3, "undecided")
    with pytest.raises(errors.NotLive):
        bracket.withdraw(1)


def test_a_substitute_takes_the_position_but_is_not_charged_the_entry():
    bracket = reentry(8, pairs=2).substitute(1, leaving=10, joining=99)
    assert bracket.progress[1].entry.players == (99, 11)
    assert (bracket.entry_counts[10], bracket.entry_counts[99]) == (1, 0)
    assert bracket.live_players.keys() == {99, 11, 20, 21}


@pytest.mark.parametrize(
    ("leaving", "joining", "error"),
    [(10, 20, errors.AlreadyIn), (10, 11, errors.AlreadyIn), (20, 99, errors.NotInEntry)],
)
def test_a_substitute_must_be_free_and_replace_one_of_the_pair(leaving, joining, error):
    with pytest.raises(error):
        fixed(2).substitute(1, leaving, joining)
