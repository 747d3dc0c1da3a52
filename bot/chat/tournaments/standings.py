"""The standings, as text and as a picture, cut into pages that each fit one message."""

from collections.abc import Iterator, Mapping

from telegram.constants import MessageLimit

from bot.chat.tournaments.buttons import ShowStandings
from bot.chat.tournaments.text import TournamentText
from bot.chat.ui.buttons import button, keyboard
from bot.chat.ui.paging import page_arrows
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.pictures.layout import standings_parts
from bot.services.tournaments.state import TournamentState
from bot.texts import Texts
from bot.texts.markup import bold, dotted, figure, italic, length, lines, score
from bot.texts.terms import cancellation_note
from bot.views.entry import still_to_play
from bot.views.podium import champions_line, winning_team_line
from bot.views.standings import StandingsRow, StandingsTable, StandingsView, halves, standings_view
from storage.database import Transaction
from storage.tournaments.tournaments import Phase

_MARKS = tuple(f" {letter}" for letter in "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲ")  # One for each step that can settle a tie.
_ROWS_WITH_A_CAPTION = (14, 10, 7, 4)


class StandingsScreen(Screen, kind="standings", key="bracket:{tournament}:standings"):
    """One page of a tournament's standings."""

    tournament: int
    page: int | None = None  # None for the page that has the entry.
    entry: int | None = None  # The entry of whoever asked.
    as_picture: bool = False  # In shorter pages, whose text fits a caption.

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        text = TournamentText(t, state)
        entry = self.entry if self.entry in state.competition.progress else None
        whole = standings_view(text, entry)
        parts = _captioned(text, whole) if self.as_picture else standings_parts(whole)
        own = (n for n, part in enumerate(parts) if any(map(part.is_own, part.rows)))
        page = next(own, 0) if self.page is None else self.page % len(parts)
        body = _page_text(text, parts[page])
        here = ShowStandings(tournament=state.id, page=page, as_picture=self.as_picture)
        arrows = page_arrows(page, len(parts), lambda other: here.but(page=other))
        other_form = None
        if self.as_picture or length(body) > MessageLimit.CAPTION_LENGTH:
            label = t("📝 As text") if self.as_picture else t("🖼 As a picture")
            other_form = button(label, here.but(as_picture=not self.as_picture, page=0))
        refresh = None if reader.group else button(t("🔄 Refresh"), here)
        # Only the group's copy is live: editing private ones too would slow down play.
        is_live = reader.group is not None and state.tournament.is_live
        picture = parts[page] if any(parts[page].rows) else None
        return Rendered(
            body,
            keyboard(arrows, [text.matches_button(), other_form, refresh]),
            picture,
            live=is_live,
        )


def _captioned(text: TournamentText, whole: StandingsView) -> list[StandingsView]:
    """Cuts the standings into pictures, each of as many rows as a caption can list."""
    for rows in _ROWS_WITH_A_CAPTION:
        parts = standings_parts(whole, rows)
        if all(length(_page_text(text, part)) <= MessageLimit.CAPTION_LENGTH for part in parts):
            break
    return parts


def _page_text(text: TournamentText, part: StandingsView) -> str:
    return lines(f"📊 {bold(text.title)}", text.terms(), *_body(text, part))


def _body(text: TournamentText, part: StandingsView) -> Iterator[str]:
    t, competition, own = text.t, text.state.competition, part.own_entry
    if text.state.tournament.phase is Phase.CANCELLED:
        yield cancellation_note(t, text.state.tournament.cancellation)
    if not competition.entries:
        yield t("Nobody has entered yet.")
        return
    # A tie's note would make each line two on a phone, so it becomes a footnote.
    used = dict.fromkeys(row.tie_break for row in part.rows if row.tie_break)
    marks = dict(zip(used, _MARKS, strict=False))
    for table in part.tables:
        heading = bold(table.heading) if table.heading else None
        yield lines("", heading, *_lines(t, part, table, marks))
    yield ""
    yield from (italic(t("{mark} Tie settled {how}", mark=m, how=how)) for how, m in marks.items())
    if any(row.tally and row.tally.points is not None for row in part.rows):
        yield italic(t("Points for places (sum of the totals)"))
    if any(row.tally and row.tally.points is None for row in part.rows):
        yield italic(t("Matches won out of played (score for and against)"))
    if not competition.is_drawn:
        yield italic(t("The draw has not been made yet."))
    elif competition.is_finished:
        yield lines(champions_line(text), winning_team_line(text))
    elif own and (later := still_to_play(text, own)):
        yield t("👉 {pair}, still to play: {pairs}.", pair=text.pair(own), pairs=", ".join(later))


def _lines(
    t: Texts, part: StandingsView, table: StandingsTable, marks: Mapping[str, str]
) -> Iterator[str]:
    if table.qualifiers:
        yield italic(f"{part.qualifying_label}:")
    for n, row in enumerate(table.rows, 1):
        name = row.name + " 🚪" * row.withdrawn + " 👈" * part.is_own(row)
        figures, note = _figures(t, table, row) + marks.get(row.tie_break, ""), dotted(*row.notes)
        yield dotted(f"{row.place}. {name}", figures, note and italic(note))
        if n == table.qualifiers < len(table.rows):
            yield "┈" * 12


def _figures(t: Texts, table: StandingsTable, row: StandingsRow) -> str:
    if (tally := row.tally) is None:
        return t.plural("{count} win", "{count} wins", int(row.figures[0]))
    if tally.points is not None:
        return f"{bold(halves(tally.points))} ({figure(round(tally.scored))})"
    wins = halves(tally.won + tally.drawn / 2)
    shown = [f"{wins}/{tally.played}", f"({score((tally.scored, tally.conceded))})"]
    shown[table.ranked_by - 1] = bold(shown[table.ranked_by - 1])
    if tally.buchholz is not None:
        shown.append(f"{table.columns[-1]}\u00a0{halves(tally.buchholz)}")
    return " ".join(shown)
