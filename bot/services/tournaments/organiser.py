"""What an organiser can do to entries and matches. Each action is a typed value, and is logged."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from bot.services import members
from bot.services.errors import (
    NotAvailable,
    NotInCharge,
    PartnerAwaitsApproval,
    TournamentMovedOn,
)
from bot.services.events import (
    ApprovalRefused,
    Decision,
    DoorChanged,
    ReplacementInvited,
    RequestRestored,
)
from bot.services.tournaments import entering, invitations, leaving, lifecycle
from bot.services.tournaments.access import as_organiser, is_in_charge
from bot.services.tournaments.advance import apply
from bot.services.tournaments.state import TournamentState
from bot.services.work import Actor, Work
from engine.tournament import Competition, EntryId, MatchId, is_computer
from storage.database import Transaction
from storage.people.people import Person, is_guest
from storage.tournaments.accounts import Account
from storage.tournaments.followers import Invitation
from storage.tournaments.log import NO_DETAIL, ActionKind, Detail, LoggedAction
from storage.tournaments.tournaments import Tournament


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
    def competition(self) -> Competition:
        return self.state.competition

    async def log(
        self,
        kind: ActionKind,
        entry: EntryId | None = None,
        detail: Detail = NO_DETAIL,
        players: tuple[int, ...] = (),
    ) -> int:
        """Returns the logged action's id. `players` are the entry's, unless they are given."""
        if entry and entry in self.competition.progress and not players:
            players = self.state.players_of([entry])
        return await self.work.tx.log.add(
            LoggedAction(
                tournament_id=self.state.id,
                person_id=self.organiser.id,
                action=kind,
                entry_id=entry,
                players=players,
                detail=detail,
                made_at=self.work.now,
            )
        )

    async def decide(self, kind: ActionKind, *entries: EntryId) -> Decision:
        """Logs an action that changes these entries' results, and returns it as their cause."""
        pairs = tuple(self.competition.entry(entry).players for entry in entries)
        for entry in entries or (None,):
            await self.log(kind, entry)
        return Decision(self.organiser.id, kind, pairs)


class OrganiserAction(BaseModel):
    """An action is something that an organiser does, with its arguments."""

    model_config = ConfigDict(frozen=True)
    kind: ClassVar[ActionKind]
    works_after_the_end: ClassVar[bool] = False
    open_to_co_organisers: ClassVar[bool] = True

    @abstractmethod
    async def apply(self, job: Job) -> None:
        """Carries the action out. Call `perform` instead, which checks who may."""


async def perform(work: Work, actor: Actor, tournament_id: int, action: OrganiserAction) -> None:
    """Does an action, for someone who organises the tournament."""
    state = await as_organiser(work, actor, tournament_id)
    if not (action.open_to_co_organisers or is_in_charge(actor, state.tournament)):
        raise NotInCharge
    if not action.works_after_the_end:
        state.check_live()
    with state.refusing():
        await action.apply(Job(work, state, actor.person))


class Approve(OrganiserAction):
    kind = ActionKind.APPROVE
    inviter: int
    paid: bool = False

    async def apply(self, job: Job) -> None:
        players = request_by(job.state, self.inviter).people
        entry = await entering.admit(job.work, job.state, players, job.organiser.id)
        await job.log(self.kind, entry, players=players)
        if self.paid and entry:
            await SetPaid(entry=entry, paid=True).apply(job)


class Reject(OrganiserAction):
    kind = ActionKind.REJECT
    inviter: int

    async def apply(self, job: Job) -> None:
        request = request_by(job.state, self.inviter)
        await invitations.drop(job.work, job.state, request)
        await job.work.emit(ApprovalRefused(job.state, request))
        await job.log(self.kind, players=request.people)


class Reconsider(OrganiserAction):
    """Takes back turning a request down, so that it waits for approval again."""

    kind = ActionKind.RECONSIDER
    rejection: int  # Its id in the log.

    async def apply(self, job: Job) -> None:
        work, state = job.work, job.state
        if (logged := (await rejections(work.tx, state)).get(self.rejection)) is None:
            raise TournamentMovedOn
        _check_free(state, logged.players)
        await work.tx.log.mark_undone(logged)
        await job.log(self.kind, players=logged.players)
        await entering.request_approval(work, state, logged.players)
        await work.emit(RequestRestored(state, logged.players))


class Reinstate(OrganiserAction):
    """Enters a pair that was struck off again, with its payment, if there is a place for it."""

    kind = ActionKind.REINSTATE
    entry: EntryId

    async def apply(self, job: Job) -> None:
        work, state = job.work, job.state
        if (account := (await struck_off(work.tx, state)).get(self.entry)) is None:
            raise TournamentMovedOn
        _check_free(state, account.players)
        decision = Decision(job.organiser.id, self.kind, (account.players,))
        team = await work.tx.teams.of_entry(state.id, self.entry)
        entry = await entering.admit(work, state, account.players, job.organiser.id, decision, team)
        assert entry is not None
        if self.entry in await work.tx.accounts.of(state.id):  # Or `apply` has carried it over.
            await work.tx.accounts.carry_over(state.id, self.entry, entry)
        await job.log(self.kind, entry)


class SetPaid(OrganiserAction):
    kind = ActionKind.PAID
    works_after_the_end = True
    entry: EntryId
    paid: bool

    async def apply(self, job: Job) -> None:
        if (account := (await job.work.tx.accounts.of(job.state.id)).get(self.entry)) is None:
            raise TournamentMovedOn
        if account.paid != self.paid:  # Or else the payment would lose its time and its taker.
            await self.record(job, account)
            await job.work.emit(DoorChanged(job.state, ()))

    async def record(self, job: Job, account: Account) -> None:
        """Stores and logs the payment, or its refund."""
        accounts, detail = job.work.tx.accounts, Detail(on=self.paid or None)
        if account.fee:
            detail = Detail(on=detail.on, amounts=(account.fee,), currencies=(account.currency,))
        if self.paid:
            await accounts.set_payment(job.state.id, self.entry, job.work.now, job.organiser.id)
            await job.log(self.kind, self.entry, detail, account.players)
        else:
            await accounts.set_payment(job.state.id, self.entry)
            await job.log(ActionKind.REFUND, self.entry, detail, account.players)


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
    match: MatchId
    entry: EntryId

    async def apply(self, job: Job) -> None:
        after = job.competition.forfeit(self.match, self.entry)
        await apply(job.work, job.tournament, after, await job.decide(self.kind, self.entry))


class DoubleForfeit(OrganiserAction):
    kind = ActionKind.DOUBLE_FORFEIT
    match: MatchId

    async def apply(self, job: Job) -> None:
        after = job.competition.forfeit(self.match, *job.competition.match(self.match).entries)
        decision = await job.decide(self.kind, *job.competition.match(self.match).entries)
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
        logged = await job.log(self.kind, leaving.live_progress(job.state, self.leaving).entry.id)
        await leaving.put_in(job.work, job.state, self.leaving, person, job.organiser.id, logged)


class InviteReplacement(OrganiserAction):
    """Offers a player's place in their pair to the group."""

    kind = ActionKind.INVITE_SUBSTITUTE
    leaving: int

    async def apply(self, job: Job) -> None:
        progress = leaving.live_progress(job.state, self.leaving)
        await job.work.tx.substitutions.invite(job.state.id, self.leaving)
        await job.log(self.kind, progress.entry.id)
        await job.work.emit(ReplacementInvited(job.state, self.leaving))


class Cancel(OrganiserAction):
    kind = ActionKind.CANCEL

    async def apply(self, job: Job) -> None:
        await job.log(self.kind)
        await lifecycle.cancel(job.work, job.state, job.organiser.id)


async def struck_off(tx: Transaction, state: TournamentState) -> dict[EntryId, Account]:
    """Returns the entries that `Reinstate` may be asked for, the latest first."""
    accounts = await tx.accounts.of(state.id)
    latest = {p: entry for entry in sorted(accounts) for p in accounts[entry].players}
    return {
        entry: account
        for entry, account in reversed(accounts.items())
        if account.removed and _could_return(state, account.players)
        if all(latest[player] == entry for player in account.players)
    }


async def rejections(tx: Transaction, state: TournamentState) -> dict[int, LoggedAction]:
    """Returns the refusals that `Reconsider` may be asked for, by their ids, the latest first."""
    by_pair: dict[frozenset[int], LoggedAction] = {}
    for logged in await tx.log.standing(state.id, ActionKind.REJECT):
        if _could_return(state, logged.players):
            by_pair.setdefault(frozenset(logged.players), logged)
    return {logged.id: logged for logged in by_pair.values()}


def request_by(state: TournamentState, inviter: int) -> Invitation:
    request = state.invitations.get(inviter)
    if request is None or not request.agreed:
        raise TournamentMovedOn
    return request


def _could_return(state: TournamentState, players: tuple[int, ...]) -> bool:
    """Returns whether they are all still within the bot's reach, and none is in the running."""
    people = tuple(player for player in players if not is_computer(player) and not is_guest(player))
    is_running = any(
        (live := state.competition.live_players.get(player)) and not live.is_knocked_out
        for player in players
    )
    is_known = bool(players) and state.reachable(people) == people
    return state.tournament.is_live and is_known and not is_running


def _check_free(state: TournamentState, players: tuple[int, ...]) -> None:
    if error := state.why_not(*players):
        raise error
    for player in players:
        if state.request_of(player):
            raise PartnerAwaitsApproval(state.id, player)
