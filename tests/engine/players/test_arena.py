from random import Random

import pytest

from engine.players.arena import Contestant, DeckResult, play_deck, share_interval
from engine.players.levels import Level
from tests.engine.helpers import CLUB, DEFAULTS, TABLES, seat_for


def watcher(views, sends_signals=False):
    def choose(view, _):
        views.append(view)
        return view.hand[0]

    return Contestant(choose, sends_signals)


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_a_player_against_itself_takes_exactly_half(players, options):
    for deck in range(5):
        assert play_deck([seat_for(Level.GOOD)] * players, options, 0, deck) == DeckResult(0.5, 60)


def test_each_side_gets_the_cards_that_the_other_had():
    a, b = [], []
    play_deck([watcher(a), watcher(b)] * 2, DEFAULTS, 3, 0)
    assert (a[:20], a[20:]) == (b[20:], b[:20])


def test_only_players_that_use_signals_send_them():
    a, b = [], []
    play_deck([watcher(a, sends_signals=True), watcher(b)] * 2, CLUB, 3, 0)
    assert any(view.signals for view in a)
    assert not any(view.signals for view in b)


def test_the_interval_holds_the_true_share_95_times_in_100():
    random = Random(0)
    hits = 0
    for _ in range(1000):
        shares = random.choices((0, 0.5, 1), (0.05, 0.5, 0.45), k=100)
        low, high = share_interval([DeckResult(share, 60) for share in shares])
        hits += low <= 0.7 <= high
    assert 930 <= hits <= 970


@pytest.mark.parametrize("decks", [1, 5])
def test_a_few_wins_in_a_row_prove_little(decks):
    low, high = share_interval([DeckResult(1, 80)] * decks)
    assert low < 0.6
    assert high == pytest.approx(1)
