"""A stored deal, replayed straight from the database, so that a check uses none of the stores."""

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
    players, options, auction_options, dealer, deck, doubled = start
    options = Options(**dict.fromkeys(options.split(), True))
    auction_options = AuctionOptions(**dict.fromkeys(auction_options.split(), True))
    deal = Deal.start(parse_cards(deck), players, dealer, options, auction_options, bool(doubled))
    return deal.after(parse_move(move) for (move,) in moves)


def stored_deal(db, table, number):
    which = {"table": table, "deal": number}
    return replayed(db.execute(START, which).fetchone(), db.execute(MOVES, which))
