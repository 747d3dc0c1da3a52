from dataclasses import replace

import pytest

from engine.cards import parse_cards
from engine.players.plain import absent_move, plain_move
from engine.rules import Trick
from engine.view import seat_view
from tests.engine.helpers import LATE, MONTE, chiamata, stages
from tests.engine.players.positions import turn_view

CALL = "A pass pass pass pass"


@pytest.mark.parametrize(
    ("hand", "before", "said"),
    [
        ("Ac Kc 2c 4c 2d 4d 2f 2s", "pass", "3"),
        ("Ac Kc 2c 4c 2d 4d 2f 2s", "3", "Q"),
        ("Ac Kc 2c 4c 2d 4d 2f 2s", "Q", "J"),
        ("Ac Kc 2c 4c 2d 4d 2f 2s", "J", "pass"),
        ("3c Jc 2c 4c 2d 4d 2f 2s", "Q", "pass"),
        ("Ac 3c Kc 4f 2d 4d 2f 2s", "pass", "pass"),
        ("Kc Qc Jc 4c 2c Ad 3d 2s", "pass", "pass"),
        ("3c 5c 2c 4c Ad 2d 4d 5d", "pass", "3"),
        ("Ac 3c Kc Qc Jc 2d 4d 5d", "pass", "pass"),
        ("2c 4c 5c 6c 2d 4d 5d 6d", "pass", "pass"),
    ],
)
def test_it_bids_the_strongest_open_rank_that_its_best_suit_lacks(hand, before, said):
    view = turn_view(chiamata({1: hand}, before, MONTE))
    assert (str(plain_move(view)), str(absent_move(view))) == (said, "pass")


@pytest.mark.parametrize(
    ("hand", "suit"),
    [
        ("Ac 3c 2s 4s 5s 2d 4d 2f", "s"),
        ("2c 4c 5c Js 2s 4s 2d 2f", "s"),
        ("Jf 4f 5f Jd 2d 4d 2c 2s", "d"),
    ],
)
def test_it_names_its_longest_suit_then_its_richest_then_the_earliest(hand, suit):
    view = turn_view(chiamata({0: hand}, CALL))
    assert str(plain_move(view)) == str(absent_move(view)) == f"suit:{suit}"


@pytest.mark.parametrize(("last", "card"), [("Ad", "2f"), ("3d", "Kc")])
def test_it_spares_the_callers_trick_only_if_it_holds_the_called_card(last, card):
    deal = chiamata({0: "4c", 1: f"Kc 2f 4f 5f 6f 7f Jf {last}"}, f"{CALL} suit:d 4c")
    assert str(plain_move(turn_view(deal))) == card


def test_it_plays_as_if_there_were_no_trumps_while_they_are_unknown():
    deal = chiamata({0: "4c", 1: "2d Af 3f Kf As 3s Ks Qs"}, f"{CALL} 4c", LATE)
    assert str(plain_move(turn_view(deal))) == "2d"


@pytest.mark.parametrize(
    ("players", "trick", "card"),
    [(3, "7c 2s", "Kc"), (6, "7c 4s", "4f"), (6, "7c 4s 5s 6s", "4f"), (6, "7c 4s 5s", "Kc")],
)
def test_it_has_no_partner_with_three_and_two_with_six(players, trick, card):
    cards = parse_cards(trick)
    deal = stages(0, players)[0]
    view = seat_view(replace(deal, trick=Trick(players, 0, cards)), len(cards))
    public = replace(view.public, face_up=parse_cards("7d")[0])
    assert str(plain_move(replace(view, public=public, hand=parse_cards("Kc 4f")))) == card
