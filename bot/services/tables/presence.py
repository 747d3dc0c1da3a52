"""Whether a player follows a table on its page or in the chat."""

from bot.services.events import ClockChanged, PresenceChanged, SeatChanged
from bot.services.tables.flow import TableDeadline, pause_clock_if_offline, plan_next_deal
from bot.services.tables.play import Turn, start_clock
from bot.services.work import Work
from storage.deadlines import Deadline
from storage.tables.tables import Status, Table


async def arrive_on_page(work: Work, person_id: int, table_id: int) -> None:
    """Moves the seat to the page, which is showing the turn if it is theirs."""
    table = await work.tx.tables.get(table_id)
    seat = table.seat_of(person_id)
    if seat is None or table.seats[seat].on_page or table.status is Status.ENDED:
        return
    await _move(work, table, seat, on_page=True)
    if not table.seats[seat].offline:
        return
    deal = await work.tx.deals.latest(table)
    if table.clock_paused and deal.turn == seat:
        await _end_pause(work, table, seat)
        await start_clock(work, Turn(table.id, table.deal_number, deal.move))
    else:
        table.seats[seat].offline = False
        await work.tx.tables.save(table)


async def return_to_chat(
    work: Work, person_id: int, table_id: int, last_seen: float, *, offline: bool = False
) -> None:
    """Moves the seat to the chat. A running clock of theirs stops as of `last_seen`.

    It goes on once the chat has shown the turn. If they are `offline`, it may be paused first.
    """
    table = await work.tx.tables.find(table_id)
    seat = table.seat_of(person_id) if table else None
    if table is None or seat is None or not table.seats[seat].on_page:
        return
    has_turn = table.status is Status.PLAYING and (await work.tx.deals.latest(table)).turn == seat
    if offline and table.is_under_way:
        table.seats[seat].offline = True
        if has_turn:
            await pause_clock_if_offline(work, table, seat, since=last_seen)
        await work.tx.tables.save(table)
    # Only once in a turn, or opening and closing the page could hold the table up for ever.
    if has_turn and (table.seconds_left is None or table.clock_paused):
        await _stop_clock(work, table, seat, last_seen)
    if has_turn and table.clock_paused:
        await work.emit(SeatChanged(table, seat))
    await _move(work, table, seat, on_page=False)


async def stop_waiting(work: Work, deadline: Deadline) -> None:
    """Ends a pause that has run out. The hand rings again, and its delivery starts the clock."""
    table = await work.tx.tables.get(deadline.subject)
    seat = (await work.tx.deals.latest(table)).turn
    assert seat is not None
    await _end_pause(work, table, seat)
    await work.emit(PresenceChanged(table, seat))


async def return_all_to_chat(work: Work) -> None:
    """Moves every seat to the chat, when the bot starts without the web pages that it had."""
    for table in await work.tx.tables.on_pages():
        for seat, person in table.people():
            if table.seats[seat].on_page:
                await return_to_chat(work, person.id, table.id, work.now)


async def _end_pause(work: Work, table: Table, seat: int) -> None:
    table.clock_paused = table.seats[seat].offline = False
    await work.tx.tables.save(table)
    await work.tx.deadlines.clear(table.id, TableDeadline.OFFLINE)
    await work.emit(SeatChanged(table, seat))


async def _stop_clock(work: Work, table: Table, seat: int, as_of: float) -> None:
    clock = await work.tx.deadlines.find(table.id, TableDeadline.TURN)
    if clock is None:
        return
    table.seconds_left = min(max(0, clock.due_at - as_of), table.seconds_for_turn(seat) or 0)
    table.clock_started = False
    await work.tx.tables.save(table)
    await work.tx.deadlines.clear(table.id, TableDeadline.TURN, TableDeadline.REMINDER)
    await work.emit(ClockChanged(table, None))


async def _move(work: Work, table: Table, seat: int, *, on_page: bool) -> None:
    await work.tx.tables.set_on_page(table, seat, on_page)
    if table.may_ask_for_deal:
        await plan_next_deal(work, table)
    await work.emit(PresenceChanged(table, seat))
