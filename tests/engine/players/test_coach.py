from random import Random

import pytest

from engine.cards import parse_card
from engine.players.coach import hint_for, mistake_in
from engine.players.levels import Level, choose_card
from tests.engine.helpers import TABLES, played
from tests.engine.players.positions import first_trick, turn_view


@pytest.mark.parametrize(("players", "options"), TABLES)
@pytest.mark.parametrize("moves", [0, 21, 30, 39])
def test_the_hint_is_strongs_card_and_is_no_mistake(players, options, moves):
    view = turn_view(played(moves, players, options, moves))
    hint = hint_for(view, Random(1))
    assert hint.card == choose_card(Level.STRONG, view, Random(1))
    assert mistake_in(view, hint.card, Random(1)) is None


def test_a_better_hand_has_a_better_chance():
    rich, poor = (turn_view(first_trick(hand, players=2)) for hand in ("Ad 3d 2c", "2c 4s 5f"))
    assert hint_for(rich, Random(0)).chance > hint_for(poor, Random(0)).chance + 0.2


def test_a_settled_deal_has_a_sure_chance_and_no_mistakes():
    deals = [played(seed, players=2, moves=34) for seed in range(12)]
    settled = [deal for deal in deals if max(deal.points) > 60]
    assert settled
    for deal in settled:
        view = turn_view(deal)
        assert hint_for(view, Random(0)).chance == (deal.points[deal.turn] > 60)
        assert not any(mistake_in(view, card, Random(0)) for card in view.hand)


def test_giving_an_ace_away_is_a_costly_mistake():
    view = turn_view(first_trick("2d As 4f", "Ac", players=2))
    mistake = mistake_in(view, parse_card("As"), Random(0))
    assert (mistake.trick, mistake.played, mistake.better) == (1, *map(parse_card, ("As", "2d")))
    assert 0.15 < mistake.cost < 0.7


def test_an_equal_card_is_no_mistake():
    view = turn_view(first_trick("2c 2s 2f", players=2))
    assert not any(mistake_in(view, card, Random(0)) for card in view.hand)
