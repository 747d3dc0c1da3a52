"""Who is at which table: `/tables`, and the lines that other messages borrow."""

from collections.abc import Iterator

from bot.chat.tournaments.room.buttons import ReportScore, ShowTables
from bot.chat.tournaments.text import TournamentText
from bot.chat.ui.buttons import Button, button, keyboard
from bot.chat.ui.paging import page_arrows, pages_of
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments import room, scores
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, dotted, lines
from engine.bracket import Pairing, Status
from storage.database import Transaction
from storage.tournaments.calls import Call

_LINES_A_PAGE = 16


class TablesScreen(Screen, kind="tables", key="tables:{tournament}"):
    """The matches at their tables, and then those that wait for one."""

    tournament: int
    page: int = 0

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        text = TournamentText(t, state)
        rows = [table_line(text, n, pairing, reader.now) for n, pairing in seated(state)]
        waiting = await waiting_matches(tx, state)
        rows += (f"⏳ {dotted(text.versus(p), text.round_of(p))}" for p in waiting)
        pages = pages_of(rows, _LINES_A_PAGE)
        page = min(self.page, len(pages) - 1)
        shown = pages[page]
        body = lines(
            f"🪑 {bold(text.title)}",
            *text.schedule(reader.now),
            "",
            *shown or [t("No match is being played.")],
            lines("", t("⏳ waits for a table")) if any(row[0] == "⏳" for row in shown) else None,
        )
        here = ShowTables(tournament=state.id, page=page)
        arrows = page_arrows(page, len(pages), lambda other: here.but(page=other))
        # Only the group's copy is live: editing private ones too would use up the flood limits.
        refresh = None if reader.group else button(t("🔄 Refresh"), here)
        is_live = reader.group is not None and state.tournament.is_live
        return Rendered(body, keyboard(arrows, [refresh]), live=is_live)


def seated(state: TournamentState) -> list[tuple[int, Pairing]]:
    """Each table's number and match. On phones, the number is the match's own."""
    pairings = state.competition.pairings
    if state.tournament.cards:
        return [(call.number, pairings[call.match]) for call in state.calls.values()]
    playing = state.competition.in_play if state.tournament.is_live else ()
    return [(pairing.id, pairing) for pairing in playing if state.table_of(pairing)]


async def waiting_matches(tx: Transaction, state: TournamentState) -> list[Pairing]:
    if state.tournament.cards or not state.tournament.is_live:
        return await room.queue(tx, state)
    return [pairing for pairing in state.competition.in_play if not state.table_of(pairing)]


def table_line(text: TournamentText, number: int, pairing: Pairing, now: float) -> str:
    table = bold(text.t("Table {number}", number=number))
    match = text.match(pairing) if text.state.table_of(pairing) else text.versus(pairing)
    clock = _clock(text, text.state.calls.get(pairing.id), now)
    return dotted(f"{table}: {match}", text.round_of(pairing), clock)


def _clock(text: TournamentText, call: Call | None, now: float) -> str | None:
    if call is None or call.ends_at is None:
        return None
    if call.ends_at <= now:
        return text.t("🔔 time is up")
    return text.t("⏱ until {time}", time=text.time(call.ends_at, now))


def own_table(text: TournamentText, player: int, now: float) -> Iterator[str]:
    """Where the player is to sit, with real cards."""
    state, live = text.state, text.state.competition.live_players.get(player)
    pairing = live.pairing if live and state.tournament.cards else None
    if pairing and (call := state.calls.get(pairing.id)):
        table = bold(text.t("Table {number}", number=call.number))
        yield dotted(f"🪑 {table}: {text.versus(pairing)}", _clock(text, call, now))
    elif pairing and pairing.status is Status.IN_PLAY:
        yield text.t("⏳ Your match waits for a table. I'll call you.")


def report_button(text: TournamentText, player: int) -> Button | None:
    if not scores.own_matches(text.state, player):
        return None
    report = ReportScore(tournament=text.state.id)
    return button(text.t("✍️ Report the score"), report, "primary")


def tables_button(text: TournamentText) -> Button | None:
    tournament = text.state.tournament
    is_useful = tournament.cards and tournament.is_live and tournament.competition.in_play
    return button(text.t("🪑 Tables"), ShowTables(tournament=tournament.id)) if is_useful else None
