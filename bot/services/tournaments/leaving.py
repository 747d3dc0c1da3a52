"""Pairs that withdraw, and players who give way to a substitute."""

from bot.services import events
from bot.services.errors import NoSubstituteNeeded, NotYourEntry, TournamentMovedOn
from bot.services.tables import absence
from bot.services.tournaments import invitations, room
from bot.services.tournaments.access import nearby
from bot.services.tournaments.advance import apply
from bot.services.tournaments.state import TournamentState
from bot.services.work import Actor, Work
from engine.tournament import Entry, EntryId, Progress
from storage.people.people import Person
from storage.tables.tables import Table
from storage.tournaments.accounts import EntryStatus
from storage.tournaments.followers import Invitation
from storage.tournaments.substitutions import Substitution
from storage.tournaments.tournaments import Tournament

# What a person would give up by leaving a tournament. At a table it is only their own seat,
# since the partner may want to play on.
Stake = Table | Entry | Invitation | Person  # The person alone is in a draw of partners.


async def stakes_of(work: Work, actor: Actor) -> list[tuple[Tournament, Stake]]:
    """Returns the tournaments that they could mean to leave, each with what that would give up."""
    me, stakes = actor.person.id, list[tuple[Tournament, Stake]]()
    seated = {table.tournament_id: table for table in await work.tx.tables.of_person(me)}
    for tournament in await nearby(work, actor):
        state, table = await TournamentState.of(work.tx, tournament), seated.get(tournament.id)
        progress = tournament.competition.live_players.get(me)
        # Where people enter alone, no partner may want to play on.
        is_alone = progress and tournament.competition.kind.is_for_individuals
        if table and table.has_present(me) and (not is_alone or tournament.competition.final):
            stakes.append((tournament, table))
        elif progress and tournament.is_live:
            stakes.append((tournament, progress.entry))
        elif invitation := state.invitation_by(me) or state.request_of(me):
            stakes.append((tournament, invitation))
        elif me in tournament.competition.unpaired and tournament.is_live:
            stakes.append((tournament, actor.person))
    return stakes


def own_entry(state: TournamentState, person: Person, entry: EntryId) -> Entry:
    """Returns that entry, if it is live and the person plays in it."""
    state.check_live()
    progress = state.competition.live_players.get(person.id)
    if progress is None or progress.entry.id != entry:
        raise NotYourEntry
    return progress.entry


def frees_its_place(state: TournamentState, entry: EntryId) -> bool:
    """Returns whether withdrawing would strike the entry off, rather than forfeit its match."""
    return entry not in state.competition.withdraw(entry).entries


async def withdraw(
    work: Work, state: TournamentState, entry: EntryId, decision: events.Decision | None = None
) -> None:
    """Strikes the entry off if it has no opponent yet, and otherwise forfeits its match."""
    players = state.competition.live_progress(entry).entry.players
    with state.refusing():
        after = state.competition.withdraw(entry, await room.begun(work, state))
    is_struck_off = entry not in after.progress
    cause = decision or (None if is_struck_off else events.Withdrawal(players))
    state = await apply(work, state.tournament, after, cause)
    if is_struck_off:
        await work.emit(events.EntryStruckOff(state, players))
    await note_departure(work, state, entry, EntryStatus.WITHDRAWN)
    # A match that goes on without them must not wait for their cards.
    for match in state.competition.in_play:
        if entry in match.entries and (seated := state.table_of(match)):
            for person in (state.people[p] for p in players if p in state.people):
                await absence.leave_table(work, person, await work.tx.tables.get(seated.table))


async def note_departure(
    work: Work, state: TournamentState, entry: EntryId, status: EntryStatus
) -> None:
    """Marks the entry's account, and has the organisers told if it is paid."""
    await work.tx.accounts.set_status(state.id, entry, status)
    if (account := (await work.tx.accounts.of(state.id))[entry]).paid:
        await work.emit(events.PaidEntryLeft(state, account.players, status))


def live_progress(state: TournamentState, player: int) -> Progress:
    if player not in state.competition.live_players or player not in state.people:
        raise TournamentMovedOn
    return state.competition.live_players[player]


async def step_in(work: Work, state: TournamentState, person: Person, leaving: int) -> None:
    """Takes a place that an organiser has offered to the group."""
    state.check_live()
    if not await work.tx.substitutions.is_invited(state.id, leaving):
        raise NoSubstituteNeeded
    with state.refusing(person.id):
        await put_in(work, state, leaving, person)


async def put_in(
    work: Work,
    state: TournamentState,
    leaving: int,
    person: Person,
    organiser_id: int | None = None,
    action_id: int | None = None,
) -> None:
    """Replaces a player in their entry and, if that is playing, at its table."""
    match = live_progress(state, leaving).match
    seated = state.table_of(match) if match else None
    cause = events.Substitution(leaving, person.id, organiser_id)
    await _change_player(work, state, leaving, person.id, cause, action_id)
    if seated and not seated.has_ended:
        table = await work.tx.tables.get(seated.table)
        seat = table.seat_of(leaving)
        assert seat is not None
        await absence.substitute(work, table, seat, person)
        await work.emit(events.SubstitutePutIn(table, seat))


async def record_substitute(work: Work, event: events.SeatClaimed) -> None:
    """Gives whoever takes a seat at a tournament's table that place in its entry too."""
    if event.table.tournament_id is None:
        return
    await work.tx.followers.add(event.table.tournament_id, event.substitute.id)
    state = await TournamentState.load(work.tx, event.table.tournament_id)
    with state.refusing(event.substitute.id):
        await _change_player(work, state, event.leaving.id, event.substitute.id)


async def leave_group(work: Work, event: events.PersonLeftGroup) -> None:
    """Ends their search for a partner. Their entry stays, since it may be paid for."""
    for tournament in await work.tx.tournaments.live_in(event.group.id):
        await _leave_the_queue(work, await TournamentState.of(work.tx, tournament), event.person_id)


async def lose_person(work: Work, event: events.PersonLost) -> None:
    """Ends their invitation, since nobody should pair up with someone whom no card can reach."""
    for tournament in await work.tx.tournaments.followed_by(event.person_id):
        state = await TournamentState.of(work.tx, tournament)
        if (own := state.invitations.get(event.person_id)) and not own.agreed:
            await invitations.drop(work, state, own)


async def forget_person(work: Work, event: events.PersonErasing) -> None:
    """Takes them out of their tournaments. An entry that has begun stays, for their partner."""
    person = event.person.id
    for tournament_id in await work.tx.invitations.tournaments_asking_for(event.person.username):
        await work.tx.followers.add(tournament_id, person)  # So that those invitations end too.
    for tournament in await work.tx.tournaments.followed_by(person):
        if not tournament.is_live:
            continue
        state = await TournamentState.of(work.tx, tournament)
        await _leave_the_queue(work, state, person)
        progress = tournament.competition.live_players.get(person)
        entry = progress and progress.entry.id
        if entry and frees_its_place(state, entry):
            await withdraw(work, state, entry)


async def _leave_the_queue(work: Work, state: TournamentState, person_id: int) -> None:
    """Ends the person's invitations, and takes them out of the draw for partners."""
    await invitations.release(work, state, person_id)
    if person_id in state.competition.unpaired:
        await apply(work, state.tournament, state.competition.without_unpaired(person_id))


async def _change_player(
    work: Work,
    state: TournamentState,
    leaving: int,
    joining: int,
    cause: events.Cause | None = None,
    action_id: int | None = None,
) -> None:
    entry = live_progress(state, leaving).entry
    after = state.competition.substitute(entry.id, leaving, joining)
    position, latest = entry.players.index(leaving), after.last_entry_id
    await work.tx.substitutions.add(
        state.id, Substitution(entry.id, position, leaving, joining, latest, action_id, work.now)
    )
    await work.tx.followers.set_gone_home(state.id, leaving, gone=True)
    await invitations.release(work, state, joining)
    await apply(work, state.tournament, after, cause)
