"""What every page of the organiser's panel is rendered with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.chat.tournaments.buttons import OpenPage, Organise, PageName
from bot.chat.tournaments.text import TournamentText
from bot.chat.ui.buttons import Button, Keyboard, Style, button, choice
from bot.chat.ui.paging import BUTTONS_A_PAGE, from_offset
from bot.chat.ui.times import spelt_out
from bot.links import WebLinks
from bot.services.tournaments.organiser import OrganiserAction
from bot.services.tournaments.state import TournamentState
from bot.texts import Texts
from bot.texts.markup import bold
from bot.texts.terms import phrase
from storage.database import Transaction
from storage.tournaments.settings import described
from storage.tournaments.tournaments import Tournament

_T = TypeVar("_T")

Content = tuple[str, Keyboard]


@dataclass(frozen=True)
class PanelPage:
    """The page that is being rendered, with shortcuts for its buttons."""

    tx: Transaction
    text: TournamentText
    at: OpenPage
    now: float
    links: WebLinks | None = None  # None without the web pages.

    @property
    def t(self) -> Texts:
        return self.text.t

    @property
    def state(self) -> TournamentState:
        return self.text.state

    @property
    def tournament(self) -> Tournament:
        return self.state.tournament

    @property
    def subject(self) -> int:
        """The entry, match, person or team that the page is about. No such thing has the id 0."""
        return self.at.subject or 0

    def to(self, label: str, page: PageName | str, subject: int | None = None) -> Button:
        return button(label, OpenPage(tournament=self.state.id, page=page, subject=subject))

    def back(
        self, page: PageName | str = PageName.MAIN, subject: int | None = None
    ) -> list[Button]:
        return [self.to(self.t("‹ Back"), page, subject)]

    def moved(self, label: str, offset: int) -> Button:
        return button(label, self.at.but(offset=offset))

    def choice(self, label: str, action: OrganiserAction, *, chosen: bool) -> Button:
        return choice(label, self.doing(action), chosen=chosen)

    def doing(self, action: OrganiserAction) -> Organise:
        return Organise.of(self.state.id, action)

    def do(self, label: str, action: OrganiserAction, style: Style | None = None) -> Button:
        return button(label, self.doing(action), style)

    def label(self, setting: str) -> str:
        label, _ = described()[setting].words_for(self.state.competition.kind)
        return phrase(self.t, label)

    def note(self, setting: str) -> str | None:
        _, note = described()[setting].words_for(self.state.competition.kind)
        return phrase(self.t, note) if note else None

    def time(self, moment: float | None) -> str:
        return self.no_value if moment is None else self.text.time(moment, self.now)

    def echo(self, name: str, moment: float | None) -> str | None:
        """Returns a line with a time that was set, in full, so that a slip shows."""
        if moment is None:
            return None
        return f"{name}: {bold(spelt_out(self.t, moment, self.tournament.group.zone, self.now))}"

    @property
    def no_value(self) -> str:
        return self.t.context("a setting with no value", "none")

    def paged(
        self, items: Sequence[_T], length: int = BUTTONS_A_PAGE
    ) -> tuple[Sequence[_T], list[Button]]:
        """Returns the items on this page, and the buttons to the pages beside it."""
        return from_offset(items, self.at.offset, lambda offset: self.at.but(offset=offset), length)
