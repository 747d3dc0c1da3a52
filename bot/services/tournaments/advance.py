"""One change to a bracket, and all that follows: its tables open, end and reopen to match it."""

from bot.services import events
from bot.services.tables.absence import substitute
from bot.services.tables.flow import end_table, has_left, reopen, start_match
from bot.services.tournaments import invitations, results
from bot.services.tournaments.deadlines import watch_for_standstill
from bot.services.tournaments.state import TournamentState, computer_name
from bot.services.work import Work
from engine.bracket import (
    Bracket,
    EntryId,
    Gap,
    Pairing,
    PlayerId,
    Status,
    changes,
    forfeit,
    record_win,
)
from engine.players.levels import Level
from storage.database import Transaction
from storage.tables.tables import Ending, Seat, Table
from storage.tournaments.brackets import BoutTable, is_computer
from storage.tournaments.tournaments import Phase, Tournament


async def apply(
    work: Work, tournament: Tournament, after: Bracket, cause: events.Cause | None = None
) -> TournamentState:
    """Gives the tournament this bracket, and returns its new state."""
    before, was_finished = tournament.bracket, tournament.phase is Phase.FINISHED
    change = changes(before, after)
    tournament.bracket = after
    tournament.phase = Phase.FINISHED if after.is_finished else Phase.LIVE
    tournament.ended_at = work.now if after.is_finished else None
    await work.tx.brackets.save(tournament.id, before, after, change, work.now)
    await work.tx.tournaments.save(tournament)
    await watch_for_standstill(work, tournament)
    if was_finished:
        await work.emit(events.TournamentReopened(tournament.id))
    state = await TournamentState.of(work.tx, tournament)
    await results.record(work, state, change)
    if after.is_finished:
        await work.emit(
            events.TournamentEnded(tournament.id, tournament.group.id, _best_places(state))
        )
    await _end_tables(work, state)  # First, so that players hear last of what comes next.
    await work.emit(events.BracketChanged(state, before, change, cause))
    await invitations.drop_the_impossible(work, state)
    await open_tables(work, state)
    return state


async def record_result(work: Work, event: events.TableEnded) -> None:
    """Advances the bracket when one of its tables has a winner."""
    table = event.table
    if table.winner is None or (found := await match_at(work.tx, table)) is None:
        return  # The bracket itself has ended it.
    tournament, pairing, seated = found
    if table.ending is Ending.PLAYED:
        after = record_win(tournament.bracket, pairing.id, seated.entries[table.winner])
    else:
        after = forfeit(tournament.bracket, pairing.id, seated.entries[1 - table.winner])
    await apply(work, tournament, after)


async def match_at(tx: Transaction, table: Table) -> tuple[Tournament, Pairing, BoutTable] | None:
    """The tournament match that this table plays, while the bracket has it in play."""
    if table.tournament_id is None or (seated := await tx.bout_tables.at(table.id)) is None:
        return None
    tournament = await tx.tournaments.get(table.tournament_id)
    pairing = tournament.bracket.pairings[seated.bout]
    is_on = tournament.is_live and pairing.status is Status.IN_PLAY
    return (tournament, pairing, seated) if is_on else None


async def open_tables(work: Work, state: TournamentState) -> None:
    """Gives each match in play a table, or reopens the one that it had."""
    tables = [(pairing, state.table_of(pairing)) for pairing in state.bracket.in_play]
    for pairing, seated in tables:
        if seated is None and not state.tournament.paused:
            await _start(work, state, pairing)
    # One that is reopened may end at once, and advance the bracket, so those come last.
    for _, seated in tables:
        if seated and seated.has_ended:
            await _reopen(work, state, seated)


async def _end_tables(work: Work, state: TournamentState) -> None:
    """Ends those whose match has been decided away from the table, or unmade."""
    for seated in state.tables.values():
        pairing = state.bracket.pairings.get(seated.bout)
        if pairing is None or state.table_of(pairing) is None:
            await work.tx.bout_tables.remove(seated.table)
            await _end(work, seated, Ending.CANCELLED, None)
        elif pairing.status is Status.FORFEITED:
            won = pairing.winner
            side = None if isinstance(won, Gap) else seated.entries.index(won)
            if not seated.has_ended or seated.winner != side:
                await _end(work, seated, Ending.FORFEITED, side)


async def _start(work: Work, state: TournamentState, pairing: Pairing) -> None:
    """The lot decides who deals first, and who sits after whom."""
    tournament, entries = state.tournament, work.random.sample(pairing.entries, 2)
    sides = [work.random.sample(state.bracket.standings[e].entry.players, 2) for e in entries]
    gone = [person for entry in entries for person in await _who_left(work, state, entry)]
    table = Table(
        group=tournament.group,
        thread_id=tournament.thread_id,
        tournament_id=tournament.id,
        round=state.round_of(pairing),
        seats={seat: _seat(state, sides[seat % 2][seat // 2], gone) for seat in range(4)},
        players=4,
        target=tournament.format_of(pairing.to_final).target,
        options=tournament.group.options,
        turn_seconds=tournament.turn_seconds,
        no_show_seconds=tournament.no_show_seconds,
        opened_at=work.now,
    )
    await work.tx.tables.add(table)
    await work.tx.bout_tables.add(tournament.id, pairing.id, table.id, entries)
    await start_match(work, table)


async def _who_left(work: Work, state: TournamentState, entry: EntryId) -> list[int]:
    """Of a pair's last match. Nobody should wait for them, as for someone who only timed out."""
    earlier = [seated.table for seated in state.tables.values() if entry in seated.entries]
    if not earlier:
        return []
    table = await work.tx.tables.get(max(earlier))
    seats = table.seats.values()
    return [s.person.id for s in seats if s.person and has_left(s)]


def _seat(state: TournamentState, player: PlayerId, gone: list[int]) -> Seat:
    if is_computer(player):
        return Seat(level=Level.GOOD, computer_name=computer_name(player))
    person = state.people[player]
    return Seat(person=person, away=player in gone or not person.is_around)


async def _end(work: Work, seated: BoutTable, ending: Ending, winner: int | None) -> None:
    table = await work.tx.tables.get(seated.table)
    if seated.has_ended:
        await work.emit(events.TableReopened(table))  # So that its former ending leaves no trace.
    await end_table(work, table, ending, winner)


async def _reopen(work: Work, state: TournamentState, seated: BoutTable) -> None:
    table = await work.tx.tables.get(seated.table)
    table.on_hold = state.tournament.paused
    await reopen(work, table)
    # A pair may have taken a substitute since the table ended.
    for side, entry in enumerate(seated.entries):
        players = state.bracket.standings[entry].entry.players
        gone = [n for n, person in table.people() if n % 2 == side and person.id not in players]
        new = [p for p in players if not is_computer(p) and table.seat_of(p) is None]
        for seat, player in zip(gone, new, strict=True):
            if table.is_under_way:
                await substitute(work, table, seat, state.people[player])


def _best_places(state: TournamentState) -> dict[int, int]:
    best: dict[int, int] = {}
    for entry, place in state.placings.items():
        for player in state.players_of([entry]):
            if not is_computer(player):
                best.setdefault(player, place)
    return best
