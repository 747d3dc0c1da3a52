from dataclasses import replace

import pytest
from PIL import ImageChops

from bot.pictures.render import render
from bot.pictures.scenes import DeckStyle, SeatLabel
from tests.bot.pictures.samples import DECK, NAMES, dealt, picture, table


def middle_of_change(one, other):
    """Where two scenes' pictures differ, as fractions of the width and the height."""
    change = ImageChops.difference(picture(one), picture(other))
    left, top, right, bottom = change.getbbox()
    return (left + right) / 2 / change.width, (top + bottom) / 2 / change.height


@pytest.mark.parametrize("style", DeckStyle)
@pytest.mark.parametrize("players", [2, 4])
def test_every_move_of_a_deal_has_its_own_picture_of_at_most_80_kb(players, style):
    deals = (dealt(moves, players, open_last_hands=True) for moves in range(41))
    pictures = {render(table(deal, style=style)) for deal in deals}
    assert len(pictures) == 41
    assert max(map(len, pictures)) <= 80_000


@pytest.mark.parametrize("seat", [None, 0, 1, 2, 3])
def test_a_picture_is_the_same_whatever_the_hidden_cards_are(seat):
    deal = dealt(6)
    seen = {deal.face_up, *deal.plays, *(() if seat is None else deal.hand(seat))}
    hidden = [card for card in DECK if card not in seen]
    swapped = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    other = dealt(0, deck=tuple(swapped.get(card, card) for card in DECK)).after(deal.plays)
    assert other.hands != deal.hands
    assert render(table(other, seat)) == render(table(deal, seat))


@pytest.mark.parametrize("viewer", range(4))
def test_the_viewer_sits_at_the_bottom_and_the_next_to_play_on_the_right(viewer):
    def place_of(steps):
        names = list(NAMES)
        names[(viewer + steps) % 4] = "Somebody"
        return middle_of_change(table(dealt(0), viewer), table(dealt(0), viewer, names=names))

    assert place_of(0)[1] > 0.8
    assert place_of(1)[0] > 0.7
    assert place_of(2)[1] < 0.2
    assert place_of(3)[0] < 0.3


def test_the_cards_lie_in_the_order_of_the_hand():
    scene = table(dealt(0))

    def place_of(n):
        hand = list(scene.view.hand)
        hand[n] = DECK[-1]
        other = replace(scene, view=replace(scene.view, hand=tuple(hand)))
        return middle_of_change(scene, other)[0]

    assert place_of(0) < place_of(1) < place_of(2)


def test_each_mark_and_figure_shows():
    scene = table(dealt(28, open_last_hands=True))
    assert scene.view.drawn
    variants = [
        scene,
        replace(scene, view=replace(scene.view, drawn=None)),
        replace(scene, view=replace(scene.view, partner_hand=None)),
        replace(scene, seats=(SeatLabel(NAMES[0], away=True), *scene.seats[1:])),
        replace(scene, seats=(SeatLabel(NAMES[0], computer=True), *scene.seats[1:])),
        replace(scene, points=(30, 20)),
        replace(scene, score=(1000, 1000)),
        replace(scene, score=(1000, 1001)),
        replace(scene, banner="Your turn"),
    ]
    assert len(set(map(render, variants))) == len(variants)
