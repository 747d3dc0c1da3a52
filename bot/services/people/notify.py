"""Tells those who have asked when a table or a tournament next opens in their group."""

from bot.services import events, members
from bot.services.errors import NotAvailable
from bot.services.tables.lobby import check_reachable
from bot.services.work import Work
from storage.deadlines import Deadline
from storage.people.groups import Group, Membership
from storage.people.people import Person

# The deadlines' kinds. Telegram is asked about each person, which must not hold up the opener.
TELL_OF_TABLE = "notify_table"
TELL_OF_TOURNAMENT = "notify_tournament"


async def ask(work: Work, person: Person, group: Group) -> None:
    check_reachable(person)
    members.check_membership(group, person.id, await work.tx.groups.membership(group.id, person.id))
    await work.tx.notify_requests.add(group.id, person.id, work.now)


async def check_may_join(work: Work, person: Person, group: Group) -> None:
    """Refuses someone who joins from their private chat, unless they asked and are a member."""
    await members.check_member(work, group, person.id)
    if not await work.tx.notify_requests.has_asked(group.id, person.id):
        raise NotAvailable


async def follow_table(work: Work, event: events.TableEvent) -> None:
    group = event.table.group
    if group and await work.tx.notify_requests.next_waiting(group.id, work.now):
        await work.schedule(TELL_OF_TABLE, event.table.id, 0)


async def follow_tournament(work: Work, event: events.TournamentOpened) -> None:
    if await work.tx.notify_requests.next_waiting(event.tournament.group.id, work.now):
        await work.schedule(TELL_OF_TOURNAMENT, event.tournament.id, 0)


async def tell_of_table(work: Work, deadline: Deadline) -> None:
    """Tells the next person who waits of a table, unless it has no seat for them."""
    table = await work.tx.tables.find(deadline.subject)
    if table is None or table.group is None or table.ending:
        return
    if set(table.free_seats) - set(await work.tx.tables.kept_seats(table)):
        person_id = await _take_next(work, table.group, deadline)
        if person_id and table.seat_of(person_id) is None:
            await work.emit(events.NotifyDue(table.group, person_id, table_id=table.id))


async def tell_of_tournament(work: Work, deadline: Deadline) -> None:
    tournament = await work.tx.tournaments.get(deadline.subject)
    if tournament.takes_entries:
        group = tournament.group
        person_id = await _take_next(work, group, deadline)
        if person_id and person_id != tournament.opener_id:
            await work.emit(events.NotifyDue(group, person_id, tournament_id=tournament.id))


async def leave_group(work: Work, event: events.PersonLeftGroup) -> None:
    await work.tx.notify_requests.remove(event.group.id, event.person_id)
    await work.emit(events.WaitEnded(event.group.id))


async def lapse(work: Work, _: events.MaintenanceDue) -> None:
    for group_id in await work.tx.notify_requests.lapse(work.now):
        await work.emit(events.WaitEnded(group_id))


async def _take_next(work: Work, group: Group, deadline: Deadline) -> int | None:
    """Ends one person's wait, and returns their id if they are still in the group."""
    if (person_id := await work.tx.notify_requests.next_waiting(group.id, work.now)) is None:
        await work.emit(events.WaitEnded(group.id))
        return None
    await work.tx.notify_requests.stop_waiting(group.id, person_id)
    await work.schedule(deadline.kind, deadline.subject, 0)
    return person_id if await members.look_up(work, group, person_id) is Membership.IN else None
