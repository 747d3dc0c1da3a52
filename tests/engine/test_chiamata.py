from random import Random

import pytest

from engine.cards import parse_card
from engine.deal import Deal
from engine.errors import IllegalMove
from engine.moves import BIDS, Pass, Phase, parse_move
from engine.result import DealResult
from engine.rules import AuctionOptions
from engine.variants import CHIAMATA
from engine.view import public_view, seat_view
from tests.engine.helpers import CLUB, LATE, MONTE, chiamata, parse_moves, spell_moves, stages

PASSES = " pass" * 4
POOR = {0: "Kc 2c 4c 5c 6c 7c 2d 4d", 1: "Qs Js 2s 4s 5s 6s 7s 2f"}  # 4 points, and 5.


def test_eight_cards_each_are_dealt_singly_and_sorted():
    deal = chiamata({0: "2s Ac 4d 7c As Kf 3c 5d"})
    assert spell_moves(deal.hand(0)) == "Ac 3c 7c 5d 4d Kf As 2s"
    assert (deal.stock, deal.face_up, deal.trumps, deal.turn) == ((), None, None, 0)


@pytest.mark.parametrize(
    ("moves", "phase", "turn"),
    [
        ("K pass Q pass pass", Phase.AUCTION, 0),
        ("K pass Q pass pass J", Phase.AUCTION, 2),
        ("K pass Q pass pass J pass", Phase.NAMING, 0),
        ("pass pass pass pass", Phase.AUCTION, 4),
        ("pass pass pass pass A", Phase.NAMING, 4),
        ("A 2:120", Phase.NAMING, 1),
        ("A 2:120 suit:c", Phase.PLAY, 0),
        ("pass" + PASSES, Phase.OVER, None),
    ],
)
def test_who_speaks_and_when_the_auction_ends(moves, phase, turn):
    deal = chiamata({}, moves)
    assert (deal.phase, deal.turn) == (phase, turn)


def test_the_longest_auction_ends():
    assert chiamata({}).after(BIDS).phase is Phase.NAMING


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("K K", "K does not outbid K"),
        ("K 3", "3 does not outbid K"),
        ("2:70 2:70", "does not outbid"),
        ("2:70 2", "does not outbid"),
        ("K suit:c", "waiting for a bid"),
        ("K" + PASSES + " pass", "waiting for a suit"),
        ("K" + PASSES + " suit:c suit:d", "waiting for a card"),
        ("pass monte", "at most 4 points"),
        ("K Q pass pass pass monte", "first turn"),
    ],
)
def test_an_illegal_move_says_why(moves, why):
    with pytest.raises(IllegalMove, match=why):
        chiamata(POOR, moves, MONTE)


@pytest.mark.parametrize(
    ("moves", "suggested"),
    [
        ("", "A 3 K Q J 7 6 5 4 2"),
        ("4", "2"),
        ("2", "2:62 2:63 2:64 2:71"),
        ("2:69", "2:70 2:71 2:72 2:81"),
        ("2:118", "2:119 2:120"),
    ],
)
def test_the_suggested_bids(moves, suggested):
    assert spell_moves(chiamata({}, moves).auction.suggested_bids) == suggested


def scores(bid, points, partner=1, options=None, doubled=False):
    """The scores if seat 0 calls a two that `partner` holds, and the seats take these points."""
    deal = chiamata({partner: "2c"}, bid, options, doubled)
    while deal.phase is Phase.AUCTION:
        deal = deal.after([Pass()])
    deal = deal.after([parse_move("suit:c")])
    while not deal.is_over:
        deal = deal.after(deal.hand(deal.turn)[:1])
    return CHIAMATA.result(points, deal.auction, deal.tricks).scores


@pytest.mark.parametrize(
    ("bid", "taken", "times"),
    [
        *(("2", 61, 1), ("2", 60, -1), ("2:70", 70, 1), ("2:70", 69, -1), ("2:71", 71, 2)),
        *(("2:80", 79, -2), ("2:81", 90, 3), ("2:110", 110, 5), ("2:111", 0, -6)),
        *(("2", 120, 2), ("2:120", 120, 12), ("2", 0, -1)),
    ],
)
def test_scores_follow_the_bid_and_a_cappotto(bid, taken, times):
    points = (taken // 2, taken - taken // 2, 120 - taken, 0, 0)
    assert scores(bid, points) == (2 * times, times, -times, -times, -times)


def test_a_caller_who_holds_the_called_card_plays_alone():
    assert scores("2", (61, 59, 0, 0, 0), partner=0) == (4, -1, -1, -1, -1)
    assert scores("2", (60, 60, 0, 0, 0), partner=0) == (-4, 1, 1, 1, 1)


def test_a_cancelled_deal_doubles_the_next_and_flat_scores_multiply_nothing():
    everything = (120, 0, 0, 0, 0)
    assert scores("2:71", everything, doubled=True)[1] == 8
    assert scores("2:71", everything, 1, AuctionOptions(flat_scores=True), doubled=True)[1] == 1


def test_who_deals_next_and_how_long_the_doubling_lasts():
    cancelled, unbid = chiamata(POOR, "monte", MONTE).result, chiamata({}, "pass" + PASSES).result
    match, seen = CHIAMATA.new_match(1), []
    for result in (cancelled, cancelled, unbid, stages(1, 5)[-1].result):
        match = match.after(result)
        seen.append((match.next_dealer(5), match.doubled, match.is_over))
    assert seen == [(0, True, False), (0, True, False), (1, True, False), (2, False, True)]


def test_a_monte_is_an_option():
    with pytest.raises(IllegalMove, match="does not play a monte"):
        chiamata(POOR, "monte")


def test_level_totals_share_a_place():
    match = CHIAMATA.new_match(2)
    for dealt in ((2, 1, -1, -1, -1), (1, 2, -1, -1, -1)):
        match = match.after(DealResult((120, 0, 0, 0, 0), (0, 1), dealt))
    assert (match.places, match.winners, match.winner) == ((1, 1, 3, 3, 3), (0, 1), None)


def test_a_first_trick_played_before_the_suit_is_named_is_judged_only_then():
    hands = dict(enumerate(["Ac", "4c", "2d", "Kd", "5s"]))
    deal = chiamata(hands, "2" + PASSES + " Ac 4c 2d Kd 5s", LATE)
    assert (deal.phase, deal.turn, deal.tricks, sum(deal.points)) == (Phase.NAMING, 0, (), 0)
    assert public_view(deal).called_partner is None
    deal = deal.after(parse_moves("suit:d"))
    assert (deal.turn, deal.points, public_view(deal).called_partner) == (3, (0, 0, 0, 15, 0), 2)


def test_only_the_holder_knows_the_sides_until_the_called_card_falls():
    deal = chiamata({0: "4c", 1: "5c", 2: "Ad"}, "A" + PASSES + " suit:d 4c 5c")
    assert [seat_view(deal, seat).partners for seat in range(5)] == [(), (), (0,), (), ()]
    deal = deal.play(2, parse_card("Ad"))
    known = [seat_view(deal, seat).partners for seat in range(5)]
    assert known == [(2,), (3, 4), (0,), (4, 1), (1, 3)]


def with_called_card_moved(deal, to, random):
    """The same moves from a deck in which seat `to` has the called card."""
    swap = {deal.auction.called: random.choice(deal.hand(to))}
    swap |= {new: old for old, new in swap.items()}
    deck = tuple(swap.get(card, card) for card in deal.deck)
    return Deal.start(deck, 5, deal.dealer, deal.options, deal.auction_options).after(deal.moves)


@pytest.mark.parametrize("auction_options", [None, LATE])
def test_moving_the_called_card_changes_nothing_for_a_third_player_or_a_watcher(auction_options):
    random, compared = Random(0), 0
    for deal in (deal for seed in range(12) for deal in stages(seed, 5, CLUB, auction_options)):
        holders = [seat for seat in range(5) if deal.auction.called in deal.hand(seat)]
        for to in (seat for seat in range(5) if holders and deal.hand(seat) and [seat] != holders):
            other = with_called_card_moved(deal, to, random)
            assert public_view(other) == public_view(deal)
            for seat in set(range(5)) - {to, *holders}:
                view, other_view = seat_view(deal, seat), seat_view(other, seat)
                assert (view, view.partners) == (other_view, other_view.partners)
                compared += 1
    assert compared > 1000
