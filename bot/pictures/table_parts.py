"""The parts that a table's pictures share: the title bar, a column for each seat, and the cards."""

from collections.abc import Sequence

from bot.pictures import sprites
from bot.pictures.canvas import Canvas, Point, spread
from bot.pictures.font import lettering
from bot.pictures.palette import FELT, FELT_DARK, GOLD, INK, MIST, NIGHT, SIDES, WHITE
from bot.pictures.scenes import DeckStyle, SeatLabel, TableWords
from bot.pictures.sprites import MEDIUM, SMALL, TINY
from engine.cards import Card
from engine.variants import Variant

WIDTH = 720  # About 2.5 pixels to a point of a phone's screen, so 21 is the smallest type size.
STRIP = 88  # The height of the strip about trumps.
STRIP_CARD = 36  # How far from the left its card lies.
TINY_STEP = TINY + 1
_BAR = 42
_NAME, _SECOND_LINE = 34, 24
_WIDEST_COLUMN = 220
_MARK = 26


def seats_bottom(variant: Variant) -> int:
    """Returns where the seats' columns end, with the word under the winning card."""
    return _BAR + 4 + _plate_height(variant) + 6 + sprites.card_height(MEDIUM) + 20


def _plate_height(variant: Variant) -> int:
    """Returns the height of a name's plate. Chiamata adds a line for a total and a role."""
    return _NAME + _SECOND_LINE * variant.has_auction


class TableCanvas(Canvas):
    """A table with its seats in a row, in the order of play from the seat `first`."""

    quality = 52  # Its type is large, and one is sent for every card played.

    shows_values = False

    def __init__(
        self, height: int, variant: Variant, first: int, style: DeckStyle, words: TableWords
    ) -> None:
        # A flat background is quicker to make and to encode than a shaded one.
        super().__init__(height, WIDTH, FELT)
        self.variant, self.style, self.words = variant, style, words
        self.column = min(WIDTH // variant.players, _WIDEST_COLUMN)
        self._columns = spread(WIDTH // 2, variant.players, self.column)
        self._first = first

    def place(self, seat: int) -> Point:
        """Returns where this seat's card lies."""
        y = seats_bottom(self.variant) - 20 - sprites.card_height(MEDIUM) // 2
        return self._columns[(seat - self._first) % self.variant.players], y

    def bar(
        self, title: str, label: str, figures: Sequence[tuple[int, str]], urgent: bool = False
    ) -> None:
        """Draws the title and, at the right, a label and each side's figure in its colour."""
        self.fill((0, 0, WIDTH, _BAR), GOLD if urgent else NIGHT)
        right, y = WIDTH - 4, _BAR // 2
        for side, figure in reversed(figures):
            room = 450 // len(figures) - 12
            width = max(lettering(figure, 28, room).width + 12, 48)
            self.panel((right - width // 2, y), (width, _BAR - 8), SIDES[side], 8)
            self.text(figure, (right - width // 2, y), 28, room)
            right -= width + 4
        if label and right > WIDTH * 0.6:
            right -= lettering(label, 22, 170).width + 4
            self.text(label, (right, y), 22, 170, INK if urgent else MIST, "left")
        self.text(title, (10, y), 30, right - 20, INK if urgent else WHITE, "left")

    def plate(self, seat: int, label: SeatLabel, total: str = "", role: str = "") -> None:
        """Draws a name in its side's colour."""
        x, top, width = self.place(seat)[0], _BAR + 4, self.column - 4
        height = _plate_height(self.variant)
        self.panel((x, top + height // 2), (width, height), SIDES[self.variant.side_of(seat)], 8)
        marks = [name for name, on in (("computer", label.computer), ("away", label.away)) if on]
        room, y = width - 4 - len(marks) * _MARK, top + _NAME // 2
        left = x - (lettering(label.name, 26, room).width + len(marks) * _MARK) // 2
        for mark in marks:
            self.icon(mark, (left + _MARK // 2, y), _MARK - 4)
            left += _MARK
        self.text(label.name, (left, y), 26, room, WHITE, "left")
        y = top + height - _SECOND_LINE // 2 - 2
        if role:
            room = width - (52 if total else 8)
            at = (x + (width - room) // 2 - 4, y)
            self.panel(at, (room, _SECOND_LINE - 2), WHITE, 6)
            self.text(role, at, 22, room, INK)
        self.text(total, (x - width // 2 + 24 if role else x, y), 24, 48 if role else width)

    def face(self, card: Card, width: int, at: Point, word: str = "", ring: str = GOLD) -> None:
        """Draws a card. One with a `word` has a border, and the word at its foot."""
        if word:
            self.frame(width, at, word, ring)
        left, top = at[0] - width // 2, at[1] - sprites.card_height(width) // 2
        for down, image, mask in sprites.face_parts(card, self.style, width):
            self._image.paste(image, (left, top + down), mask)
        if self.shows_values and width > SMALL:
            corner = left + width - 22, top + sprites.card_height(width) - 20
            self.tag(str(card.points), corner, 24, width, GOLD if card.points else NIGHT)

    def frame(self, width: int, at: Point, word: str, colour: str = GOLD) -> None:
        """Draws a border for a card, widened at the foot to hold a word."""
        height = sprites.card_height(width)
        self.panel((at[0], at[1] + 8), (width + 6, height + 22), colour, 10)
        self.text(word, (at[0], at[1] + height // 2 + 8), 21, width + 6, INK)

    def gap(self, seat: int, has_turn: bool, is_empty: bool = True) -> None:
        """Draws the place of a card that is not played yet."""
        at, height = self.place(seat), sprites.card_height(MEDIUM)
        if has_turn:
            self.panel(at, (MEDIUM + 6, height + 6), WHITE)
        self.panel(at, (MEDIUM, height), FELT_DARK, 9)
        if has_turn and is_empty:
            self.text("?", at, 56, MEDIUM)

    def tiny_cards(
        self, cards: Sequence[Card], at: Point, in_a_row: int, best: Card | None = None
    ) -> None:
        """Draws rows of small cards, the first centred on `at`, with all but the `best` dimmed."""
        height = sprites.card_height(TINY)
        for row, start in enumerate(range(0, len(cards), in_a_row)):
            some, y = cards[start : start + in_a_row], at[1] + row * (height + 3)
            for x, card in zip(spread(at[0], len(some), TINY_STEP), some, strict=True):
                self.face(card, TINY, (x, y))
                if best and card != best:
                    self.panel((x, y), (TINY, height), FELT, 4, 0.3)

    def strip(
        self, top: int, card: Card | None, notes: Sequence[str], room: int, is_news: bool = False
    ) -> None:
        """Draws the card that sets trumps, face down while unknown, and a line or two about it."""
        self.fill((0, top, WIDTH, top + STRIP), GOLD if is_news else FELT_DARK)
        y = top + STRIP // 2
        if card:
            self.face(card, SMALL, (STRIP_CARD, y))
        else:
            self.put(sprites.back(self.style, SMALL), (STRIP_CARD, y))
        for line, note in zip(spread(y, len(notes), 36), notes, strict=True):
            self.text(note, (72, line), 28, room - 78, INK if is_news else WHITE, "left")

    def roles(self, caller: int | None, partner: int | None) -> dict[int | None, str]:
        """Returns the word under the caller's name and the partner's.

        One who is both is the caller.
        """
        return {partner: self.words.partner, caller: self.words.caller}
