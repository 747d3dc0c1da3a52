"""Whether a player follows a table on its page or in the chat."""

from bot.services.events import ClockChanged, PresenceChanged
from bot.services.tables.flow import TableDeadline
from bot.services.work import Work
from storage.tables.tables import Status, Table


async def arrive_on_page(work: Work, person_id: int, table_id: int) -> None:
    table = await work.tx.tables.get(table_id)
    seat = table.seat_of(person_id)
    if seat is not None and not table.seats[seat].on_page and table.status is not Status.ENDED:
        await _move(work, table, seat, on_page=True)


async def return_to_chat(work: Work, person_id: int, table_id: int, last_seen: float) -> None:
    """If their clock is running, it stops as of `last_seen` until the chat has shown the turn."""
    table = await work.tx.tables.find(table_id)
    seat = table.seat_of(person_id) if table else None
    if table is None or seat is None or not table.seats[seat].on_page:
        return
    # Only once in a turn, or opening and closing the page could hold the table up for ever.
    may_stop = table.status is Status.PLAYING and table.clock_started and table.seconds_left is None
    if may_stop and (await work.tx.deals.latest(table)).turn == seat:
        await _stop_clock(work, table, seat, last_seen)
    await _move(work, table, seat, on_page=False)


async def return_all_to_chat(work: Work) -> None:
    """For a start without the web pages, after a run with them."""
    for table in await work.tx.tables.on_pages():
        for seat, person in table.people():
            if table.seats[seat].on_page:
                await return_to_chat(work, person.id, table.id, work.now)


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
    await work.emit(PresenceChanged(table, seat))
