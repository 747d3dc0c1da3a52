from random import Random

import pytest

from engine.cards import DECK, parse_card, parse_cards
from engine.deal import Deal
from engine.moves import parse_move
from engine.players.coach import hint_for, mistake_in
from engine.players.levels import Level, choose_card
from engine.rules import Options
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


def bidding_view(hand, *moves):
    """The view of the first bidder, who holds these cards, once these moves are made."""
    own = parse_cards(hand)
    rest = [card for card in DECK if card not in own]
    Random(0).shuffle(rest)
    deck = tuple(card for n in range(8) for card in (own[n], *rest[4 * n : 4 * n + 4]))
    return turn_view(Deal.start(deck, 5, 4, Options()).after(map(parse_move, moves)))


@pytest.mark.parametrize(
    ("hand", "before", "said", "better"),
    [
        ("2c 4c 5d 6d 2f 4f 5s 6s", "", "2:80", "pass"),
        ("3c Kc Qc Jc 7c 6c 2s 4f", "", "pass", "A"),
        ("Ac 3c Kc Qc 7c 6c 4s 2f", "J pass pass pass pass", "suit:d", "suit:c"),
    ],
)
def test_a_bad_bid_pass_or_suit_is_a_mistake(hand, before, said, better):
    view = bidding_view(hand, *before.split())
    mistake = mistake_in(view, parse_move(said), Random(0))
    assert (str(mistake.played), str(mistake.better)) == (said, better)
    assert mistake_in(view, mistake.better, Random(0)) is None
