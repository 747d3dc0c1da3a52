"""One stored update: its handler's transaction, and then the short answer."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass

from telegram import Bot

from bot.handlers import happenings
from bot.handlers.admins import Admins
from bot.handlers.intents import put_off, run_request
from bot.handlers.request import Alert, Answer, Quietly, Request, Routes, place_of, words_in
from bot.intake.events import Command, Event, PrivateText, Tap, TooFast
from bot.intake.pop_up import PopUp
from bot.screens.notice import Notice
from bot.screens.prompts import INTENT_LINK, Prompt
from bot.screens.screen import start_link
from bot.services import chats
from bot.services.refusal import NeedsPrivateChat, Refusal
from bot.services.work import MustWait, Place, Runner, Work
from bot.tasks import Tasks
from bot.texts import Say, texts_for
from bot.texts.markup import to_plain
from storage.groups import Group
from storage.inbox import Received
from storage.obstacles import Obstacle
from storage.people import Person
from storage.preferences import Language

_MOST_IN_PASSING = 40  # A longer refusal stays until it is dismissed.
_REPEAT_SECONDS = 30  # A group is not given the same person's same refusal again this soon.

_log = logging.getLogger(__name__)

_Asking = Command | Tap | PrivateText | TooFast


@dataclass(frozen=True, slots=True)
class _Asked:
    work: Work
    received: Received
    event: _Asking
    person: Person | None
    group: Group | None

    @property
    def query_id(self) -> str | None:
        return self.event.query_id if isinstance(self.event, Tap | TooFast) else None

    @property
    def place(self) -> Place:
        return place_of(self.event, self.group)


_Step = Callable[[_Asked], Awaitable[PopUp]]


class Router:
    def __init__(
        self, bot: Bot, runner: Runner, routes: Routes, default_language: Language, tasks: Tasks
    ) -> None:
        self._bot = bot
        self._runner = runner
        self._routes = routes
        self._default_language = default_language
        self._tasks = tasks
        self._admins = Admins(bot, runner.clock)
        self._refused: dict[Hashable, tuple[float, Received]] = {}  # When, and for which update.

    async def handle(
        self, received: Received, event: Event, fetched: dict[Hashable, object]
    ) -> None:
        """Raises nothing but `MustWait`, after which it is to be called again."""

        async def commit(step: _Step) -> PopUp:
            async def job(work: Work) -> PopUp:
                await work.tx.inbox.mark_handled(received)
                if isinstance(event, _Asking):
                    return await step(await _identify(work, received, event))
                await happenings.handle(work, event)
                return PopUp()

            return await self._runner.attempt(job, fetched)

        try:
            pop_up = await self._first_that_commits(commit)
        except MustWait:
            raise
        except Exception:
            _log.exception("A %s update failed, and changed nothing.", event.kind)
            pop_up = await self._apologise(received, commit)
        if isinstance(event, Tap | TooFast) and event.query_id:
            self._tasks.spawn(pop_up.show(self._bot, event.query_id))

    async def _first_that_commits(self, commit: Callable[[_Step], Awaitable[PopUp]]) -> PopUp:
        try:
            return await commit(self._serve)
        except NeedsPrivateChat:
            return await commit(self._put_off)
        except Refusal as error:
            refusal = error
            return await commit(lambda asked: self._refuse(asked, refusal))

    async def _apologise(
        self, received: Received, commit: Callable[[_Step], Awaitable[PopUp]]
    ) -> PopUp:
        sorry = Refusal(
            lambda t: t(
                "Something went wrong on my side, and nothing was changed. Please try again."
            )
        )
        try:
            return await commit(lambda asked: self._refuse(asked, sorry))
        except Exception:  # The same fault again, and it must not come back after a restart.
            await self._runner.run(lambda work: work.tx.inbox.mark_handled(received))
            return PopUp()

    async def _serve(self, asked: _Asked) -> PopUp:
        if isinstance(asked.event, TooFast):
            raise Refusal(lambda t: t("That's too much at once. Give me a minute."))
        if asked.person is None:
            return await self._put_off(asked)
        request = Request(
            asked.work, asked.person, asked.group, asked.event, self._admins, self._routes
        )
        return await self._reply(asked, await run_request(request))

    async def _reply(self, asked: _Asked, answer: Answer) -> PopUp:
        if (say := words_in(answer)) is None:
            return PopUp()
        if asked.query_id:
            return PopUp(self._words(asked, say), is_alert=isinstance(answer, Alert))
        if not isinstance(answer, Quietly):
            await asked.work.show(Notice.of(say), asked.place)
        return PopUp()

    async def _refuse(self, asked: _Asked, refusal: Refusal) -> PopUp:
        if refusal.anyway:
            await refusal.anyway(asked.work)
        words = self._words(asked, refusal.say)
        if asked.query_id:
            return PopUp(words, is_alert=len(words) > _MOST_IN_PASSING)
        if asked.group is None or not self._is_repeat(asked, words):
            await asked.work.show(Notice.of(refusal.say, refusal.buttons), asked.place)
        return PopUp()

    def _is_repeat(self, asked: _Asked, words: str) -> bool:
        """An update whose transaction starts over is no repeat of itself."""
        event, now = asked.event, asked.work.now
        self._refused = {
            key: (at, update)
            for key, (at, update) in self._refused.items()
            if now - at < _REPEAT_SECONDS
        }
        typed = event.arguments if isinstance(event, Command) else None
        key = (event.chat.id, event.sender_id, typed, words)
        _, first = self._refused.setdefault(key, (now, asked.received))
        return first is not asked.received

    async def _put_off(self, asked: _Asked) -> PopUp:
        assert isinstance(asked.event, Command | Tap)
        token = await put_off(asked.work, asked.event)
        if asked.query_id:
            return PopUp(url=start_link(self._bot.username, INTENT_LINK + token))
        await asked.work.show(Prompt(token=token), asked.place)
        return PopUp()

    def _words(self, asked: _Asked, say: Say) -> str:
        language = (asked.person and asked.person.language) or (
            asked.group and asked.group.language
        )
        return to_plain(say(texts_for(language or self._default_language)))


async def _identify(work: Work, received: Received, event: _Asking) -> _Asked:
    in_private = event.chat.is_private
    person = await chats.meet(work, event.user, in_private=in_private) if event.user else None
    group = None if in_private else await chats.meet_group(work, event.chat)
    if group and isinstance(event, Command) and event.message_id:
        await work.tx.obstacles.clear(group.chat_id, Obstacle.NO_MESSAGES)
        await chats.note_newer_message(work, group, event.message_id)
    return _Asked(work, received, event, person, group)
