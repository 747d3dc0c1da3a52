import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from engine.players.arena import play_deck
from engine.players.coach import hint_for, mistake_in
from engine.players.levels import Level, choose_card
from engine.players.signalling import signal_to_send
from engine.signals import SentSignal
from engine.view import seat_view
from tests.engine.helpers import DEFAULTS, TABLES, played, seat_for


def with_hidden_cards_moved(deal, random):
    """The same deal to the seat with the turn, with all that it cannot see dealt again."""
    view = seat_view(deal, deal.turn)
    partners = view.partner_hand is not None
    seats = [
        s for s in range(deal.players) if s != view.seat and (s != view.partner or not partners)
    ]
    hidden = [*deal.stock, *(card for seat in seats for card in deal.hand(seat))]
    hidden = [card for card in hidden if card != deal.face_up]
    moved = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))

    def move(cards):
        return tuple(moved.get(card, card) for card in cards)

    return replace(
        deal,
        deck=move(deal.deck),
        hands=tuple(map(move, deal.hands)),
        stock=move(deal.stock),
        drawn=move(deal.drawn),
    )


def positions(players, options):
    for moves in range(40):
        deal = played(moves, players, options, moves)
        for seat in range(players):
            if signal := signal_to_send(seat_view(deal, seat)):
                deal = deal.with_signals(SentSignal(seat, moves, signal))
        yield deal


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("players", "options"), TABLES)
def test_the_same_view_and_seed_give_the_same_card_wherever_the_hidden_cards_lie(
    level, players, options
):
    really_moved = 0
    for seed, deal in enumerate(positions(players, options)):
        other = with_hidden_cards_moved(deal, Random(seed))
        really_moved += other.hands != deal.hands
        card = choose_card(level, seat_view(deal, deal.turn), Random(seed))
        assert card in deal.hand(deal.turn)
        assert choose_card(level, seat_view(other, deal.turn), Random(seed)) == card
    assert really_moved >= 25


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_the_coach_says_the_same_wherever_the_hidden_cards_lie(players, options):
    deal = played(7, players, options, moves=26)
    views = [seat_view(d, deal.turn) for d in (deal, with_hidden_cards_moved(deal, Random(1)))]
    assert hint_for(views[0], Random(1)) == hint_for(views[1], Random(1))
    for card in views[0].hand:
        assert mistake_in(views[0], card, Random(1)) == mistake_in(views[1], card, Random(1))


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("better", "worse"),
    [(Level.PLAIN, Level.RANDOM), (Level.GOOD, Level.PLAIN), (Level.STRONG, Level.GOOD)],
)
def test_each_level_beats_the_one_below(better, worse, players):
    seats = [seat_for(better), seat_for(worse)] * (players // 2)
    shares = [play_deck(seats, DEFAULTS, 1, deck).share for deck in range(60)]
    assert sum(shares) / len(shares) > 0.52


def test_only_the_strong_level_loads_numpy_and_numba():
    script = """
import sys, random
import bot.cli.arena, bot.computer
from engine.players.arena import play_deck
from engine.players.levels import Level
from tests.engine.helpers import seat_for
from engine.rules import Options
play_deck([seat_for(Level.GOOD), seat_for(Level.PLAIN)], Options(), 0, 0)
print([name for name in ("numpy", "numba") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
