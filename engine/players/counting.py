"""What a player can work out by remembering the cards played."""

from engine.cards import DECK, POINTS_IN_A_DEAL, Card
from engine.view import SeatView

HALF_THE_POINTS = POINTS_IN_A_DEAL // 2


def hidden_cards(view: SeatView) -> list[Card]:
    """Returns the cards that may be in a hand that this seat cannot see."""
    public = view.public
    placed = {card.index for trick in (*public.tricks, public.trick) for card in trick.cards}
    placed.update(card.index for card in (*view.hand, *public.variant.left_out))
    placed.update(card.index for _, hand in view.open_hands for card in hand)
    if public.stock and public.face_up:
        placed.add(public.face_up.index)
    return [card for index, card in enumerate(DECK) if index not in placed]
