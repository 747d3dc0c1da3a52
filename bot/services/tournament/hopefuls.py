"""Keeping invitations, and the messages that show them, true."""

from bot.screens.tournament.calls import InvitationCall, Requests
from bot.screens.tournament.card import PlayerCard
from bot.screens.tournament.sheet import Sheet
from bot.services.tournament import showing
from bot.services.work import Work
from storage.messages import Urgency
from storage.tournaments.invitations import Invitation


async def put(work: Work, sheet: Sheet, invitation: Invitation) -> None:
    """In place of its maker's earlier one."""
    if earlier := sheet.invitations.get(invitation.inviter_id):
        await drop(work, sheet, earlier)
    sheet.invitations[invitation.inviter_id] = invitation
    await work.tx.invitations.put(invitation)
    await _redraw(work, sheet, invitation)


async def drop(work: Work, sheet: Sheet, invitation: Invitation) -> None:
    del sheet.invitations[invitation.inviter_id]
    await work.tx.invitations.remove(invitation)
    await _redraw(work, sheet, invitation)


async def let_down(work: Work, sheet: Sheet, invitation: Invitation, invitee: int) -> None:
    """The invitee will not come, so the inviter goes on looking."""
    inviter = invitation.inviter_id
    await put(work, sheet, Invitation(tournament_id=sheet.id, inviter_id=inviter, made_at=work.now))
    card = PlayerCard(tournament=sheet.id, let_down_by=invitee)
    await showing.ring(work, sheet, [inviter], card)


async def release(work: Work, sheet: Sheet, *people: int) -> None:
    """They are no longer to be had as partners."""
    leaving = [sheet.people[person] for person in people if person in sheet.people]
    for invitation in list(sheet.invitations.values()):
        if invitation.inviter_id in people:
            await drop(work, sheet, invitation)
        elif invitee := next(filter(invitation.names, leaving), None):
            await let_down(work, sheet, invitation, invitee.id)


async def drop_the_impossible(work: Work, sheet: Sheet) -> None:
    """Those whose places have gone, or whose people are in the running after all."""
    for invitation in list(sheet.invitations.values()):
        if not sheet.tournament.is_live or sheet.obstacle(invitation.inviter_id):
            await drop(work, sheet, invitation)
            await showing.ring(work, sheet, invitation.people[: 1 + invitation.agreed])
        elif invitation.invitee_id and sheet.obstacle(*invitation.people):
            await let_down(work, sheet, invitation, invitation.invitee_id)


async def _redraw(work: Work, sheet: Sheet, invitation: Invitation) -> None:
    await work.refresh(InvitationCall(tournament=sheet.id, inviter=invitation.inviter_id))
    invitees = (person.id for person in sheet.people.values() if invitation.names(person))
    await showing.update_cards(work, sheet, [invitation.inviter_id, *invitees], Urgency.ANSWER)
    if invitation.agreed:
        await work.refresh(Requests(tournament=sheet.id))
    if invitation.is_open:
        looking = (other.inviter_id for other in sheet.invitations.values() if other.is_open)
        await showing.update_cards(work, sheet, looking)
    await showing.redraw(work, sheet.tournament)
