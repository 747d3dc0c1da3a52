"""The panel itself, its first page, and which function renders each of the others."""

from collections.abc import Awaitable, Callable

from bot.chat.tournaments.buttons import GetSpreadsheet, OpenPage, Page
from bot.chat.tournaments.panel import (
    closing,
    co_organisers,
    door,
    formats,
    guests,
    log,
    matches,
    pairs,
    regulars,
    results,
    settings,
    sheets,
    standings,
    times,
    wall,
)
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.panel.typed import asks_for_a_value
from bot.chat.tournaments.standstill import take_up_button
from bot.chat.tournaments.text import TournamentText, pairs_needed, private_heading
from bot.chat.ui.buttons import Button, button, keyboard
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments.organiser import Cancel, Pause, Resume
from bot.services.tournaments.rounds import CallRound
from bot.services.tournaments.settings import EraseNameAndNotice
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import italic, lines
from bot.texts.terms import cancellation_note
from bot.views.podium import podium_lines
from engine.tournament.estimate import fewest_entrants
from storage.database import Transaction
from storage.tournaments.tournaments import Phase

_MOST_HOLD_UPS = 3
_MOST_BUTTONS = 12
_QUESTIONS = (
    Page.TIME_ZONE,
    Page.SUBSTITUTE,
    Page.ADD,
    Page.SCORE,
    Page.GUEST,
    Page.TEAM,
    Page.PICK_TEAM,
    Page.JOIN_GUEST,
)
_AFTER_THE_END = (
    Page.PAIRS,
    Page.PAIR,
    Page.UNDO,
    Page.LOG,
    Page.PAYMENTS,
    Page.PRINT,
    Page.WALL,
    Page.REVOKE_WALL,
    Page.RESULTS,
    Page.PLAYED,
    Page.SCORE,
    Page.GUEST,
    Page.ERASE_GUEST,
    Page.SAME_AS,
    Page.SOMEONE_ELSE,
    Page.JOIN_GUEST,
    Page.TEAM,
    Page.ERASE_TEAM,
    Page.PICK_TEAM,
    Page.TIES,
    Page.TIE,
    Page.TEAM_TIE,
)


class Panel(Screen, kind="panel"):
    at: OpenPage

    @property
    def key(self) -> str:
        return f"panel:{self.at.tournament}"

    @property
    def question(self) -> OpenPage | None:
        return self.at if self.at.page in _QUESTIONS or asks_for_a_value(self.at) else None

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        state = await TournamentState.load(tx, self.at.tournament)
        if reader.person and not state.organises(reader.person.id):
            return None
        page = PanelPage(tx, TournamentText(reader.t, state), self.at, reader.now, reader.links)
        is_offered = state.tournament.is_live or self.at.page in _AFTER_THE_END
        # A button may name a page that an earlier release had.
        other = settings.one_setting if settings.has_own_page(self.at.page) else _main
        render = _PAGES.get(self.at.page, other) if is_offered else _ended
        body, buttons = await render(page)
        heading = private_heading(reader.t, state.tournament)
        return Rendered(lines(heading, body), buttons, silent=True, live=True)


async def _main(page: PanelPage) -> Content:
    t, text, state, competition = page.t, page.text, page.state, page.state.competition
    if not state.tournament.is_live:
        return await _ended(page)
    cards = state.tournament.cards
    under_way = [] if cards else await matches.in_play(page)
    hold_ups = await matches.hold_ups(page, under_way[:_MOST_HOLD_UPS])
    enough = competition.settings.entry_size * fewest_entrants(competition.settings)
    is_short = competition.is_open and len(competition.entry_counts) < enough
    body = lines(
        text.terms(),
        None if cards and competition.takes_latecomers else text.places(),
        *text.schedule(page.now),
        text.here_count() if competition.at_the_door else None,
        pairs_needed(t, competition.settings) if is_short else None,
        await door.takings(page),
        "",
        *hold_ups,
        text.could_reenter(),
        None
        if competition.entries or cards or state.requests
        else italic(t("It runs by itself: everything here is optional.")),
    )
    approve = page.to(t("📝 To approve: {count}", count=len(state.requests)), Page.REQUESTS)
    close = page.to(t("🔒 Close registration"), Page.CLOSE)
    number = competition.round_to_call or 0
    call = page.do(t("🔔 Call round {number}", number=number), CallRound(number=number))
    has_entries = competition.entries or competition.unpaired
    next_steps = [close if competition.is_open and has_entries else call if number else None]
    if competition.at_the_door:
        next_steps = [door.list_button(page), door.start_button(page)] if has_entries else []
    urgent = ([approve if state.requests else None], *([step] for step in next_steps))
    entrants, more = page.to(text.entrants_label(), Page.PAIRS), page.to(t("More ›"), Page.MORE)
    to_settings, to_results = page.to(t("⚙️ Settings"), Page.SETTINGS), results.results_button(page)
    if not cards:
        return body, keyboard(
            *urgent,
            [await regulars.bring_in_button(page)],
            [page.to(t("🃏 Matches"), Page.MATCHES), entrants],
            [to_settings, _pause_button(page)],
            [text.bracket_button(), await _undo_button(page)],
            [to_results, more],
        )
    resume = [_pause_button(page) if state.tournament.paused else None]
    if competition.before_start or not any(m.is_complete for m in competition.matches.values()):
        return body, keyboard(
            [guests.add_button(page), entrants],
            [await regulars.bring_in_button(page)],
            settings.row_of(page, "room_tables"),
            *urgent,
            resume,
            [to_settings, more],
        )
    rows = keyboard(
        [to_results, await _undo_button(page)],
        *urgent,
        resume,
        [_print_button(page), _wall_button(page)],
        [guests.add_button(page), entrants, more],
    )
    listed, tables = results.first_tables(page, _MOST_BUTTONS - sum(map(len, rows)))
    return lines(body, listed), keyboard(*tables, *rows)


def _pause_button(page: PanelPage) -> Button:
    if page.tournament.paused:
        return page.do(page.t("▶️ Resume"), Resume())
    return page.do(page.t("⏸ Pause"), Pause())


async def _more(page: PanelPage) -> Content:
    cancel = page.to(page.t("✖️ Call it off"), Page.CANCEL)
    # With real cards, the first page gives their room to the tables.
    moved = (
        [page.to(page.t("🃏 Matches"), Page.MATCHES), _pause_button(page)],
        [page.text.bracket_button(), await _undo_button(page)],
        [page.to(page.t("⚙️ Settings"), Page.SETTINGS)],
    )
    rows = (
        *moved * page.tournament.cards,
        [standings.ties_button(page)],
        _records(page),
        [_wall_button(page), cancel],
        page.back(),
    )
    return page.text.terms(), keyboard(*rows)


async def _ended(page: PanelPage) -> Content:
    t, text = page.t, page.text
    is_cancelled = page.tournament.phase is Phase.CANCELLED
    outcome = (
        [cancellation_note(t, page.tournament.cancellation)] if is_cancelled else podium_lines(text)
    )
    erase = page.do(t("🗑 Erase name and venue"), EraseNameAndNotice())
    return lines(text.terms(), await door.takings(page), "", *outcome), keyboard(
        [take_up_button(t, page.state.id) if page.tournament.can_be_taken_up else None],
        [
            page.to(text.entrants_label(), Page.PAIRS),
            None if is_cancelled else results.results_button(page),
        ],
        [text.bracket_button(), await _undo_button(page)],
        [standings.ties_button(page)],
        _records(page),
        [_wall_button(page)],
        [erase if page.tournament.settings.name or page.tournament.settings.notice else None],
    )


async def _undo_button(page: PanelPage) -> Button | None:
    may_undo = page.tournament.phase is not Phase.CANCELLED and await matches.undo_buttons(page)
    return page.to(page.t("↩️ Undo"), Page.UNDO) if may_undo else None


def _print_button(page: PanelPage) -> Button:
    return page.to(page.t("🖨 Print"), Page.PRINT)


def _wall_button(page: PanelPage) -> Button:
    return page.to(page.t("📺 Wall page"), Page.WALL)


def _records(page: PanelPage) -> list[Button]:
    csv = button(page.t("📄 CSV"), GetSpreadsheet(tournament=page.state.id))
    return [_print_button(page), csv, page.to(page.t("📜 Log"), Page.LOG)]


async def _confirm_cancel(page: PanelPage) -> Content:
    t = page.t
    yes = page.do(t("Yes, cancel it"), Cancel(), "danger")
    question = t("Cancel the tournament for everyone? Its matches stop. This can't be undone.")
    return question, keyboard([yes, page.to(t("No, keep it"), Page.MAIN)])


_PAGES: dict[str, Callable[[PanelPage], Awaitable[Content]]] = {
    Page.MAIN: _main,
    Page.CANCEL: _confirm_cancel,
    Page.SETTINGS: settings.settings,
    Page.MORE: _more,
    Page.REGISTRATION: settings.registration,
    Page.PLAY: settings.play,
    Page.GAME: settings.game,
    Page.DEALS: formats.exact_deals,
    Page.OPTIONS: settings.rounds,
    Page.SWAP: pairs.swap,
    Page.HOLD: settings.hold,
    Page.FORMATS: formats.formats,
    Page.FORMAT: formats.one_format,
    Page.TIME_ZONE: times.time_zone,
    Page.REQUESTS: pairs.requests,
    Page.PAIRS: pairs.pairs,
    Page.PAIR: pairs.pair,
    Page.SUBSTITUTE: pairs.substitute,
    Page.CLOSE: closing.close,
    Page.MATCHES: matches.matches,
    Page.MATCH: matches.match,
    Page.UNDO: matches.undo,
    Page.LOG: log.log,
    Page.RESULTS: results.results,
    Page.SCORE: results.score,
    Page.PLAYED: results.played,
    Page.ADD: guests.add,
    Page.PAYMENTS: door.entry_list,
    Page.START: door.start,
    Page.BACK_TO_DOOR: door.confirm_going_back,
    Page.EARLIER_FEES: door.earlier_fees,
    Page.CO_ORGANISERS: co_organisers.co_organisers,
    Page.WALL: wall.wall,
    Page.REVOKE_WALL: wall.confirm_revoking,
    Page.PRINT: sheets.sheets,
    Page.GUEST: regulars.guest,
    Page.ERASE_GUEST: regulars.erase_guest,
    Page.SAME_AS: regulars.same_as,
    Page.SOMEONE_ELSE: regulars.someone_else,
    Page.JOIN_GUEST: regulars.join,
    Page.TEAM: guests.team,
    Page.PICK_TEAM: standings.pick_team,
    Page.TIES: standings.ties,
    Page.TIE: standings.tie,
    Page.TEAM_TIE: standings.tie,
    Page.ERASE_TEAM: guests.erase_team,
}
