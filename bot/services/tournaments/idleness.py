"""A tournament that stands still: the warning, its end, and taking it up again.

It has to end because a group can have only a few at a time. Nothing in it is deleted.
"""

from bot.services import errors, events
from bot.services.tournaments import lifecycle
from bot.services.tournaments.access import check_tournament_limit
from bot.services.tournaments.advance import apply
from bot.services.tournaments.deadlines import (
    IDLE_NOTICE_SECONDS,
    TournamentDeadline,
    idle_seconds,
    schedule_expiry,
    set_time,
    watch_for_standstill,
)
from bot.services.tournaments.organiser import Job, OrganiserAction
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from storage.database import Transaction
from storage.deadlines import Deadline
from storage.people.people import is_guest
from storage.tournaments.log import ActionKind
from storage.tournaments.tournaments import Cancellation, Phase


async def warn(work: Work, deadline: Deadline) -> None:
    state = await TournamentState.load(work.tx, deadline.subject)
    if not (state.tournament.is_live and await _put_off(work, state, deadline)):
        await work.emit(events.TournamentStuck(state, events.Standstill.IDLE))


async def expire(work: Work, deadline: Deadline) -> None:
    state = await TournamentState.load(work.tx, deadline.subject)
    if await _put_off(work, state, deadline):
        return
    is_kept = await _has_result_or_payment(work.tx, state)
    await lifecycle.cancel(
        work, state, why=Cancellation.PUT_ASIDE if is_kept else Cancellation.IDLE
    )
    await work.emit(events.TournamentStuck(state, events.Standstill.IDLE))


async def announced_expiry(tx: Transaction, tournament_id: int) -> float | None:
    """Returns when the tournament will expire, if its organisers have been warned of that."""
    if await tx.deadlines.find(tournament_id, TournamentDeadline.IDLE):
        return None
    expiry = await tx.deadlines.find(tournament_id, TournamentDeadline.EXPIRY)
    return expiry.due_at if expiry else None


class TakeUp(OrganiserAction):
    """Goes on with a tournament that has stood still, before or after it expires."""

    kind = ActionKind.TAKE_UP
    works_after_the_end = True

    async def apply(self, job: Job) -> None:
        work, tournament = job.work, job.tournament
        if tournament.can_be_taken_up:
            await job.log(self.kind)
            await _reopen(work, job.state)
        elif not tournament.is_live:
            raise errors.TournamentOver
        elif await announced_expiry(work.tx, tournament.id):
            await job.log(self.kind)
            await watch_for_standstill(work, tournament)
            await work.emit(events.TournamentTakenUp(job.state, had_ended=False))


async def _reopen(work: Work, state: TournamentState) -> None:
    tournament, competition = state.tournament, state.competition
    await check_tournament_limit(work, tournament.group)
    tournament.phase, tournament.cancellation = Phase.LIVE, None
    # Players who are not there yet must not lose by the clock.
    tournament.paused |= bool(competition.in_play) and not tournament.cards
    for to_final, at in tournament.settings.round_deadlines.items():
        if at > work.now:
            await set_time(work, tournament, TournamentDeadline.ROUND, at, str(to_final))
    gone = (p for p in competition.unpaired if not (is_guest(p) or state.people[p].is_around))
    await work.emit(events.TournamentTakenUp(state, had_ended=True))
    await apply(work, tournament, competition.without_unpaired(*gone))


async def _put_off(work: Work, state: TournamentState, deadline: Deadline) -> bool:
    """Moves the expiry on if there has been a sign of life, and returns whether it did."""
    tournament = state.tournament
    tables = [await work.tx.tables.get(table_id) for table_id in state.live_tables()]
    # Cards do not put the expiry off as they are played, which would cost each one a write.
    signs_of_life = [seat.tapped_at or 0 for table in tables for seat in table.seats.values()]
    signs_of_life += (
        tournament.settings.round_deadlines.values() if state.competition.in_play else ()
    )
    signs_of_life += (*tournament.settings.round_dates.values(), tournament.settings.closes_at or 0)
    outages = max(0, deadline.due_at - float(deadline.detail))
    left = max(signs_of_life) + idle_seconds(tournament) + outages - work.now
    if left <= (IDLE_NOTICE_SECONDS if deadline.kind == TournamentDeadline.IDLE else 0):
        return False
    await work.tx.deadlines.clear(state.id, TournamentDeadline.IDLE, TournamentDeadline.EXPIRY)
    await schedule_expiry(work, state.id, left)
    return True


async def _has_result_or_payment(tx: Transaction, state: TournamentState) -> bool:
    return (
        any(match.result for match in state.competition.matches.values())
        or any(any(table.so_far.score) for table in state.tables.values())
        or any(account.paid for account in (await tx.accounts.of(state.id)).values())
    )
