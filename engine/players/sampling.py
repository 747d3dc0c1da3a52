"""The strong level for three, five and six players: it plays its choices out on guessed deals.

In chiamata the number of play-outs depends only on what is public, never on the seat's cards,
so that the time a move takes cannot give the partner away.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from engine.cards import Card, Suit
from engine.moves import AuctionMove, Bid, Monte, NameSuit, Pass, Phase
from engine.players.bidding import lowest_bid, suits_by_worth
from engine.players.kernel.history import as_mask
from engine.players.kernel.jit import affordable
from engine.players.kernel.playouts.policy import trained_weights
from engine.players.kernel.playouts.position import blank_positions
from engine.players.kernel.playouts.search import outcomes, replay, scores
from engine.players.kernel.table import CARDS, NOBODY, Array
from engine.players.signalling import SIGNS, believed_signs, requested_cards
from engine.view import SeatView

_SAMPLES = {3: 400, 5: 120, 6: 200}
_CALL_SAMPLES = 200
_CARDS_TRIED = 4
_POINT = 0.01  # What a point of margin is worth, against 1 for winning.
_TRUST = 0.01  # And a point of the policy's score.
_COURTESY = 0.1  # A partner knows its own hand, so its request may seem to cost this much.
_WORTH_A_BID = 0.3  # The least expected score. Above 0, as the play-outs flatter a caller.


class _Call(NamedTuple):
    """A call that was made, or that is being weighed."""

    caller: int
    bid: Bid
    suit: Suit


def sampled_card(view: SeatView, random: Random) -> Card:
    """Returns the card that the `strong` level plays."""
    if len(view.hand) == 1:
        return view.hand[0]
    players, asked = view.public.players, requested_cards(view)
    histories = _histories(view)
    hand = np.array([card.index for card in view.hand])
    liked = np.mean([scores(trained_weights(players), each, hand) for each in histories], axis=0)
    merits = _TRUST * liked + [_COURTESY * (card in asked) for card in view.hand]
    tried = np.argsort(-merits, kind="stable")[:_CARDS_TRIED]
    shares, margins = _play_out(view, histories, hand[tried], _SAMPLES[players], random)
    merits = merits[tried] + (shares + _POINT * margins).mean(axis=1)
    return view.hand[int(tried[merits.argmax()])]


def sampled_results(view: SeatView, cards: Sequence[Card], samples: int, random: Random) -> Array:
    """Returns a row for each card, with the seat's share of the deal on each guess."""
    tried = np.array([card.index for card in cards])
    shares: Array = _play_out(view, _histories(view), tried, samples, random)[0]
    return shares


def sampled_call(view: SeatView, random: Random) -> tuple[AuctionMove | NameSuit, float]:
    """Returns the `strong` level's bid, pass or suit, and the chance of making its best call."""
    weighed = [(*_weigh(view, call, _CALL_SAMPLES, random), call) for call in _open_calls(view)]
    score, chance, call = max(weighed, key=lambda row: row[0])
    if view.public.phase is Phase.NAMING:
        return NameSuit(call.suit), chance
    if score > _WORTH_A_BID:
        return call.bid, chance
    return (Monte() if Monte() in view.legal_moves else Pass()), chance


def expected_score(
    view: SeatView, said: AuctionMove | NameSuit, samples: int, random: Random
) -> float:
    """Returns the flat score that a bid or a suit can expect as the call. A pass counts as 0."""
    auction = view.public.auction
    if isinstance(said, Bid):
        calls = [_Call(view.seat, said, suit) for suit in Suit]
    elif isinstance(said, NameSuit) and auction and auction.bid:
        calls = [_Call(view.seat, auction.bid, said.suit)]
    else:
        return 0.0
    return max(_weigh(view, call, samples, random)[0] for call in calls)


def _weigh(view: SeatView, call: _Call, samples: int, random: Random) -> tuple[float, float]:
    """Returns a call's expected flat score, and the chance of making it."""
    history, any_card = _history(view, call), np.array([NOBODY])
    chance = float(_play_out(view, [history], any_card, samples, random)[0].mean())
    stake = 4 if Card(call.bid.rank, call.suit) in view.hand else 2
    return stake * (2 * chance - 1), chance


def _open_calls(view: SeatView) -> list[_Call]:
    """Returns the calls to weigh: a caller's four suits, or a bidder's best two and going alone."""
    auction = view.public.auction
    assert auction is not None
    if auction.bid and view.public.phase is Phase.NAMING:
        return [_Call(view.seat, auction.bid, suit) for suit in Suit]
    best, second, *_ = suits_by_worth(view.hand)
    bids = auction.open_bids
    alone = next((bid for bid in bids if Card(bid.rank, best) in view.hand), bids[0])
    calls = [(lowest_bid(bids, view.hand, suit) or bids[0], suit) for suit in (best, second)]
    return [_Call(view.seat, bid, suit) for bid, suit in (*calls, (alone, best))]


def _histories(view: SeatView) -> list[Array]:
    """Returns the deal so far, once for each suit that trumps may still be."""
    auction = view.public.auction
    if auction is None or auction.caller is None or auction.bid is None:
        return [_history(view, None)]
    suits = list(Suit) if auction.suit is None else [auction.suit]
    if auction.suit is None and view.seat == auction.caller:
        suits = suits_by_worth(view.hand, auction.bid.rank)[:1]
    return [_history(view, _Call(auction.caller, auction.bid, suit)) for suit in suits]


def _history(view: SeatView, call: _Call | None) -> Array:
    """Returns the position before each card so far, and the present one, with no hidden card."""
    public, plays = view.public, _plays(view)
    history = blank_positions(public.variant, len(plays) + 1)
    start, now = history[0], history[-1]
    start["winner_draws_first"] = public.options.winner_draws_first
    start["turn"] = (public.dealer + 1) % public.players
    if public.face_up:
        start["trumps"] = public.face_up.suit
        # The unknown cards get an index that no card has.
        start["stock"][0], start["stock"][1:] = public.face_up.index, CARDS
    if call:
        start["trumps"], start["called"] = call.suit, Card(call.bid.rank, call.suit).index
        start["caller"], start["promise"] = call.caller, call.bid.points
    replay(history, plays)
    for seat, hand in ((view.seat, view.hand), *view.open_hands):
        now["hands"][seat] = as_mask(hand)
    return history


def _plays(view: SeatView) -> Array:
    tricks = (*view.public.tricks, view.public.trick)
    return np.array([card.index for trick in tricks for card in trick.cards], np.int64)


def _play_out(
    view: SeatView, histories: Sequence[Array], cards: Array, samples: int, random: Random
) -> Array:
    """Returns the seat's shares, then its margins, by card and guess."""
    public = view.public
    weights, sizes = trained_weights(public.players), np.array(public.hand_sizes)
    signs = np.zeros(public.players, np.int64)
    for mate in public.variant.teammates(view.seat):
        signs[mate] = sum(1 << SIGNS.index(sign) for sign in believed_signs(view, mate))
    known = _plays(view), sizes, signs, view.seat, cards, affordable(samples) // len(histories)
    parts = [outcomes(weights, history, *known, random.getrandbits(32)) for history in histories]
    return np.concatenate(parts, axis=2)
