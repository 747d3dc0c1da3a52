"""Saying who a guest is: another guest, a member, or someone else of the same name."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from bot.services import errors, events, members
from bot.services.people import ranking
from bot.services.tournaments import invitations
from bot.services.tournaments.known_names import KnownNames
from bot.services.tournaments.organiser import Job, OrganiserAction
from bot.services.tournaments.state import TournamentState
from bot.services.work import Actor, Work
from storage.database import Transaction
from storage.people.guests import Regular
from storage.people.people import Person, is_guest
from storage.tournaments.log import ActionKind

_MOST_SLIPS = 5


class MergeGuests(OrganiserAction):
    """Gives all of a guest's evenings to another guest, whose name stays."""

    kind = ActionKind.MERGE_GUESTS
    works_after_the_end = True
    guest: int
    into: int

    async def checked(self, work: Work, state: TournamentState) -> Person:
        """Returns the guest, or refuses unless the two could be one person."""
        guest = named_guest(state, self.guest)
        known = await work.tx.guests.of(state.tournament.group.id)
        if self.into == guest.id or self.into not in filter(is_guest, dict(known)):
            raise errors.NotAvailable
        await _check_one_person(work, guest.id, self.into)
        return guest

    async def apply(self, job: Job) -> None:
        guest = await self.checked(job.work, job.state)
        await job.log(self.kind, players=(self.into,))
        await _merge(job.work, job.state, guest, self.into)


class SomeoneElse(OrganiserAction):
    """Makes a new guest of whoever plays under a regular's name in this tournament."""

    kind = ActionKind.SOMEONE_ELSE
    works_after_the_end = True
    player: int

    async def apply(self, job: Job) -> None:
        work, state = job.work, job.state
        if (name := await name_from_elsewhere(work.tx, state, self.player)) is None:
            raise errors.NotAvailable
        new = await work.tx.people.add_guest(name)
        await _move(work, state, self.player, new.id, state.id)
        await job.log(self.kind, players=(new.id,))
        await work.emit(events.GuestRenamed(state, new.id))


class JoinGuest(OrganiserAction):
    """Asks a member whether they are this guest. Nothing changes until they accept."""

    kind = ActionKind.JOIN_GUEST
    works_after_the_end = True
    guest: int
    member: int | str  # An id, or a username.

    async def apply(self, job: Job) -> None:
        work, group, guest = job.work, job.tournament.group, named_guest(job.state, self.guest)
        if isinstance(self.member, str):
            member = await work.tx.people.with_username(self.member)
        else:
            known = await work.tx.guests.members(group.id)
            member = next((person for person in known if person.id == self.member), None)
        if member is None:
            raise errors.UnknownMember
        await members.check_other(work, group, member.id)
        await _check_one_person(work, guest.id, member.id)
        await work.tx.guests.offer(group.id, guest.id, member.id)
        await work.tx.followers.add(job.state.id, member.id)
        await job.log(self.kind, players=(guest.id, member.id))
        await work.emit(events.JoiningOffered(job.state, guest.id, member))


async def answer_offer(
    work: Work, actor: Actor, state: TournamentState, guest_id: int, *, accepts: bool
) -> None:
    """Takes a member's answer to `JoinGuest`."""
    person = actor.person
    if await work.tx.guests.offered_to(guest_id) != person.id:
        raise errors.NotAvailable
    guest = named_guest(state, guest_id)
    if accepts:
        await members.check_actor(work, actor, state.tournament.group)
        await _check_one_person(work, guest.id, person.id)
        await work.tx.guests.accept_offer(guest)
        await _merge(work, state, guest, person.id)
    else:
        await work.tx.guests.drop_offer(guest.id)


def named_guest(state: TournamentState, player: int) -> Person:
    """Returns one of the tournament's guests, or refuses if that is none or has been erased."""
    if not (is_guest(player) and player in state.people and state.people[player].first_name):
        raise errors.NotAvailable
    return state.people[player]


async def name_from_elsewhere(tx: Transaction, state: TournamentState, player: int) -> str | None:
    """Returns the typed name of a player here whom the group knows from another evening too."""
    is_here = state.has_played(player) or player in state.competition.unpaired
    if not (state.tournament.cards and is_here and await tx.guests.evenings(player) - {state.id}):
        return None
    known = await tx.guests.of(state.tournament.group.id)
    return next((regular.name for regular in known if regular.id == player), None)


async def likely_the_same(
    tx: Transaction, known: KnownNames, typed: Sequence[Regular]
) -> dict[int, int]:
    """Returns, for a few of these guests, the latest other guest whom the name may stand for."""
    found: dict[int, int] = {}
    alike = ((new.id, old) for new in typed for old in known.called(new.name))
    for new, old in chain(alike, known.slips(typed)):
        is_other = old != new and is_guest(old) and new not in found
        if is_other and not await tx.guests.are_two_people(new, old):
            found[new] = old
        if len(found) == _MOST_SLIPS:
            break
    return found


async def offer_merge(job: Job, guest: Regular) -> None:
    """Asks the organiser whether a guest whom they have just named is a regular."""
    known = KnownNames(await job.work.tx.guests.of(job.tournament.group.id))
    for new, old in (await likely_the_same(job.work.tx, known, [guest])).items():
        await job.work.emit(events.GuestLooksKnown(job.state, job.organiser.id, new, old))


async def earlier_copies(tx: Transaction, group_id: int, guest: Person) -> list[int]:
    """Returns the guests that earlier releases made of this one, a new one for each evening."""
    same = KnownNames(await tx.guests.of(group_id)).called(guest.first_name)
    evenings = {other: await tx.guests.evenings(other) for other in same}
    namesakes = Counter(chain.from_iterable(evenings.values()))
    old = await tx.guests.first_editions(group_id)
    alone = {evening for evening in old if namesakes[evening] == 1}
    return [other for other in same if is_guest(other) and evenings[other] <= alone]


async def _check_one_person(work: Work, one: int, other: int) -> None:
    if await work.tx.guests.are_two_people(one, other):
        raise errors.TwoPeople


async def _merge(work: Work, state: TournamentState, guest: Person, into: int) -> None:
    await _move(work, state, guest.id, into, None)
    # The row stays, so that an old button never comes to mean a new guest.
    await work.tx.privacy.forget_guest(guest.id)
    await work.emit(events.GuestMerged(state, guest, into))
    await work.emit(events.GuestRenamed(state, into))
    for tournament in await work.tx.tournaments.live_in(state.tournament.group.id):
        await invitations.drop_the_impossible(work, await TournamentState.of(work.tx, tournament))


async def _move(work: Work, state: TournamentState, old: int, new: int, only: int | None) -> None:
    await work.tx.guests.move(old, new, only)
    await ranking.move(work, state.tournament.group.id, old, new, only)
