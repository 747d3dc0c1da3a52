"""Check-in: who is here, starting with them, and taking that start back."""

from dataclasses import replace
from random import Random

from bot.services.errors import NotExpected, TournamentMovedOn
from bot.services.events import CompetitionChanged, DoorChanged
from bot.services.tournaments.advance import apply
from bot.services.tournaments.organiser import Job, OrganiserAction, struck_off
from bot.services.tournaments.revisions import Revision
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import Competition, Entrant, EntryId, PlayerId, Players
from storage.database import Transaction
from storage.tournaments.accounts import Account, EntryStatus
from storage.tournaments.log import ActionKind, LoggedAction


def expected(state: TournamentState) -> list[Players]:
    """Returns each entry's players, and each person who waits for the draw of partners."""
    competition = state.competition
    entered = (entry.players for entry in competition.entries.values())
    return [*entered, *((player,) for player in competition.unpaired)]


def absent(state: TournamentState) -> list[Players]:
    return [players for players in expected(state) if not state.is_here(players)]


def _absent_players(state: TournamentState) -> Players:
    return tuple(player for players in absent(state) for player in players)


async def check_in(work: Work, state: TournamentState, player: PlayerId, *, here: bool) -> None:
    """Marks the player's whole entry as here, or as not here."""
    players = next((players for players in expected(state) if player in players), None)
    if players is None:
        raise NotExpected
    await _mark(work, state, players, here=here)


async def _mark(work: Work, state: TournamentState, players: Players, *, here: bool) -> None:
    state.check_live()
    _check_at_the_door(state)
    await work.tx.followers.set_here(state.id, players, work.now if here else None)
    await work.emit(DoorChanged(state, players))


def _check_at_the_door(state: TournamentState) -> None:
    if not state.competition.at_the_door:
        raise TournamentMovedOn


class SetHere(OrganiserAction):
    kind = ActionKind.HERE
    player: PlayerId
    here: bool = False

    async def apply(self, job: Job) -> None:
        if not any(self.player in players for players in expected(job.state)):
            raise TournamentMovedOn
        await check_in(job.work, job.state, self.player, here=self.here)


class SetAllHere(OrganiserAction):
    """This action ticks all who are missing as here, or takes back the latest tap's ticks."""

    kind = ActionKind.ALL_HERE
    here: bool = False

    async def apply(self, job: Job) -> None:
        people, players = job.state.people.values(), _absent_players(job.state)
        if not self.here:  # While some are missing, this is a second tap.
            latest = max(person.here_at or 0 for person in people)
            players = () if players else tuple(p.id for p in people if p.here_at == latest)
        await _mark(job.work, job.state, players, here=self.here)


class StartWithThoseHere(Revision):
    """This action leaves out whoever is not here, and draws. Its preview has another lot."""

    kind = ActionKind.START_HERE
    left_out: int = 0  # How many the organiser was shown.

    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        _check_at_the_door(state)
        return state.competition.start_without(_absent_players(state), Random(0))

    async def apply(self, job: Job) -> None:
        work, state, before = job.work, job.state, job.competition
        _check_at_the_door(state)
        if len(absent(state)) > self.left_out:
            raise TournamentMovedOn
        missing = _absent_players(state)
        after = before.start_without(missing, work.random)
        await job.log(self.kind, players=missing)
        for entry in before.entries.keys() - after.entries.keys():
            await work.tx.accounts.set_status(state.id, entry, EntryStatus.LEFT_OUT)
        await apply(work, job.tournament, after)


class BackToTheDoor(Revision):
    """This action takes back the start and its draw, until a match has a result or a card."""

    kind = ActionKind.BACK_TO_DOOR

    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        start, played = await _start(tx, state), await tx.match_tables.with_a_card_played(state.id)
        size = state.tournament.offered_size or state.competition.size
        after = state.competition.back_to_the_door(size, played)
        for entry, account in (await _left_out(tx, state)).items():
            team = await tx.teams.of_entry(state.id, entry)
            after = after.enter_all([Entrant(account.players, team)], Random())
        waiting = (p for p in start.players if p not in after.live_players and p > 0)
        if after.settings.partners_by_lot:
            after = replace(after, unpaired=tuple(dict.fromkeys((*after.unpaired, *waiting))))
        return after

    async def apply(self, job: Job) -> None:
        work, state = job.work, job.state
        after = await self.revised(work.tx, state)
        await work.tx.log.mark_undone(await _start(work.tx, state))
        decision = await job.decide(self.kind)
        await apply(work, job.tournament, after, decision)


def can_go_back(state: TournamentState) -> bool:
    """Returns whether the tournament was started at the door, and has no result yet."""
    competition = state.competition
    has_started = competition.settings.check_in and not competition.before_start
    has_result = any(match.result for match in competition.matches.values())
    return state.tournament.is_live and has_started and not has_result


async def carry_over(work: Work, event: CompetitionChanged) -> None:
    """Gives whoever was left out at the door, and has come in since, their earlier payment."""
    state, after = event.state, event.state.competition
    if not after.settings.check_in or after.last_entry_id <= event.before.last_entry_id:
        return
    for old, account in (await work.tx.accounts.of(state.id)).items():
        if account.status is EntryStatus.LEFT_OUT:
            now = after.live_players.get(account.players[0])
            if now and set(now.entry.players) == set(account.players):
                await work.tx.accounts.carry_over(state.id, old, now.entry.id)
                state.substitutions = await work.tx.substitutions.of(state.id)


async def _start(tx: Transaction, state: TournamentState) -> LoggedAction:
    if not (starts := await tx.log.standing(state.id, ActionKind.START_HERE)):
        raise TournamentMovedOn
    return starts[0]


async def _left_out(tx: Transaction, state: TournamentState) -> dict[EntryId, Account]:
    gone = reversed((await struck_off(tx, state)).items())
    return {entry: account for entry, account in gone if account.status is EntryStatus.LEFT_OUT}
