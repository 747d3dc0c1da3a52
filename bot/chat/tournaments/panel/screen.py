"""The panel itself, its first page, and which function renders each of the others."""

from collections.abc import Awaitable, Callable

from bot.chat.tournaments.buttons import GetSpreadsheet, OpenPage, Page
from bot.chat.tournaments.panel import matches, pairs, settings
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import TournamentText, pairs_needed, private_heading
from bot.chat.ui.buttons import Keyboard, button, keyboard
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments.organiser import Cancel, Pause, Resume
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import italic, lines
from engine.bracket import Kind, fewest_pairs
from storage.database import Transaction
from storage.tournaments.tournaments import Phase

_MOST_HOLD_UPS = 3
_QUESTIONS = (Page.NAME, Page.TIME_ZONE, Page.START_TIME, Page.CLOSING_TIME, Page.DEADLINE)
_AFTER_THE_END = (Page.PAIRS, Page.PAIR, Page.UNDO, Page.LOG)


class Panel(Screen, kind="panel"):
    at: OpenPage

    @property
    def key(self) -> str:
        return f"panel:{self.at.tournament}"

    @property
    def question(self) -> OpenPage | None:
        return self.at if self.at.page in _QUESTIONS else None

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        state = await TournamentState.load(tx, self.at.tournament)
        if reader.person and state.has_left_group(reader.person.id):
            return None
        page = PanelPage(tx, TournamentText(reader.t, state), self.at, reader.now)
        is_offered = state.tournament.is_live or self.at.page in _AFTER_THE_END
        render = _PAGES[self.at.page] if is_offered else _ended
        body, buttons = await render(page)
        heading = private_heading(reader.t, state.tournament)
        return Rendered(lines(heading, body), buttons, silent=True, live=True)


async def _main(page: PanelPage) -> Content:
    t, text, state, bracket = page.t, page.text, page.state, page.state.bracket
    if not state.tournament.is_live:
        return await _ended(page)
    under_way = await page.tx.bout_tables.slowest_first(state.id)
    hold_ups = await matches.hold_ups(page, under_way[:_MOST_HOLD_UPS])
    needed = fewest_pairs(bracket.kind, bracket.size, bracket.max_reentries)
    is_short = bracket.kind is Kind.REENTRY and len(bracket.entry_counts) < 2 * needed
    pause = (t("▶️ Resume"), Resume()) if state.tournament.paused else (t("⏸ Pause"), Pause())
    body = lines(
        text.terms(),
        text.places(),
        *text.schedule(page.now),
        pairs_needed(t, bracket.size, needed) if is_short and bracket.is_open else None,
        "",
        *hold_ups,
        text.could_reenter(),
        None if bracket.entries else italic(t("It runs by itself: everything here is optional.")),
    )
    approve = page.to(t("📝 To approve: {count}", count=len(state.requests)), Page.REQUESTS)
    close = page.to(t("🔒 Close registration"), Page.CLOSE)
    return body, keyboard(
        [approve if state.requests else None],
        [page.to(t("🃏 Matches"), Page.MATCHES), page.to(t("👥 Pairs"), Page.PAIRS)],
        [page.to(t("⚙️ Settings"), Page.SETTINGS), page.do(*pause)],
        [close if bracket.is_open and bracket.entries else None],
        *await _records(page),
        [page.to(t("🔄 Refresh"), Page.MAIN), page.to(t("✖️ Call it off"), Page.CANCEL)],
    )


async def _ended(page: PanelPage) -> Content:
    t, text = page.t, page.text
    is_cancelled = page.tournament.phase is Phase.CANCELLED
    outcome = [t("✖️ The tournament is cancelled.")] if is_cancelled else text.podium()
    to_pairs = page.to(t("👥 Pairs"), Page.PAIRS)
    return lines(text.terms(), "", *outcome), keyboard([to_pairs], *await _records(page))


async def _records(page: PanelPage) -> Keyboard:
    t, tournament = page.t, page.tournament
    may_undo = tournament.phase is not Phase.CANCELLED and await matches.undo_buttons(page)
    undo = page.to(t("↩️ Undo"), Page.UNDO) if may_undo else None
    csv = button(t("📄 CSV"), GetSpreadsheet(tournament=tournament.id))
    return keyboard([page.text.bracket_button(), undo], [csv, page.to(t("📜 Log"), Page.LOG)])


async def _confirm_cancel(page: PanelPage) -> Content:
    t = page.t
    yes = page.do(t("Yes, cancel it"), Cancel(), "danger")
    question = t("Cancel the tournament for everyone? Its matches stop. This can't be undone.")
    return question, keyboard([yes, page.to(t("No, keep it"), Page.MAIN)])


_PAGES: dict[Page, Callable[[PanelPage], Awaitable[Content]]] = {
    Page.MAIN: _main,
    Page.CANCEL: _confirm_cancel,
    Page.SETTINGS: settings.settings,
    Page.NAME: settings.name,
    Page.CAP: settings.cap,
    Page.HOLD: settings.hold,
    Page.CLOCKS: settings.clocks,
    Page.FORMATS: settings.formats,
    Page.FORMAT: settings.one_format,
    Page.START_TIME: settings.pick_time,
    Page.CLOSING_TIME: settings.pick_time,
    Page.DEADLINES: settings.deadlines,
    Page.DEADLINE: settings.pick_time,
    Page.TIME_ZONE: settings.time_zone,
    Page.REQUESTS: pairs.requests,
    Page.PAIRS: pairs.pairs,
    Page.PAIR: pairs.pair,
    Page.SUBSTITUTE: pairs.substitute,
    Page.CLOSE: pairs.close,
    Page.MATCHES: matches.matches,
    Page.MATCH: matches.match,
    Page.UNDO: matches.undo,
    Page.LOG: matches.log,
}
