"""A tournament's deadlines."""

from enum import StrEnum

from bot.services.events import SettingChanged
from bot.services.work import Work
from storage.tournaments.settings import TournamentSettings
from storage.tournaments.tournaments import Tournament


class TournamentDeadline(StrEnum):
    START = "tournament_start"
    CLOSE = "tournament_close"
    ROUND = "tournament_round"  # Its detail is the round's distance from the final.
    DATE = "tournament_date"  # Its detail is the number of the round to call.
    REMINDER = "tournament_reminder"  # Its detail is the kind and detail of one of the above.
    STALL = "tournament_stall"
    # The detail of these two is when they were due before any outage put them off.
    IDLE = "tournament_idle"  # The organisers are warned of the expiry.
    EXPIRY = "tournament_expiry"
    SEATING = "tournament_seating"  # More tables are to open.
    READY = "tournament_ready"  # Someone whose tap a match waited for has gone.
    WARNING = "tournament_warning"  # Its detail is when some numbered tables' time is up.
    BELL = "tournament_bell"  # Its detail is that moment too.
    RELEASE = "tournament_release"  # Its detail is when some matches were called to their tables.


# These fall at a time of day that somebody chose. Every other deadline ends a wait.
BY_THE_CALENDAR = (
    TournamentDeadline.START,
    TournamentDeadline.CLOSE,
    TournamentDeadline.ROUND,
    TournamentDeadline.DATE,
    TournamentDeadline.REMINDER,
    TournamentDeadline.WARNING,
    TournamentDeadline.BELL,
)

STALL_SECONDS = 180
ABANDONED_SECONDS = 14 * 24 * 3600
SEASON_SECONDS = 183 * 24 * 3600
IDLE_NOTICE_SECONDS = 2 * 24 * 3600

_NOTICE_SECONDS = {
    TournamentDeadline.START: 600,
    TournamentDeadline.CLOSE: 600,
    TournamentDeadline.ROUND: 6 * 3600,
    TournamentDeadline.DATE: 6 * 3600,
}


async def follow_times(work: Work, event: SettingChanged) -> None:
    """Moves the deadlines of the times that were set, changed or removed."""
    tournament = event.state.tournament
    before, after = _chosen_times(event.before), _chosen_times(tournament.settings)
    for kind, detail in before | after:
        if (at := after.get((kind, detail))) != before.get((kind, detail)):
            await set_time(work, tournament, kind, at, detail)


def _chosen_times(
    settings: TournamentSettings,
) -> dict[tuple[TournamentDeadline, str], float | None]:
    return {
        (TournamentDeadline.START, ""): settings.starts_at,
        (TournamentDeadline.CLOSE, ""): settings.closes_at,
        **{(TournamentDeadline.DATE, str(n)): at for n, at in settings.round_dates.items()},
        **{(TournamentDeadline.ROUND, str(n)): at for n, at in settings.round_deadlines.items()},
    }


async def set_time(
    work: Work, tournament: Tournament, kind: TournamentDeadline, at: float | None, detail: str = ""
) -> None:
    """Schedules a time that somebody chose, with a reminder before it. None clears both."""
    reminder = f"{kind} {detail}"
    await work.tx.deadlines.clear(tournament.id, kind, detail=detail)
    await work.tx.deadlines.clear(tournament.id, TournamentDeadline.REMINDER, detail=reminder)
    if at is not None:
        left = at - work.now
        await work.schedule(kind, tournament.id, left, detail=detail)
        early = left - min(_NOTICE_SECONDS[kind], left / 2)
        await work.schedule(TournamentDeadline.REMINDER, tournament.id, early, detail=reminder)


def idle_seconds(tournament: Tournament) -> int:
    """Returns how long a tournament may stand still. A league may rest all summer."""
    competition = tournament.competition
    is_over_weeks = competition.planned_rounds or competition.settings.called_rounds
    return SEASON_SECONDS if is_over_weeks else ABANDONED_SECONDS


async def watch_for_standstill(work: Work, tournament: Tournament) -> None:
    """Counts down to the expiry and, while no match is in play, to telling the organiser."""
    competition = tournament.competition
    await work.tx.deadlines.clear(
        tournament.id, TournamentDeadline.STALL, TournamentDeadline.IDLE, TournamentDeadline.EXPIRY
    )
    is_ahead = (tournament.settings.starts_at or 0) > work.now or not competition.at_the_door
    if not tournament.is_live or (competition.before_start and is_ahead):
        return
    await schedule_expiry(work, tournament.id, idle_seconds(tournament))
    could_play = competition.is_drawn and len(competition.entries) > 1
    if competition.allows_reentry and could_play and not competition.in_play:
        await work.schedule(TournamentDeadline.STALL, tournament.id, STALL_SECONDS)


async def schedule_expiry(work: Work, tournament_id: int, seconds: float) -> None:
    """Schedules the expiry and its warning. Neither comes nearer while the bot is off."""
    for kind, left in (
        (TournamentDeadline.IDLE, seconds - IDLE_NOTICE_SECONDS),
        (TournamentDeadline.EXPIRY, seconds),
    ):
        await work.schedule(
            kind, tournament_id, left, detail=str(work.now + left), players_time=True
        )
