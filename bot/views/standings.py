"""Standings: tables of entries, teams or people, each best first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from bot.texts import Texts
from bot.texts.markup import dotted
from bot.texts.terms import group_name
from bot.views.tournament import TournamentView
from engine.tournament import Kind, Progress, RankBy, Row, Standings, TieBreak
from engine.tournament.teams import scoring as team_scoring


class Tally(NamedTuple):
    """What a row of a league table counts."""

    played: int
    won: int
    drawn: int
    lost: int
    scored: float
    conceded: float
    buchholz: float | None  # None outside a Swiss.
    points: float | None = None  # For places at a table, in chiamata.


@dataclass(frozen=True, slots=True)
class StandingsRow:
    """One line of the standings."""

    place: int
    name: str
    figures: tuple[float | str, ...] = ()  # One for each of the table's columns.
    notes: tuple[str, ...] = ()  # Such as its team, or the round that it reached.
    tie_break: str = ""  # What settled its tie.
    entry: int | None = None
    tally: Tally | None = None
    withdrawn: bool = False

    @property
    def small_print(self) -> str:
        return dotted(*self.notes, self.tie_break)


@dataclass(frozen=True, slots=True)
class StandingsTable:
    """The order of a league, a Swiss, one group, a knock-out or the teams."""

    heading: str
    columns: tuple[str, ...]  # Up to five short headings.
    rows: tuple[StandingsRow, ...]
    qualifiers: int = 0  # The qualifying line is drawn under so many rows.
    ranked_by: int = 0  # The column that stands out.


@dataclass(frozen=True, slots=True)
class StandingsView:
    """The standings are tables in the order in which they are shown, with their legend."""

    title: str
    subtitle: str
    tables: tuple[StandingsTable, ...]
    qualifying_label: str = ""  # It heads the rows that qualify.
    legend: tuple[str, ...] = ()
    own_entry: int | None = None  # It is highlighted.

    @property
    def rows(self) -> Iterator[StandingsRow]:
        return (row for table in self.tables for row in table.rows)

    def is_own(self, row: StandingsRow) -> bool:
        return row.entry is not None and row.entry == self.own_entry


def halves(number: float | str) -> str:
    """Returns a figure as the standings write it, such as 2½."""
    if isinstance(number, str):
        return number
    if round(2 * number, 3) % 1:  # A mean.
        return f"{number:.1f}"
    whole, half = divmod(round(2 * number), 2)
    return (str(whole) if whole or not half else "") + "½" * half


def standings_view(view: TournamentView, own_entry: int | None = None) -> StandingsView:
    """Returns each league table, or else a knock-out's order, and then the teams."""
    t, leagues, teams = view.t, league_tables(view), team_tables(view)
    legend = [t("P played · W won (a draw is ½) · F for · A against")] if leagues or teams else []
    if view.state.competition.kind is Kind.CHIAMATA:
        legend = [
            t("P played · Pts points for places · Tot sum of the totals"),
            *legend[: len(teams)],
        ]
    if any(row.tally and row.tally.buchholz is not None for x in leagues for row in x.rows):
        legend.append(t("Bh: Buchholz, the sum of the opponents' wins"))
    tables = (*(leagues or [_knock_out(view)]), *teams)
    through = t("Going through")
    return StandingsView(view.title, view.terms(), tables, through, tuple(legend), own_entry)


def public_standings(view: TournamentView) -> StandingsView:
    """Returns the standings for the wall and for paper. Where a team wins, the teams are first."""
    whole = standings_view(view)
    if not view.state.competition.team_wins:
        return whole
    *entries, teams = whole.tables
    return replace(whole, tables=(teams, *entries))


def league_tables(view: TournamentView) -> list[StandingsTable]:
    return [_league(view, table) for table in view.state.competition.standings]


def team_tables(view: TournamentView) -> list[StandingsTable]:
    """Returns the teams' table, if there are teams."""
    t, competition = view.t, view.state.competition
    if not competition.team_standings:
        return []
    by_share = team_scoring(competition).first is TieBreak.SHARE
    rows = tuple(
        replace(
            _row(t, row, view.team(row.id)),
            notes=(t("{share}% won", share=round(100 * row.level)),) if by_share else (),
        )
        for row in competition.team_standings
    )
    table = _table(view, t("Teams"), rows)
    return [replace(table, ranked_by=1) if by_share else table]


def _league(view: TournamentView, table: Standings) -> StandingsTable:
    withdrawn = view.state.competition.withdrawn
    by_places = view.state.competition.kind is Kind.CHIAMATA
    rows = tuple(
        replace(
            (_row_of_places if by_places else _row)(view.t, row, _name(view, row.id)),
            notes=_team(view, row.id),
            entry=row.id,
            withdrawn=row.id in withdrawn,
        )
        for row in table.rows
    )
    if view.state.competition.kind.is_for_individuals and view.state.competition.placings:
        return _table(view, "", _after_final_table(view, rows))
    qualifiers = max((row.place for row in table.rows if row.id in table.qualifying), default=0)
    return _table(view, group_name(view.t, table.group) if table.group else "", rows, qualifiers)


def _after_final_table(
    view: TournamentView, rows: tuple[StandingsRow, ...]
) -> tuple[StandingsRow, ...]:
    """Returns the rows in their last order, which a final table decides if there was one."""
    competition = view.state.competition
    if competition.final is None:
        return rows
    sides = {side.entry: side for side in view.match(competition.final.id).sides}

    def placed(row: StandingsRow) -> StandingsRow:
        row = replace(row, place=competition.placings[row.entry or 0])
        if (side := sides.get(row.entry)) is None:
            return row
        note = f"{view.t('Final table')} {side.figure}".strip()
        return replace(row, notes=(*row.notes, note), tie_break="")

    return tuple(sorted(map(placed, rows), key=lambda row: row.place))


def _table(
    view: TournamentView, heading: str, rows: tuple[StandingsRow, ...], qualifiers: int = 0
) -> StandingsTable:
    t, by_score = view.t, view.state.competition.settings.rank_by is RankBy.SCORE
    columns = (
        t.context("short for played", "P"),
        t.context("short for won", "W"),
        t.context("short for score for", "F"),
        t.context("short for score against", "A"),
        t.context("short for Buchholz", "Bh"),
    )
    if rows[0].tally and rows[0].tally.points is not None:
        points, total = t.context("short for points", "Pts"), t.context("short for total", "Tot")
        return StandingsTable(heading, (columns[0], points, total), rows, qualifiers, 1)
    return StandingsTable(heading, columns[: len(rows[0].figures)], rows, qualifiers, 1 + by_score)


def _row(t: Texts, row: Row, name: str) -> StandingsRow:
    buchholz = () if row.buchholz is None else (row.buchholz,)
    figures = (row.played, row.wins, row.scored, row.conceded, *buchholz)
    tally = Tally(row.played, row.won, row.drawn, row.lost, row.scored, row.conceded, row.buchholz)
    return StandingsRow(row.place, name, figures, tie_break=_tie_break(t, row), tally=tally)


def _row_of_places(t: Texts, row: Row, name: str) -> StandingsRow:
    tally = Tally(row.played, row.won, row.drawn, row.lost, row.scored, 0, None, row.points)
    figures = (row.played, row.points, row.scored)
    return StandingsRow(row.place, name, figures, tie_break=_tie_break(t, row), tally=tally)


def _tie_break(t: Texts, row: Row) -> str:
    """Returns the words for what settled a row's tie, once the row has played a match."""
    if row.settled_by is None or not row.played:
        return ""
    return {
        TieBreak.BY_HAND: t.context("tie settled", "by the organiser"),
        TieBreak.WINS: t.context("tie settled", "by matches won"),
        TieBreak.BUCHHOLZ: t.context("tie settled", "by Buchholz"),
        TieBreak.WINS_AMONG_TIED: t.context("tie settled", "by head-to-head wins"),
        TieBreak.DIFFERENCE_AMONG_TIED: t.context("tie settled", "by head-to-head difference"),
        TieBreak.SCORE_AMONG_TIED: t.context("tie settled", "by head-to-head score"),
        TieBreak.DIFFERENCE: t.context("tie settled", "by overall difference"),
        TieBreak.SCORE: t.context("tie settled", "by overall score"),
        TieBreak.LOT: t.context("tie settled", "by lot"),
    }[row.settled_by]


def _knock_out(view: TournamentView) -> StandingsTable:
    """Returns a knock-out's order. Before its end, that is who is in, then who went furthest."""
    state, placings = view.state, view.state.competition.placings

    def rank(progress: Progress) -> tuple[float, ...]:
        to_final = progress.match.to_final if progress.match else None
        if placings:
            return (placings[progress.entry.id],)
        return progress.is_knocked_out, inf if to_final is None else to_final

    rows, places = [], dict[tuple[float, ...], int]()
    for n, progress in enumerate(sorted(state.competition.progress.values(), key=rank), 1):
        entry, last = progress.entry.id, progress.match
        place = placings.get(entry) or places.setdefault(rank(progress), n)
        flag = "🏁 " * (progress.is_knocked_out and not placings)
        notes = _team(view, entry) + ((flag + view.round_of(last),) if last else ())
        rows.append(StandingsRow(place, _name(view, entry), (progress.wins,), notes, entry=entry))
    return StandingsTable("", (view.t.context("short for won", "W"),), tuple(rows))


def _name(view: TournamentView, entry: int) -> str:
    return view.entry_names.get(entry) or view.bare_names(view.state.players_of([entry]))


def _team(view: TournamentView, entry: int) -> tuple[str, ...]:
    """Returns the entry's team or, where that is its name, its players."""
    if entry in view.entry_names:
        return (view.bare_names(view.state.players_of([entry])),)
    team = view.state.competition.teams.get(entry)
    return () if team is None else (view.team(team),)
