"""Members of the demo's group who are played by the computer, for what only a person can do.

One joins whenever a substitute is asked for, or someone is left over in a draw of partners.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial

from bot.app import App
from bot.playground import Group, Playground
from bot.services.errors import Refusal
from bot.services.people.profiles import Profile, meet
from bot.services.tables import absence, lobby, play
from bot.services.tournaments import entering, leaving, seating
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.players.levels import Level, choose_move
from storage.database import Transaction
from storage.people.people import Person

_NAMES = ("Robi", "Mina", "Gigi", "Vera", "Pino", "Tina")
_STEP_SECONDS = 1.0
_WAIT_SECONDS = 10.0  # In which the visitor may answer as one of the friends.

_Answer = Callable[[Work, Person], Awaitable[object]]


class Volunteers:
    def __init__(self, app: App, playground: Playground, group: Group) -> None:
        self._runner = app.runner
        self._playground = playground
        self._group = group
        self._people: list[Profile] = []
        self._asked_at: dict[Hashable, float] = {}

    async def run(self) -> None:
        while True:
            requests, now = await self._runner.read(self._requests), self._runner.clock.steady()
            self._asked_at = {key: self._asked_at.get(key, now) for key in requests}
            for key, answer in requests.items():
                if now >= self._asked_at[key] + _WAIT_SECONDS:
                    self._asked_at[key] = float("inf")  # One that is refused is not tried again.
                    await self._act(self._newcomer(), answer)
            for profile in self._people:
                for answer in (_play, _accept_rematches, _answer_tournaments):
                    await self._act(profile, answer)
            await self._runner.clock.sleep(_STEP_SECONDS)

    async def _requests(self, tx: Transaction) -> dict[Hashable, _Answer]:
        found: dict[Hashable, _Answer] = {}
        for table_id in await tx.maintenance.tables_in_play():
            for n, seat in (await tx.tables.get(table_id)).seats.items():
                if seat.substitute_invited:
                    found["seat", table_id, n] = partial(_take_seat, table_id, n)
        async for state in self._tournaments(tx):
            for player in state.competition.live_players:
                if await tx.substitutions.is_invited(state.id, player):
                    found["place", state.id, player] = partial(_step_in, state.id, player)
            unpaired = state.competition.unpaired
            if len(unpaired) % 2 and state.competition.can_be_entered:
                found["lot", state.id, unpaired] = partial(_enter, state.id)
        return found

    async def _tournaments(self, tx: Transaction) -> AsyncIterator[TournamentState]:
        group = await tx.groups.in_chat(self._group.id)
        for tournament in await tx.tournaments.live_in(group.id) if group else ():
            if not tournament.cards:
                yield await TournamentState.of(tx, tournament)

    def _newcomer(self) -> Profile:
        name = f"🤖{_NAMES[len(self._people) % len(_NAMES)]}"
        person = self._playground.add_person(name, language=None, started=True)
        self._group.add(person)
        self._people.append(Profile(id=person.id, first_name=name))
        return self._people[-1]

    async def _act(self, profile: Profile, answer: _Answer) -> None:
        async def act(work: Work) -> None:
            await answer(work, await meet(work, profile, in_private=True))

        with suppress(Refusal):
            await self._runner.run(act)


async def _take_seat(table_id: int, seat: int, work: Work, me: Person) -> None:
    await absence.take_seat(work, me, await work.tx.tables.get(table_id), seat)


async def _step_in(tournament_id: int, player: int, work: Work, me: Person) -> None:
    await leaving.step_in(work, await _follow(work, me, tournament_id), me, player)


async def _enter(tournament_id: int, work: Work, me: Person) -> None:
    await entering.look_for_partner(work, await _follow(work, me, tournament_id), me, anyone=True)


async def _follow(work: Work, me: Person, tournament_id: int) -> TournamentState:
    await work.tx.followers.add(tournament_id, me.id)
    return await TournamentState.load(work.tx, tournament_id)


async def _play(work: Work, me: Person) -> None:
    for table in await work.tx.tables.of_person(me.id):
        if (seat := table.seat_of(me.id)) is None or not table.is_under_way:
            continue
        view, _ = await work.tx.deals.seen_from(table, seat)
        is_asked = any(table.seats[n].concedes for n in table.variant.teammates(seat))
        if is_asked and not table.seats[seat].concedes:
            await absence.concede(work, me, table.id)
        elif view.has_turn:
            turn = play.Turn(table.id, table.deal_number, view.public.move)
            await play.make_move(work, me, turn, choose_move(Level.GOOD, view, work.random))


async def _accept_rematches(work: Work, me: Person) -> None:
    for table in await work.tx.tables.awaiting(me.id):
        await lobby.answer_rematch(work, me, table.id, accepts=True)


async def _answer_tournaments(work: Work, me: Person) -> None:
    for tournament in await work.tx.tournaments.followed_by(me.id):
        state = await TournamentState.of(work.tx, tournament)
        for match, wanted in (await seating.without_a_table(work.tx, state)).items():
            if me.id in wanted.not_ready:
                await seating.set_ready(work, state, me.id, match, ready=True)
                return
        for invitation in state.invitations.values():
            if invitation.names(me) and not invitation.agreed:
                await entering.accept(work, state, me, invitation.inviter_id)
                return
