from random import Random

import pytest

from engine.cards import DECK
from engine.deal import Deal
from engine.signals import SentSignal, Signal
from engine.view import public_view, seat_view
from tests.engine.helpers import CLUB, DEFAULTS, TABLES, played


def with_others_shuffled(deal, known, random):
    """The same plays from another deck, in which only the known cards keep their places."""
    hidden = [card for card in DECK if card not in {*known, *deal.plays, deal.face_up}]
    swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
    deck = tuple(swap.get(card, card) for card in deal.deck)
    return Deal.start(deck, deal.players, deal.dealer, deal.options).after(deal.plays)


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_a_view_is_the_same_whatever_the_hidden_cards_are(players, options):
    random = Random(0)
    for moves in range(41):
        deal = played(moves, players, options, moves)
        assert public_view(with_others_shuffled(deal, (), random)) == public_view(deal)
        for seat in range(players):
            known = deal.hand(seat)
            if players == 4 and options.open_last_hands and moves >= 28:
                known += deal.hand((seat + 2) % 4)
            other = with_others_shuffled(deal, known, random)
            assert seat_view(other, seat) == seat_view(deal, seat)


def test_printing_a_deal_or_a_view_shows_no_hidden_card():
    deal = played(0, options=CLUB, moves=29)
    printed = repr((deal, seat_view(deal, 0)))
    assert {card for card in DECK if str(card) in printed} - {deal.face_up} == set(deal.plays) - {
        deal.face_up
    }


@pytest.mark.parametrize(
    ("players", "options", "moves", "is_open"),
    [(4, CLUB, 28, True), (4, CLUB, 27, False), (4, DEFAULTS, 28, False), (2, CLUB, 36, False)],
)
def test_partners_see_each_others_last_three_cards_only_as_an_option(
    players, options, moves, is_open
):
    deal = played(0, players, options, moves)
    assert seat_view(deal, 1).partner_hand == (deal.hand(3) if is_open else None)


def test_a_signal_reaches_only_the_senders_side():
    deal = played(0, options=CLUB, moves=4).with_signals(SentSignal(1, 4, Signal.ACE))
    assert [len(seat_view(deal, seat).signals) for seat in range(4)] == [0, 1, 0, 1]


def test_the_card_drawn_is_new_until_it_is_played():
    deal = played(0, moves=4)
    seat = deal.turn
    drawn = seat_view(deal, seat).drawn
    assert drawn == deal.deck[16]
    assert seat_view(deal.play(seat, drawn), seat).drawn is None
