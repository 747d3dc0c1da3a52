"""Players who leave a match, come back to it, or give way to a substitute."""

from bot.services import events, members
from bot.services.errors import (
    DailyWaits,
    HasSeenCards,
    NoSeatToLeave,
    NoSubstituteNeeded,
    NotAvailable,
    PartnerPresent,
)
from bot.services.tables.flow import (
    ROLL_CALL_SECONDS,
    UNFILLED_SECONDS,
    TableDeadline,
    end_table,
    forget_concessions,
    is_around,
    proceed,
    stop_inviting,
    watch_absent_sides,
)
from bot.services.tables.lobby import check_can_sit, check_reachable, free_kept_seats, stand_up
from bot.services.tables.play import note_presence, own_seat
from bot.services.work import Actor, Work
from storage.deadlines import Deadline
from storage.people.people import Person
from storage.tables.tables import Ending, Seat, Status, Table


async def tables_to_leave(work: Work, actor: Actor) -> list[Table]:
    """Returns their casual tables: those in the group where they ask, or in private all."""
    return [
        table
        for table in await work.tx.tables.of_person(actor.person.id)
        if table.is_casual and table.has_present(actor.person.id)
        if actor.group in (None, table.group)
    ]


async def leave_table(work: Work, person: Person, table: Table) -> None:
    """Takes the person away from a table. Leaving a private game ends it."""
    seat = table.seat_of(person.id)
    if seat is None or table.status is Status.ENDED:
        raise NoSeatToLeave
    if table.day:
        raise DailyWaits
    if table.is_solo:
        await end_table(work, table, Ending.CANCELLED)
    else:
        await _leave(work, table, seat)


async def leave_all(work: Work, person_id: int, group_id: int | None = None) -> None:
    """Gives up the person's seats and claims to seats: all of them, or those in one group."""
    for table in await work.tx.tables.asked_for_by(person_id):
        if group_id is None or table.is_in_any({group_id}):
            table.latecomer_id = None
            await work.tx.tables.save(table)
    for table in await work.tx.tables.awaiting(person_id):
        if group_id is None or table.is_in_any({group_id}):
            await free_kept_seats(work, table, person_id)
    for table in await work.tx.tables.of_person(person_id):
        seat = table.seat_of(person_id)
        is_meant = group_id is None or table.is_in_any({group_id})
        if seat is not None and is_meant and not table.day:  # The deal of the day waits.
            await _leave(work, table, seat)


async def leave_group(work: Work, event: events.PersonLeftGroup) -> None:
    await leave_all(work, event.person_id, event.group.id)


async def call_the_roll(work: Work, deadline: Deadline) -> None:
    """Asks whether those who have given no sign of life are still in the group."""
    table = await work.tx.tables.get(deadline.subject)
    for seat, person in table.people():
        sitter = table.seats[seat]
        is_silent = (sitter.tapped_at or 0) < work.now - ROLL_CALL_SECONDS
        if table.group and is_silent and not sitter.away:
            await members.look_up(work, table.group, person.id)


async def take_back_first_deal(work: Work, table: Table) -> None:
    """Lets a casual table fill again, if no card has been played: its hands cannot all be shown."""
    is_private = table.is_solo or table.day
    if is_private or not (table.is_under_way and table.is_casual and table.deal_number == 1):
        return
    if (await work.tx.deals.latest(table)).move == 0:
        await work.tx.deadlines.clear(table.id, *TableDeadline)
        await work.tx.deals.take_back(table)
        await work.tx.deals.forget_signals(table)
        table.status, table.deal_number = Status.OPEN, 0
        await work.tx.tables.save(table)
        await work.schedule(TableDeadline.EXPIRY, table.id, UNFILLED_SECONDS, players_time=True)
        await work.emit(events.DealTakenBack(table))


async def come_back(work: Work, person: Person, table_id: int) -> None:
    check_reachable(person)
    table, seat = await own_seat(work, person, table_id)
    if table.seats[seat].away:
        await note_presence(work, table, seat)
        await _seat_changed(work, table, seat)


async def seat_to_concede(work: Work, person: Person, table_id: int) -> tuple[Table, int]:
    """Returns the person's seat at a match under way, if a partner of theirs is away."""
    table, seat = await own_seat(work, person, table_id)
    if not table.variant.can_concede:
        raise NotAvailable
    if not table.missed_by(seat):
        raise PartnerPresent
    return table, seat


async def concede(work: Work, person: Person, table_id: int) -> bool:
    """Gives up the match. False while a partner who is present has yet to agree."""
    table, seat = await seat_to_concede(work, person, table_id)
    is_new, table.seats[seat].concedes = not table.seats[seat].concedes, True
    partners = {n: table.seats[n] for n in table.variant.teammates(seat)}
    undecided = [n for n, s in partners.items() if s.person and not s.away and not s.concedes]
    if not undecided:
        await end_table(work, table, Ending.CONCEDED, winner=1 - table.variant.side_of(seat))
        return True
    await work.tx.tables.save(table)
    for partner in undecided if is_new else ():
        await work.emit(events.ConcessionProposed(table, partner, by=seat))
    return False


async def invite_substitute(work: Work, person: Person, table_id: int) -> None:
    """Offers the seats of absent partners or, where each plays alone, of anyone away."""
    table, seat = await own_seat(work, person, table_id)
    if not (missed := table.missed_by(seat)):
        raise PartnerPresent if table.variant.can_concede else NoSubstituteNeeded
    for absent in missed:
        table.seats[absent].substitute_invited = True
        await work.emit(events.SubstituteInvited(table, absent))
    await work.tx.tables.save(table)


async def take_seat(work: Work, person: Person, table: Table, seat: int) -> None:
    """Answers an invitation to a substitute. The seat's own person comes back instead."""
    sitter = table.seats.get(seat)
    if not (table.is_under_way and sitter and sitter.person and sitter.substitute_invited):
        raise NoSubstituteNeeded
    if sitter.person.id == person.id:
        await come_back(work, person, table.id)
        return
    await _check_has_seen_no_other_hand(work, table, seat, person)
    await check_can_sit(work, person, table.group if table.is_casual else None)
    await work.emit(events.SeatClaimed(table, sitter.person, person))
    await substitute(work, table, seat, person)
    await work.emit(events.SeatTaken(table, seat, sitter.person))


async def substitute(work: Work, table: Table, seat: int, person: Person) -> None:
    """Gives the seat and its hand to the person."""
    await _check_has_seen_no_other_hand(work, table, seat, person)
    if leaving := table.seats[seat].person:
        await work.tx.tables.remember_former_seat(table, leaving.id, seat)
        await work.tx.handovers.add(table, seat, leaving.id)
    await stop_inviting(work, table, seat)
    if table.latecomer_id == person.id:
        table.latecomer_id = None
    table.seats[seat] = Seat(person=person, away=not await is_around(work, table, person))
    await work.emit(events.SeatHandedOver(table, seat))
    await _seat_changed(work, table, seat)


async def _check_has_seen_no_other_hand(
    work: Work, table: Table, seat: int, person: Person
) -> None:
    former = await work.tx.tables.former_seat(table, person.id)
    if table.seat_of(person.id) is not None or former not in (None, seat):
        raise HasSeenCards
    if await work.tx.privacy.may_have_seen_other_hand(table.id, seat, person.id):
        raise HasSeenCards


async def _leave(work: Work, table: Table, seat: int) -> None:
    """Frees a seat at a table that is filling, and makes it away at one in play."""
    if table.status is Status.OPEN:
        await stand_up(work, table, seat)
    elif not table.seats[seat].away:
        table.seats[seat].away = True
        await _seat_changed(work, table, seat)


async def _seat_changed(work: Work, table: Table, seat: int) -> None:
    deal = await work.tx.deals.latest(table)
    forget_concessions(table)
    is_undisturbed = table.status is Status.PLAYING and not table.everyone_is_away
    if is_undisturbed and deal.turn != seat and not table.match.is_over:
        await work.tx.tables.save(table)  # Somebody else's clock runs on.
    else:
        await proceed(work, table, deal)
    await work.emit(events.SeatChanged(table, seat))
    await watch_absent_sides(work, table)
