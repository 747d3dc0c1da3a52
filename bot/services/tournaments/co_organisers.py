"""The members whom an organiser appoints to help run a tournament."""

from bot.services import members
from bot.services.errors import NotAvailable
from bot.services.events import CoOrganiserChanged
from bot.services.tournaments.organiser import Job, OrganiserAction
from bot.services.tournaments.state import TournamentState
from storage.database import Transaction
from storage.people.people import Person, is_guest
from storage.tournaments.log import ActionKind, Detail


class SetCoOrganiser(OrganiserAction):
    """This action appoints a member of the group as a co-organiser, or removes one."""

    kind = ActionKind.CO_ORGANISER
    works_after_the_end = True
    open_to_co_organisers = False
    person: int
    on: bool = False

    async def apply(self, job: Job) -> None:
        work, tournament = job.work, job.tournament
        if self.on == (self.person in tournament.co_organisers):
            return
        if self.on:
            if self.person not in await candidates(work.tx, job.state):
                raise NotAvailable
            await members.check_other(work, tournament.group, self.person)
        await work.tx.followers.appoint(tournament.id, self.person, on=self.on)
        await job.log(self.kind, detail=Detail(on=self.on), players=(self.person,))
        state = await TournamentState.load(work.tx, tournament.id)
        await work.emit(CoOrganiserChanged(state, self.person, job.organiser.id))


async def candidates(tx: Transaction, state: TournamentState) -> dict[int, Person]:
    """Returns the people with Telegram who follow the tournament, or have played in its group."""
    tournament = state.tournament
    known = {person.id: person for person in await tx.people.who_sat_in(tournament.group.id)}
    return {
        n: person
        for n, person in (known | state.people).items()
        if n > 0 and not is_guest(n) and n != tournament.opener_id
    }
