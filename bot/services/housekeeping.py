"""Removes the rows that have served their purpose."""

from bot.screens.prompts import Prompt
from bot.services.work import Work
from storage.deadlines import Deadline
from storage.messages import Urgency

PRUNE = "prune"

_EVERY_SECONDS = 600
_INTENT_SECONDS = 3600
# Longer than Telegram keeps an update, and shorter than the week after which it may reuse its id.
_INBOX_SECONDS = 26 * 3600


async def prune(work: Work, _: Deadline | None = None) -> None:
    await work.tx.inbox.prune(work.now - _INBOX_SECONDS)
    await work.tx.obstacles.prune(work.now)
    for token in await work.tx.intents.prune(work.now - _INTENT_SECONDS):
        await work.refresh(Prompt(token=token), Urgency.SPARE)
    await work.schedule(PRUNE, 0, _EVERY_SECONDS)
