"""Calling rounds, and the organiser's hand in a draw."""

from bot.services import events
from bot.services.errors import SwapTooLate, TournamentMovedOn
from bot.services.tournaments import seating
from bot.services.tournaments.advance import apply
from bot.services.tournaments.organiser import Job, OrganiserAction
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import EntryId, MatchId
from engine.tournament.errors import AlreadyPlayed
from storage.database import Transaction
from storage.deadlines import Deadline
from storage.tournaments.log import ActionKind, Detail
from storage.tournaments.tournaments import Tournament


class CallRound(OrganiserAction):
    """This action calls a round. It names it, so that a second tap does not call the next."""

    kind = ActionKind.CALL_ROUND
    number: int

    async def apply(self, job: Job) -> None:
        if job.competition.round_to_call != self.number:
            raise TournamentMovedOn
        await job.log(self.kind, detail=Detail(number=self.number))
        await apply(job.work, job.tournament, job.competition.call_round())


class StartMatch(OrganiserAction):
    """Starts a match without waiting for everyone to tap Ready."""

    kind = ActionKind.START_MATCH
    match: MatchId

    async def apply(self, job: Job) -> None:
        wanted = (await seating.without_a_table(job.work.tx, job.state)).get(self.match)
        if wanted is None or not wanted.not_ready:
            raise TournamentMovedOn
        await job.log(self.kind, players=wanted.not_ready)
        for person in wanted.not_ready:
            await seating.set_ready(job.work, job.state, person, self.match, ready=True)


class SwapEntries(OrganiserAction):
    kind = ActionKind.SWAP
    one: EntryId
    other: EntryId

    async def apply(self, job: Job) -> None:
        played = await job.work.tx.match_tables.with_a_card_played(job.state.id)
        try:
            after = job.competition.swap(self.one, self.other, played)
        except AlreadyPlayed as error:
            raise SwapTooLate(job.state.id, error.match) from None
        await apply(
            job.work, job.tournament, after, await job.decide(self.kind, self.one, self.other)
        )


async def swappable_with(tx: Transaction, state: TournamentState, entry: EntryId) -> list[EntryId]:
    """Returns the entries with which this one may change places."""
    competition, played = state.competition, await tx.match_tables.with_a_card_played(state.id)
    draw = competition.present_draw
    touched = {e for m in draw if m.result or m.id in played for e in m.entries}
    untouched = {entry for match in draw for entry in match.entries} - touched
    free = {
        other: progress.match
        for other, progress in competition.progress.items()
        if progress.is_live and progress.match and other in untouched
    }
    if entry not in free:
        return []
    group = competition.round_of(free[entry]).group
    rounds = None if competition.bracket else competition.draw
    barred = rounds.barred_swaps(competition, entry) if rounds else {}
    return [
        other
        for other, match in free.items()
        if match.id != free[entry].id and other not in barred
        if group is None or competition.round_of(match).group != group
    ]


async def round_date(work: Work, deadline: Deadline) -> None:
    """Calls each round whose date has come, which `apply` does by itself."""
    tournament = await work.tx.tournaments.get(deadline.subject)
    if tournament.is_live:
        await apply(work, tournament, tournament.competition)


def round_awaiting_call(tournament: Tournament) -> int | None:
    """Returns the next round, if it has no date and nothing can be played until it is called."""
    number = tournament.competition.round_to_call
    is_idle = tournament.is_live and not tournament.competition.in_play
    return number if is_idle and number not in tournament.settings.round_dates else None


async def ask_for_the_call(work: Work, event: events.CompetitionChanged) -> None:
    number, before = round_awaiting_call(event.state.tournament), event.before
    was_asked = before.round_to_call == number and not before.in_play
    if number and not was_asked:
        await work.emit(events.TournamentStuck(event.state, events.Standstill.ROUND_NOT_CALLED))
