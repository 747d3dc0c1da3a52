"""Opening a table and filling it."""

from itertools import count

from bot import limits
from bot.screens.hand import Hand
from bot.screens.table import GroupTable
from bot.services import timers
from bot.services.ending import end_table
from bot.services.flow import start_match
from bot.services.refusal import NeedsPrivateChat, Refusal
from bot.services.showing import group_place
from bot.services.timers import TableTimer
from bot.services.work import Place, Work
from engine.players.levels import Level
from engine.rules import side_of
from storage.groups import Group
from storage.people import Person
from storage.table import Ending, Seat, Status, Table


async def check_can_sit(work: Work, person: Person, group: Group | None) -> None:
    """With a group, also that the person is at none of its casual tables."""
    if not person.reachable:
        raise NeedsPrivateChat
    tables = await work.tx.tables.of_person(person.id)
    present = [table for table in tables if table.is_casual and table.has_present(person.id)]
    if group and any(table.group and table.group.id == group.id for table in present):
        raise Refusal(lambda t: t("You already have a seat at a table in this group."))
    if len(present) >= limits.TABLES_PER_PERSON:
        raise Refusal(
            lambda t: t(
                "You are at {most} tables already, which is the limit. /leave frees one.",
                most=limits.TABLES_PER_PERSON,
            )
        )


async def open_table(
    work: Work, opener: Person, group: Group, thread_id: int | None, target: int, players: int
) -> Table:
    await check_can_sit(work, opener, group)
    taken = {table.number for table in await work.tx.tables.casual_in(group.id)}
    if len(taken) >= limits.TABLES_PER_GROUP:
        raise Refusal(
            lambda t: t(
                "This group has {most} tables already, which is the limit.",
                most=limits.TABLES_PER_GROUP,
            )
        )
    table = Table(
        group=group,
        thread_id=thread_id,
        number=next(number for number in count(1) if number not in taken),
        opener_id=opener.id,
        players=players,
        target=target,
        options=group.options,
        turn_seconds=group.turn_seconds,
        opened_at=work.now,
    )
    await work.tx.tables.add(table)
    await work.schedule(TableTimer.EXPIRY, table.id, timers.UNFILLED_SECONDS)
    await sit(work, table, 0, opener)
    return table


async def join(work: Work, person: Person, table: Table, side: int | None = None) -> int:
    """Takes the next seat, on that side if it has one, and returns the side taken."""
    seat = table.seat_of(person.id)
    _check_open(table, seat)
    wanted = [free for free in table.free_seats if side in (None, side_of(free))]
    if seat is None:
        await check_can_sit(work, person, table.group)
    elif side in (None, side_of(seat)) or not wanted or person.id == table.opener_id:
        raise Refusal(lambda t: t("You already have a seat at this table."))
    else:
        del table.seats[seat]
    seat = (wanted or table.free_seats)[0]
    await sit(work, table, seat, person)
    return side_of(seat)


async def sit(work: Work, table: Table, seat: int, person: Person) -> None:
    table.seats[seat] = Seat(person=person, tapped_at=work.now)
    # Besides showing where the cards will come, this finds out whether they can.
    await work.show(Hand(table=table.id), Place(person.id))
    await seats_changed(work, table)


async def stand_up(work: Work, table: Table, seat: int) -> None:
    person = table.seats.pop(seat).person
    assert person is not None
    await work.show(Hand(table=table.id), Place(person.id))
    remaining = next(table.people(), None)
    if remaining is None:
        await end_table(work, table, Ending.CANCELLED)
        return
    if person.id == table.opener_id:
        table.opener_id = remaining[1].id
    await seats_changed(work, table)


async def add_computer(work: Work, person: Person, table: Table, level: Level) -> None:
    check_may_arrange(person, table)
    table.seats[table.free_seats[-1]] = Seat(level=level)
    await seats_changed(work, table)


async def remove_computers(work: Work, person: Person, table: Table) -> None:
    check_may_arrange(person, table)
    table.seats = {n: seat for n, seat in table.seats.items() if seat.person}
    await seats_changed(work, table)


async def set_format(work: Work, person: Person, table: Table, target: int, players: int) -> None:
    check_may_arrange(person, table)
    if players < table.players:
        seats = {side_of(n): seat for n, seat in table.seats.items()}
        if len(seats) < len(table.seats):
            raise Refusal(lambda t: t("A duel needs at most one player on each side."))
        table.seats = seats
    table.target, table.players = target, players
    await seats_changed(work, table)


def check_may_arrange(person: Person, table: Table) -> None:
    seat = table.seat_of(person.id)
    _check_open(table, None)
    if seat is None:
        raise Refusal(lambda t: t("Take a seat first."))


async def seats_changed(work: Work, table: Table) -> None:
    """Saves a table that is filling. A full one starts at once, with the group's options of now."""
    place = group_place(table)
    assert table.group is not None
    assert place is not None
    if table.free_seats:
        await work.tx.tables.save(table)
        await work.show(GroupTable(table=table.id), place)
    else:
        table.options, table.turn_seconds = table.group.options, table.group.turn_seconds
        await start_match(work, table)


def _check_open(table: Table, own_seat: int | None) -> None:
    if table.status is Status.ENDED:
        raise Refusal(lambda t: t("That table is closed."))
    if table.is_under_way:
        raise Refusal(
            lambda t: (
                t("Sorry, that table is full.")
                if own_seat is None
                else t("You already have a seat at this table.")
            )
        )
