from random import Random

from engine.cards import shuffled
from engine.deal import Deal
from engine.rules import Options

DEFAULTS = Options()
CLUB = Options(winner_draws_first=True, open_last_hands=True, signals=True)
TABLES = [(players, options) for players in (2, 4) for options in (DEFAULTS, CLUB)]


def played(seed, players=4, options=DEFAULTS, moves=40):
    """A shuffled deal after that many random cards."""
    random = Random(seed)
    deal = Deal.start(shuffled(random), players, random.randrange(players), options)
    for _ in range(moves):
        deal = deal.play(deal.turn, random.choice(deal.hand(deal.turn)))
    return deal
