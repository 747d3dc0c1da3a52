"""Writes down each match as it is decided, so that nothing later can change who played or how."""

from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.bracket import Changes, EntryId, Pairing, Status
from engine.rules import side_of
from storage.tournaments.history import MatchResult, ResultSide


async def record(work: Work, state: TournamentState, change: Changes) -> None:
    """Brings the state's history, and the round of each table in play, up to its bracket."""
    pairings = state.bracket.pairings
    undone = [n for n in state.history.results if n not in pairings or not pairings[n].is_decided]
    decided = {
        pairing.id: MatchResult(
            state.laid_out_round(pairing),
            {entry: await _side(work, state, pairing, entry) for entry in pairing.entries},
        )
        for pairing in change.decided
    }
    if undone or decided:
        await work.tx.histories.save_results(state.id, decided, undone)
        state.history = await work.tx.histories.of(state.id)
    if change.removed_bouts or undone:  # The matches in play may now be nearer to the final.
        for pairing in state.bracket.in_play:
            if seated := state.table_of(pairing):
                await work.tx.tables.set_round(seated.table, state.round_of(pairing))


async def _side(work: Work, state: TournamentState, pairing: Pairing, entry: EntryId) -> ResultSide:
    players, seated = state.bracket.standings[entry].entry.players, state.table_of(pairing)
    if seated is None:
        return ResultSide(players)
    side = seated.entries.index(entry)
    if pairing.status is Status.PLAYED:
        points = seated.match.points[side] if seated.deals == 1 else None
        return ResultSide(players, seated.score_of(entry), points, came=True)
    seats = (await work.tx.tables.get(seated.table)).seats
    came = any(seat.tapped_at or seat.level for n, seat in seats.items() if side_of(n) == side)
    return ResultSide(players, came=came)
