import pytest

from engine.cards import DECK, Suit, parse_card, parse_cards, spell
from engine.deal import Deal
from engine.errors import BadDeal, CardNotHeld, DealOver, NotYourTurn
from engine.rules import Options, Trick
from tests.engine.helpers import DEFAULTS, TABLES, played


def stacked(top, players=4, dealer=0, options=DEFAULTS):
    """A deal whose deck begins with these cards."""
    cards = parse_cards(top)
    deck = (*cards, *(card for card in DECK if card not in cards))
    return Deal.start(deck, players, dealer, options)


# Three rounds of dealing, the face-up card, and the first four to be drawn.
TOP = "2c Ac 4c 5c  2f 4f 5f 6f  2s 4s 5s 6s  7d  Jf Qf Kf Af"
FIRST_TRICK = parse_cards("2c Ac 4c 5c")


@pytest.mark.parametrize(
    ("cards", "winner"),
    [
        pytest.param("Ac 3c 2d Kc", 2, id="a low trump takes the ace of the suit led"),
        pytest.param("2c As Af 3s", 0, id="high cards of other suits take nothing"),
        pytest.param("Kc 3c 7c Qc", 1, id="the three is above the king"),
        pytest.param("3c Kc Jc Ac", 3, id="the ace is above the three"),
        pytest.param("Ac Kd 3d Jd", 2, id="the strongest trump wins"),
        pytest.param("2d Ac As Af", 0, id="a trump that is led is not taken by other suits"),
        pytest.param("2c 4d 3c Ac", 1, id="the suit led does not take it back from a trump"),
    ],
)
def test_who_takes_a_trick_when_diamonds_are_trumps(cards, winner):
    assert Trick(4, 0, parse_cards(cards)).winner(Suit.DENARI) == winner
    assert Trick(4, 3, parse_cards(cards)).winner(Suit.DENARI) == (winner + 3) % 4


def test_cards_go_out_singly_from_the_player_after_the_dealer_who_then_leads():
    deal = stacked(TOP, dealer=2)
    hands = [spell(deal.hand(seat)) for seat in range(4)]
    assert hands == ["Ac 4f 4s", "4c 5f 5s", "5c 6f 6s", "2c 2f 2s"]
    assert (deal.turn, deal.face_up, deal.trumps) == (3, parse_card("7d"), Suit.DENARI)


def test_in_a_duel_the_seventh_card_is_turned_up():
    deal = stacked(TOP, players=2)
    assert (spell(deal.hand(1)), str(deal.face_up), len(deal.stock)) == ("2c 4c 2f", "5f", 34)


def test_the_winner_draws_last_and_leads_the_next_trick():
    deal = stacked(TOP).after(FIRST_TRICK)
    assert (deal.turn, deal.points) == (2, (11, 0))
    assert spell(deal.drawn) == "Qf Kf Af Jf"


def test_as_an_option_the_winner_draws_first():
    deal = stacked(TOP, options=Options(winner_draws_first=True)).after(FIRST_TRICK)
    assert spell(deal.drawn) == "Kf Af Jf Qf"


def test_a_new_card_fills_the_gap_left_by_the_last():
    deal = stacked(TOP).after(parse_cards("2f 4s 5f 5c"))
    assert [spell(deal.hand(seat)) for seat in (0, 1, 2)] == ["Jf 6f 6s", "2c Qf 2s", "Ac 4f Kf"]


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_the_face_up_card_goes_to_whoever_draws_last(players, options):
    for seed in range(10):
        deal = played(seed, players, options, moves=40 - 3 * players)
        last = (deal.turn - 1) % players if options.winner_draws_first else deal.turn
        assert not deal.stock
        assert deal.face_up in deal.hand(last)


def test_only_the_player_whose_turn_it_is_may_play():
    with pytest.raises(NotYourTurn):
        stacked(TOP).play(2, parse_card("Ac"))


def test_a_card_that_is_not_held_is_refused_alike_wherever_it_is():
    refusals = set()
    for card in parse_cards("Ac 4c 7d Jf"):
        with pytest.raises(CardNotHeld) as refusal:
            stacked(TOP).play(1, card)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_nothing_is_played_after_the_last_trick():
    deal = played(0)
    assert deal.turn is None
    with pytest.raises(DealOver):
        deal.play(deal.trick.leader, DECK[0])


@pytest.mark.parametrize(
    ("deck", "players", "dealer", "why"),
    [
        (DECK, 7, 0, "2 to 6"),
        (DECK, 3, 0, "40 cards, not 39"),
        (DECK[:39], 3, 0, "2c, which 3 players leave out"),
        (DECK, 2, 2, "0 to 1"),
        (DECK, 4, -1, "0 to 3"),
        (DECK[1:], 4, 0, "39 cards"),
        ((*DECK[:39], DECK[0]), 4, 0, "2c twice"),
    ],
)
def test_a_deal_needs_a_whole_deck_and_a_real_table(deck, players, dealer, why):
    with pytest.raises(BadDeal, match=why):
        Deal.start(deck, players, dealer, DEFAULTS)


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_every_deal_plays_forty_different_cards_for_120_points(players, options):
    for seed in range(50):
        deal = played(seed, players, options)
        assert sum(deal.points) == 120
        assert len(deal.plays) == len(set(deal.plays)) == 40


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_at_every_move_each_card_is_in_one_place_and_replay_equals_play(players, options):
    for moves in range(41):
        deal = played(moves, players, options, moves)
        held = [card for seat in range(players) for card in deal.hand(seat)]
        assert sorted(card.index for card in (*held, *deal.stock, *deal.plays)) == list(range(40))
        assert Deal.start(deal.deck, players, deal.dealer, options).after(deal.plays) == deal
