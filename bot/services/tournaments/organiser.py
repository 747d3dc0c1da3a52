"""What an organiser can do to entries and matches. Each action is a typed value, and is logged."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from bot.services import members
from bot.services.errors import NotAvailable, TournamentMovedOn, TournamentUnderWay
from bot.services.events import ApprovalRefused, Decision, ReplacementInvited, ResultUndone
from bot.services.tournaments import entering, invitations, leaving, lifecycle
from bot.services.tournaments.access import as_organiser, live_in
from bot.services.tournaments.advance import apply
from bot.services.tournaments.state import TournamentState
from bot.services.work import Actor, Work
from engine import bracket
from engine.bracket import BoutId, Bracket, EntryId
from storage.people.people import Person
from storage.tournaments.followers import Invitation
from storage.tournaments.log import ActionKind, LoggedAction
from storage.tournaments.tournaments import Phase, Tournament


@dataclass(frozen=True, slots=True)
class Job:
    """One organiser's action in progress."""

    work: Work
    state: TournamentState
    organiser: Person

    @property
    def tournament(self) -> Tournament:
        return self.state.tournament

    @property
    def bracket(self) -> Bracket:
        return self.state.bracket

    async def log(
        self, kind: ActionKind, entry: EntryId | None = None, detail: object = ""
    ) -> None:
        await self.work.tx.log.add(
            LoggedAction(
                tournament_id=self.state.id,
                person_id=self.organiser.id,
                action=kind,
                entry_id=entry,
                detail=str(detail),
                made_at=self.work.now,
            )
        )

    async def decide(self, kind: ActionKind, *entries: EntryId) -> Decision:
        """Logs an action that changes these entries' results, and returns it as their cause."""
        pairs = tuple(self.bracket.standing(entry).entry.players for entry in entries)
        for entry in entries or (None,):
            await self.log(kind, entry)
        return Decision(self.organiser.id, kind, pairs)


class OrganiserAction(BaseModel):
    """Something that an organiser does, with its arguments."""

    model_config = ConfigDict(frozen=True)
    kind: ClassVar[ActionKind]
    works_after_the_end: ClassVar[bool] = False

    @abstractmethod
    async def apply(self, job: Job) -> None:
        """Does it. Call `perform` instead, which checks who may."""


async def perform(work: Work, actor: Actor, tournament_id: int, action: OrganiserAction) -> None:
    """Does an action, for someone who organises the tournament."""
    state = await as_organiser(work, actor, tournament_id)
    if not action.works_after_the_end:
        state.check_live()
    with state.refusing():
        await action.apply(Job(work, state, actor.person))


class Approve(OrganiserAction):
    kind = ActionKind.APPROVE
    inviter: int
    paid: bool = False

    async def apply(self, job: Job) -> None:
        first, second = _request(job, self.inviter).people
        entry = await entering.admit(job.work, job.state, (first, second), job.organiser.id)
        await job.log(self.kind, entry)
        if self.paid:
            await SetPaid(entry=entry, paid=True).apply(job)


class Reject(OrganiserAction):
    kind = ActionKind.REJECT
    inviter: int

    async def apply(self, job: Job) -> None:
        request = _request(job, self.inviter)
        await invitations.drop(job.work, job.state, request)
        await job.work.emit(ApprovalRefused(job.state, request))
        await job.log(self.kind)


class SetPaid(OrganiserAction):
    kind = ActionKind.PAID
    works_after_the_end = True
    entry: EntryId
    paid: bool

    async def apply(self, job: Job) -> None:
        entry = job.bracket.standing(self.entry).entry.id
        await job.work.tx.brackets.set_paid(job.state.id, entry, paid=self.paid)
        await job.log(self.kind, entry, "✓" if self.paid else "–")


class CloseRegistration(OrganiserAction):
    kind = ActionKind.CLOSE
    with_computers: bool = False

    async def apply(self, job: Job) -> None:
        await job.log(self.kind, detail="🤖" if self.with_computers else "")
        await lifecycle.close_registration(
            job.work, job.tournament, with_computers=self.with_computers
        )


class Pause(OrganiserAction):
    kind = ActionKind.PAUSE

    async def apply(self, job: Job) -> None:
        if not job.tournament.paused:
            await job.log(self.kind)
            await lifecycle.set_paused(job.work, job.state, paused=True)


class Resume(OrganiserAction):
    kind = ActionKind.RESUME

    async def apply(self, job: Job) -> None:
        if job.tournament.paused:
            await job.log(self.kind)
            await lifecycle.set_paused(job.work, job.state, paused=False)


class Forfeit(OrganiserAction):
    kind = ActionKind.FORFEIT
    bout: BoutId
    entry: EntryId

    async def apply(self, job: Job) -> None:
        after = bracket.forfeit(job.bracket, self.bout, self.entry)
        await apply(job.work, job.tournament, after, await job.decide(self.kind, self.entry))


class DoubleForfeit(OrganiserAction):
    kind = ActionKind.DOUBLE_FORFEIT
    bout: BoutId

    async def apply(self, job: Job) -> None:
        after = bracket.double_forfeit(job.bracket, self.bout)
        decision = await job.decide(self.kind, *job.bracket.pairing(self.bout).entries)
        await apply(job.work, job.tournament, after, decision)


class WithdrawEntry(OrganiserAction):
    kind = ActionKind.WITHDRAW
    entry: EntryId

    async def apply(self, job: Job) -> None:
        decision = await job.decide(self.kind, self.entry)
        await leaving.withdraw(job.work, job.state, self.entry, decision)


class ReplacePlayer(OrganiserAction):
    kind = ActionKind.SUBSTITUTE
    leaving: int
    joining: int

    async def apply(self, job: Job) -> None:
        if (person := job.state.people.get(self.joining)) is None:
            raise NotAvailable
        await members.check_other(job.work, job.tournament.group, person.id)
        await job.log(self.kind, leaving.live_standing(job.state, self.leaving).entry.id)
        await leaving.put_in(job.work, job.state, self.leaving, person, job.organiser.id)


class InviteReplacement(OrganiserAction):
    """Offers a player's place in their pair to the group."""

    kind = ActionKind.INVITE_SUBSTITUTE
    leaving: int

    async def apply(self, job: Job) -> None:
        standing = leaving.live_standing(job.state, self.leaving)
        await job.work.tx.brackets.want_substitute(job.state.id, self.leaving)
        await job.log(self.kind, standing.entry.id)
        await job.work.emit(ReplacementInvited(job.state, self.leaving))


class UndoForfeit(OrganiserAction):
    """Takes back a forfeit or a withdrawal. A match that was played out stands."""

    kind = ActionKind.UNDO
    works_after_the_end = True
    bout: BoutId

    async def apply(self, job: Job) -> None:
        work, pairing = job.work, job.bracket.pairing(self.bout)
        if not pairing.forfeited or job.tournament.phase is Phase.CANCELLED:
            raise TournamentMovedOn
        if (live := await live_in(work, job.tournament.group)) and live.id != job.state.id:
            raise TournamentUnderWay(live.id)
        played = await work.tx.bout_tables.with_a_card_played(job.state.id)
        undone = bracket.undo_result(job.bracket, pairing.id, played)
        decision = replace(
            await job.decide(self.kind, *pairing.forfeited),
            struck_off=tuple(entry.players for entry in undone.removed_entries),
        )
        entries = {entry for match in (pairing, *undone.unmade) for entry in match.entries}
        await work.emit(ResultUndone(job.state, decision, job.state.players_of(entries)))
        await apply(work, job.tournament, undone.bracket, decision)
        await lifecycle.close_if_due(work, await work.tx.tournaments.get(job.state.id))


class Cancel(OrganiserAction):
    kind = ActionKind.CANCEL

    async def apply(self, job: Job) -> None:
        await job.log(self.kind)
        await lifecycle.cancel(job.work, job.state, job.organiser.id)


def _request(job: Job, inviter: int) -> Invitation:
    request = job.state.invitations.get(inviter)
    if request is None or not request.agreed:
        raise TournamentMovedOn
    return request
