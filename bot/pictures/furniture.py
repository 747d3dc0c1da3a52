"""What the live table and a replayed trick have in common: seats, trick, stock and score."""

from dataclasses import dataclass
from enum import IntEnum

from bot.pictures import sprites
from bot.pictures.canvas import Canvas, Point, spread
from bot.pictures.lettering import lettering
from bot.pictures.palette import GOLD, INK, MIST, NIGHT, OURS, THEIRS, WHITE
from bot.pictures.scenes import DeckStyle, SeatLabel
from bot.pictures.sprites import MEDIUM, SMALL
from engine.cards import Card, Suit
from engine.rules import Trick, side_of

_PLATE_HEIGHT = 44
_MARK = 32
_STOCK = 84


class Place(IntEnum):
    """In the order of play."""

    BOTTOM = 0
    RIGHT = 1
    TOP = 2
    LEFT = 3

    def beside(self, centre: Point, card_width: int) -> Point:
        """Where this place's card lies in a trick around `centre`."""
        gap = card_width // 10
        across, down = ((0, 1), (1, 0), (0, -1), (-1, 0))[self]
        return (
            centre[0] + across * (card_width + gap),
            centre[1] + down * (sprites.card_height(card_width) + gap) // 2,
        )


@dataclass(frozen=True, slots=True)
class Furniture:
    canvas: Canvas
    style: DeckStyle
    players: int
    viewer: int

    def place(self, seat: int) -> Place:
        return Place((seat - self.viewer) % self.players * len(Place) // self.players)

    def plate(self, seat: int, label: SeatLabel, at: Point, room: int, turn: bool = False) -> int:
        """A name in its side's colour, or in gold on its turn. Returns the plate's width."""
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
        """Each card towards its player, and a star on the best. A past trick's losers are dim."""
        if not trick.cards:
            return
        canvas, height = self.canvas, sprites.card_height(width)
        winner, best = trick.best(trumps)
        for seat, card in trick.plays:
            at = self.place(seat).beside(centre, width)
            canvas.card(sprites.face(card, self.style, width), at, GOLD if card == best else None)
            if past and card != best:
                canvas.panel(at, (width, height), NIGHT, width // 11, 0.18)
        place = self.place(winner)
        x, y = place.beside(centre, width)
        star = 18 + width // 4
        if place in (Place.LEFT, Place.RIGHT):
            y += height // 2 + star // 4
        else:
            x += width // 2 + star // 3
            y += width // 2 if place is Place.BOTTOM else -width // 2
        canvas.icon("winning", (x, y), star)

    def small_cards(self, cards: tuple[Card, ...], at: Point, played: Card | None = None) -> None:
        for x, card in zip(spread(at[0], len(cards), SMALL + 8), cards, strict=True):
            ring = GOLD if card == played else None
            self.canvas.card(sprites.face(card, self.style, SMALL), (x, at[1]), ring)

    def stock(self, face_up: Card, left: int) -> None:
        """At the top left, over the face-up card. Once they are gone, only the sign of trumps."""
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
        """At the bottom left, the viewer's side first. The deal's `points` go under the totals."""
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
