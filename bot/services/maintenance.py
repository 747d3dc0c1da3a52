"""Removes the rows that have served their purpose, and picks up from a backup or a clock change."""

import logging

from bot.services.events import BackupRestored, Beginning, MaintenanceDue
from bot.services.tables.flow import TableDeadline, proceed
from bot.services.tournaments.deadlines import BY_THE_CALENDAR
from bot.services.work import Work
from storage.deadlines import Deadline
from storage.opening import RESTORED

MAINTENANCE = "prune"  # The deadline's kind. Its subject is the first table that may yet go.
EVERY_SECONDS = 600
KEPT_SECONDS = 24 * 3600  # For what is left over from a table or a tournament that has ended.
_log = logging.getLogger(__name__)


async def maintain(work: Work, deadline: Deadline | None = None) -> None:
    """Removes what is old. At a start there is no deadline, and it replaces the one that waits."""
    if deadline:
        first_table = deadline.subject
    else:
        first_table = min(await work.tx.deadlines.due_times(MAINTENANCE), default=0)
        await work.tx.deadlines.clear(first_table, MAINTENANCE)
    await work.tx.maintenance.remove_signals(work.now - KEPT_SECONDS)
    await work.tx.privacy.remove_erased_hands(work.now - KEPT_SECONDS)
    await work.emit(MaintenanceDue())
    first_table = await work.tx.maintenance.remove_tables(first_table, work.now - KEPT_SECONDS)
    await work.schedule(MAINTENANCE, first_table, EVERY_SECONDS)


async def resume_if_restored(work: Work) -> None:
    """Gives everyone a new hand and each turn a new clock, since phones are ahead of a backup."""
    if not await work.tx.deadlines.take(RESTORED):
        return
    await work.emit(BackupRestored())
    in_play = await work.tx.maintenance.tables_in_play()
    for table_id in in_play:
        table = await work.tx.tables.get(table_id)
        await proceed(work, table, await work.tx.deals.latest(table), beginning=Beginning.RESUMED)
    _log.info("The database is a restored backup. Tables that go on from it: %d.", len(in_play))


async def set_timers_back(work: Work, seconds: float) -> None:
    """Follows the system's clock back. A wait keeps its length, and 21:00 stays 21:00."""
    kept = (*BY_THE_CALENDAR, TableDeadline.MIDNIGHT)
    await work.tx.maintenance.set_timers_back(seconds, but=kept)
    work.tx.deadlines.were_all_moved = True
    _log.warning("The machine's clock was set back by %.0f s.", seconds)


async def resume_if_clock_went_back(work: Work) -> None:
    """Sets the timers back at a start, if the bot's last sign of life is now in the future."""
    if (seconds := await work.tx.deadlines.last_heard() - work.now) >= 1:
        await set_timers_back(work, seconds)
