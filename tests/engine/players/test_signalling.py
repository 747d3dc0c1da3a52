from random import Random

import pytest

from engine.cards import Rank, parse_cards
from engine.players.signalling import believed_signs, requested_cards, signal_to_send
from engine.rules import beats
from engine.signals import SentSignal, Signal
from engine.view import seat_view
from tests.engine.helpers import CLUB, DEFAULTS, played
from tests.engine.players.positions import first_trick, told, turn_view


def is_true(signal, deal, seat):
    trumps = [card for card in deal.hand(seat) if card.suit is deal.trumps]
    match signal:
        case Signal.SMALL_TRUMP:
            return any(not card.points for card in trumps)
        case Signal.NO_TRUMP:
            return not trumps
        case Signal.HIGH_OFF_TRUMPS:
            return any(card.points >= 10 for card in deal.hand(seat) if card not in trumps)
        case Signal.CARICO:  # The trick is safe.
            winning, best = deal.trick.best(deal.trumps)
            rivals = (*deal.hand((seat + 1) % 4), *deal.hand((seat + 3) % 4))
            return winning == seat and not any(beats(card, best, deal.trumps) for card in rivals)
        case _:
            return any(card.rank is Rank[signal.name] for card in trumps)


def test_every_signal_sent_is_true_and_is_sent_once():
    sent = set()
    for seed in range(40):
        random, deal = Random(seed), played(seed, options=CLUB, moves=0)
        while not deal.is_over:
            for seat in range(4):
                now = []
                while signal := signal_to_send(seat_view(deal, seat)):
                    assert is_true(signal, deal, seat)
                    assert signal not in now
                    now.append(signal)
                    deal = deal.with_signals(SentSignal(seat, deal.move, signal))
                sent.update(now)
            deal = deal.play(deal.turn, random.choice(deal.hand(deal.turn)))
    assert sent == set(Signal) - {Signal.LISCIO, Signal.BRISCOLA, Signal.PRENDO_IO}


def test_the_best_trump_is_told_first():
    assert signal_to_send(turn_view(first_trick("2d As 3d", options=CLUB))) is Signal.THREE


@pytest.mark.parametrize(("players", "options"), [(4, DEFAULTS), (2, CLUB)])
def test_nothing_is_sent_without_signals_or_a_partner(players, options):
    assert signal_to_send(turn_view(first_trick("Ad 2c 4c", "", players, options))) is None


def believed(deal):
    view = turn_view(deal)
    return believed_signs(view, view.partner)


def test_a_sign_for_a_card_seen_elsewhere_is_not_believed():
    deal = first_trick("Ad 2c 4c", "3d", face_up="Kd")
    signs = (Signal.ACE, Signal.THREE, Signal.KING, Signal.QUEEN)
    assert believed(told(deal, *signs)) == {Signal.QUEEN}


def test_a_later_sign_cancels_one_that_it_contradicts():
    deal = first_trick("2s 2c 4c")
    assert believed(told(deal, Signal.ACE, Signal.NO_TRUMP)) == {Signal.NO_TRUMP}
    assert believed(told(deal, Signal.NO_TRUMP, Signal.ACE)) == {Signal.ACE}


def test_a_sign_lapses_when_its_card_is_played():
    deal = first_trick("As 2c 4c", options=CLUB)
    deal = deal.with_signals(SentSignal(0, 0, Signal.HIGH_OFF_TRUMPS))
    kept, spent = (seat_view(deal.after([card]), 2) for card in parse_cards("2c As"))
    assert believed_signs(kept, 0) == {Signal.HIGH_OFF_TRUMPS}
    assert believed_signs(spent, 0) == set()


def test_a_request_holds_for_one_trick():
    deal = told(first_trick("As Kf 4f"), Signal.PRENDO_IO).after(parse_cards("4f"))
    assert requested_cards(seat_view(deal, 0)) == parse_cards("As")
    while not deal.tricks:
        deal = deal.play(deal.turn, deal.hand(deal.turn)[0])
    assert requested_cards(seat_view(deal, 0)) == ()
