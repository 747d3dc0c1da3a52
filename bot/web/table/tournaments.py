"""Tells the pages that are between matches where their people stand in their tournaments.

A page at a table in play is told nothing, so a card costs no more for being in a tournament.
"""

import asyncio
import logging
from dataclasses import asdict
from functools import partial

from bot.services.tournaments import seating
from bot.services.tournaments.state import TournamentState
from bot.services.work import Runner
from bot.tasks import Tasks
from bot.texts import Texts
from bot.texts.markup import to_plain
from bot.views.prospects import prospects, table_result
from bot.views.tournament import TournamentView
from bot.web.table.feeds import Page
from bot.web.table.hub import Hub
from storage.database import Transaction
from storage.errors import Damaged

_log = logging.getLogger(__name__)
_PAGES_AT_ONCE = 10  # A card that comes meanwhile waits for these only.

_Loaded = tuple[TournamentState, dict[int, seating.Wanted]]


class Tournaments:
    """Sends the `tournament` frames. Changes that pile up cost one reading of a tournament."""

    def __init__(self, hub: Hub, runner: Runner, tasks: Tasks) -> None:
        self._hub = hub
        self._runner = runner
        self._tasks = tasks
        self._is_telling = False

    async def greet(self, tx: Transaction, page: Page) -> None:
        """Tells a page that has just turned to the home screen, or to a match that is over."""
        if not page.is_between_matches:
            return
        if page.feed is None:
            ids = [tournament.id for tournament in await tx.tournaments.followed_by(page.person_id)]
        else:
            ids = [n for n in [page.feed.table.tournament_id] if n is not None]
        self._hub.changed_tournaments.update(ids)
        page.tournaments_told.clear()
        self.tell_soon()

    def tell_soon(self) -> None:
        if self._hub.changed_tournaments and not self._is_telling:
            self._is_telling = True
            self._tasks.spawn(self._tell_all())

    async def _tell_all(self) -> None:
        try:
            while self._hub.changed_tournaments:
                tournament_id = self._hub.changed_tournaments.pop()
                try:
                    if loaded := await self._runner.read(partial(self._load, tournament_id)):
                        await self._tell(*loaded)
                except Damaged:
                    raise
                except Exception:  # The other tournaments, and every table, must go on.
                    _log.exception("Tournament %d could not be shown on its pages.", tournament_id)
        finally:
            self._is_telling = False

    async def _load(self, tournament_id: int, tx: Transaction) -> _Loaded | None:
        if not any(page.is_between_matches for each in self._hub.pages.values() for page in each):
            return None
        if (tournament := await tx.tournaments.find(tournament_id)) is None:
            return None
        state = await TournamentState.of(tx, tournament)
        return state, await seating.without_a_table(tx, state)

    async def _tell(self, state: TournamentState, wanted: dict[int, seating.Wanted]) -> None:
        pages = [page for person in state.people for page in self._hub.pages.get(person, ())]
        views = dict[Texts, TournamentView]()
        for count, page in enumerate((page for page in pages if page.is_between_matches), 1):
            if state.tournament.group.id not in page.banned_from and page.is_open:
                self._tell_page(
                    page, views.setdefault(page.t, TournamentView(page.t, state)), wanted
                )
            if count % _PAGES_AT_ONCE == 0:
                await asyncio.sleep(0)

    def _tell_page(
        self, page: Page, view: TournamentView, wanted: dict[int, seating.Wanted]
    ) -> None:
        found = prospects(view, page.person_id, wanted, self._runner.clock.now())
        table = page.feed.table if page.feed else None
        is_here = table is not None and table.tournament_id == found.id
        told = asdict(found) | {
            "lines": [to_plain(line) for line in found.lines],
            "result": table_result(view, page.person_id, table) if table and is_here else None,
        }
        if page.tournaments_told.get(found.id) != told:
            page.tournaments_told[found.id] = told
            page.send("tournament", **told)
