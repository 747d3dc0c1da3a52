"""The table from one seat, or as the group sees it."""

from bot.pictures import sprites
from bot.pictures.canvas import Canvas, spread
from bot.pictures.furniture import Furniture, Place
from bot.pictures.palette import GOLD, MIST
from bot.pictures.scenes import TableScene
from bot.pictures.sprites import LARGE, MEDIUM, TINY
from engine.view import PublicView, SeatView

_HAND_HEIGHT, _GROUP_HEIGHT = 664, 600
_CENTRE = (400, 272)
_BACK = 36  # The width of a face-down card.
# For each place: the middle of its name plate, and the plate's greatest width.
_PLATES = {
    Place.BOTTOM: ((400, 470), 300),
    Place.RIGHT: ((684, 262), 216),
    Place.TOP: ((400, 88), 300),
    Place.LEFT: ((116, 262), 216),
}


def draw_table(scene: TableScene) -> Canvas:
    own = scene.view if isinstance(scene.view, SeatView) else None
    public = scene.view.public if isinstance(scene.view, SeatView) else scene.view
    canvas = Canvas(_HAND_HEIGHT if own else _GROUP_HEIGHT)
    table = Furniture(canvas, scene.style, public.players, own.seat if own else 0)
    canvas.header(scene.banner, urgent=bool(own and own.has_turn))
    table.score(scene.score, scene.target, scene.points)
    table.stock(public.face_up, public.stock)
    _tricks(table, public, scene.last_trick_label)
    for seat, label in enumerate(scene.seats):
        turn, place = seat == public.turn, table.place(seat)
        if own and seat == own.seat:
            _hand(table, own)
            table.plate(seat, label, (400, 636), 300, turn)
            continue
        (x, y), room = _PLATES[place]
        width = table.plate(seat, label, (x, y), room, turn)
        if own and own.partner_hand and seat == own.partner:
            table.small_cards(own.partner_hand, (x + max(width // 2, 90) + 114, y + 26))
            continue
        x, y = (x + width // 2 + 56, y + 8) if place is Place.TOP else (x, y + 58)
        for middle in spread(x, public.hand_sizes[seat], 24):
            canvas.card(sprites.back(scene.style, _BACK), (middle, y))
    return canvas


def _tricks(table: Furniture, view: PublicView, last_label: str) -> None:
    canvas, last = table.canvas, view.last_trick
    if last and not view.trick.cards:
        # Whoever played early never saw the trick end, so it stays until the next card is led.
        table.trick(last, view.trumps, _CENTRE, MEDIUM, past=True)
        canvas.tag(last_label, (246, 398), 26, 160)
        return
    if view.turn is not None:
        at = table.place(view.turn).beside(_CENTRE, MEDIUM)
        canvas.shade(at, (MEDIUM, sprites.card_height(MEDIUM)))
        canvas.text("?", at, 56, MEDIUM, GOLD)
    table.trick(view.trick, view.trumps, _CENTRE, MEDIUM)
    if last:
        y = canvas.height - 118
        canvas.shade((701, y), (182, 216))
        canvas.text(last_label, (701, y - 86), 26, 178, MIST)
        table.trick(last, view.trumps, (701, y + 20), TINY)


def _hand(table: Furniture, view: SeatView) -> None:
    for x, card in zip(spread(400, len(view.hand), LARGE + 6), view.hand, strict=True):
        table.canvas.card(sprites.face(card, table.style, LARGE), (x, 534))
        if card == view.drawn:
            table.canvas.icon("drawn", (x, 448), 36)
