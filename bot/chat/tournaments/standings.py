"""The standings, as text and as a picture, cut into pages that each fit one message."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf

from telegram.constants import MessageLimit

from bot.chat.tournaments.buttons import ShowBracket, ShowStandings
from bot.chat.tournaments.text import TournamentText
from bot.chat.ui.buttons import button, keyboard
from bot.chat.ui.paging import page_arrows
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.pictures.layout import standings_parts
from bot.pictures.scenes import StandingsRow, StandingsScene, StandingsTable
from bot.services.tournaments.state import TournamentState
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, length, lines, score
from bot.texts.terms import cancellation_note, group_name, pair_name
from engine.bracket import EntryId, Standing
from engine.competition import LeagueTable, RankBy, Row, TieBreak
from storage.database import Transaction
from storage.tournaments.tournaments import Phase

_MARKS = tuple(f" {letter}" for letter in "ᵃᵇᶜᵈᵉᶠᵍ")  # One for each step that can settle a tie.


class StandingsScreen(Screen, kind="standings", key="bracket:{tournament}:standings"):
    tournament: int
    page: int | None = None  # None for the page that has the entry.
    entry: int | None = None  # The entry of whoever asked.
    as_picture: bool = False  # For a page whose text is too long to be a caption.

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        text = TournamentText(t, state)
        entry = self.entry if self.entry in state.competition.standings else None
        parts = standings_parts(standings_scene(text, entry))
        own = (n for n, part in enumerate(parts) if any(row.highlight for row in _rows(part)))
        page = next(own, 0) if self.page is None else self.page % len(parts)
        heading = lines(f"📊 {bold(text.title)}", text.terms())
        body = lines(heading, *_body(text, parts[page], entry))
        here = ShowStandings(tournament=state.id, page=page)
        arrows = page_arrows(page, len(parts), lambda other: here.but(page=other))
        other_form = None
        if length(body) > MessageLimit.CAPTION_LENGTH:
            label = t("📝 As text") if self.as_picture else t("🖼 As a picture")
            other_form = button(label, here.but(as_picture=not self.as_picture))
            body = heading if self.as_picture else body
        label = t("📊 Bracket") if state.competition.bracket else t("🃏 Matches")
        matches = button(label, ShowBracket(tournament=state.id))
        refresh = None if reader.group else button(t("🔄 Refresh"), here)
        # Only the group's copy is live: editing private ones too would slow down play.
        is_live = reader.group is not None and state.tournament.is_live
        picture = parts[page] if any(_rows(parts[page])) else None
        return Rendered(
            body, keyboard(arrows, [matches, other_form, refresh]), picture, live=is_live
        )


def standings_scene(text: TournamentText, own_entry: EntryId | None = None) -> StandingsScene:
    """The whole of them: each league table or else a knock-out's order, and then the teams."""
    t, competition = text.t, text.state.competition
    tables = [_league(text, table, own_entry) for table in competition.league_tables]
    legend = t("P played · W won (a draw is ½) · F for · A against")
    if any(row.buchholz is not None for x in competition.league_tables for row in x.rows):
        legend = lines(legend, t("Bh: Buchholz, the sum of the opponents' wins"))
    if not tables:
        tables, legend = [_knock_out(text, own_entry)], legend * bool(competition.team_table)
    if competition.team_table:
        rows = (_row(text, row, (text.team(row.id),)) for row in competition.team_table)
        tables.append(_table(text, t("Teams"), tuple(rows)))
    joiner = pair_name(t, ("", ""))
    return StandingsScene(
        text.title, text.terms(), tuple(tables), t("Going through"), legend, joiner
    )


def tie_break_name(t: Texts, row: Row) -> str:
    """The step that settled its tie. Before a first match, the lot is not worth a word."""
    if row.settled_by is None or not row.played:
        return ""
    return {
        TieBreak.BUCHHOLZ: t.context("tie settled", "by Buchholz"),
        TieBreak.WINS_AMONG_TIED: t.context("tie settled", "by head-to-head wins"),
        TieBreak.DIFFERENCE_AMONG_TIED: t.context("tie settled", "by head-to-head difference"),
        TieBreak.SCORE_AMONG_TIED: t.context("tie settled", "by head-to-head score"),
        TieBreak.DIFFERENCE: t.context("tie settled", "by overall difference"),
        TieBreak.SCORE: t.context("tie settled", "by overall score"),
        TieBreak.LOT: t.context("tie settled", "by lot"),
    }[row.settled_by]


def _league(text: TournamentText, table: LeagueTable, own: EntryId | None) -> StandingsTable:
    rows = tuple(_entry_row(text, row, own) for row in table.rows)
    qualifiers = max((row.place for row in table.rows if row.id in table.qualifying), default=0)
    return _table(text, group_name(text.t, table.group) if table.group else "", rows, qualifiers)


def _table(
    text: TournamentText, heading: str, rows: tuple[StandingsRow, ...], qualifiers: int = 0
) -> StandingsTable:
    t, by_score = text.t, text.state.competition.settings.rank_by is RankBy.SCORE
    columns = (
        t.context("short for played", "P"),
        t.context("short for won", "W"),
        t.context("short for score for", "F"),
        t.context("short for score against", "A"),
        t.context("short for Buchholz", "Bh"),
    )
    return StandingsTable(heading, columns[: len(rows[0].figures)], rows, qualifiers, 1 + by_score)


def _entry_row(text: TournamentText, row: Row, own: EntryId | None) -> StandingsRow:
    has_withdrawn = row.id in text.state.competition.withdrawn
    shown = _row(text, row, _names(text, row.id))
    note = dotted(_team(text, row.id), shown.note)
    return StandingsRow(shown.place, shown.names, shown.figures, note, row.id == own, has_withdrawn)


def _row(text: TournamentText, row: Row, names: tuple[str, ...]) -> StandingsRow:
    buchholz = () if row.buchholz is None else (row.buchholz,)
    figures = map(_halves, (row.played, row.wins, row.scored, row.conceded, *buchholz))
    return StandingsRow(str(row.place), names, tuple(figures), tie_break_name(text.t, row))


def _knock_out(text: TournamentText, own: EntryId | None) -> StandingsTable:
    """Until it is finished, those still in come first, and then whoever went furthest."""
    state, placings = text.state, text.state.placings

    def rank(standing: Standing) -> tuple[float, ...]:
        to_final = standing.pairing.to_final if standing.pairing else None
        if placings:
            return (placings[standing.entry.id],)
        return standing.is_knocked_out, inf if to_final is None else to_final

    rows, places = [], dict[tuple[float, ...], int]()
    for n, standing in enumerate(sorted(state.competition.standings.values(), key=rank), 1):
        entry, last = standing.entry.id, standing.pairing
        place = placings.get(entry) or places.setdefault(rank(standing), n)
        flag = "🏁 " * (standing.is_knocked_out and not placings)
        stage = flag + text.round_of(last) if last else None
        note, wins = dotted(_team(text, entry), stage), (str(standing.wins),)
        rows.append(StandingsRow(str(place), _names(text, entry), wins, note, entry == own))
    return StandingsTable("", (text.t.context("short for won", "W"),), tuple(rows))


def _names(text: TournamentText, entry: EntryId) -> tuple[str, ...]:
    return tuple(map(text.bare_name, text.state.players_of([entry])))


def _team(text: TournamentText, entry: EntryId) -> str | None:
    team = text.state.competition.teams.get(entry)
    return None if team is None else text.team(team)


def _halves(number: float) -> str:
    whole, half = divmod(round(2 * number), 2)
    return (str(whole) if whole or not half else "") + "½" * half


def _rows(scene: StandingsScene) -> Iterator[StandingsRow]:
    return (row for table in scene.tables for row in table.rows)


def _body(text: TournamentText, part: StandingsScene, own: EntryId | None) -> Iterator[str]:
    t, competition = text.t, text.state.competition
    if text.state.tournament.phase is Phase.CANCELLED:
        yield cancellation_note(t, text.state.tournament.cancellation)
    if not competition.entries:
        yield t("Nobody has entered yet.")
        return
    # A tie's note would make each line two on a phone, so it becomes a footnote.
    rows = [*(row for x in competition.league_tables for row in x.rows), *competition.team_table]
    steps = {tie_break_name(t, row) for row in rows} - {""}
    used = dict.fromkeys(n for row in _rows(part) for n in row.note.split(" · ")[-1:] if n in steps)
    marks = dict(zip(used, _MARKS, strict=False))
    for table in part.tables:
        yield lines("", bold(table.heading) if table.heading else None, *_lines(t, table, marks))
    yield ""
    yield from (italic(t("{mark} Tie settled {how}", mark=m, how=how)) for how, m in marks.items())
    if any(len(table.columns) > 1 for table in part.tables):
        yield italic(t("Matches won out of played (score for and against)"))
    if not competition.is_drawn:
        yield italic(t("The draw has not been made yet."))
    elif competition.is_finished:
        yield lines(text.champions(), text.winning_team())
    elif own and (later := text.still_to_play(own)):
        yield t("👉 {pair}, still to play: {pairs}.", pair=text.pair(own), pairs=", ".join(later))


def _lines(t: Texts, table: StandingsTable, marks: Mapping[str, str]) -> Iterator[str]:
    for n, row in enumerate(table.rows, 1):
        names = pair_name(t, row.names) + " 🚪" * row.withdrawn + " 👈" * row.highlight
        *notes, last = row.note.split(" · ")
        note = dotted(*notes, None if last in marks else last)
        figures = " ".join(_figures(t, table, row.figures)) + marks.get(last, "")
        yield dotted(f"{row.place}. {names}", figures, note and italic(note))
        if n == table.qualifiers < len(table.rows):
            yield f"┈┈┈ ↑ {t('Going through')} ┈┈┈"


def _figures(t: Texts, table: StandingsTable, figures: Sequence[str]) -> list[str]:
    if len(figures) == 1:
        return [t.plural("{count} win", "{count} wins", int(figures[0]))]
    played, wins, scored, conceded, *buchholz = figures
    shown = [f"{wins}/{played}", f"({score((int(scored), int(conceded)))})"]
    shown[table.ranked_by - 1] = bold(shown[table.ranked_by - 1])
    return shown + [f"{table.columns[-1]}\u00a0{total}" for total in buchholz]
