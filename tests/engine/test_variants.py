"""What holds in every game, on seeded random deals."""

from collections import Counter
from contextlib import suppress

import pytest

from engine.cards import DECK, Suit, spell
from engine.deal import Deal
from engine.errors import BadTarget, DealOver, IllegalMove, NotYourTurn, UnknownMove
from engine.moves import BIDS, Monte, NameSuit, Pass, parse_move
from engine.signals import SentSignal, Signal
from engine.variants import CHIAMATA, SIX, TRIO, VARIANTS
from engine.view import public_view, seat_view
from tests.engine.helpers import CLUB, GAMES, after_deal, parse_moves, spell_moves, stages

EVERY_MOVE = (*DECK, *BIDS, Pass(), Monte(), *map(NameSuit, Suit))


@pytest.mark.parametrize("game", GAMES)
def test_every_card_is_played_once_for_120_points_and_a_replay_equals_the_play(game):
    counted = 0
    for seed in range(30):
        start, *_, end = deals = stages(seed, *game)
        assert [deal.move for deal in deals] == list(range(len(deals)))
        assert start.after(parse_moves(spell_moves(end.moves))) == end
        assert end.before(seed % end.move) == deals[seed % end.move]
        assert public_view(end).result == end.result
        assert sum(end.result.scores) == 0
        if end.result.counts:
            counted += 1
            assert Counter(end.plays) == Counter(set(end.variant.deck))
            assert (sum(end.points), len(end.tricks)) == (120, end.variant.tricks)
    assert counted > 20


@pytest.mark.parametrize("game", GAMES)
def test_the_legal_moves_are_exactly_those_that_the_deal_accepts(game):
    *deals, end = stages(1, *game)
    for deal in deals:
        accepted = set()
        for move in EVERY_MOVE:
            with suppress(IllegalMove):
                deal.make(deal.turn, move)
                accepted.add(move)
        assert accepted == set(seat_view(deal, deal.turn).legal_moves)
        assert public_view(deal).phase is deal.phase
        other = (deal.turn + 1) % deal.players
        assert seat_view(deal, other).legal_moves == ()
        with pytest.raises(NotYourTurn):
            deal.make(other, accepted.pop())
    with pytest.raises(DealOver):
        end.after([Pass()])


def test_moves_keep_their_spelling():
    assert [parse_move(str(move)) for move in EVERY_MOVE] == list(EVERY_MOVE)
    typed = [" PASS ", "Monte", "k", "1", "2 : 65", "2:61", "SUIT:D", "a♥"]
    assert spell_moves(map(parse_move, typed)) == "pass monte K A 2:65 2 suit:d Ac"


@pytest.mark.parametrize("text", ["", "8", "K:70", "2:60", "2:121", "2:" + "9" * 5000, "suit:x"])
def test_other_text_is_no_move(text):
    with pytest.raises(UnknownMove):
        parse_move(text)


def test_three_and_six_leave_twos_out():
    assert (spell(TRIO.left_out), len(TRIO.deck), TRIO.tricks) == ("2c", 39, 13)
    assert (spell(SIX.left_out), len(SIX.deck), SIX.tricks) == ("2c 2d 2f 2s", 36, 6)


@pytest.mark.parametrize(("players", "sides"), [(3, [0, 1, 2]), (6, [0, 1, 0, 1, 0, 1])])
def test_a_tricks_points_go_to_its_winners_side(players, sides):
    end = stages(0, players)[-1]
    points = Counter()
    for trick in end.tricks:
        points[sides[trick.winner(end.trumps)]] += trick.points
    assert dict(enumerate(end.points)) == points


def test_with_six_signals_and_last_hands_reach_both_partners_and_nobody_else():
    deals = stages(0, 6, CLUB)
    told = deals[0].with_signals(SentSignal(1, 0, Signal.ACE))
    assert [len(seat_view(told, seat).signals) for seat in range(6)] == [0, 1] * 3
    assert seat_view(deals[17], 3).open_hands == ()
    assert seat_view(deals[18], 3).open_hands == ((5, deals[18].hand(5)), (1, deals[18].hand(1)))


@pytest.mark.parametrize("players", [3, 5])
def test_with_three_and_five_there_are_no_signals_and_no_open_hands(players):
    assert not VARIANTS[players].has_signals(CLUB)
    for deal in stages(1, players, CLUB):
        view = seat_view(deal.with_signals(SentSignal(1, 0, Signal.ACE)), 0)
        assert (view.signals, view.open_hands, view.partner_hand) == ((), (), None)


def test_with_three_a_tie_for_first_is_nobodys_win():
    match = TRIO.new_match(1).after(TRIO.result((50, 50, 20), None, ()))
    assert (match.wins, match.deals, match.is_over) == ((0, 0, 0), 1, False)
    match = match.after(TRIO.result((39, 39, 42), None, ()))
    assert (match.winner, match.winners) == (2, (2,))


def test_with_three_play_goes_on_while_the_top_two_are_level():
    match = after_deal(after_deal(TRIO.new_match(100), (55, 55, 10)), (55, 55, 10))
    assert (match.winner, match.winners) == (None, ())
    assert after_deal(match, (10, 11, 99)).winner == 1


@pytest.mark.parametrize("target", [0, 16, 500])
def test_chiamata_is_1_to_15_deals(target):
    with pytest.raises(BadTarget, match="1 to 15 deals"):
        CHIAMATA.new_match(target)


@pytest.mark.parametrize("game", GAMES)
def test_a_match_of_any_game_comes_to_an_end(game):
    match = VARIANTS[game[0]].new_match(3)
    for seed in range(12):
        if not match.is_over:
            match = match.after(stages(seed, *game, doubled=match.doubled)[-1].result)
    assert {match.score[side] for side in match.winners} == {max(match.score)}


@pytest.mark.parametrize("players", [3, 6])
def test_the_face_up_card_follows_the_hands_and_is_drawn_last(players):
    deck = VARIANTS[players].deck
    deal = Deal.start(deck, players, 0, CLUB)
    assert deal.hand(1) == (deck[0], deck[players], deck[2 * players])
    assert deal.face_up == deal.stock[-1] == deck[3 * players]
