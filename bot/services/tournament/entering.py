"""From a wish to play to an entry. Both partners agree, and then perhaps an organiser."""

from enum import Enum, auto

from bot.screens.tournament.calls import InvitationCall, Requests
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText
from bot.services.refusal import Refusal
from bot.services.tournament import hopefuls, showing
from bot.services.tournament.advance import apply
from bot.services.tournament.refusals import check_live, explained, refusal
from bot.services.work import Work
from engine.bracket import Pair, enter
from storage.messages import Urgency
from storage.people import Person
from storage.tournaments.invitations import Invitation
from storage.tournaments.tournament import is_computer


class Progress(Enum):
    LOOKING = auto()
    SINGLE = auto()
    INVITED = auto()
    REQUESTED = auto()
    ENTERED = auto()


async def look_for_partner(work: Work, sheet: Sheet, person: Person, *, anyone: bool) -> Progress:
    """With `anyone`, pairs them at once with whoever has asked for them, or is just as easy."""
    await _get_ready(work, sheet, person)
    for other in sheet.invitations.values() if anyone else ():
        if other.inviter_id != person.id and (other.anyone or other.names(person)):
            return await _agree(work, sheet, (other.inviter_id, person.id))
    await _wish(work, sheet, person, anyone=anyone)
    return Progress.SINGLE if anyone else Progress.LOOKING


async def invite(
    work: Work, sheet: Sheet, person: Person, partner: int, *, username: str | None = None
) -> Progress:
    """Naming someone who has already said yes is all the agreement there needs to be."""
    await _get_ready(work, sheet, person, partner)
    theirs = sheet.invitations.get(partner)
    if theirs and (theirs.anyone or theirs.names(person)):
        return await _agree(work, sheet, (partner, person.id))
    if is_computer(partner):
        return await _agree(work, sheet, (person.id, partner))
    own = sheet.invitations.get(person.id)
    if own is None or own.invitee_id != partner:
        await _wish(work, sheet, person, invitee_id=partner, username=username)
        await showing.ring(work, sheet, [partner])
    return Progress.INVITED


async def invite_stranger(work: Work, sheet: Sheet, person: Person, username: str) -> Progress:
    """Whoever answers with that username is the one."""
    await _get_ready(work, sheet, person)
    await _wish(work, sheet, person, username=username)
    return Progress.INVITED


async def ask_in_group(work: Work, sheet: Sheet, person: Person) -> None:
    call = InvitationCall(tournament=sheet.id, inviter=person.id)
    await work.show(call, showing.group_place(sheet.tournament))


async def reenter(work: Work, sheet: Sheet, person: Person) -> Progress:
    """With the same partner, if they can come."""
    partner = sheet.last_partner(person.id)
    if partner is None:
        _check_may_enter(sheet, person)
        raise Refusal(lambda t: t("You haven't played in this tournament yet. Register first."))
    if sheet.is_free(partner):
        return await invite(work, sheet, person, partner)
    return await look_for_partner(work, sheet, person, anyone=False)


async def accept(work: Work, sheet: Sheet, person: Person, inviter: int) -> Progress:
    _check_may_enter(sheet, person)
    _invitation_to(sheet, person, inviter)
    return await invite(work, sheet, person, inviter)


async def decline(work: Work, sheet: Sheet, person: Person, inviter: int) -> None:
    await hopefuls.let_down(work, sheet, _invitation_to(sheet, person, inviter), person.id)


async def take_back(work: Work, sheet: Sheet, person: Person) -> None:
    invitation = sheet.request_of(person.id) or sheet.invitations.get(person.id)
    if invitation is None:
        raise Refusal(lambda t: t("That invitation is no longer open."))
    await hopefuls.drop(work, sheet, invitation)
    if invitation.agreed:
        await showing.ring(work, sheet, set(invitation.people) - {person.id})


async def go_home(work: Work, sheet: Sheet, person: Person) -> None:
    await work.tx.followers.set_gone_home(sheet.id, person.id, gone=True)
    partner = sheet.last_partner(person.id)
    await showing.update_cards(work, sheet, [person.id, partner or person.id], Urgency.ANSWER)
    await hopefuls.release(work, sheet, person.id)
    await showing.redraw(work, sheet.tournament, Urgency.SPARE)


async def admit(work: Work, sheet: Sheet, players: Pair, reader_id: int) -> int:
    """Makes the entry, and returns its id."""
    former_partners = [sheet.last_partner(player) for player in players]
    with explained(sheet, reader_id):
        after = enter(sheet.bracket, players, work.random, held=sheet.needs_held_place(*players))
    # Their offer to go again together no longer holds.
    await showing.update_cards(work, sheet, [p for p in former_partners if p and p not in players])
    await hopefuls.release(work, sheet, *players)
    await apply(work, sheet.tournament, after)
    return after.last_entry_id


async def _agree(work: Work, sheet: Sheet, players: Pair) -> Progress:
    inviter, invitee = players
    if not (sheet.tournament.needs_approval or sheet.needs_held_place(*players)):
        await admit(work, sheet, players, invitee)
        return Progress.ENTERED
    await hopefuls.release(work, sheet, *players)
    request = Invitation(
        tournament_id=sheet.id,
        inviter_id=inviter,
        invitee_id=invitee,
        agreed=True,
        made_at=work.now,
    )
    await hopefuls.put(work, sheet, request)
    await showing.ask_organisers(work, sheet, Requests(tournament=sheet.id))
    return Progress.REQUESTED


async def _wish(work: Work, sheet: Sheet, person: Person, **details: object) -> None:
    known = {"tournament_id": sheet.id, "inviter_id": person.id, "made_at": work.now}
    await hopefuls.put(work, sheet, Invitation.model_validate(known | details))


async def _get_ready(work: Work, sheet: Sheet, person: Person, *partner: int) -> None:
    _check_may_enter(sheet, person, *partner)
    await work.tx.followers.set_gone_home(sheet.id, person.id, gone=False)


def _check_may_enter(sheet: Sheet, person: Person, *partner: int) -> None:
    check_live(sheet.tournament)
    if obstacle := sheet.obstacle(person.id, *partner):
        raise refusal(sheet, obstacle, person.id)
    if sheet.request_of(person.id):
        raise Refusal(
            lambda t: t("You have both agreed. The organiser still has to approve your entry.")
        )
    if partner and sheet.request_of(*partner):
        raise Refusal(
            lambda t: t(
                "{name} already has an entry waiting for the organiser.",
                name=TournamentText(t, sheet).name(*partner),
            )
        )


def _invitation_to(sheet: Sheet, person: Person, inviter: int) -> Invitation:
    invitation = sheet.invitations.get(inviter)
    if invitation is None or invitation.is_open or invitation.agreed:
        raise Refusal(lambda t: t("That invitation is no longer open."))
    if not invitation.names(person):
        raise Refusal(lambda t: t("That invitation is for someone else."))
    return invitation
