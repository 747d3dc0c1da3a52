"""One change to a competition, and all that follows from it."""

from math import inf

from bot.services import events
from bot.services.tournaments import invitations, seating
from bot.services.tournaments.deadlines import watch_for_standstill
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import Competition, Match, Status, changes
from storage.database import Transaction
from storage.tables.tables import Ending, Table
from storage.tournaments.accounts import EntryStatus
from storage.tournaments.match_tables import MatchTable
from storage.tournaments.settings import TournamentSettings, settings_of
from storage.tournaments.tournaments import Phase, Tournament


async def apply(
    work: Work, tournament: Tournament, after: Competition, cause: events.Cause | None = None
) -> TournamentState:
    """Gives the tournament this competition, and returns its new state."""
    await work.give_way()
    before, was_finished = tournament.competition, tournament.phase is Phase.FINISHED
    after = _with_due_rounds_called(after, work.now)
    change = changes(before, after)
    if came := await seating.who_came(work.tx, tournament, change.decided):
        after = after.note_presence(*came)
        change = changes(before, after)
    tournament.competition = after
    tournament.phase = Phase.FINISHED if after.is_finished else Phase.LIVE
    tournament.ended_at = (tournament.ended_at or work.now) if after.is_finished else None
    await work.tx.competitions.save(tournament.id, before, after, change, work.now)
    await work.tx.tournaments.save(tournament)
    for entry in (before.withdrawn.keys() ^ after.withdrawn.keys()) & after.entries.keys():
        status = EntryStatus.WITHDRAWN if entry in after.withdrawn else EntryStatus.ENTERED
        await work.tx.accounts.set_status(tournament.id, entry, status)
    await watch_for_standstill(work, tournament)
    if was_finished:
        await work.emit(events.TournamentReopened(tournament.id))
    state = await TournamentState.of(work.tx, tournament)
    if change.removed_matches or change.unmade:
        await seating.rename_rounds(work, state)
    if after.is_finished:
        await work.emit(
            events.TournamentEnded(
                tournament.id, tournament.group.id, _best_places(state), tournament.ended_at
            )
        )
    # First, so that players hear last of what comes next.
    await seating.end_tables(work, state, change)
    due = await seating.due(work.tx, state)
    resumed = (m for m in change.started if state.table_of(m) and not tournament.paused)
    started = {match.id for match in change.started}
    starting = (*resumed, *(match for match in due if match.id in started))
    await work.emit(events.CompetitionChanged(state, before, change, cause, starting))
    await invitations.drop_the_impossible(work, state)
    await seating.open_tables(work, state, due)
    return state


async def save_settings(work: Work, tournament: Tournament, settings: TournamentSettings) -> None:
    """Stores settings that leave the matches as they are, and tells nobody."""
    before = tournament.competition
    tournament.competition = after = before.configure(settings)
    await work.tx.competitions.save(tournament.id, before, after, changes(before, after), work.now)


async def record_result(work: Work, event: events.TableEnded) -> None:
    """Records a match whose table has ended."""
    table = event.table
    is_decided = table.ending is Ending.PLAYED or table.winner is not None
    if not is_decided or (found := await match_at(work.tx, table)) is None:
        return  # The tournament itself has ended it.
    tournament, match, seated = found
    if table.ending is Ending.PLAYED:
        scores = {side: seated.score_of(side) for side in match.side_ids}
        after = tournament.competition.record(match.id, scores)
    else:
        after = tournament.competition.forfeit(match.id, *seated.meeting[table.winner == 0])
    await apply(work, tournament, after)


async def match_at(tx: Transaction, table: Table) -> tuple[Tournament, Match, MatchTable] | None:
    """Returns the tournament match that this table plays, while that is in play."""
    if table.tournament_id is None or (seated := await tx.match_tables.at(table.id)) is None:
        return None
    tournament = await tx.tournaments.get(table.tournament_id)
    match = tournament.competition.matches.get(seated.match)
    if match is None or match.status is not Status.IN_PLAY or not tournament.is_live:
        return None
    return tournament, match, seated


def _with_due_rounds_called(after: Competition, now: float) -> Competition:
    """Calls each round whose date has passed, which for a Swiss is as soon as it is drawn."""
    due = max((n for n, at in settings_of(after).round_dates.items() if at <= now), default=0)
    while due and (after.round_to_call or inf) <= due:
        after = after.call_round()
    return after


def _best_places(state: TournamentState) -> dict[int, int]:
    best: dict[int, int] = {}
    for entry, place in state.competition.placings.items():
        for player in state.players_of([entry]):
            if state.is_ranked(player):
                best.setdefault(player, place)
    return best
