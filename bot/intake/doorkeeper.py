"""Keeps the bot to the groups that the operator has listed."""

import logging
from collections.abc import Hashable

from telegram import Bot

from bot.intake.dispatcher import Handle
from bot.intake.events import Command, Event, Migrated, Tap
from bot.intake.pop_up import PopUp
from bot.screens.notice import Notice
from bot.services.chats import meet_group
from bot.services.work import Place, Runner, Work
from bot.tasks import Tasks
from bot.texts import texts_for
from storage.inbox import Received
from storage.preferences import Language

_QUIET_SECONDS = 600  # A group that is turned away is told so no more often than this.

_log = logging.getLogger(__name__)


class Doorkeeper:
    def __init__(
        self,
        allowed: frozenset[int],
        handle: Handle,
        bot: Bot,
        runner: Runner,
        language: Language,
        tasks: Tasks,
    ) -> None:
        self._allowed = allowed
        self._handle = handle
        self._bot = bot
        self._runner = runner
        self._language = language
        self._tasks = tasks
        self._told: dict[int, float] = {}

    async def handle(
        self, received: Received, event: Event, fetched: dict[Hashable, object]
    ) -> None:
        if event.chat.is_private or await self._admits(event):
            await self._handle(received, event, fetched)
        else:
            await self._turn_away(received, event)

    async def _admits(self, event: Event) -> bool:
        """A group that has become a supergroup may be listed under either id."""
        if isinstance(event, Migrated) and {event.chat.id, event.new_chat_id} & self._allowed:
            # Even a group that has never played needs a row, to remember its former id.
            await self._runner.run(lambda work: meet_group(work, event.chat))
            return True
        if event.chat.id in self._allowed:
            return True
        group = await self._runner.read(lambda tx: tx.groups.in_chat(event.chat.id))
        return bool(group and {group.chat_id, group.former_chat_id} & self._allowed)

    async def _turn_away(self, received: Received, event: Event) -> None:
        now, chat_id = self._runner.clock.now(), event.chat.id
        self._told = {chat: at for chat, at in self._told.items() if now - at < _QUIET_SECONDS}
        is_news = isinstance(event, Command) and chat_id not in self._told
        t = texts_for((event.user and event.user.language) or self._language)
        words = t("This bot is private, and is not open to this group.")

        async def refuse(work: Work) -> None:
            await work.tx.inbox.mark_handled(received)
            if is_news and isinstance(event, Command):
                await work.show(Notice.of(lambda _: words), Place(chat_id, event.thread_id))

        await self._runner.run(refuse)
        if is_news:
            self._told[chat_id] = now
            _log.info("Group %d was turned away. To let it in, add it to BRISCOLA_GROUPS.", chat_id)
        if isinstance(event, Tap):
            self._tasks.spawn(PopUp(words, is_alert=True).show(self._bot, event.query_id))
