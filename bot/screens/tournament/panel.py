"""The organiser's private panel: one message, with many pages."""

from collections.abc import Awaitable, Callable

from bot.screens.drawing import Drawing, Keyboard, button, keyboard
from bot.screens.screen import Reader, Screen
from bot.screens.tournament import panel_pairs, panel_play, panel_settings
from bot.screens.tournament.actions import Export, Page, ShowBracket, Turn
from bot.screens.tournament.board import schedule_lines
from bot.screens.tournament.panel_page import Content, PanelPage
from bot.screens.tournament.podium import podium_lines
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText, private_heading
from bot.texts.markup import italic, lines
from engine.bracket import Kind, fewest_pairs
from storage.tournaments.logbook import Deed
from storage.tournaments.tournament import Phase
from storage.transaction import Transaction

_MOST_HOLD_UPS = 3
_AFTER_THE_END = (Page.PAIRS, Page.PAIR, Page.UNDO, Page.LOG)


class Panel(Screen, kind="panel"):
    at: Turn

    @property
    def key(self) -> str:
        return f"panel:{self.at.tournament}"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        sheet = await Sheet.load(tx, self.at.tournament)
        page = PanelPage(tx, TournamentText(reader.t, sheet), self.at, reader.now)
        is_offered = sheet.tournament.is_live or self.at.page in _AFTER_THE_END
        draw = _PAGES[self.at.page] if is_offered else _ended
        body, buttons = await draw(page)
        heading = private_heading(reader.t, sheet.tournament)
        return Drawing(lines(heading, body), buttons, silent=True, live=True)


async def _main(page: PanelPage) -> Content:
    t, text, sheet, bracket = page.t, page.text, page.sheet, page.sheet.bracket
    if not sheet.tournament.is_live:
        return await _ended(page)
    under_way = await page.tx.bout_tables.slowest_first(sheet.id)
    hold_ups = await panel_play.hold_ups(page, under_way[:_MOST_HOLD_UPS])
    needed = fewest_pairs(bracket.kind, bracket.size, bracket.max_reentries)
    is_short = bracket.kind is Kind.REENTRY and len(bracket.entry_counts) < 2 * needed
    pause = (t("▶️ Resume"), Deed.RESUME) if sheet.tournament.paused else (t("⏸ Pause"), Deed.PAUSE)
    return lines(
        text.terms(),
        text.places(),
        *schedule_lines(text, page.now),
        t.plural(
            "To fill {size} places it takes at least {count} pair.",
            "To fill {size} places it takes at least {count} different pairs.",
            needed,
            size=bracket.size,
        )
        if is_short and bracket.is_open
        else None,
        "",
        *hold_ups,
        panel_play.who_could_reenter(text),
        None if bracket.entries else italic(t("It runs by itself: everything here is optional.")),
    ), keyboard(
        [
            page.to(t("📝 To approve: {count}", count=len(sheet.requests)), Page.REQUESTS)
            if sheet.requests
            else None
        ],
        [page.to(t("🃏 Matches"), Page.MATCHES), page.to(t("👥 Pairs"), Page.PAIRS)],
        [page.to(t("⚙️ Settings"), Page.SETTINGS), page.do(*pause)],
        [
            page.to(t("🔒 Close registration"), Page.CLOSE)
            if bracket.is_open and bracket.entries
            else None
        ],
        *_records(page),
        [page.to(t("🔄 Refresh"), Page.MAIN), page.to(t("✖️ Call it off"), Page.CANCEL)],
    )


async def _ended(page: PanelPage) -> Content:
    is_cancelled = page.sheet.tournament.phase is Phase.CANCELLED
    outcome = (
        [page.t("✖️ The tournament is cancelled.")] if is_cancelled else podium_lines(page.text)
    )
    pairs = page.to(page.t("👥 Pairs"), Page.PAIRS)
    return lines(page.text.terms(), "", *outcome), keyboard([pairs], *_records(page))


def _records(page: PanelPage) -> Keyboard:
    t, tournament = page.t, page.sheet.tournament
    may_undo = tournament.phase is not Phase.CANCELLED and panel_play.undoable(page)
    return keyboard(
        [
            button(t("📊 Bracket"), ShowBracket(tournament=tournament.id)),
            page.to(t("↩️ Undo"), Page.UNDO) if may_undo else None,
        ],
        [button(t("📄 CSV"), Export(tournament=tournament.id)), page.to(t("📜 Log"), Page.LOG)],
    )


async def _confirm_cancel(page: PanelPage) -> Content:
    t = page.t
    yes = page.do(t("Yes, cancel it"), Deed.CANCEL, value=1, style="danger")
    return t(
        "Cancel the tournament for everyone? Its matches stop. This can't be undone."
    ), keyboard([yes, page.to(t("No, keep it"), Page.MAIN)])


_PAGES: dict[Page, Callable[[PanelPage], Awaitable[Content]]] = {
    Page.MAIN: _main,
    Page.CANCEL: _confirm_cancel,
    Page.SETTINGS: panel_settings.settings,
    Page.NAME: panel_settings.name,
    Page.CAP: panel_settings.cap,
    Page.HOLD: panel_settings.hold,
    Page.CLOCKS: panel_settings.clocks,
    Page.FORMATS: panel_settings.formats,
    Page.FORMAT: panel_settings.one_format,
    Page.START_TIME: panel_settings.pick_time,
    Page.CLOSING_TIME: panel_settings.pick_time,
    Page.DEADLINES: panel_settings.deadlines,
    Page.DEADLINE: panel_settings.pick_time,
    Page.TIME_ZONE: panel_settings.time_zone,
    Page.REQUESTS: panel_pairs.requests,
    Page.PAIRS: panel_pairs.pairs,
    Page.PAIR: panel_pairs.pair,
    Page.SUBSTITUTE: panel_pairs.substitute,
    Page.CLOSE: panel_pairs.close,
    Page.MATCHES: panel_play.matches,
    Page.MATCH: panel_play.match,
    Page.UNDO: panel_play.undo,
    Page.LOG: panel_play.log,
}
