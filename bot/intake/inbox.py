"""Updates are committed here before Telegram is told that they arrived."""

import logging
from collections.abc import Sequence
from typing import Any

from telegram import Bot, Update

from bot.intake.dispatcher import Dispatcher
from bot.intake.hearing import Hearing
from bot.intake.parsing import to_event
from bot.intake.throttle import Throttle
from bot.services.work import Runner

RawUpdate = dict[str, Any]

_log = logging.getLogger(__name__)


class Inbox:
    def __init__(
        self,
        bot: Bot,
        runner: Runner,
        dispatcher: Dispatcher,
        hearing: Hearing,
        throttle: Throttle | None,
    ) -> None:
        self._bot = bot
        self._runner = runner
        self._dispatcher = dispatcher
        self._hearing = hearing
        self._throttle = throttle

    async def accept(self, updates: Sequence[RawUpdate], *, more_waiting: bool = False) -> None:
        """Once this returns, the updates may be confirmed. One that comes twice acts once."""
        events = {
            update["update_id"]: event for update in updates if (event := self._to_store(update))
        }
        if events:
            fresh = await self._runner.run(lambda work: work.tx.inbox.add(events, work.now))
            self._dispatcher.add(fresh)
        if updates:
            self._hearing.note_arrival()
        if not more_waiting:
            await self._hearing.heard()

    def _to_store(self, update: RawUpdate) -> str | None:
        try:
            event = to_event(Update.de_json(update, self._bot), self._bot.username)
            if event and self._throttle:
                event = self._throttle.admit(event, self._runner.clock.now())
            return event.model_dump_json() if event else None
        except Exception:
            _log.exception("Update %d could not be read, and is skipped.", update["update_id"])
            return None
