"""Each reason's claim is checked against the real deal, by making the move."""

from collections import Counter

from engine.cards import DECK, Card, Suit
from engine.moves import Bid, Monte, NameSuit, Pass
from engine.players.lessons import Taken, how_taken
from engine.players.reasons import Why, reason_for
from engine.view import seat_view
from tests.engine.helpers import GAMES, stages


def strength(card, led, trumps):
    return (card.suit is trumps, card.suit is led, card.rank)


def card_claims(deal, end, card, others, n):
    """What each sentence says, as a check that is run only if that reason is given."""
    me, trumps, table = deal.turn, deal.trumps, deal.trick.cards
    hand, after = deal.hand(me), deal.play(me, card)
    led, pot = (*table, card)[0].suit, sum(each.points for each in table)
    side = deal.variant.side_of(me)
    seen = {*deal.plays, *hand}
    elsewhere = [c for c in deal.deck if c not in seen]
    if deal.stock:
        elsewhere.remove(deal.face_up)

    def over(a, b):
        return strength(a, led, trumps) > strength(b, led, trumps)

    def ahead(own):
        return all(over(own, each) for each in table)

    def friend_ahead():
        seat = max(deal.trick.with_card(card).plays, key=lambda p: strength(p[1], led, trumps))[0]
        if call := end.result.call:
            calling = (call.caller, call.partner)
            return seat != me and (seat in calling) == (me in calling)
        return seat != me and deal.variant.side_of(seat) == side

    def endings(now):
        if len(now.tricks) > len(deal.tricks):
            return [now]
        return [last for c in now.hand(now.turn) for last in endings(now.play(now.turn, c))]

    def took():
        return len(after.tricks) > len(deal.tricks) and after.turn == me

    def spares_trump():
        return card.suit is not trumps and any(o.suit is trumps and ahead(o) for o in others)

    return {
        Why.ONLY_CARD: lambda: hand == (card,),
        Why.WINS_DEAL: lambda: (
            all(deal.points[side] <= 60 < e.points[side] for e in endings(after))
            and end.auction is None
        ),
        Why.DRAWS_FACE_UP: lambda: deal.face_up not in hand and deal.face_up in after.hand(me),
        Why.ENOUGH: lambda: table and ahead(card) and all(over(o, card) for o in others),
        Why.TAKES_POINTS: lambda: took() and after.points[side] - deal.points[side] == n > 0,
        Why.TAKES_LEAD: took,
        Why.UNBEATABLE: lambda: ahead(card) and not any(over(c, card) for c in elsewhere),
        Why.GOES_AHEAD: lambda: table and ahead(card),
        Why.FEEDS_PARTNER: lambda: friend_ahead() and card.points == n > 0,
        Why.PARTNER_AHEAD: friend_ahead,
        Why.WORTHLESS_TRICK: lambda: table and spares_trump() and pot == 0,
        Why.POOR_TRICK: lambda: spares_trump() and 0 < pot == n <= 4,
        Why.CANNOT_TAKE: lambda: (
            not any(map(ahead, hand)) and card.points == min(c.points for c in hand)
        ),
        Why.KEEPS_TRUMPS: lambda: card.suit is not trumps and any(o.suit is trumps for o in others),
        Why.RISKS_NOTHING: lambda: card.points == 0,
        Why.RISKS_LESS: lambda: 0 < card.points == n < min(o.points for o in others),
        Why.AVOIDS_LEAD: lambda: trumps is not None and not ahead(card),
        Why.FEW_BEAT_IT: lambda: sum(over(c, card) for c in elsewhere) == n > 0,
        Why.TRUMPS_UNKNOWN: lambda: trumps is None,
    }


def call_claims(deal, said, other, n, suit):
    hand, view = deal.hand(deal.turn), seat_view(deal, deal.turn)
    after = deal.make(deal.turn, said).auction
    bids = [move for move in view.legal_moves if isinstance(move, Bid)]
    held = {each: sum(card.suit is each for card in hand) for each in Suit}
    return {
        Why.GOOD_SUIT: lambda: (
            held[suit] == n and (isinstance(said, Bid) or said == NameSuit(suit))
        ),
        Why.LOWER_BID: lambda: bids.index(said) < bids.index(other) and after.bidder == deal.turn,
        Why.ALONE: lambda: after.called in hand,
        Why.HIGH_PROMISE: lambda: said == Pass() and min(bid.points for bid in bids) == n > 61,
        Why.SHORT_SUITS: lambda: said == Pass() and max(held.values()) == n,
        Why.CALLER_PAYS: lambda: said == Pass(),
        Why.POOR_HAND: lambda: said == Monte() and sum(card.points for card in hand) == n,
    }


def test_every_reason_is_true_of_its_position_in_every_game():
    given = Counter()
    for game in GAMES:
        for seed in range(40 if game[0] == 5 and game[2] else 8):
            *deals, end = stages(seed, *game)
            for deal in deals if seed < 8 else deals[:5]:
                view = seat_view(deal, deal.turn)
                moves = dict.fromkeys((*view.legal_moves[:3], *view.legal_moves[-2:]))
                for move, other in ((a, b) for a in moves for b in (None, *moves) if a != b):
                    reason = reason_for(view, move, other)
                    if isinstance(move, Card):
                        others = [other] if other else [c for c in view.hand if c != move]
                        claims = card_claims(deal, end, move, others, reason.count)
                    else:
                        claims = call_claims(deal, move, other, reason.count, reason.suit)
                    assert claims[reason.why](), (game, seed, deal.move, move, other, reason)
                    given[reason.why] += 1
    assert set(given) == set(Why)


def test_the_story_of_every_trick_is_true():
    told = set()
    for game in GAMES:
        for end in (stages(seed, *game)[-1] for seed in range(5)):
            for trick in end.tricks:
                led, card = trick.cards[0], dict(trick.plays)[trick.winner(end.trumps)]
                trumps = [each for each in trick.cards if each.suit is end.trumps]
                follows = [each for each in trick.cards if each.suit is led.suit]
                told.add(how := how_taken(trick, end.trumps))
                assert {
                    Taken.ONLY_TRUMP: trumps == [card],
                    Taken.HIGHEST_TRUMP: len(trumps) > 1 and card == max(trumps, key=DECK.index),
                    Taken.HIGHEST_OF_SUIT: not trumps and card == max(follows, key=DECK.index),
                    Taken.UNANSWERED: not trumps and follows == [card],
                }[how]
    assert told == set(Taken)
