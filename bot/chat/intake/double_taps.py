"""Spots the second half of a double tap, when it lands on a button that the first brought there.

A button gets there in two ways: the keyboard changes, or the chat scrolls because a message comes
or goes. Telegram sends the keyboard with each tap, and delivery reports what it does to the chat.
"""

import math
from collections import OrderedDict
from dataclasses import dataclass

import telegram

from bot.chat.ui.buttons import split_owner, unpack
from bot.chat.ui.screen import Rendered

GUARD_SECONDS = 0.7
_LINES_A_ROW = 2  # A row of buttons is about as tall as two lines of text.


@dataclass(frozen=True, slots=True)
class _Spot:
    """A button, and where it is. A row's buttons share its width equally."""

    data: str
    label: str
    from_top: int
    from_bottom: int
    left: float
    right: float

    def shares_a_row_with(self, other: "_Spot") -> bool:
        """Returns whether the two are in one row, counting from either end of the keyboard."""
        return self.from_top == other.from_top or self.from_bottom == other.from_bottom

    def is_as_wide_as(self, other: "_Spot") -> bool:
        return (self.left, self.right) == (other.left, other.right)

    def does_the_same_as(self, other: "_Spot") -> bool:
        mine, theirs = (unpack(split_owner(spot.data)[0]) for spot in (self, other))
        return mine is not None and mine.is_same_button(theirs)


@dataclass(slots=True)
class _Touch:
    """A tap, with the message and the keyboard that it was made on."""

    at: float
    message_id: int
    spot: _Spot
    keyboard: list[_Spot]
    scrolled_at: float = math.inf  # When the chat first moved under the finger afterwards.


class DoubleTaps:
    """Remembers each person's last tap in each chat, for as long as the guard lasts."""

    def __init__(self) -> None:
        # By chat and then by person. The chat with the newest tap comes last.
        self._touches: OrderedDict[int, dict[int, _Touch]] = OrderedDict()

    def is_slip(self, query: telegram.CallbackQuery, now: float) -> bool:
        """Returns whether this tap must not act. A slip does not prolong the guard."""
        while self._touches and not self._recent(oldest := next(iter(self._touches)), now):
            del self._touches[oldest]
        message = query.message
        if not isinstance(message, telegram.Message) or message.reply_markup is None:
            return False
        keyboard = _spots(message.reply_markup)
        spot = next((spot for spot in keyboard if spot.data == query.data), None)
        if spot is None:  # They still see the old keyboard, so nothing has moved for them.
            return False
        recent, touch = self._recent(message.chat.id, now), _Touch(now, message.id, spot, keyboard)
        if (first := recent.get(query.from_user.id)) and _came_under_the_finger(first, touch):
            return True
        self._touches[message.chat.id] = recent | {query.from_user.id: touch}
        self._touches.move_to_end(message.chat.id)
        return False

    def note_redraw(
        self, chat_id: int, message_id: int | None, rendered: Rendered | None, now: float
    ) -> None:
        """Hears that the bot is about to send (with no id), edit or delete (with no content)."""
        for touch in self._touches.get(chat_id, {}).values():
            if _scrolls(touch, message_id, rendered):
                touch.scrolled_at = min(touch.scrolled_at, now)

    def _recent(self, chat_id: int, now: float) -> dict[int, _Touch]:
        touches = self._touches.get(chat_id, {}).items()
        return {person: touch for person, touch in touches if now - touch.at < GUARD_SECONDS}


def _spots(markup: telegram.InlineKeyboardMarkup) -> list[_Spot]:
    rows = markup.inline_keyboard
    return [
        _Spot(str(b.callback_data), b.text, y, len(rows) - 1 - y, x / len(row), (x + 1) / len(row))
        for y, row in enumerate(rows)
        for x, b in enumerate(row)
        if b.callback_data
    ]


def _scrolls(touch: _Touch, message_id: int | None, rendered: Rendered | None) -> bool:
    """Returns whether the change slides something else under the finger."""
    if message_id is None:  # A chat hangs from its bottom, so a new message lifts the rest.
        return True
    if rendered is None:
        return message_id >= touch.message_id
    if message_id != touch.message_id or rendered.picture:
        return False
    height = len(rendered.buttons) + len(rendered.text.splitlines()) / _LINES_A_ROW
    return height <= touch.spot.from_bottom


def _came_under_the_finger(first: _Touch, second: _Touch) -> bool:
    old, new = first.spot, second.spot
    has_scrolled = first.scrolled_at < second.at
    if new.does_the_same_as(old) and (new.label == old.label or new.is_as_wide_as(old)):
        return False
    if second.message_id != first.message_id:
        return has_scrolled  # Messages differ in width, so their buttons' places say nothing.
    if new.right <= old.left or old.right <= new.left:
        return False  # The finger has moved sideways.
    if has_scrolled or new.shares_a_row_with(old):
        return True
    if new.from_top + new.from_bottom == old.from_top + old.from_bottom:
        return False  # The rows are where they were, so the finger has moved to another.
    return not any(
        new.shares_a_row_with(spot) and new.is_as_wide_as(spot) and new.does_the_same_as(spot)
        for spot in first.keyboard
    )
