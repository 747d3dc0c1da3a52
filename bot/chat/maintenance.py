"""The chat's part in maintenance: its own old rows, and its messages after a restore."""

from bot.chat.intents import Prompt
from bot.chat.ui.screen import refresh
from bot.services.events import BackupRestored, MaintenanceDue
from bot.services.maintenance import EVERY_SECONDS, KEPT_SECONDS
from bot.services.work import Work
from storage.chat.messages import Urgency

_INTENT_SECONDS = 3600
_SUBJECT_SECONDS = 7 * 24 * 3600
# Longer than Telegram keeps an update, and shorter than the week after which it may reuse its id.
_INBOX_SECONDS = 26 * 3600


async def remove_old_rows(work: Work, _: MaintenanceDue) -> None:
    await work.tx.inbox.remove_old(work.now - _INBOX_SECONDS)
    await work.tx.subjects.remove_old(work.now - _SUBJECT_SECONDS)
    await work.tx.restrictions.remove_old(work.now)
    for token in await work.tx.intents.remove_old(work.now - _INTENT_SECONDS):
        await refresh(work, Prompt(token=token), Urgency.SPARE)
    await work.tx.messages.forget_calls(before=work.now - EVERY_SECONDS)
    await work.tx.maintenance.remove_messages(work.now - KEPT_SECONDS)


async def doubt_messages(work: Work, _: BackupRestored) -> None:
    await work.tx.maintenance.doubt_messages(work.now)
