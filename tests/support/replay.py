"""A stored deal, replayed straight from the database, so that a check uses none of the stores."""

from functools import lru_cache

from engine.cards import parse_cards
from engine.deal import Deal
from engine.moves import parse_move
from engine.rules import AuctionOptions, Options

START = """SELECT players, options, auction_options, dealer, deck, doubled
    FROM deals JOIN tables ON tables.id = table_id
    WHERE table_id = :table AND deals.number = :deal"""
MOVES = "SELECT card FROM moves WHERE table_id = :table AND deal = :deal ORDER BY move"


def replayed(start, moves):
    """From the row that `START` gives, and rows of `MOVES`."""
    return _replayed(tuple(start), tuple(move for (move,) in moves))


@lru_cache(maxsize=1024)  # Each message is checked, and most follow the last by one move or none.
def _replayed(start, moves):
    if moves:
        return _replayed(start, moves[:-1]).after([parse_move(moves[-1])])
    players, options, auction_options, dealer, deck, doubled = start
    options = Options(**dict.fromkeys(options.split(), True))
    auction_options = AuctionOptions(**dict.fromkeys(auction_options.split(), True))
    return Deal.start(parse_cards(deck), players, dealer, options, auction_options, bool(doubled))


def stored_deal(db, table, number):
    which = {"table": table, "deal": number}
    return replayed(db.execute(START, which).fetchone(), db.execute(MOVES, which))
