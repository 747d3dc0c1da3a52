"""The good and strong levels, and the coach, with three, five and six players."""

from random import Random

import numpy as np
import pytest

from engine.cards import parse_card, parse_cards
from engine.deal import Deal
from engine.moves import Bid, Monte, Pass, Phase
from engine.players import sampling
from engine.players.arena import mean_of, play_deck
from engine.players.coach import hint_for, mistake_in
from engine.players.kernel.history import as_mask
from engine.players.kernel.playouts.guesses import guesses
from engine.players.kernel.playouts.policy import (
    WEIGHTS,
    combinations,
    situation,
    trained_weights,
)
from engine.players.kernel.playouts.position import outcome, play
from engine.players.levels import Level, choose_move
from engine.players.sides import friendliness
from engine.players.signalling import signal_to_send
from engine.signals import SentSignal, Signal
from engine.variants import SIX, VARIANTS
from engine.view import seat_view
from tests.engine.helpers import CLUB, DEFAULTS, GAMES, MONTE, chiamata, seat_for, stages
from tests.engine.players.positions import turn_view

OTHER_GAMES = [game for game in GAMES if game[0] in (3, 5, 6)]
THINKERS = [Level.GOOD, Level.STRONG]
CALL = "A pass pass pass pass suit:d"


def cards_to_play(seed, game):
    return [d for d in stages(seed, *game) if d.phase is Phase.PLAY and d.trumps is not None]


def guessed(view, wanted):
    [history] = sampling._histories(view)
    players, sizes = view.public.players, np.array(view.public.hand_sizes)
    known = sampling._plays(view), sizes, np.zeros(players, np.int64)
    return guesses(trained_weights(players), history, *known, wanted)


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_the_kernel_plays_and_scores_as_the_engine_does(game):
    for seed in range(1, 20):
        if not (deals := cards_to_play(seed, game)):
            continue
        position = sampling._histories(turn_view(deals[0]))[0][-1]
        position["hands"][: game[0]] = [as_mask(deals[0].hand(s)) for s in range(game[0])]
        position["stock"][: len(deals[0].stock)] = [c.index for c in reversed(deals[0].stock)]
        end = deals[-1].after(deals[-1].hand(deals[-1].turn))
        for deal, card in zip(deals, end.plays[-len(deals) :], strict=True):
            assert position["turn"] == deal.turn
            assert position["hands"][deal.turn] == as_mask(deal.hand(deal.turn))
            assert all(
                0 <= at < WEIGHTS for at in combinations(position, situation(position), card.index)
            )
            play(position, card.index)
        sure = [seat for seat in range(game[0]) if outcome(position, seat)[0] == 1]
        assert {end.variant.side_of(seat) for seat in sure} == set(end.result.winners)


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_a_guess_has_each_card_once_and_keeps_what_the_seat_knows(game):
    for deal in cards_to_play(1, game):
        view = turn_view(deal)
        for guess in guessed(view, 3):
            hands, stock = guess["hands"][: game[0]].tolist(), guess["stock"][: len(deal.stock)]
            assert [hand.bit_count() for hand in hands] == list(view.public.hand_sizes)
            left = as_mask(set(deal.variant.deck) - set(deal.plays))
            assert sum(hands) + sum(1 << card for card in stock.tolist()) == left
            for seat, hand in ((view.seat, view.hand), *view.open_hands):
                assert hands[seat] == as_mask(hand)
            for seat in range(game[0]):
                if deal.face_up in deal.hand(seat):
                    assert hands[seat] >> deal.face_up.index & 1


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("game", OTHER_GAMES)
def test_the_same_view_and_seed_give_the_same_legal_move(level, game):
    for deal in stages(1, *game)[:-1]:
        view = turn_view(deal)
        move = choose_move(level, view, Random(1))
        assert move in view.legal_moves
        assert choose_move(level, view, Random(1)) == move


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_the_hint_is_strongs_move_and_is_no_mistake(game):
    for deal in stages(1, *game)[:-1:3]:
        view = turn_view(deal)
        hint = hint_for(view, Random(1))
        assert hint.move == choose_move(Level.STRONG, view, Random(1))
        assert 0 <= hint.chance <= 1
        assert mistake_in(view, hint.move, Random(1)) is None


@pytest.mark.parametrize("level", THINKERS)
def test_a_long_suit_bids_and_is_named_and_a_poor_hand_gets_out(level):
    rich, poor = {0: "As Ks Qs 7s 5s Ac 2d 4f"}, {0: "2c 4c 2d 4d 2f 4f 2s Js"}

    def said(*deal):
        return choose_move(level, turn_view(chiamata(*deal)), Random(0))

    assert said(rich) == Bid(parse_card("3s").rank)
    assert str(said(rich, "3 pass pass pass pass")) == "suit:s"
    assert said({1: rich[0]}, "2:115") == said(poor) == Pass()
    assert said(poor, "", MONTE) == Monte()


def test_whoever_loads_the_callers_trick_is_taken_for_the_partner():
    hands = {0: "3d", 1: "2c", 2: "2f", 3: "As", 4: "4c 4f 4s 5c 5f 5s 6c 6f"}
    view = turn_view(chiamata(hands, f"{CALL} 3d 2c 2f As"))
    friends = friendliness(view)
    assert friends[0] == 0 < friends[3] < 0.5 < friends[1] == friends[2]
    holders = guessed(view, 3000)["hands"] >> parse_card("Ad").index & 1
    assert holders[:, 3].mean() > max(0.4, holders[:, 1].mean(), holders[:, 2].mean())


def last_to_play(card):
    """The caller is winning a trick, and seat 4 holds an ace, a blank and this card."""
    hands = {0: "3d", 1: "2c", 2: "2f", 3: "2s", 4: f"As 4c 4f 5c 5f 6c 6f {card}"}
    return turn_view(chiamata(hands, f"{CALL} 3d 2c 2f 2s"))


@pytest.mark.parametrize("level", THINKERS)
def test_only_the_partner_feeds_the_caller(level):
    assert str(choose_move(level, last_to_play("Ad"), Random(0))) == "As"
    assert choose_move(level, last_to_play("7c"), Random(0)).points == 0


def test_feeding_the_other_side_is_a_mistake():
    mistake = mistake_in(last_to_play("7c"), parse_card("As"), Random(0))
    assert (mistake.trick, mistake.better.points) == (1, 0)


def test_strong_does_as_many_play_outs_with_the_called_card_as_without(monkeypatch):
    real, work = sampling.outcomes, []

    def counting(*arguments):
        found = real(*arguments)
        work.append(found.shape)
        return found

    monkeypatch.setattr(sampling, "outcomes", counting)
    for card in ("Ad", "7c"):
        choose_move(Level.STRONG, last_to_play(card), Random(0))
    with_it, without = work
    assert with_it == without


@pytest.mark.parametrize("level", THINKERS)
def test_with_six_a_request_from_either_partner_is_heard(level):
    top = parse_cards("4c 4f 5c 5f 6c 6f 5d 7c 7f 4s 5s 6s 7s")  # Diamonds come up as trumps.
    deck = (*top, *(card for card in SIX.deck if card not in top))
    deal = Deal.start(deck, 6, 5, CLUB)
    assert signal_to_send(seat_view(deal, 0)) is Signal.SMALL_TRUMP
    for seat in range(1, 6):
        view = turn_view(deal.with_signals(SentSignal(seat, 0, Signal.BRISCOLA)))
        assert (str(choose_move(level, view, Random(0))) == "5d") == (seat in (2, 4))


@pytest.mark.parametrize(("players", "even"), [(3, 1 / 3), (5, 1 / 2), (6, 1 / 2)])
@pytest.mark.parametrize(("level", "decks"), [(Level.GOOD, 60), (Level.STRONG, 12)])
def test_both_levels_beat_plain(players, even, level, decks):
    sides = map(VARIANTS[players].side_of, range(players))
    seats = [seat_for(Level.PLAIN if side else level) for side in sides]
    outcomes = [play_deck(seats, DEFAULTS, 1, deck) for deck in range(decks)]
    assert mean_of(outcomes, lambda outcome: outcome.share) > even + 0.05
