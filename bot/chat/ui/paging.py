"""Lists that are too long for one message, and the arrows that turn their pages."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.chat.ui.buttons import Action, Button, button

BUTTONS_A_PAGE = 8
_ARROWS = (("⏪", -5), ("◀️", -1), ("▶️", 1), ("⏩", 5))

_T = TypeVar("_T")


def pages_of(items: Sequence[_T], length: int) -> list[Sequence[_T]]:
    """Cuts the items into pages. An empty list has one empty page."""
    return [items[start : start + length] for start in range(0, len(items) or 1, length)]


def page_arrows(page: int, pages: int, to: Callable[[int], Action]) -> list[Button]:
    """Returns the arrows around this page, each with the number of the page that it leads to."""
    return [
        button(f"{arrow} {page + step + 1}", to(page + step))
        for arrow, step in _ARROWS
        if 0 <= page + step < pages
    ]


def from_offset(
    items: Sequence[_T], offset: int, to: Callable[[int], Action], length: int = BUTTONS_A_PAGE
) -> tuple[Sequence[_T], list[Button]]:
    """Returns a page of items from that offset on, and the arrows to the rest."""
    start = offset if offset < len(items) else 0
    end = start + length
    back = [button("◀️", to(max(start - length, 0)))] if start else []
    return items[start:end], back + ([button("▶️", to(end))] if end < len(items) else [])
