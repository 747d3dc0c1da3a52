"""All that a tournament's wall page shows."""

from dataclasses import dataclass, replace

from bot.services.tournaments import door
from bot.services.tournaments.state import TournamentState
from bot.texts import texts_for
from bot.texts.markup import to_plain
from bot.texts.terms import cancellation_note
from bot.views.bracket import BracketView, whole_bracket
from bot.views.match import MatchView
from bot.views.podium import podium_lines
from bot.views.room import later_matches, room_view, sitting_out_line
from bot.views.season import SeasonView, podium_line, season_after
from bot.views.standings import (
    StandingsRow,
    StandingsTable,
    StandingsView,
    public_standings,
    standings_view,
    team_tables,
)
from bot.views.tournament import TournamentView
from storage.database import Transaction
from storage.people.people import Language
from storage.seasons.seasons import Season
from storage.tournaments.tournaments import Phase, Tournament

_MOST_LATER = 8  # Matches listed as next, besides those that wait only for a table.
_SEASON_LEADERS = 16


@dataclass(frozen=True, slots=True)
class WallView:
    """A tournament for anyone who has its link. It names no username and no payment."""

    language: str
    title: str
    subtitle: str
    news: tuple[str, ...]
    playing: tuple[MatchView, ...]
    waiting: tuple[MatchView, ...]
    bracket: BracketView | None
    standings: StandingsView | None
    season: StandingsView | None = None  # The top of its table, once the tournament has ended.


async def wall_view(
    tx: Transaction, tournament: Tournament, default_language: Language, now: float
) -> WallView:
    state = await TournamentState.of(tx, tournament)
    # In the chat, a username stands in for a name that has nothing to read in it.
    state.people = {n: replace(p, username=None) for n, p in state.people.items()}
    view = TournamentView(texts_for(tournament.group.language or default_language), state)
    room = await room_view(tx, view)
    # On phones a table's number is only its match's id, which the room has no use for.
    playing = tuple(view.match(match.id) for match in room.playing)
    is_finished = tournament.phase is Phase.FINISHED
    season = await season_after(tx, view.t, tournament.id) if is_finished else None
    return WallView(
        language=view.t.language,
        title=room.title,
        subtitle=room.subtitle,
        news=tuple(map(to_plain, (*_news(view, now), *podium_line(season)))),
        playing=playing if tournament.is_live else (),
        waiting=(*room.waiting, *later_matches(view, _MOST_LATER)) if tournament.is_live else (),
        bracket=whole_bracket(view) if view.has_bracket else None,
        standings=_standings(view) if state.competition.is_drawn else _entries(view),
        season=season.standings(season.table.rows[:_SEASON_LEADERS]) if season else None,
    )


async def season_wall_view(tx: Transaction, season: Season, default_language: Language) -> WallView:
    t = texts_for((await tx.groups.get(season.group_id)).language or default_language)
    view = await SeasonView.load(tx, t, season)
    news = tuple(map(to_plain, filter(None, [None if season.is_open else view.leaders_line()])))
    standings = replace(view.standings(), title=t.context("on the wall", "Standings"))
    return WallView(t.language, view.title, view.subtitle, news, (), (), None, standings)


def _news(view: TournamentView, now: float) -> list[str]:
    tournament = view.state.tournament
    if tournament.phase is Phase.CANCELLED:
        return [cancellation_note(view.t, tournament.cancellation)]
    if not tournament.is_live:
        return podium_lines(view)
    places = [view.places()] * tournament.takes_entries
    return [*view.schedule(now), *filter(None, [sitting_out_line(view)]), *places]


def _entries(view: TournamentView) -> StandingsView:
    t, names = view.t, map(view.bare_names, door.expected(view.state))
    rows = tuple(StandingsRow(n, name) for n, name in enumerate(names, 1))
    note = t("The draw has not been made yet.") if rows else t("Nobody has entered yet.")
    tables = (StandingsTable("", (), rows),)
    return StandingsView(t.context("on the wall", "Entries"), "", tables, legend=(note,))


def _standings(view: TournamentView) -> StandingsView | None:
    """Returns the wall's standings. A knock-out has its bracket, so only its teams are ranked."""
    competition, title = view.state.competition, view.t.context("on the wall", "Standings")
    if competition.standings:
        return replace(public_standings(view), title=title)
    teams = tuple(team_tables(view))
    return replace(standings_view(view), title=title, tables=teams) if teams else None
