from dataclasses import replace

from engine.cards import DECK, parse_card, parse_cards
from engine.deal import Deal
from engine.signals import SentSignal
from engine.view import seat_view
from tests.engine.helpers import DEFAULTS


def first_trick(hand, trick="", players=4, options=DEFAULTS, face_up="7d"):
    """The deal when seat 0 has led, `trick` is on the table, and the next seat holds `hand`."""
    hand, trick = parse_cards(hand), parse_cards(trick)
    placed = dict(enumerate(trick)) | {3 * players: parse_card(face_up)}
    placed |= {len(trick) + n * players: card for n, card in enumerate(hand)}
    rest = (card for card in DECK if card not in placed.values())
    deck = tuple(placed.get(place) or next(rest) for place in range(len(DECK)))
    return Deal.start(deck, players, players - 1, options).after(trick)


def told(deal, *signals):
    """The deal once the partner of the seat with the turn has sent these."""
    partner = (deal.turn + 2) % 4
    deal = replace(deal, options=replace(deal.options, signals=True))
    return deal.with_signals(*(SentSignal(partner, deal.move, signal) for signal in signals))


def turn_view(deal):
    return seat_view(deal, deal.turn)
