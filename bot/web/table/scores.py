"""What a page is told of tricks and finished deals. None of it goes out with an ordinary card."""

from collections.abc import Mapping

from bot.web.table.views import Json, deal_result, spelt
from engine.cards import Card
from engine.result import DealResult
from engine.view import PublicView
from storage.tables.tables import Table


def score_sheet(table: Table, results: Mapping[int, DealResult], view: PublicView | None) -> Json:
    """Returns the deals that count, and the cards that scored if one has just ended."""
    has_ended = view is not None and view.turn is None
    return {
        "table": table.id,
        "deals": [deal_result(table, number, result) for number, result in results.items()],
        "counts_points": table.format.counts_points,
        "counted": _counted(table, view) if view and has_ended else None,
    }


def piles(view: PublicView) -> list[int]:
    """Returns how many tricks each seat has taken. Sides would give chiamata's secret away."""
    winners = [trick.winner(view.trumps) for trick in view.tricks]
    return [winners.count(seat) for seat in range(view.players)]


def _counted(table: Table, view: PublicView) -> Json:
    taken: list[list[Card]] = [[] for _ in range(view.variant.sides)]
    for trick in view.tricks:
        side = view.variant.side_of(trick.winner(view.trumps))
        taken[side] += [card for card in trick.cards if card.points]
    return {"deal": table.deal_number, "cards": [spelt(cards) for cards in taken]}
