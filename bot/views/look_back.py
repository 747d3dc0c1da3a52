"""A finished deal, trick by trick, with every hand open."""

from dataclasses import dataclass

from bot.services.tables.review import each_turn
from engine.cards import Card
from engine.deal import Deal
from engine.rules import Trick


@dataclass(frozen=True, slots=True)
class OpenTrickView:
    """One trick, and the deal as it stood before its first card."""

    before: Deal
    trick: Trick
    winner: int
    points: tuple[int, ...]  # Each side's, with this trick.
    moves: dict[int, int]  # The number of each seat's move, which tells who held the seat.


def open_tricks(finished: Deal) -> list[OpenTrickView]:
    before = [deal for deal, _, move in each_turn(finished) if isinstance(move, Card)]
    firsts = range(0, len(before), finished.players)
    return [
        OpenTrickView(
            before[first],
            trick,
            trick.winner(finished.trumps),
            [*before, finished][first + finished.players].points,
            {seat: before[n].move for n, (seat, _) in enumerate(trick.plays, first)},
        )
        for first, trick in zip(firsts, finished.tricks, strict=True)
    ]


def trump_card(finished: Deal) -> Card:
    """Returns the card that lay face up or, in chiamata, the called one."""
    card = finished.auction.called if finished.auction else finished.face_up
    assert card is not None
    return card
