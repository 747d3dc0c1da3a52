"""Keeping a tournament's invitations true as people pair off and places go."""

from bot.services.events import InvitationChanged, InvitationDeclined, InvitationLapsed
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from storage.tournaments.followers import Invitation


async def put(work: Work, state: TournamentState, invitation: Invitation) -> None:
    """Stores an invitation in place of its inviter's earlier one."""
    if earlier := state.invitations.get(invitation.inviter_id):
        await drop(work, state, earlier)
    looking = state.looking
    state.invitations[invitation.inviter_id] = invitation
    await work.tx.invitations.put(invitation)
    await work.emit(InvitationChanged(state, invitation, looking))


async def drop(work: Work, state: TournamentState, invitation: Invitation) -> None:
    looking = state.looking
    del state.invitations[invitation.inviter_id]
    await work.tx.invitations.remove(invitation)
    await work.emit(InvitationChanged(state, invitation, looking))


async def decline(work: Work, state: TournamentState, invitation: Invitation, invitee: int) -> None:
    """Takes the invitee out of an invitation, so that the inviter goes on looking."""
    unnamed = {"invitee_id": None, "username": None, "agreed": False, "made_at": work.now}
    await put(work, state, invitation.model_copy(update=unnamed))
    await work.emit(InvitationDeclined(state, invitation, invitee))


async def release(work: Work, state: TournamentState, *people: int) -> None:
    """Ends the invitations by these people, and to them: they are no longer free as partners."""
    leaving = [state.people[person] for person in people if person in state.people]
    for invitation in list(state.invitations.values()):
        if not set(invitation.party).isdisjoint(people):
            await drop(work, state, invitation)
        elif invitee := next(filter(invitation.names, leaving), None):
            await decline(work, state, invitation, invitee.id)


async def drop_the_impossible(work: Work, state: TournamentState) -> None:
    """Ends the invitations whose places have gone, or whose people are in the running."""
    is_live, looking = state.tournament.is_live, state.looking
    lapsed = [i for i in state.invitations.values() if not is_live or state.why_not(i.inviter_id)]
    # All go before anyone is told, or else each would change the partners offered to the rest.
    for invitation in lapsed:
        del state.invitations[invitation.inviter_id]
        await work.tx.invitations.remove(invitation)
    for invitation in lapsed:
        await work.emit(InvitationChanged(state, invitation, looking))
        await work.emit(InvitationLapsed(state, invitation))
        looking = state.looking if invitation.is_open else looking
    for invitation in list(state.invitations.values()):
        if invitation.invitee_id and state.why_not(*invitation.people):
            await decline(work, state, invitation, invitation.invitee_id)
