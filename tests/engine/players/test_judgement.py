"""What any Briscola player would expect of the good and the strong level."""

from dataclasses import replace
from random import Random

import pytest

from engine.cards import parse_card
from engine.players.levels import Level, choose_card
from engine.rules import Options, leading_side
from engine.signals import Signal
from tests.engine.helpers import CLUB, played
from tests.engine.players.positions import first_trick, told, turn_view

both_levels = pytest.mark.parametrize("level", [Level.GOOD, Level.STRONG])


def choice(level, deal):
    return choose_card(level, turn_view(deal), Random(0))


@both_levels
def test_it_trumps_an_ace(level):
    assert choice(level, first_trick("2d 4s Kf", "Ac", players=2)) == parse_card("2d")


@both_levels
def test_it_keeps_the_ace_of_trumps_from_an_empty_trick(level):
    assert choice(level, first_trick("Ad 4s 5f", "2c", players=2)) != parse_card("Ad")


@both_levels
def test_it_loads_the_trick_that_its_partner_has_won(level):
    assert choice(level, first_trick("3s 4s 5f", "2c Kd 4c")) == parse_card("3s")


@both_levels
@pytest.mark.parametrize(
    ("signal", "card"), [(Signal.CARICO, "As"), (Signal.LISCIO, "4f"), (Signal.BRISCOLA, "2d")]
)
def test_it_does_what_its_partner_asks(level, signal, card):
    assert choice(level, told(first_trick("As 4f 2d", "5c"), signal)) == parse_card(card)


def test_strong_does_not_throw_an_ace_under_the_ace_of_trumps_on_request():
    deal = told(first_trick("As 4f 5f", "Ad"), Signal.CARICO)
    assert choice(Level.STRONG, deal) != parse_card("As")


@both_levels
def test_it_plays_more_points_to_a_partner_who_shows_the_ace_of_trumps(level):
    deals = [played(seed, moves=1 + 4 * (seed % 4)) for seed in range(120)]
    points = {
        sign: sum(choice(level, told(deal, sign)).points for deal in deals)
        for sign in (Signal.ACE, Signal.NO_TRUMP)
    }
    assert points[Signal.ACE] > 1.1 * points[Signal.NO_TRUMP]


@both_levels
def test_it_plays_for_the_face_up_card_by_the_tables_draw_order(level):
    taken = {False: 0, True: 0}
    for seed in range(60):
        for first in taken:
            deal = played(seed, players=2, moves=33)
            deal = replace(deal, options=Options(winner_draws_first=first))
            after = deal.play(deal.turn, choice(level, deal))
            taken[first] += after.turn == deal.turn
    assert taken[False] > taken[True] + 10


@both_levels
def test_it_looks_at_its_partners_open_hand(level):
    deals = [played(seed, options=CLUB, moves=28 + seed % 2) for seed in range(60)]
    closed = replace(CLUB, open_last_hands=False)
    changed = [choice(level, d) != choice(level, replace(d, options=closed)) for d in deals]
    assert sum(changed) >= 3


def can_force_a_win(deal, side):
    if deal.is_over:
        return leading_side(deal.points) == side
    wins = (can_force_a_win(deal.play(deal.turn, card), side) for card in deal.hand(deal.turn))
    return any(wins) if deal.variant.side_of(deal.turn) == side else all(wins)


def test_strong_never_lets_a_won_ending_slip_in_a_duel():
    won = 0
    for seed in range(400):
        deal = played(seed, players=2, moves=34 + seed % 4)
        if max(deal.points) <= 60 and can_force_a_win(deal, deal.turn):
            won += 1
            assert can_force_a_win(deal.play(deal.turn, choice(Level.STRONG, deal)), deal.turn)
    assert won > 50
