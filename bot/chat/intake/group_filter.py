"""Keeps the bot to the groups that the operator has listed."""

import logging
from collections.abc import Hashable
from dataclasses import dataclass, field

from telegram import Bot

from bot.chat.intake.inbox import Handle
from bot.chat.intake.router import PopUp
from bot.chat.ui.notice import Notice, say
from bot.chat.ui.screen import Destination, show
from bot.chat.updates import Command, Migrated, Tap, Update
from bot.services.people.profiles import meet_group
from bot.services.work import Runner, Work
from bot.tasks import Tasks
from bot.texts import texts_for
from storage.chat.inbox import Received
from storage.people.people import Language

_QUIET_SECONDS = 600  # A group that is turned away is told so no more often than this.

_log = logging.getLogger(__name__)


@dataclass
class GroupFilter:
    """Passes on updates from private chats and listed groups, and refuses the rest."""

    _allowed: frozenset[int]
    _handle: Handle
    _bot: Bot
    _runner: Runner
    _language: Language
    _tasks: Tasks
    _told: dict[int, float] = field(default_factory=dict)  # When, by chat.

    async def handle(
        self, received: Received, update: Update, fetched: dict[Hashable, object]
    ) -> None:
        if update.chat.is_private or await self._admits(update):
            await self._handle(received, update, fetched)
        else:
            await self._turn_away(received, update)

    async def _admits(self, update: Update) -> bool:
        """Returns whether the group is listed. One that became a supergroup has two ids."""
        if isinstance(update, Migrated) and {update.chat.id, update.new_chat_id} & self._allowed:
            # Even a group that has never played needs a row, to remember its former id.
            await self._runner.run(lambda work: meet_group(work, update.chat))
            return True
        if update.chat.id in self._allowed:
            return True
        group = await self._runner.read(lambda tx: tx.groups.in_chat(update.chat.id))
        return bool(group and {group.chat_id, group.former_chat_id} & self._allowed)

    async def _turn_away(self, received: Received, update: Update) -> None:
        now, chat_id = self._runner.clock.steady(), update.chat.id
        self._told = {chat: at for chat, at in self._told.items() if now - at < _QUIET_SECONDS}
        is_news = isinstance(update, Command) and chat_id not in self._told
        language = (update.user and update.user.language) or self._language
        words = say("This bot is private, and is not open to this group.")

        async def refuse(work: Work) -> None:
            await work.tx.inbox.mark_handled(received)
            if is_news and isinstance(update, Command):
                notice = Notice(words=words, language=language)
                await show(work, notice, Destination(chat_id, update.thread_id))

        await self._runner.run(refuse)
        if is_news:
            self._told[chat_id] = now
            _log.info("Group %d was turned away. To let it in, add it to BRISCOLA_GROUPS.", chat_id)
        if isinstance(update, Tap):
            pop_up = PopUp(texts_for(language)(words.message), is_alert=True)
            self._tasks.spawn(pop_up.show(self._bot, update.query_id))
