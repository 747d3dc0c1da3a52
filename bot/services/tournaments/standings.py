"""The organiser's hand in the standings: who is in which team, and who wins a tie."""

from bot.services import events
from bot.services.errors import TournamentMovedOn, TournamentOver
from bot.services.tournaments.advance import apply
from bot.services.tournaments.guests import check_name
from bot.services.tournaments.organiser import Job, OrganiserAction
from bot.services.tournaments.revisions import Revision
from bot.services.tournaments.state import TournamentState
from engine.tournament import Competition, EntryId, TeamId, Tie
from storage.database import Transaction
from storage.tournaments.log import ActionKind, Detail
from storage.tournaments.tournaments import Phase


class SetTeam(OrganiserAction):
    """This action puts an entry in the team with that number or name, or else in none."""

    kind = ActionKind.SET_TEAM
    works_after_the_end = True
    entry: EntryId
    team: TeamId | None = None
    name: str | None = None

    async def apply(self, job: Job) -> None:
        tx, state, team = job.work.tx, job.state, self.team
        if job.tournament.phase is Phase.CANCELLED:
            raise TournamentOver
        if self.name is not None:
            check_name(self.name)
            team = await tx.teams.named(state.id, self.name)
        elif team not in (None, *job.competition.teams.values()):
            raise TournamentMovedOn
        if (old := job.competition.entry(self.entry).team) == team:
            return
        played = await tx.match_tables.with_a_card_played(state.id)
        after = job.competition.set_team(self.entry, team, played)
        await job.log(self.kind, self.entry, Detail(team=team, on=None if team else False))
        await apply(job.work, job.tournament, after)
        if old and not await tx.teams.has_entries(state.id, old):
            await tx.privacy.forget_team(state.id, old)  # No page could reach its name any more.


class SettleTie(Revision):
    """This action gives an entry or a team the best place of its tie that is not yet given."""

    kind = ActionKind.SETTLE_TIE
    works_after_the_end = True
    who: int
    of_teams: bool = False

    def order(self, tie: Tie) -> tuple[int, ...]:
        if tie.is_settled or self.who in tie.by_hand:
            raise TournamentMovedOn
        return (*tie.by_hand, self.who)

    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        if (tie := state.competition.tie_of(self.who, of_teams=self.of_teams)) is None:
            raise TournamentMovedOn
        played = await tx.match_tables.with_a_card_played(state.id)
        return state.competition.settle_tie(tie, self.order(tie), played)

    async def apply(self, job: Job) -> None:
        preview = await self.preview(job.work, job.state)
        if self.of_teams:
            await job.log(self.kind, detail=Detail(team=self.who))
            await preview.carry_out(job, events.Decision(job.organiser.id, self.kind, ()))
        else:
            await preview.carry_out(job, await job.decide(self.kind, self.who))


class UnsettleTie(SettleTie):
    """This action gives the tie of that entry or team back to the usual rules."""

    kind = ActionKind.UNSETTLE_TIE

    def order(self, tie: Tie) -> tuple[int, ...]:
        if not tie.by_hand:
            raise TournamentMovedOn
        return ()
