"""Writes down each match as it is decided, so that nothing later can change who played or how."""

from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.bracket import EntryId, Pairing, Status
from engine.competition import Changes
from storage.tournaments.history import MatchResult, ResultSide


async def record(work: Work, state: TournamentState, change: Changes) -> None:
    """Brings the state's history, and the round of each table in play, up to date."""
    pairings = state.competition.pairings
    undone = [n for n in state.history.results if n not in pairings or not pairings[n].is_decided]
    decided = {
        pairing.id: MatchResult(
            state.laid_out_round(pairing),
            {entry: await _side(work, state, pairing, entry) for entry in pairing.entries},
        )
        for pairing in change.decided
    }
    for pairing in change.corrected:  # Its players and its round stay as they were.
        was = state.history.results.get(pairing.id) or MatchResult(state.round_of(pairing), {})
        sides = {entry: _corrected(state, pairing, entry) for entry in pairing.entries}
        decided[pairing.id] = MatchResult(was.round, sides)
    if undone or decided:
        state.history = await work.tx.histories.save_results(state.id, decided, undone)
    if change.removed_bouts or undone:  # The matches in play may now be nearer to the final.
        for pairing in state.competition.in_play:
            if seated := state.table_of(pairing):
                await work.tx.tables.set_round(seated.table, state.round_of(pairing))


async def _side(work: Work, state: TournamentState, pairing: Pairing, entry: EntryId) -> ResultSide:
    players, seated = state.competition.standings[entry].entry.players, state.table_of(pairing)
    if pairing.status is Status.PLAYED:
        is_one_deal = seated and seated.has_ended and seated.deals == 1
        points = (
            seated.match.points[seated.entries.index(entry)] if seated and is_one_deal else None
        )
        return ResultSide(players, _score(state, pairing, entry), points, came=True)
    if seated is None:
        return ResultSide(players)
    side = seated.entries.index(entry)
    table = await work.tx.tables.get(seated.table)
    seats = [table.seats[n] for n in table.variant.seats_of(side)]
    came = any(seat.tapped_at or seat.level for seat in seats)
    return ResultSide(players, came=came)


def _corrected(state: TournamentState, pairing: Pairing, entry: EntryId) -> ResultSide:
    players, score = state.side_in(pairing, entry).players, _score(state, pairing, entry)
    return ResultSide(players, score, came=score is not None)


def _score(state: TournamentState, pairing: Pairing, entry: EntryId) -> int | None:
    """None for a forfeit."""
    score = state.competition.score(pairing.id) if pairing.status is Status.PLAYED else None
    return score[pairing.sides.index(entry)] if score else None
