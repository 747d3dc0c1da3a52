"""The panel itself, its first page, and which function renders each of the others."""

from collections.abc import Awaitable, Callable
from typing import Self

from bot.chat.tournaments.buttons import GetSpreadsheet, OpenPage, PageName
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
    PageName.TIME_ZONE,
    PageName.SUBSTITUTE,
    PageName.ADD,
    PageName.SCORE,
    PageName.GUEST,
    PageName.TEAM,
    PageName.PICK_TEAM,
    PageName.JOIN_GUEST,
)
_AFTER_THE_END = (
    PageName.PAIRS,
    PageName.PAIR,
    PageName.UNDO,
    PageName.LOG,
    PageName.PAYMENTS,
    PageName.PRINT,
    PageName.WALL,
    PageName.REVOKE_WALL,
    PageName.RESULTS,
    PageName.PLAYED,
    PageName.SCORE,
    PageName.GUEST,
    PageName.ERASE_GUEST,
    PageName.SAME_AS,
    PageName.SOMEONE_ELSE,
    PageName.JOIN_GUEST,
    PageName.TEAM,
    PageName.ERASE_TEAM,
    PageName.PICK_TEAM,
    PageName.TIES,
    PageName.TIE,
    PageName.TEAM_TIE,
)


class Panel(Screen, kind="panel"):
    at: OpenPage

    @classmethod
    def of(cls, tournament: int, page: PageName | str = PageName.MAIN) -> Self:
        return cls(at=OpenPage(tournament=tournament, page=page))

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
    approve = page.to(t("📝 To approve: {count}", count=len(state.requests)), PageName.REQUESTS)
    close = page.to(t("🔒 Close registration"), PageName.CLOSE)
    number = competition.round_to_call or 0
    call = page.do(t("🔔 Call round {number}", number=number), CallRound(number=number))
    has_entries = competition.entries or competition.unpaired
    next_steps = [close if competition.is_open and has_entries else call if number else None]
    if competition.at_the_door:
        next_steps = [door.list_button(page), door.start_button(page)] if has_entries else []
    urgent = ([approve if state.requests else None], *([step] for step in next_steps))
    entrants = page.to(text.entrants_label(), PageName.PAIRS)
    more = page.to(t("More ›"), PageName.MORE)
    to_settings = page.to(t("⚙️ Settings"), PageName.SETTINGS)
    to_results = results.results_button(page)
    if not cards:
        return body, keyboard(
            *urgent,
            [await regulars.bring_in_button(page)],
            [page.to(t("🃏 Matches"), PageName.MATCHES), entrants],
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
    cancel = page.to(page.t("✖️ Call it off"), PageName.CANCEL)
    # With real cards, the first page gives their room to the tables.
    moved = (
        [page.to(page.t("🃏 Matches"), PageName.MATCHES), _pause_button(page)],
        [page.text.bracket_button(), await _undo_button(page)],
        [page.to(page.t("⚙️ Settings"), PageName.SETTINGS)],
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
            page.to(text.entrants_label(), PageName.PAIRS),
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
    return page.to(page.t("↩️ Undo"), PageName.UNDO) if may_undo else None


def _print_button(page: PanelPage) -> Button:
    return page.to(page.t("🖨 Print"), PageName.PRINT)


def _wall_button(page: PanelPage) -> Button:
    return page.to(page.t("📺 Wall page"), PageName.WALL)


def _records(page: PanelPage) -> list[Button]:
    csv = button(page.t("📄 CSV"), GetSpreadsheet(tournament=page.state.id))
    return [_print_button(page), csv, page.to(page.t("📜 Log"), PageName.LOG)]


async def _confirm_cancel(page: PanelPage) -> Content:
    t = page.t
    yes = page.do(t("Yes, cancel it"), Cancel(), "danger")
    question = t("Cancel the tournament for everyone? Its matches stop. This can't be undone.")
    return question, keyboard([yes, page.to(t("No, keep it"), PageName.MAIN)])


_PAGES: dict[str, Callable[[PanelPage], Awaitable[Content]]] = {
    PageName.MAIN: _main,
    PageName.CANCEL: _confirm_cancel,
    PageName.SETTINGS: settings.settings,
    PageName.MORE: _more,
    PageName.REGISTRATION: settings.registration,
    PageName.PLAY: settings.play,
    PageName.GAME: settings.game,
    PageName.DEALS: formats.exact_deals,
    PageName.OPTIONS: settings.rounds,
    PageName.SWAP: pairs.swap,
    PageName.HOLD: settings.hold,
    PageName.FORMATS: formats.formats,
    PageName.FORMAT: formats.one_format,
    PageName.TIME_ZONE: times.time_zone,
    PageName.REQUESTS: pairs.requests,
    PageName.PAIRS: pairs.pairs,
    PageName.PAIR: pairs.pair,
    PageName.SUBSTITUTE: pairs.substitute,
    PageName.CLOSE: closing.close,
    PageName.MATCHES: matches.matches,
    PageName.MATCH: matches.match,
    PageName.UNDO: matches.undo,
    PageName.LOG: log.log,
    PageName.RESULTS: results.results,
    PageName.SCORE: results.score,
    PageName.PLAYED: results.played,
    PageName.ADD: guests.add,
    PageName.PAYMENTS: door.entry_list,
    PageName.START: door.start,
    PageName.BACK_TO_DOOR: door.confirm_going_back,
    PageName.EARLIER_FEES: door.earlier_fees,
    PageName.CO_ORGANISERS: co_organisers.co_organisers,
    PageName.WALL: wall.wall,
    PageName.REVOKE_WALL: wall.confirm_revoking,
    PageName.PRINT: sheets.sheets,
    PageName.GUEST: regulars.guest,
    PageName.ERASE_GUEST: regulars.erase_guest,
    PageName.SAME_AS: regulars.same_as,
    PageName.SOMEONE_ELSE: regulars.someone_else,
    PageName.JOIN_GUEST: regulars.join,
    PageName.TEAM: guests.team,
    PageName.PICK_TEAM: standings.pick_team,
    PageName.TIES: standings.ties,
    PageName.TIE: standings.tie,
    PageName.TEAM_TIE: standings.tie,
    PageName.ERASE_TEAM: guests.erase_team,
}
