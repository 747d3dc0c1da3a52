from random import Random
from statistics import mean

import pytest

from engine.match import Format, Match
from engine.players.plain import plain_card
from engine.tournament import Kind, Settings, Wait
from engine.tournament.estimate import (
    MINUTES_A_DEAL,
    MINUTES_BETWEEN_MATCHES,
    Night,
    estimate,
    estimate_wait,
    fewest_entrants,
    match_minutes,
)
from engine.view import seat_view
from tests.engine.helpers import after_deal, played
from tests.engine.tournament.brackets import LOT, fixed, join, reentry, win

ONE_DEAL = Format(1)


@pytest.mark.parametrize(
    ("bracket", "entry", "wait"),
    [
        (fixed(8, pairs=5), 1, Wait(False, 3, None, ())),
        (reentry(8, pairs=5, before_start=True), 1, Wait(True, 0, None, ())),
        (reentry(8, pairs=5), 5, Wait(False, 1, None, ())),
        (win(reentry(8, pairs=5), 1), 1, Wait(False, 0, 2, (2,))),
        (win(reentry(16, pairs=6), 1, 3, 1), 1, Wait(False, 2, 10, (3,))),
        (win(fixed(4, third_place=True), 1), 2, Wait(False, 0, 2, (2,))),
        (fixed(2), 1, None),
        (win(fixed(4), 1), 2, None),
    ],
)
def test_a_waiting_entry_knows_what_it_waits_for(bracket, entry, wait):
    assert bracket.waiting_for(entry) == wait


def test_a_wait_lasts_as_long_as_the_slowest_road_to_the_opponent():
    bracket = win(fixed(8), 1, 3, 1, 5)
    assert estimate_wait(bracket, 5, lambda _: Match(ONE_DEAL)) == MINUTES_A_DEAL
    assert estimate_wait(bracket, 1, lambda _: Match(ONE_DEAL)) == 2 * MINUTES_A_DEAL
    assert estimate_wait(bracket, 5, lambda _: Match(Format(5), wins=(4, 4))) == MINUTES_A_DEAL


def test_a_wait_for_entries_has_no_estimate():
    assert estimate_wait(reentry(8, pairs=3), 3, lambda _: Match(ONE_DEAL)) is None


def night_in_waves(size, pairs):
    """Every match in play ends at once, and its losers enter again."""
    bracket, waves = reentry(size, pairs), 0
    while bracket.in_play:
        matches = [match.side_ids for match in bracket.in_play]
        bracket = win(bracket, *(winner for winner, _ in matches))
        for _, loser in matches[: bracket.places_left]:
            bracket = join(bracket, bracket.progress[loser].entry.players[0] // 10)
        if bracket.is_open and not bracket.in_play:
            bracket = bracket.close(LOT)
        waves += 1
    return waves, len(bracket.entries)


@pytest.mark.parametrize(("size", "pairs"), [(4, 3), (16, 6), (16, 3), (32, 11), (32, 5), (8, 8)])
def test_the_estimate_of_a_night_agrees_with_playing_it(size, pairs):
    waves, entries = night_in_waves(size, pairs)
    minutes = waves * (MINUTES_A_DEAL + MINUTES_BETWEEN_MATCHES)
    assert estimate(Settings(Kind.REENTRY, size, ONE_DEAL), pairs) == Night(minutes, entries)


@pytest.mark.parametrize("size", [4, 8, 16, 32])
def test_the_fewest_pairs_fill_a_bracket_and_one_fewer_do_not(size):
    fewest = fewest_entrants(Settings(Kind.REENTRY, size))
    assert night_in_waves(size, fewest)[1] == size > night_in_waves(size, fewest - 1)[1]


def test_a_cap_or_a_fixed_bracket_needs_more_pairs():
    assert fewest_entrants(Settings(Kind.REENTRY, 32, max_reentries=2)) == 11
    assert fewest_entrants(Settings(Kind.FIXED, 32)) == 32


def test_11_pairs_for_32_entries_and_first_to_5_take_over_five_hours():
    assert estimate(Settings(Kind.REENTRY, 32, Format(5)), 11).minutes > 5 * 60
    assert estimate(Settings(Kind.REENTRY, 16, Format(2)), 11).minutes < 2 * 60


@pytest.fixture(scope="module")
def scores():
    deals = []
    for seed in range(100):
        deal = played(seed, moves=0)
        while not deal.is_over:
            deal = deal.play(deal.turn, plain_card(seat_view(deal, deal.turn)))
        deals += [deal.points, deal.points[::-1]]
    return deals


@pytest.mark.parametrize("target", [1, 2, 5, 15, 100, 500, 1000])
def test_the_estimate_of_a_match_is_near_its_mean_number_of_deals(target, scores):
    random, lengths = Random(0), []
    for _ in range(300):
        match = Match(Format(target))
        while match.winner is None:
            match = after_deal(match, random.choice(scores))
        lengths.append(match.deals)
    expected = match_minutes(Match(Format(target))) / MINUTES_A_DEAL
    assert expected == pytest.approx(mean(lengths), rel=0.1)


@pytest.mark.parametrize(
    ("deals", "wins", "left"), [(0, (0, 0), 4), (3, (2, 1), 1), (3, (1, 1), 2)]
)
def test_a_set_number_of_deals_takes_as_long_as_those_that_are_left(deals, wins, left):
    match = Match(Format(4, exact=True), deals, wins)

    assert match_minutes(match) == left * match_minutes(Match(Format(1)))
