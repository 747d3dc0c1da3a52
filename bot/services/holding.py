"""What an organiser may do to a match: stop it, let it go on, and undo its ending."""

from bot.services.events import TableReopened
from bot.services.flow import proceed, watch_absent_sides
from bot.services.work import Work
from storage.table import Status, Table


async def set_hold(work: Work, table: Table, *, on_hold: bool) -> None:
    """When play goes on, the turn gets a whole new clock."""
    if table.is_under_way and table.on_hold != on_hold:
        table.on_hold = on_hold
        table.status = Status.PLAYING  # One deserted meanwhile then pauses anew, and says so.
        await proceed(work, table, await work.tx.deals.latest(table))
        await watch_absent_sides(work, table)


async def reopen(work: Work, table: Table) -> None:
    """Goes on with a match that ended before it was played out, with everyone back in place."""
    table.status, table.ending, table.winner, table.ended_at = Status.PLAYING, None, None, None
    for seat, person in table.people():
        sitter = table.seats[seat]
        sitter.away, sitter.time_outs, sitter.has_had_turn = not person.reachable, 0, False
    await work.emit(TableReopened(table))
    await proceed(work, table, await work.tx.deals.latest(table), reposts=table.seats)
    await watch_absent_sides(work, table)
