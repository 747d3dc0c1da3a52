"""The end of a table, however it comes."""

from bot.screens.table import MatchResult
from bot.services.events import TableEnded
from bot.services.showing import casual_place, show_table, withdraw_call
from bot.services.timers import TableTimer
from bot.services.work import Work
from storage.deadlines import Deadline
from storage.messages import Urgency
from storage.table import Ending, Status, Table


async def end_table(work: Work, table: Table, ending: Ending, winner: int | None = None) -> None:
    table.status, table.ending, table.winner = Status.ENDED, ending, winner
    table.ended_at = work.now
    for seat in table.seats:
        await withdraw_call(work, table, seat)
    await work.tx.tables.save(table)
    await work.tx.deadlines.clear(table.id, *TableTimer)
    if winner is not None and (place := casual_place(table)):
        await work.show(MatchResult(table=table.id), place)
    urgencies = dict.fromkeys(table.seats, Urgency.ANSWER)
    await show_table(work, table, urgencies, in_group=Urgency.ANSWER)
    await work.emit(TableEnded(table))


async def expire(work: Work, deadline: Deadline) -> None:
    await end_table(work, await work.tx.tables.get(deadline.subject), Ending.EXPIRED)


async def forfeit_absent_side(work: Work, deadline: Deadline) -> None:
    table = await work.tx.tables.get(deadline.subject)
    await end_table(work, table, Ending.FORFEITED, winner=1 - int(deadline.detail))
