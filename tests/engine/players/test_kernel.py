from random import Random

import numpy as np
import pytest

from engine.cards import DECK, parse_card
from engine.players.kernel.beginner import beginner_card
from engine.players.kernel.features import FEATURES, encode
from engine.players.kernel.guesses import guesses
from engine.players.kernel.history import as_mask, history_of
from engine.players.kernel.network import consult, trained_network
from engine.players.kernel.table import ALL_CARDS, play
from engine.players.plain import plain_card
from engine.signals import Signal
from tests.engine.helpers import TABLES, played
from tests.engine.players.positions import first_trick, told, turn_view

every_table = pytest.mark.parametrize(("players", "options"), TABLES)


def open_table(deal):
    """The kernel's table, with the deal's real hands and stock."""
    table = history_of(turn_view(deal))[-1]
    table["hands"][: deal.players] = [as_mask(deal.hand(seat)) for seat in range(deal.players)]
    table["stock"][: len(deal.stock)] = [card.index for card in reversed(deal.stock)]
    return table


def guessed(deal, count):
    return guesses(trained_network(deal.players), history_of(turn_view(deal)), count, 1)


def assert_same_in_public(table, deal):
    assert table["move"] == deal.move
    assert table["turn"] == deal.trick.next_seat
    assert tuple(table["points"]) == deal.points
    assert table["pot"] == deal.trick.points
    assert table["played"] == as_mask(deal.plays)
    assert table["stock_size"] == len(deal.stock)


@every_table
def test_the_kernel_plays_random_deals_as_the_engine_does(players, options):
    for seed in range(100):
        random, deal = Random(seed), played(seed, players, options, moves=0)
        table = open_table(deal)
        while not deal.is_over:
            card = random.choice(deal.hand(deal.turn))
            deal = deal.play(deal.turn, card)
            play(table, card.index)
            assert_same_in_public(table, deal)
            assert list(table["hands"][:players]) == [as_mask(deal.hand(s)) for s in range(players)]


@every_table
def test_every_guess_is_a_whole_deck_that_fits_what_the_seat_knows(players, options):
    for seed in range(80):
        deal = played(seed, players, options, moves=seed % 40)
        view = turn_view(deal)
        for table in guessed(deal, 10):
            assert_same_in_public(table, deal)
            hands = table["hands"][:players].tolist()
            stock = table["stock"][: len(deal.stock)].tolist()
            assert sum(hands) + sum(1 << card for card in stock) + table["played"] == ALL_CARDS
            assert tuple(hand.bit_count() for hand in hands) == view.public.hand_sizes
            assert hands[view.seat] == as_mask(view.hand)
            assert view.partner_hand is None or hands[view.partner] == as_mask(view.partner_hand)
            assert not stock or stock[0] == deal.face_up.index
            for seat, hand in enumerate(hands):
                assert hand >> deal.face_up.index & 1 == (deal.face_up in deal.hand(seat))


def share_holding(deal, seat, cards):
    return np.mean(guessed(deal, 2000)["hands"][:, seat] & as_mask(cards) != 0)


def test_guesses_are_even_when_nothing_is_known():
    assert share_holding(first_trick("2c 4c 5c"), 1, [parse_card("Ad")]) == pytest.approx(
        3 / 36, abs=0.02
    )


def test_guesses_follow_the_partners_signs():
    deal = first_trick("2c 4c 5c")
    assert share_holding(told(deal, Signal.ACE), 2, [parse_card("Ad")]) > 0.85
    assert share_holding(told(deal, Signal.NO_TRUMP), 2, DECK[10:20]) < 0.05


def test_whoever_let_an_ace_go_probably_has_no_trump():
    deal = first_trick("2s 4s 5s", "Ac 2f 4f")
    assert share_holding(deal, 1, DECK[10:20]) < share_holding(deal, 0, DECK[10:20]) / 2


@every_table
def test_in_a_play_out_no_seat_sees_the_cards_of_another(players, options):
    network = trained_network(players)
    for moves in range(40 - players):
        deal = played(moves, players, options, moves)
        cards, outputs = consult(network, history_of(turn_view(deal))[-1])
        open_cards, open_outputs = consult(network, open_table(deal))
        assert (list(cards), list(outputs)) == (list(open_cards), list(open_outputs))


@pytest.mark.parametrize("players", [2, 4])
def test_the_compiled_network_agrees_with_plain_matrix_products(players):
    network = trained_network(players)
    for moves in range(40 - players):
        table = open_table(played(moves, players, moves=moves))
        x = np.empty(FEATURES[players], np.float32)
        encode(table, x, np.empty(3, np.int64))
        for layer in network:
            outputs = x @ layer[:-1] + layer[-1]
            x = np.maximum(outputs, 0)
        assert consult(network, table)[1] == pytest.approx(outputs, abs=1e-3)


@every_table
def test_the_beginner_plays_as_plain_does(players, options):
    for seed in range(200):
        deal = played(seed, players, options, moves=seed % 40)
        assert DECK[beginner_card(open_table(deal))] == plain_card(turn_view(deal))
