"""Entering a tournament: both partners agree, and then perhaps an organiser."""

from enum import Enum, auto

from bot.services import errors, events, members
from bot.services.tournaments import invitations
from bot.services.tournaments.advance import apply
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import EntryId, Players, TeamId, is_computer
from storage.people.groups import Membership
from storage.people.people import Person
from storage.tournaments.followers import Invitation
from storage.tournaments.tournaments import Tournament


class Reached(Enum):
    """How far a person has come towards an entry."""

    LOOKING = auto()
    SINGLE = auto()  # Any partner will do.
    INVITED = auto()
    NEEDS_A_THIRD = auto()
    REQUESTED = auto()  # It waits for an organiser.
    IN_THE_DRAW = auto()  # Of partners.
    ENTERED = auto()


async def look_for_partner(
    work: Work, state: TournamentState, person: Person, *, anyone: bool
) -> Reached:
    """Looks for a partner. With `anyone`, it pairs them at once with whoever is willing.

    Where people register alone, it enters them.
    """
    await _get_ready(work, state, person)
    if state.enters_alone:
        return await _agree(work, state, (person.id,))
    for other in list(state.invitations.values()) if anyone else ():
        party = {*other.party, *state.party_of(person.id)}
        fits = person.id not in other.party and len(party) <= state.competition.settings.entry_size
        is_willing = fits and (other.anyone or other.names(person))
        if is_willing and await _is_in_group(work, state, other.inviter_id):
            return await _agree(work, state, (other.inviter_id, person.id))
    await _invite(work, state, person, anyone=anyone)
    return Reached.SINGLE if anyone else Reached.LOOKING


async def invite(
    work: Work, state: TournamentState, person: Person, partner: int, *, username: str | None = None
) -> Reached:
    """Invites a follower or a computer player. If they have said yes already, the pair is made."""
    if state.enters_alone:
        return await look_for_partner(work, state, person, anyone=True)
    await _get_ready(work, state, person, partner)
    if partner in state.party_of(person.id):
        return Reached.NEEDS_A_THIRD
    theirs = state.invitations.get(partner)
    if theirs and (theirs.anyone or theirs.names(person)):
        await members.check_other(work, state.tournament.group, partner)
        return await _agree(work, state, (partner, person.id))
    if is_computer(partner):
        return await _agree(work, state, (person.id, partner))
    own = state.invitations.get(person.id)
    if own is None or own.invitee_id != partner:
        invitation = await _invite(work, state, person, invitee_id=partner, username=username)
        await work.emit(events.PartnerInvited(state, invitation))
    return Reached.INVITED


async def invite_by_username(
    work: Work, state: TournamentState, person: Person, username: str
) -> Reached:
    """Invites the follower who has that username, or else whoever answers with it."""
    partner = await work.tx.people.with_username(username)
    if state.enters_alone:
        return await look_for_partner(work, state, person, anyone=True)
    if partner and partner.id in state.people:
        return await invite(work, state, person, partner.id, username=username)
    await _get_ready(work, state, person)
    await _invite(work, state, person, username=username)
    return Reached.INVITED


def takes(person_id: int, tournament: Tournament) -> bool:
    """Returns whether the tournament takes entries, and the person is not in the running there."""
    return tournament.can_be_entered and person_id not in tournament.competition.live_players


async def reenter(work: Work, state: TournamentState, person: Person) -> Reached:
    """Invites the same partner as last time, or looks for another if that one cannot come."""
    partner = state.last_partner(person.id)
    if not state.has_played(person.id):
        _check_may_enter(state, person)
        raise errors.NeverEntered
    if partner and state.is_free(partner):
        return await invite(work, state, person, partner)
    return await look_for_partner(work, state, person, anyone=False)


async def accept(work: Work, state: TournamentState, person: Person, inviter: int) -> Reached:
    _check_may_enter(state, person)
    _invitation_to(state, person, inviter)
    return await invite(work, state, person, inviter)


async def decline(work: Work, state: TournamentState, person: Person, inviter: int) -> None:
    await invitations.decline(work, state, _invitation_to(state, person, inviter), person.id)


async def take_back(work: Work, state: TournamentState, person: Person) -> None:
    """Withdraws the person's invitation, or their pair's request to an organiser."""
    if person.id in state.competition.unpaired and state.tournament.is_live:
        await apply(work, state.tournament, state.competition.without_unpaired(person.id))
        return
    invitation = state.request_of(person.id) or state.invitation_by(person.id)
    if invitation is None:
        raise errors.InvitationGone
    await invitations.drop(work, state, invitation)
    if invitation.agreed:
        await work.emit(events.RequestTakenBack(state, invitation, person.id))


async def go_home(work: Work, state: TournamentState, person: Person) -> None:
    """Records that the person will not enter again, so that nobody waits for them."""
    await work.tx.followers.set_gone_home(state.id, person.id, gone=True)
    await work.emit(events.WentHome(state, person.id))
    await invitations.release(work, state, person.id)


async def admit_those_who_wait(work: Work, event: events.SettingChanged) -> None:
    """Enters the requests that no longer need approval, while there are places for them."""
    tournament = event.state.tournament
    while event.name in ("needs_approval", "hold") and not tournament.settings.needs_approval:
        state = await TournamentState.of(work.tx, tournament)
        if not state.requests or not state.competition.places_left:
            return
        await admit(work, state, state.requests[0].people, event.organiser_id)


async def admit(
    work: Work,
    state: TournamentState,
    players: Players,
    asker_id: int,
    cause: events.Cause | None = None,
    team: TeamId | None = None,
) -> EntryId | None:
    """Makes the entry and returns its id, or puts one player into the draw of partners."""
    held = state.needs_held_place(*players)
    with state.refusing(asker_id):
        after = state.competition.enter(players, work.random, team=team, held=held, late=True)
    await work.emit(events.PairEntering(state, players))
    await invitations.release(work, state, *players)
    await apply(work, state.tournament, after, cause)
    if len(players) < after.settings.entry_size:
        return None
    return state.competition.withdrawn_entry_of(players) or after.last_entry_id


async def _agree(work: Work, state: TournamentState, players: Players) -> Reached:
    if players[0] in state.competition.unpaired:
        return Reached.IN_THE_DRAW
    asker, is_any = players[-1], any(i.anyone for i in map(state.invitations.get, players) if i)
    players = tuple(dict.fromkeys(p for player in players for p in state.party_of(player)))
    if len(players) > state.competition.settings.entry_size:
        raise errors.TooManyForATrio
    if len(players) == 2 < state.competition.settings.entry_size:
        await invitations.release(work, state, *players)
        await _invite(work, state, state.people[players[0]], partner_id=players[1], anyone=is_any)
        return Reached.NEEDS_A_THIRD
    # A request is made of people, so one with a computer partner cannot wait for approval.
    if not state.needs_organiser(*players) or any(map(is_computer, players)):
        await admit(work, state, players, asker_id=asker)
        return Reached.IN_THE_DRAW if players[0] in state.competition.unpaired else Reached.ENTERED
    await request_approval(work, state, players)
    return Reached.REQUESTED


async def request_approval(work: Work, state: TournamentState, players: Players) -> None:
    """Puts one player, or partners who have agreed, on the organiser's list."""
    await invitations.release(work, state, *players)
    request = Invitation(
        tournament_id=state.id,
        inviter_id=players[0],
        partner_id=players[1] if players[2:] else None,
        invitee_id=players[-1] if players[1:] else None,
        agreed=True,
        made_at=work.now,
    )
    await invitations.put(work, state, request)
    await work.emit(events.ApprovalRequested(state, request))


async def _invite(work: Work, state: TournamentState, person: Person, **whom: object) -> Invitation:
    known = {"tournament_id": state.id, "inviter_id": person.id, "made_at": work.now}
    if (earlier := state.invitation_by(person.id)) and earlier.partner_id:
        await invitations.drop(work, state, earlier)  # Either of the two may look for the third.
        known["partner_id"] = next(player for player in earlier.party if player != person.id)
    invitation = Invitation.model_validate(known | whom)
    await invitations.put(work, state, invitation)
    return invitation


async def _get_ready(work: Work, state: TournamentState, person: Person, *partner: int) -> None:
    _check_may_enter(state, person, *partner)
    for player in (person.id, *partner):
        if follower := state.people.get(player):
            group, is_other = state.tournament.group, player != person.id
            members.check_membership(group, player, follower.membership, is_other=is_other)
    await work.tx.followers.set_gone_home(state.id, person.id, gone=False)


async def _is_in_group(work: Work, state: TournamentState, person_id: int) -> bool:
    if await members.look_up(work, state.tournament.group, person_id) is Membership.IN:
        return True
    # Finding that out has ended their invitations.
    state.people = await work.tx.followers.of(state.id)
    state.invitations = await work.tx.invitations.of(state.id)
    return False


def _check_may_enter(state: TournamentState, person: Person, *partner: int) -> None:
    state.check_live()
    if error := state.why_not(person.id, *partner):
        raise errors.CompetitionRefused(state.tournament, error, person.id)
    if state.request_of(person.id):
        raise errors.AwaitsApproval
    if partner and state.request_of(*partner):
        raise errors.PartnerAwaitsApproval(state.id, *partner)


def _invitation_to(state: TournamentState, person: Person, inviter: int) -> Invitation:
    invitation = state.invitations.get(inviter)
    if invitation is None or invitation.is_open or invitation.agreed:
        raise errors.InvitationGone
    if not invitation.names(person):
        raise errors.NotYourInvitation
    return invitation
