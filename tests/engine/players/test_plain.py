import pytest

from engine.cards import parse_card
from engine.players.plain import plain_card
from engine.signals import Signal
from tests.engine.players.positions import first_trick, told, turn_view

# Diamonds are trumps.
CASES = {
    "leads its lowest card": ("Kc 5s Jf", "", "5s"),
    "leads an ace before any trump": ("2d As 4d", "", "As"),
    "leads the weaker of two blanks": ("7c 4s Kf", "", "4s"),
    "breaks a tie by the earlier suit": ("5s 5f 5c", "", "5c"),
    "leads its lowest trump when it has nothing else": ("Ad 4d Jd", "", "4d"),
    "takes with the lowest card that can": ("Ac Kc 2d", "Qc", "Kc"),
    "takes with an ace before a trump": ("Ac 2d 4s", "Qc", "Ac"),
    "trumps even an empty trick": ("Ad 4s 5s", "2c", "Ad"),
    "overtrumps as cheaply as it can": ("Ad 2d Jd", "5d", "Jd"),
    "plays low when nothing takes": ("3c Ks 6f", "Ac", "6f"),
    "plays low under its partner": ("Ac 2d Js", "Kc 2c", "Js"),
    "plays low under its partner when last": ("Ac As 2f", "2c 4d 5c", "2f"),
    "takes a trick that its partner has lost": ("Ac 2f 4s", "2c 4c 5c", "Ac"),
}


@pytest.mark.parametrize(("hand", "trick", "card"), CASES.values(), ids=CASES)
def test_plain(hand, trick, card):
    assert plain_card(turn_view(first_trick(hand, trick))) == parse_card(card)


def test_plain_has_no_partner_in_a_duel():
    assert plain_card(turn_view(first_trick("Kc 2s 4s", "Jc", players=2))) == parse_card("Kc")


def test_plain_ignores_signals():
    deal = told(first_trick("As 2f 4d"), Signal.CARICO)
    assert plain_card(turn_view(deal)) == parse_card("2f")
