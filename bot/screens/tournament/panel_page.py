"""What every page of the organiser's panel is drawn with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.screens.drawing import Button, Keyboard, Style, button
from bot.screens.tournament.actions import Order, Page, Turn
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText
from bot.texts import Texts
from storage.tournaments.logbook import Deed
from storage.transaction import Transaction

_PAGE_LENGTH = 8

_T = TypeVar("_T")

Content = tuple[str, Keyboard]


@dataclass(frozen=True)
class PanelPage:
    tx: Transaction
    text: TournamentText
    at: Turn
    now: float

    @property
    def t(self) -> Texts:
        return self.text.t

    @property
    def sheet(self) -> Sheet:
        return self.text.sheet

    def to(self, label: str, page: Page, subject: int | None = None) -> Button:
        return button(label, Turn(tournament=self.sheet.id, page=page, subject=subject))

    def back(self, page: Page = Page.MAIN, subject: int | None = None) -> list[Button]:
        return [self.to(self.t("‹ Back"), page, subject)]

    def moved(self, label: str, offset: int) -> Button:
        return button(label, self.at.model_copy(update={"offset": offset}))

    def order(self, deed: Deed, subject: int | None = None, value: int | None = None) -> Order:
        return Order(tournament=self.sheet.id, deed=deed, subject=subject, value=value)

    def do(
        self,
        label: str,
        deed: Deed,
        subject: int | None = None,
        value: int | None = None,
        style: Style | None = None,
    ) -> Button:
        return button(label, self.order(deed, subject, value), style)

    def paged(self, items: Sequence[_T]) -> tuple[Sequence[_T], list[Button]]:
        """The items on this page, and the buttons to the pages beside it."""
        start = self.at.offset if self.at.offset < len(items) else 0
        end = start + _PAGE_LENGTH
        arrows = [self.moved("◀️", max(start - _PAGE_LENGTH, 0))] if start else []
        return items[start:end], arrows + ([self.moved("▶️", end)] if end < len(items) else [])
