"""Where one entry stands in its tournament, and what it is waiting for."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.views.match import MatchView, SideView
from bot.views.tournament import TournamentView
from engine.tournament import Activity
from storage.tournaments.tournaments import Tournament


@dataclass(frozen=True, slots=True)
class EntryView:
    """An entry with its present players, and how far it has got."""

    id: int
    side: SideView
    match: MatchView | None  # Its present match, or its last.
    wins: int
    is_live: bool  # It has a match to play, if only the one for third place.
    is_knocked_out: bool
    is_champion: bool


class WaitView(NamedTuple):
    """What must happen before an entry's next match can begin."""

    opponent_from: MatchView | None = None
    matches_in_play: int = 0
    entries_needed: int = 0


def entry_view(view: TournamentView, entry: int) -> EntryView:
    progress = view.state.competition.progress[entry]
    return EntryView(
        id=entry,
        side=view.side(entry),
        match=view.match(progress.match.id) if progress.match else None,
        wins=progress.wins,
        is_live=progress.is_live,
        is_knocked_out=progress.is_knocked_out,
        is_champion=progress.activity is Activity.CHAMPION,
    )


def entry_of(view: TournamentView, player: int) -> EntryView | None:
    """Returns the player's live entry, or else their last one."""
    progress = view.state.progress_of(player)
    return entry_view(view, progress.entry.id) if progress else None


def match_being_played(tournament: Tournament, player: int) -> int | None:
    """Returns the id of the player's match, if it is in play. This loads nothing."""
    live = tournament.competition.live_players.get(player)
    return live.match.id if live and live.match and live.activity is Activity.PLAYING else None


def waiting_entries(view: TournamentView) -> list[EntryView]:
    return [entry_view(view, progress.entry.id) for progress in view.state.waiting()]


def wait_view(view: TournamentView, entry: int) -> WaitView:
    if (wait := view.state.competition.waiting_for(entry)) is None:
        return WaitView()
    feeder = None if wait.opponent_from is None else view.match(wait.opponent_from)
    return WaitView(feeder, len(wait.in_play), wait.entries)


def place_line(view: TournamentView, entry: int) -> str | None:
    """Returns the entry's place in its league table, while no knock-out has overtaken that."""
    competition = view.state.competition
    if any(entry in match.entries for match in competition.bracket.values()):
        return None
    for table in competition.standings:
        for row in table.rows:
            if row.id == entry and row.played:
                return view.t("📊 Place {place} of {count}", place=row.place, count=len(table.rows))
    return None


def rest_line(view: TournamentView, entry: int) -> str | None:
    """Says that the entry has no match in the round being played. A bracket shows its own byes."""
    number = None if view.has_bracket else view.state.competition.sitting_out.get(entry)
    return view.t("☕ You sit out round {number}.", number=number) if number else None


def still_to_play(view: TournamentView, entry: int, but: MatchView | None = None) -> list[str]:
    """Returns the names of an entry's known opponents, in the order of the rounds."""
    matches = view.state.competition.matches_of(entry)
    later = (m for m in matches if not m.is_decided and not (but and m.id == but.id))
    sides = (side for match in later for side in match.meeting if side and entry not in side)
    return [view.names(view.state.players_of(side)) for side in sides]


def next_match_to_play(view: TournamentView, entry: int | None) -> int | None:
    """Returns the id of the entry's first undecided match, or else of anyone's."""
    to_play = [m for m in view.state.competition.matches.values() if not m.is_decided]
    own = [match for match in to_play if entry in match.entries]
    return next((match.id for match in own + to_play), None)


def substitutes_in(view: TournamentView, entry: int) -> list[int]:
    changes = view.state.substitutions
    return [change.joining_id for change in changes if change.entry_id == entry]
