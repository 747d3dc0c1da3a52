from functools import partial
from random import Random

from engine.cards import DECK, parse_cards
from engine.deal import Deal
from engine.moves import Pass, Phase, parse_move
from engine.players.arena import Contestant
from engine.players.levels import choose_move
from engine.rules import AuctionOptions, Options
from engine.variants import VARIANTS
from engine.view import seat_view

DEFAULTS = Options()
CLUB = Options(winner_draws_first=True, open_last_hands=True, signals=True)
LATE = AuctionOptions(suit_after_first_trick=True)
MONTE = AuctionOptions(a_monte=True)
# Every game, as the arguments of `stages` after the seed.
GAMES = [(players, options, None) for players in VARIANTS for options in (DEFAULTS, CLUB)]
GAMES += [(5, DEFAULTS, LATE), (5, DEFAULTS, AuctionOptions(True, True, True))]
TABLES = [(players, options) for players in (2, 4) for options in (DEFAULTS, CLUB)]


def parse_moves(text):
    return tuple(map(parse_move, text.split()))


def spell_moves(moves):
    return " ".join(map(str, moves))


def after_deal(match, points):
    """The match after a deal in which the most points won."""
    return match.after(VARIANTS[len(points)].result(points, None, ()))


def seat_for(level):
    return Contestant(partial(choose_move, level), level.uses_signals)


def played(seed, players=4, options=DEFAULTS, moves=40):
    """A shuffled deal after that many random cards."""
    random = Random(seed)
    deck = VARIANTS[players].shuffled(random)
    deal = Deal.start(deck, players, random.randrange(players), options)
    for _ in range(moves):
        deal = deal.play(deal.turn, random.choice(deal.hand(deal.turn)))
    return deal


def stages(seed, players, options=DEFAULTS, auction_options=None, doubled=False):
    """A shuffled deal of any game before each of its random moves, and at its end."""
    random = Random(seed)
    deck, dealer = VARIANTS[players].shuffled(random), random.randrange(players)
    deals = [Deal.start(deck, players, dealer, options, auction_options, doubled)]
    while (turn := deals[-1].turn) is not None:
        moves = seat_view(deals[-1], turn).legal_moves
        if deals[-1].phase is Phase.AUCTION:  # Or nearly every auction would run to 120.
            moves = random.choice([moves, moves[:3], moves[-1:], [Pass()]])
        deals.append(deals[-1].make(turn, random.choice(moves)))
    return deals


def chiamata(hands, moves="", options=None, doubled=False):
    """A deal that seat 0 opens, after these moves. `hands` gives some seats some of their cards."""
    placed = {
        seat + 5 * n: card
        for seat, hand in hands.items()
        for n, card in enumerate(parse_cards(hand))
    }
    rest = (card for card in DECK if card not in placed.values())
    deck = tuple(placed.get(place) or next(rest) for place in range(len(DECK)))
    return Deal.start(deck, 5, 4, DEFAULTS, options, doubled).after(parse_moves(moves))
