"""Removes the rows that have served their purpose, and picks up from a backup."""

import logging

from bot.screens.prompts import Prompt
from bot.services.flow import proceed
from bot.services.work import Work
from storage.deadlines import Deadline
from storage.messages import Urgency
from storage.opening import RESTORED

PRUNE = "prune"

_EVERY_SECONDS = 600
_INTENT_SECONDS = 3600
# Longer than Telegram keeps an update, and shorter than the week after which it may reuse its id.
_INBOX_SECONDS = 26 * 3600
_ENDED_SECONDS = 24 * 3600

_log = logging.getLogger(__name__)


async def prune(work: Work, _: Deadline | None = None) -> None:
    await work.tx.inbox.prune(work.now - _INBOX_SECONDS)
    await work.tx.obstacles.prune(work.now)
    for token in await work.tx.intents.prune(work.now - _INTENT_SECONDS):
        await work.refresh(Prompt(token=token), Urgency.SPARE)
    await work.tx.messages.forget_calls(before=work.now - _EVERY_SECONDS)
    await work.tx.upkeep.prune_signals(work.now - _ENDED_SECONDS)
    await work.tx.upkeep.prune_messages(work.now - _ENDED_SECONDS)
    await work.tx.upkeep.prune_tables(work.now - _ENDED_SECONDS)
    await work.schedule(PRUNE, 0, _EVERY_SECONDS)


async def resume_if_restored(work: Work) -> None:
    """People's phones are ahead of a backup, so each gets a new hand, and each turn a new clock."""
    if not await work.tx.deadlines.take(RESTORED):
        return
    await work.tx.upkeep.doubt_messages(work.now)
    in_play = await work.tx.upkeep.tables_in_play()
    for table_id in in_play:
        table = await work.tx.tables.get(table_id)
        await proceed(work, table, await work.tx.deals.latest(table), reposts=table.seats)
    _log.info("The database is a restored backup. Tables that go on from it: %d.", len(in_play))
