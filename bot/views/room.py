"""Lists of a tournament's matches: at the tables, waiting for one, to come, and forfeited."""

from dataclasses import dataclass, replace

from bot.services.tournaments.room import queue
from bot.services.tournaments.state import TournamentState
from bot.texts.terms import and_more
from bot.views.match import MatchView
from bot.views.tournament import TournamentView
from engine.tournament import Match, Role, Status, is_computer
from storage.database import Transaction

_MOST_SITTING_OUT = 12


@dataclass(frozen=True, slots=True)
class RoomView:
    """The matches at their tables, in the tables' order, and those that wait, the next first."""

    title: str
    subtitle: str
    playing: tuple[MatchView, ...]
    waiting: tuple[MatchView, ...]
    table_heading: str
    score_heading: str
    sitting_out: str = ""


async def room_view(tx: Transaction, view: TournamentView) -> RoomView:
    t, state = view.t, view.state
    if state.tournament.cards or not state.tournament.is_live:
        waiting = [match.id for match in await queue(tx, state)]
    else:
        waiting = without_a_deal(state)
    return RoomView(
        view.title,
        view.terms(),
        tuple(replace(view.match(match.id), table_number=n) for n, match in seated(state)),
        tuple(map(view.match, waiting)),
        t.context("column", "Table"),
        t.context("column", "Score"),
        sitting_out_line(view, most=len(state.competition.entries)),
    )


def sitting_out_line(view: TournamentView, most: int = _MOST_SITTING_OUT) -> str:
    """Names whoever has no match in this round. It is empty if everyone has one."""
    t, state = view.t, view.state
    idle = state.competition.sitting_out if state.tournament.is_live else ()
    entries = [entry for entry in idle if not all(map(is_computer, state.players_of([entry])))]
    if not entries:
        return ""
    names = filter(None, (*map(view.pair, entries[:most]), and_more(t, len(entries) - most)))
    people = len(state.players_of(entries))
    return t.plural("Sitting out: {names}", "Sitting out: {names}", people, names=", ".join(names))


def seated(state: TournamentState) -> list[tuple[int, Match]]:
    """Returns each table's number and match. On phones, the number is the match's own."""
    matches = state.competition.matches
    if state.tournament.cards:
        return [(call.number, matches[call.match]) for call in state.calls.values()]
    playing = state.competition.in_play if state.tournament.is_live else ()
    return [(match.id, match) for match in playing if state.table_of(match)]


def without_a_deal(state: TournamentState) -> list[int]:
    """Returns the ids of the matches in play for which the bot has dealt no cards."""
    return [match.id for match in state.competition.in_play if state.table_of(match) is None]


def called_matches(view: TournamentView) -> list[MatchView]:
    """Returns the matches at the room's tables, the one that was called earliest first."""
    calls = sorted(view.state.calls.values(), key=lambda call: call.called_at)
    return [view.match(call.match) for call in calls]


def matches_in_play(view: TournamentView) -> list[MatchView]:
    """Returns the matches at the room's tables, in the tables' order, then the others in play."""
    ids = (*view.state.calls, *(match.id for match in view.state.competition.in_play))
    return [match for match in map(view.match, dict.fromkeys(ids)) if match.is_in_play]


def later_matches(view: TournamentView, most: int) -> list[MatchView]:
    """Returns the next matches that cannot start yet, those whose sides are all known first."""
    later = [
        match
        for match in view.state.competition.matches.values()
        if match.entries and match.status in (Status.WAITING, Status.SCHEDULED)
        if not match.has_bye
    ]
    later.sort(key=lambda match: (not match.is_complete, match.round))
    return [view.match(match.id) for match in later[:most]]


def forfeited_matches(view: TournamentView) -> list[MatchView]:
    """Returns the matches whose forfeit can be taken back by itself, the latest first."""
    state = view.state
    return [
        view.match(match.id)
        for match in reversed([*state.competition.matches.values()])
        # A pair may have given up the match for third place only to enter again.
        if match.role is not Role.THIRD_PLACE or match.id in state.tables
        if not state.competition.withdrawn.keys() >= set(match.forfeited)
    ]
