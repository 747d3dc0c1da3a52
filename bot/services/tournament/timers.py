"""A tournament's deadlines."""

from enum import StrEnum

from bot.services.work import Work
from engine.bracket import Kind
from storage.tournaments.tournament import Tournament


class TournamentTimer(StrEnum):
    START = "tournament_start"
    CLOSE = "tournament_close"
    ROUND = "tournament_round"  # Its detail is the round's distance from the final.
    REMINDER = "tournament_reminder"  # Its detail is the kind and detail of one of the above.
    STALL = "tournament_stall"
    EXPIRY = "tournament_expiry"


STALL_SECONDS = 180
ABANDONED_SECONDS = 14 * 24 * 3600

_NOTICE_SECONDS = {
    TournamentTimer.START: 600,
    TournamentTimer.CLOSE: 600,
    TournamentTimer.ROUND: 6 * 3600,
}


async def set_time(
    work: Work, tournament: Tournament, kind: TournamentTimer, at: float | None, detail: str = ""
) -> None:
    """With a reminder before it. None takes both away."""
    reminder = f"{kind} {detail}"
    await work.tx.deadlines.clear(tournament.id, kind, detail=detail)
    await work.tx.deadlines.clear(tournament.id, TournamentTimer.REMINDER, detail=reminder)
    if at is not None:
        left = at - work.now
        await work.schedule(kind, tournament.id, left, detail=detail)
        early = left - min(_NOTICE_SECONDS[kind], left / 2)
        await work.schedule(TournamentTimer.REMINDER, tournament.id, early, detail=reminder)


async def watch_for_standstill(work: Work, tournament: Tournament) -> None:
    """Starts both counts afresh: until the organiser is told, and until it is given up."""
    bracket = tournament.bracket
    await work.tx.deadlines.clear(tournament.id, TournamentTimer.STALL, TournamentTimer.EXPIRY)
    if not tournament.is_live or bracket.in_play or bracket.before_start:
        return
    await work.schedule(TournamentTimer.EXPIRY, tournament.id, ABANDONED_SECONDS)
    if bracket.kind is Kind.REENTRY and len(bracket.entries) > 1:
        await work.schedule(TournamentTimer.STALL, tournament.id, STALL_SECONDS)
