"""Spots the second half of a double tap, when it lands on a button that the first brought there.

Telegram sends the message's keyboard with each tap, so two taps are all that it takes to tell.
"""

from collections import OrderedDict
from dataclasses import dataclass

import telegram

from bot.chat.ui.buttons import split_owner, unpack

GUARD_SECONDS = 0.7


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
        """When rows come or go, either end of the keyboard may be the one that stays put."""
        return self.from_top == other.from_top or self.from_bottom == other.from_bottom

    def is_as_wide_as(self, other: "_Spot") -> bool:
        return (self.left, self.right) == (other.left, other.right)

    def does_the_same_as(self, other: "_Spot") -> bool:
        mine, theirs = (unpack(split_owner(spot.data)[0]) for spot in (self, other))
        return mine is not None and mine.is_same_button(theirs)


@dataclass(frozen=True, slots=True)
class _Touch:
    """A tap, with the keyboard that it was made on."""

    at: float
    spot: _Spot
    keyboard: list[_Spot]


class DoubleTaps:
    """Remembers each person's last tap on each message, for as long as the guard lasts."""

    def __init__(self) -> None:
        self._last: OrderedDict[tuple[int, int, int], _Touch] = OrderedDict()  # Oldest first.

    def is_slip(self, query: telegram.CallbackQuery, now: float) -> bool:
        """Whether this tap, which arrives now, must not act. A slip does not prolong the guard."""
        while self._last and now - next(iter(self._last.values())).at >= GUARD_SECONDS:
            self._last.popitem(last=False)
        message = query.message
        if not isinstance(message, telegram.Message) or message.reply_markup is None:
            return False
        keyboard = _spots(message.reply_markup)
        spot = next((spot for spot in keyboard if spot.data == query.data), None)
        if spot is None:  # They still see the old keyboard, so nothing has moved for them.
            return False
        key, touch = (query.from_user.id, message.chat.id, message.id), _Touch(now, spot, keyboard)
        if (first := self._last.get(key)) and _came_under_the_finger(first, touch):
            return True
        self._last[key] = touch
        self._last.move_to_end(key)
        return False


def _spots(markup: telegram.InlineKeyboardMarkup) -> list[_Spot]:
    rows = markup.inline_keyboard
    return [
        _Spot(str(b.callback_data), b.text, y, len(rows) - 1 - y, x / len(row), (x + 1) / len(row))
        for y, row in enumerate(rows)
        for x, b in enumerate(row)
        if b.callback_data
    ]


def _came_under_the_finger(first: _Touch, second: _Touch) -> bool:
    old, new = first.spot, second.spot
    if new.right <= old.left or old.right <= new.left:
        return False  # The finger has moved sideways.
    if new.does_the_same_as(old) and (new.label == old.label or new.is_as_wide_as(old)):
        return False
    if new.shares_a_row_with(old):
        return True
    if new.from_top + new.from_bottom == old.from_top + old.from_bottom:
        return False  # The rows are where they were, so the finger has moved to another.
    return not any(
        new.shares_a_row_with(spot) and new.is_as_wide_as(spot) and new.does_the_same_as(spot)
        for spot in first.keyboard
    )
