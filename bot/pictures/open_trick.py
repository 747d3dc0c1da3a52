"""One trick of a finished deal, with every hand face up."""

from dataclasses import replace

from bot.pictures.canvas import Canvas
from bot.pictures.furniture import Furniture, Place
from bot.pictures.scenes import OpenTrickScene
from bot.pictures.sprites import MEDIUM

# For each place: its name plate and its cards.
_SEATS = {
    Place.BOTTOM: ((400, 670), (400, 594)),
    Place.RIGHT: ((684, 318), (684, 396)),
    Place.TOP: ((400, 88), (400, 164)),
    Place.LEFT: ((116, 318), (116, 396)),
}


def draw_open_trick(scene: OpenTrickScene) -> Canvas:
    canvas = Canvas(700)
    table = Furniture(canvas, scene.style, len(scene.hands), scene.viewer)
    canvas.header(scene.title)
    table.score(scene.points, "", None)
    table.stock(scene.face_up, scene.stock)
    table.trick(scene.trick, scene.face_up.suit, (400, 379), MEDIUM)
    played = dict(scene.trick.plays)
    for seat, (label, hand) in enumerate(zip(scene.seats, scene.hands, strict=True)):
        plate, cards = _SEATS[table.place(seat)]
        table.small_cards(hand, cards, played.get(seat))
        order = (seat - scene.trick.leader) % table.players + 1
        table.plate(seat, replace(label, name=f"{order} · {label.name}"), plate, 216)
    return canvas
