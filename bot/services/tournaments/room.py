"""A room with real cards: its numbered tables, the queue for them, and the round's clock.

`TournamentState.calls` says who is at which table, and until when.
"""

from collections.abc import Iterable, Mapping

from bot.services import events
from bot.services.tournaments import seating
from bot.services.tournaments.deadlines import TournamentDeadline
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import EntryId, Match, MatchId, Progress, Status
from engine.tournament.room import call_to_tables
from storage.database import Transaction
from storage.deadlines import Deadline
from storage.people.people import is_guest
from storage.tournaments.calls import Call

WARNING_SECONDS = 300
_SITTING_SECONDS = 180  # From a call until the players have found their table.
# A league's match may stay called all week, and must not keep its players out of tonight's cup.
HOLD_SECONDS = 3 * 3600


async def queue(tx: Transaction, state: TournamentState) -> list[Match]:
    """Returns the matches that wait for a numbered table, the next first."""
    competition = state.competition
    if not (state.tournament.cards and state.tournament.is_live):
        return []
    seated = {call.match: call.number for call in state.calls.values()}
    room = call_to_tables(competition, seated, 0, await tx.calls.free_since(state.id))
    return [competition.matches[match] for match in room.queue]


async def table_numbers(tx: Transaction, state: TournamentState) -> dict[MatchId, int]:
    """Returns the table of each match that is or was at one. A table's latest match is last.

    On phones, a table has its match's number.
    """
    matches = state.competition.matches
    if not state.tournament.cards:
        return {m.id: m.id for m in matches.values() if m.is_decided or state.table_of(m)}
    past = (await tx.calls.past(state.id)).items()
    decided = {match: n for match, n in past if match in matches and matches[match].is_decided}
    return decided | {call.match: call.number for call in state.calls.values()}


async def call_times(tx: Transaction, state: TournamentState) -> Mapping[MatchId, float]:
    """Returns when each match that is at a table was called to it."""
    if state.tournament.cards:
        return {call.match: call.called_at for call in state.calls.values()}
    return await tx.match_tables.opening_times(state.id)


async def begun(work: Work, state: TournamentState) -> set[MatchId]:
    """Returns the matches in which a card has been played or, with real cards, may have been."""
    called = (c.match for c in state.calls.values() if work.now - c.called_at > _SITTING_SECONDS)
    reported = await work.tx.reports.of(state.id)
    return {*called, *reported, *await work.tx.match_tables.with_a_card_played(state.id)}


async def follow_change(work: Work, event: events.CompetitionChanged) -> None:
    if event.state.tournament.cards:
        played = (entry for match in event.change.decided for entry in match.entries)
        await work.tx.calls.note_free(event.state.id, played, work.now)
        await work.tx.calls.note_decided(event.state.id, (m.id for m in event.change.decided))
        await _free_and_fill(work, event.state, event.before.progress)


async def follow_pause(work: Work, event: events.PauseChanged) -> None:
    """Stops the clocks with the tournament, or lets them go on from where they were."""
    state, now = event.state, int(work.now)
    calls = state.calls.values()
    if state.tournament.paused:
        running = ((call, call.ends_at - now) for call in calls if call.ends_at)
        stopped = [c._replace(ends_at=None, seconds_left=left) for c, left in running if left > 0]
        await _store(work, state, stopped)
        return
    waiting = ((call, now + call.seconds_left) for call in calls if call.seconds_left)
    await _store(work, state, [c._replace(ends_at=end, seconds_left=None) for c, end in waiting])
    await fill_tables(work, state)


async def follow_setting(work: Work, event: events.SettingChanged) -> None:
    if event.name == "room_tables":
        await _fit_tables(work, event.state)
    elif event.name == "round_minutes":
        await _restart_clocks(work, event.state)


async def follow_cancellation(work: Work, event: events.TournamentCancelled) -> None:
    await _free_and_fill(work, event.state, event.state.competition.progress)


async def follow_phone_table(work: Work, event: events.TableEnded) -> None:
    """Starts other tournaments' matches that were waiting for this table's players."""
    if event.table.tournament_id is not None:
        people = [person.id for _, person in event.table.people()]
        await _wake_others(work, event.table.tournament_id, people)


async def fill_tables(work: Work, state: TournamentState) -> None:
    """Calls waiting matches to the free tables."""
    tournament, competition, tx = state.tournament, state.competition, work.tx
    is_running = tournament.cards and tournament.is_live and not tournament.paused
    if not is_running or len(competition.in_play) == len(state.calls):
        return
    room = call_to_tables(
        competition,
        {call.match: call.number for call in state.calls.values()},
        tournament.settings.room_tables,
        await tx.calls.free_since(state.id) if tournament.settings.room_tables else {},
        await seating.playing_elsewhere(tx, state),
    )
    calls = []
    for match in room.called:
        call = Call(match, competition.matches[match].meeting, room.tables[match], int(work.now))
        calls.append(_with_full_time(work, state, call))
    if calls:
        await _store(work, state, calls)
        detail = str(calls[0].called_at)
        await work.schedule(TournamentDeadline.RELEASE, state.id, HOLD_SECONDS, detail=detail)
        await work.emit(events.MatchesCalled(state, tuple(calls)))


async def _fit_tables(work: Work, state: TournamentState) -> None:
    """Matches that were called to tables which the room does not have go back to the queue."""
    most = state.tournament.settings.room_tables
    extra = tuple(call for call in state.calls.values() if most and call.number > most)
    await work.tx.calls.remove(state.id, (call.match for call in extra))
    if extra:
        await work.emit(events.CallsTakenBack(state, extra))
        await _wake_others(work, state.id, state.players_in(extra))


async def _restart_clocks(work: Work, state: TournamentState) -> None:
    """Gives every table the round's whole length from now, or no clock if there is none."""
    await _store(work, state, [_with_full_time(work, state, c) for c in state.calls.values()])


async def ring(work: Work, deadline: Deadline) -> None:
    """Tells the tables whose time ends at the moment in the detail, if any still does."""
    state, end = await TournamentState.load(work.tx, deadline.subject), int(deadline.detail)
    calls = tuple(call for call in state.calls.values() if call.ends_at == end)
    is_up = deadline.kind == TournamentDeadline.BELL
    if calls and (is_up or work.now < end):  # After an outage, a warning may come too late.
        await work.emit(events.BellRang(state, calls, is_up))


async def release_players(work: Work, deadline: Deadline) -> None:
    state, at = await TournamentState.load(work.tx, deadline.subject), int(deadline.detail)
    calls = [c._replace(holds_players=False) for c in state.calls.values() if c.called_at == at]
    await work.tx.calls.put(state.id, calls)
    await _wake_others(work, state.id, state.players_in(calls))


async def _free_and_fill(
    work: Work, state: TournamentState, before: Mapping[EntryId, Progress]
) -> None:
    ended = [call for call in state.calls.values() if not _is_on(state, call)]
    await work.tx.calls.remove(state.id, (call.match for call in ended))
    for call in ended:
        del state.calls[call.match]
    # First, since those matches have waited longer.
    freed = (p for call in ended for entry in call.entries for p in before[entry].entry.players)
    await _wake_others(work, state.id, freed)
    await fill_tables(work, state)


def _is_on(state: TournamentState, call: Call) -> bool:
    match = state.competition.matches.get(call.match)
    if match is None or not state.tournament.is_live:
        return False
    return match.status is Status.IN_PLAY and match.meeting == call.meeting


async def _wake_others(work: Work, tournament_id: int, freed: Iterable[int]) -> None:
    if not (people := [person for person in freed if not is_guest(person)]):
        return
    for other in await work.tx.tournaments.played_by(people):
        if other != tournament_id:
            state = await TournamentState.load(work.tx, other)
            await seating.start_held_matches(work, state)
            await fill_tables(work, state)


def _with_full_time(work: Work, state: TournamentState, call: Call) -> Call:
    minutes = state.tournament.settings.round_minutes
    if minutes is None or state.tournament.paused:
        return call._replace(ends_at=None, seconds_left=minutes and 60 * minutes)
    return call._replace(ends_at=int(work.now) + 60 * minutes, seconds_left=None)


async def _store(work: Work, state: TournamentState, calls: list[Call]) -> None:
    await work.tx.calls.put(state.id, calls)
    every = state.calls | {call.match: call for call in calls}
    state.calls = dict(sorted(every.items(), key=lambda item: item[1].number))
    for end in {call.ends_at for call in calls if call.ends_at}:
        left, detail = end - work.now, str(end)
        await work.schedule(TournamentDeadline.BELL, state.id, left, detail=detail)
        if (early := left - WARNING_SECONDS) > 0:
            await work.schedule(TournamentDeadline.WARNING, state.id, early, detail=detail)
