"""Brings entered and corrected scores into the group's ranking, which counts tables."""

from dataclasses import asdict

from bot.services import events
from bot.services.people import ranking
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.bracket import Pairing, Status
from engine.competition import Score
from engine.rules import leading_side
from storage.people.people import is_guest
from storage.tables.tables import Ending, Seat, Table
from storage.tables.tables import Status as TableStatus
from storage.tournaments.bout_tables import is_computer


async def follow_change(work: Work, event: events.BracketChanged) -> None:
    state, change = event.state, event.change
    for pairing in (*change.decided, *change.corrected):
        seated = state.table_of(pairing)
        was_played_out = seated and seated.has_ended and pairing not in change.corrected
        if pairing.status is Status.PLAYED and not was_played_out:
            await _count(work, state, pairing)


async def _count(work: Work, state: TournamentState, pairing: Pairing) -> None:
    score, seated = state.competition.score(pairing.id), state.table_of(pairing)
    assert score is not None
    table: Table | None
    if seated and seated.has_ended:
        table = await work.tx.tables.get(seated.table)
        score = score if seated.entries == pairing.entries else (score[1], score[0])
    elif earlier := await work.tx.entered_tables.find(state.id, pairing.id):
        table = await work.tx.tables.get(earlier)
    elif table := _table_for(work, state, pairing):
        await work.tx.tables.add(table)
        await work.tx.entered_tables.add(state.id, pairing.id, table.id)
    else:
        return
    _give_score(table, score)
    await work.tx.tables.save(table)
    await ranking.recount_match(work, table)


def _table_for(work: Work, state: TournamentState, pairing: Pairing) -> Table | None:
    """An ended table with the match's players and no deals. None unless all have Telegram."""
    tournament = state.tournament
    sides = (state.side_in(pairing, entry).players for entry in pairing.entries)
    players = [player for across in zip(*sides, strict=True) for player in across]
    if any(is_guest(p) or is_computer(p) for p in players):
        return None
    return Table(
        group=tournament.group,
        tournament_id=tournament.id,
        round=state.round_of(pairing),
        seats={seat: Seat(person=state.people[player]) for seat, player in enumerate(players)},
        players=len(players),
        **asdict(state.competition.format_of(pairing.id)),
        options=tournament.settings.options,
        turn_seconds=None,
        status=TableStatus.ENDED,
        ending=Ending.PLAYED,
        opened_at=work.now,
        ended_at=work.now,
    )


def _give_score(table: Table, score: Score) -> None:
    """Its deals stay as they were played."""
    table.ending, table.winner = Ending.PLAYED, leading_side(score)
    match = table.match
    wins, points = (match.wins, score) if match.format.counts_points else (score, match.points)
    table.totals = table.totals.model_copy(update={"wins": wins, "points": points})
