"""The organiser's actions that take something back or lay it out anew, and their one preview."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from random import Random
from typing import Self
from zlib import crc32

from bot.services.errors import TournamentMovedOn, TournamentOver
from bot.services.events import Decision, ResultUndone
from bot.services.tournaments import leaving, lifecycle, rating
from bot.services.tournaments.access import check_tournament_limit
from bot.services.tournaments.advance import apply
from bot.services.tournaments.organiser import Job, OrganiserAction
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import Competition, Entry, EntryId, Match, MatchId, Players, Status, changes
from storage.database import Transaction
from storage.tournaments.accounts import EntryStatus
from storage.tournaments.followers import Invitation
from storage.tournaments.log import ActionKind, Detail, LoggedScore
from storage.tournaments.settings import settings_of
from storage.tournaments.tournaments import Phase


@dataclass(frozen=True, slots=True)
class Consequences:
    """The competition as a revision would leave it, and all that would go with it."""

    competition: Competition
    unmade: tuple[Match, ...]  # As they are now, without the match that is being revised.
    removed_entries: tuple[Entry, ...]
    lapsed_requests: tuple[Invitation, ...]
    wipes_draw: bool

    @classmethod
    def of(cls, state: TournamentState, after: Competition, revised: MatchId | None) -> Self:
        before, then = state.competition, state.with_competition(after)
        change = changes(before, after)
        return cls(
            after,
            tuple(match for match in change.unmade if match.id != revised),
            tuple(before.entries[entry] for entry in change.removed_entries),
            tuple(request for request in state.requests if then.why_not(*request.people)),
            wipes_draw=before.is_drawn and not after.is_drawn,
        )

    @property
    def struck_off(self) -> tuple[Players, ...]:
        return tuple(entry.players for entry in self.removed_entries)

    def is_covered_by(self, latest_entry: int) -> bool:
        """Returns False if it would now strike off an entry that the organiser was not shown."""
        return all(entry.id <= latest_entry for entry in self.removed_entries)

    async def carry_out(self, job: Job, decision: Decision) -> TournamentState:
        """Applies the revision, and closes registration if a freed place is past closing time."""
        work = job.work
        state = await apply(work, job.tournament, self.competition, decision)
        for removed in self.removed_entries:
            await leaving.note_departure(work, state, removed.id, EntryStatus.STRUCK_OFF)
        await lifecycle.close_if_due(work, await work.tx.tournaments.get(state.id))
        return state


class Revision(OrganiserAction):
    """A revision is an action whose consequences the organiser sees before saying yes."""

    @abstractmethod
    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        """Returns the competition after the action, or raises why that cannot be."""

    async def preview(self, work: Work, state: TournamentState) -> Consequences:
        """Returns what the action would do, and raises whatever it would. It changes nothing."""
        if state.tournament.phase is Phase.CANCELLED:
            raise TournamentOver
        after = await self.revised(work.tx, state)
        if not (state.tournament.is_live or after.is_finished):
            await check_tournament_limit(work, state.tournament.group)
        return Consequences.of(state, after, getattr(self, "match", None))


class UndoForfeit(Revision):
    """This action takes back a forfeit, or a withdrawal from a knock-out."""

    kind = ActionKind.UNDO
    works_after_the_end = True
    match: MatchId

    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        if not state.competition.match(self.match).forfeited:
            raise TournamentMovedOn
        played = await tx.match_tables.with_a_card_played(state.id)
        return state.competition.set_result(self.match, None, played)

    async def apply(self, job: Job) -> None:
        work, match = job.work, job.competition.match(self.match)
        preview = await self.preview(work, job.state)
        decision = await job.decide(self.kind, *match.forfeited)
        decision = replace(decision, struck_off=preview.struck_off)
        await work.emit(
            ResultUndone(job.state, decision, job.state.players_in((match, *preview.unmade)))
        )
        for entry in match.forfeited:
            await work.tx.accounts.set_status(job.state.id, entry, EntryStatus.ENTERED)
        await preview.carry_out(job, decision)


class ClearResult(Revision):
    """This action takes back a played result. On phones, the match then gets a new table."""

    kind = ActionKind.CLEAR
    works_after_the_end = True
    match: MatchId
    stamp: int  # Of the result that was shown, so that a late tap cannot clear another.

    @classmethod
    def of(cls, match: Match) -> Self:
        scores = match.result.scores if match.result else ()
        return cls(match=match.id, stamp=crc32(repr((match.meeting, scores)).encode()))

    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        match = state.competition.match(self.match)
        if match.status is not Status.PLAYED or self != self.of(match):
            raise TournamentMovedOn
        played = await tx.match_tables.with_a_card_played(state.id)
        return state.competition.set_result(self.match, None, played)

    async def apply(self, job: Job) -> None:
        work, state, match = job.work, job.state, job.competition.match(self.match)
        preview = await self.preview(work, state)
        cleared = Detail(scores=(LoggedScore(score=job.competition.score(match)),))
        await job.log(self.kind, detail=cleared, players=match.lineup)
        sides = tuple(side.players for side in match.sides)
        decision = Decision(job.organiser.id, self.kind, sides, preview.struck_off)
        await work.emit(ResultUndone(state, decision, state.players_in((match, *preview.unmade))))
        await rating.take_back(work, state, match)
        if seated := state.table_of(match):
            await work.tx.match_tables.remove(seated.table)
        await preview.carry_out(job, decision)


class UncallRound(Revision):
    """This action takes back a round's call, and any passed date that would call it again."""

    kind = ActionKind.UNCALL_ROUND
    number: int

    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        if state.competition.round_to_uncall != self.number:
            raise TournamentMovedOn
        return state.competition.uncall_round(await tx.match_tables.with_a_card_played(state.id))

    async def apply(self, job: Job) -> None:
        work, preview = job.work, await self.preview(job.work, job.state)
        settings = settings_of(preview.competition)
        dates = settings.round_dates.items()
        kept = {number: at for number, at in dates if number < self.number or at > work.now}
        after = preview.competition.configure(settings.but(round_dates=kept))
        await job.log(self.kind, detail=Detail(number=self.number))
        await apply(work, job.tournament, after)


class UndoWithdrawal(Revision):
    """This action takes back a withdrawal from the rounds, with all its forfeits."""

    kind = ActionKind.UNDO_WITHDRAWAL
    works_after_the_end = True
    entry: EntryId

    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        played = await tx.match_tables.with_a_card_played(state.id)
        return state.competition.reinstate(self.entry, played)

    async def apply(self, job: Job) -> None:
        preview = await self.preview(job.work, job.state)
        await preview.carry_out(job, await job.decide(self.kind, self.entry))


class CloseRegistration(Revision):
    """This action ends registration early. Its preview has another lot than the real draw."""

    kind = ActionKind.CLOSE
    with_computers: bool = False

    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        return lifecycle.closed(state.competition, Random(0), with_computers=self.with_computers)

    async def apply(self, job: Job) -> None:
        await job.log(self.kind, detail=Detail(with_computers=self.with_computers))
        await lifecycle.close_registration(
            job.work, job.tournament, with_computers=self.with_computers
        )
