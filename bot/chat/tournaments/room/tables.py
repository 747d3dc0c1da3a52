"""Who is at which table: `/tables`, and the lines that other messages borrow."""

from collections.abc import Iterator

from bot.chat.tournaments.room.buttons import ReportScore, ShowTables
from bot.chat.tournaments.text import TournamentText
from bot.chat.ui.buttons import Button, button, keyboard
from bot.chat.ui.paging import page_arrows, pages_of
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments import scores
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, dotted, lines
from bot.views.entry import entry_of
from bot.views.match import MatchView
from bot.views.room import room_view, sitting_out_line
from storage.database import Transaction

_LINES_A_PAGE = 16


class TablesScreen(Screen, kind="tables", key="tables:{tournament}"):
    """The matches at their tables, and then those that wait for one."""

    tournament: int
    page: int = 0

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        text = TournamentText(t, state)
        room = await room_view(tx, text)
        rows = [table_line(text, match, reader.now) for match in room.playing]
        rows += (f"⏳ {dotted(text.versus(match), match.round_name)}" for match in room.waiting)
        # Named entries make longer lines.
        pages = pages_of(rows, _LINES_A_PAGE // 2 if text.entry_names else _LINES_A_PAGE)
        page = min(self.page, len(pages) - 1)
        has_waiting = sum(map(len, pages[: page + 1])) > len(room.playing)
        body = lines(
            f"🪑 {bold(text.title)}",
            *text.schedule(reader.now),
            "",
            *pages[page] or [t("No match is being played.")],
            lines("", sitting_out_line(text)) if room.sitting_out else None,
            lines("", t("⏳ waits for a table")) if has_waiting else None,
        )
        here = ShowTables(tournament=state.id, page=page)
        arrows = page_arrows(page, len(pages), lambda other: here.but(page=other))
        # Only the group's copy is live: editing private ones too would use up the flood limits.
        refresh = None if reader.group else button(t("🔄 Refresh"), here)
        is_live = reader.group is not None and state.tournament.is_live
        return Rendered(body, keyboard(arrows, [refresh]), live=is_live)


def table_line(text: TournamentText, match: MatchView, now: float) -> str:
    table = bold(text.t("Table {number}", number=match.table_number))
    sides = text.versus(match) if match.table_id is None else text.line(match)
    if text.entry_names and match.table_id is None:
        sides = text.against(map(text.in_full, match.sides))
    return dotted(f"{table}: {sides}", match.round_name, match.note, _clock(text, match, now))


def _clock(text: TournamentText, match: MatchView, now: float) -> str | None:
    if match.ends_at is None:
        return None
    if match.ends_at <= now:
        return text.t("🔔 time is up")
    return text.t("⏱ until {time}", time=text.time(match.ends_at, now))


def own_table(text: TournamentText, player: int, now: float) -> Iterator[str]:
    """Yields where the player is to sit, with real cards."""
    is_playing = text.state.tournament.cards and player in text.state.competition.live_players
    entry = entry_of(text, player) if is_playing else None
    if entry is None or (match := entry.match) is None:
        return
    if match.table_number is not None:
        table = bold(text.t("Table {number}", number=match.table_number))
        yield dotted(f"🪑 {table}: {text.versus(match)}", match.note, _clock(text, match, now))
    elif match.is_in_play:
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
