"""The table: from one seat, as the group sees it, or with all hands open after a deal."""

from dataclasses import dataclass, replace
from enum import IntEnum

from bot.pictures import sprites
from bot.pictures.canvas import Canvas, Point, spread
from bot.pictures.font import lettering
from bot.pictures.palette import GOLD, INK, MIST, NIGHT, OURS, THEIRS, WHITE
from bot.pictures.scenes import DeckStyle, OpenTrickScene, SeatLabel, TableScene
from bot.pictures.sprites import LARGE, MEDIUM, SMALL, TINY
from engine.cards import Card, Suit
from engine.rules import Trick, side_of
from engine.view import PublicView, SeatView

_PLATE_HEIGHT = 44
_MARK = 32
_STOCK = 84


class Position(IntEnum):
    """Where a seat is drawn, in the order of play. The viewer is at the bottom."""

    BOTTOM = 0
    RIGHT = 1
    TOP = 2
    LEFT = 3

    def beside(self, centre: Point, card_width: int) -> Point:
        """Where this position's card lies in a trick around `centre`."""
        gap = card_width // 10
        across, down = ((0, 1), (1, 0), (0, -1), (-1, 0))[self]
        return (
            centre[0] + across * (card_width + gap),
            centre[1] + down * (sprites.card_height(card_width) + gap) // 2,
        )


@dataclass(frozen=True, slots=True)
class TableCanvas:
    """Draws the parts of a table (names, trick, stock and score) as seen from one seat."""

    canvas: Canvas
    style: DeckStyle
    players: int
    viewer: int

    def position(self, seat: int) -> Position:
        return Position((seat - self.viewer) % self.players * len(Position) // self.players)

    def plate(self, seat: int, label: SeatLabel, at: Point, room: int, turn: bool = False) -> int:
        """Draws a name in its side's colour, or in gold on its turn. Returns the width drawn."""
        marks = [name for name, on in (("computer", label.computer), ("away", label.away)) if on]
        name_room = room - 20 - len(marks) * _MARK
        width = lettering(label.name, 30, name_room).width + len(marks) * _MARK
        colour = OURS if side_of(seat) == side_of(self.viewer) else THEIRS
        size = (max(width + 20, 100), _PLATE_HEIGHT)
        if turn:
            self.canvas.panel(at, (size[0] + 8, size[1] + 8), colour, 26)
        self.canvas.panel(at, size, GOLD if turn else colour, 22)
        ink = INK if turn else WHITE
        x = at[0] - width // 2
        for mark in marks:
            self.canvas.icon(mark, (x + _MARK // 2, at[1]), _MARK - 6, ink)
            x += _MARK
        self.canvas.text(label.name, (x, at[1]), 30, name_room, ink, "left")
        return size[0]

    def trick(
        self, trick: Trick, trumps: Suit, centre: Point, width: int, past: bool = False
    ) -> None:
        """Draws each card towards its player and stars the best. If `past`, dims the rest."""
        if not trick.cards:
            return
        canvas, height = self.canvas, sprites.card_height(width)
        winner, best = trick.best(trumps)
        for seat, card in trick.plays:
            at = self.position(seat).beside(centre, width)
            canvas.card(sprites.face(card, self.style, width), at, GOLD if card == best else None)
            if past and card != best:
                canvas.panel(at, (width, height), NIGHT, width // 11, 0.18)
        position = self.position(winner)
        x, y = position.beside(centre, width)
        star = 18 + width // 4
        if position in (Position.LEFT, Position.RIGHT):
            y += height // 2 + star // 4
        else:
            x += width // 2 + star // 3
            y += width // 2 if position is Position.BOTTOM else -width // 2
        canvas.icon("winning", (x, y), star)

    def small_cards(self, cards: tuple[Card, ...], at: Point, played: Card | None = None) -> None:
        """Draws an open hand, with a ring round the card `played`."""
        for x, card in zip(spread(at[0], len(cards), SMALL + 8), cards, strict=True):
            ring = GOLD if card == played else None
            self.canvas.card(sprites.face(card, self.style, SMALL), (x, at[1]), ring)

    def stock(self, face_up: Card, left: int) -> None:
        """Draws the stock and the face-up card or, once they are gone, the suit of trumps."""
        canvas = self.canvas
        if not left:
            canvas.panel((92, 142), (128, 128), GOLD, 64)
            canvas.put(sprites.token(face_up.suit, self.style), (92, 142))
            return
        for layer in range(min(3, 1 + left // 8)):
            canvas.card(sprites.back(self.style, _STOCK), (56 + 3 * layer, 150 - 3 * layer))
        canvas.card(sprites.face(face_up, self.style, MEDIUM), (160, 147))
        canvas.panel((60, 146), (60, 60), NIGHT, 30)
        canvas.text(str(left), (60, 146), 36, 60)

    def score(self, totals: tuple[int, int], note: str, points: tuple[int, int] | None) -> None:
        """Draws the match's `totals`, the viewer's side first, above the deal's `points`."""
        canvas = self.canvas
        height = 68 + 32 * bool(note) + 36 * bool(points)
        bottom = canvas.height - 10
        top = bottom - height
        canvas.shade((99, top + height // 2), (182, height))
        ours = side_of(self.viewer)
        for x, side, colour in ((56, ours, OURS), (142, 1 - ours, THEIRS)):
            canvas.panel((x, top + 34), (82, 52), colour)
            canvas.text(str(totals[side]), (x, top + 34), 40 if max(totals) < 1000 else 32, 82)
            if points:
                canvas.text(str(points[side]), (x, bottom - 24), 30, 60, GOLD)
        canvas.text(note, (99, top + 80), 26, 182, MIST)
        if points:
            canvas.icon("pile", (99, bottom - 24), 24, GOLD)


_HAND_HEIGHT, _GROUP_HEIGHT = 664, 600
_CENTRE = (400, 272)
_BACK = 36  # The width of a face-down card.
# For each position: the middle of its name plate, and the plate's greatest width.
_PLATES = {
    Position.BOTTOM: ((400, 470), 300),
    Position.RIGHT: ((684, 262), 216),
    Position.TOP: ((400, 88), 300),
    Position.LEFT: ((116, 262), 216),
}


def draw_table(scene: TableScene) -> Canvas:
    own = scene.view if isinstance(scene.view, SeatView) else None
    public = scene.view.public if isinstance(scene.view, SeatView) else scene.view
    canvas = Canvas(_HAND_HEIGHT if own else _GROUP_HEIGHT)
    table = TableCanvas(canvas, scene.style, public.players, own.seat if own else 0)
    canvas.header(scene.banner, urgent=bool(own and own.has_turn))
    table.score(scene.score, scene.target, scene.points)
    table.stock(public.face_up, public.stock)
    _tricks(table, public, scene.last_trick_label)
    for seat, label in enumerate(scene.seats):
        turn, position = seat == public.turn, table.position(seat)
        if own and seat == own.seat:
            _hand(table, own)
            table.plate(seat, label, (400, 636), 300, turn)
            continue
        (x, y), room = _PLATES[position]
        width = table.plate(seat, label, (x, y), room, turn)
        if own and own.partner_hand and seat == own.partner:
            table.small_cards(own.partner_hand, (x + max(width // 2, 90) + 114, y + 26))
            continue
        x, y = (x + width // 2 + 56, y + 8) if position is Position.TOP else (x, y + 58)
        for middle in spread(x, public.hand_sizes[seat], 24):
            canvas.card(sprites.back(scene.style, _BACK), (middle, y))
    return canvas


def _tricks(table: TableCanvas, view: PublicView, last_label: str) -> None:
    canvas, last = table.canvas, view.last_trick
    if last and not view.trick.cards:
        # Whoever played early never saw the trick end, so it stays until the next card is led.
        table.trick(last, view.trumps, _CENTRE, MEDIUM, past=True)
        canvas.tag(last_label, (246, 398), 26, 160)
        return
    if view.turn is not None:
        at = table.position(view.turn).beside(_CENTRE, MEDIUM)
        canvas.shade(at, (MEDIUM, sprites.card_height(MEDIUM)))
        canvas.text("?", at, 56, MEDIUM, GOLD)
    table.trick(view.trick, view.trumps, _CENTRE, MEDIUM)
    if last:
        y = canvas.height - 118
        canvas.shade((701, y), (182, 216))
        canvas.text(last_label, (701, y - 86), 26, 178, MIST)
        table.trick(last, view.trumps, (701, y + 20), TINY)


def _hand(table: TableCanvas, view: SeatView) -> None:
    for x, card in zip(spread(400, len(view.hand), LARGE + 6), view.hand, strict=True):
        table.canvas.card(sprites.face(card, table.style, LARGE), (x, 534))
        if card == view.drawn:
            table.canvas.icon("drawn", (x, 448), 36)


# For each position: its name plate and its cards.
_SEATS = {
    Position.BOTTOM: ((400, 670), (400, 594)),
    Position.RIGHT: ((684, 318), (684, 396)),
    Position.TOP: ((400, 88), (400, 164)),
    Position.LEFT: ((116, 318), (116, 396)),
}


def draw_open_trick(scene: OpenTrickScene) -> Canvas:
    """Draws one trick of a finished deal, with every hand face up."""
    canvas = Canvas(700)
    table = TableCanvas(canvas, scene.style, len(scene.hands), scene.viewer)
    canvas.header(scene.title)
    table.score(scene.points, "", None)
    table.stock(scene.face_up, scene.stock)
    table.trick(scene.trick, scene.face_up.suit, (400, 379), MEDIUM)
    played = dict(scene.trick.plays)
    for seat, (label, hand) in enumerate(zip(scene.seats, scene.hands, strict=True)):
        plate, cards = _SEATS[table.position(seat)]
        table.small_cards(hand, cards, played.get(seat))
        order = (seat - scene.trick.leader) % table.players + 1
        table.plate(seat, replace(label, name=f"{order} · {label.name}"), plate, 216)
    return canvas
