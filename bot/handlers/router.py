"""One stored update: its handler's transaction, and then the short answer."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass

from telegram import Bot
from telegram.error import TelegramError

from bot.handlers import happenings
from bot.handlers.admins import Admins
from bot.handlers.intents import put_off, run_request
from bot.handlers.request import Alert, Answer, Quietly, Request, Routes
from bot.intake.events import Command, Event, PrivateText, Tap, TooFast
from bot.screens.notice import Notice
from bot.screens.prompts import INTENT_LINK, Prompt
from bot.screens.screen import start_link
from bot.services import chats
from bot.services.refusal import NeedsPrivateChat, Refusal
from bot.services.work import MustWait, Place, Runner, Work
from bot.tasks import Tasks
from bot.texts import CATALOGUES, Say
from bot.texts.markup import to_plain
from storage.groups import Group
from storage.inbox import Received
from storage.obstacles import Obstacle
from storage.people import Person
from storage.preferences import Language

_MOST_POP_UP = 200
_REPEAT_SECONDS = 30  # A group is not given the same person's same refusal again this soon.

_log = logging.getLogger(__name__)

_Asking = Command | Tap | PrivateText | TooFast


@dataclass(frozen=True, slots=True)
class _PopUp:
    text: str | None = None
    is_alert: bool = False
    url: str | None = None


@dataclass(frozen=True, slots=True)
class _Asked:
    work: Work
    event: _Asking
    person: Person | None
    group: Group | None

    @property
    def query_id(self) -> str | None:
        return self.event.query_id if isinstance(self.event, Tap | TooFast) else None

    @property
    def place(self) -> Place:
        if self.group is None or isinstance(self.event, PrivateText):
            return Place(self.event.chat.id)
        return Place(self.group.chat_id, self.event.thread_id)


_Step = Callable[[_Asked], Awaitable[_PopUp]]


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
        self._refused: dict[Hashable, float] = {}

    async def handle(
        self, received: Received, event: Event, fetched: dict[Hashable, object]
    ) -> None:
        """Raises nothing but `MustWait`, after which it is to be called again."""

        async def commit(step: _Step) -> _PopUp:
            async def job(work: Work) -> _PopUp:
                await work.tx.inbox.mark_handled(received)
                if isinstance(event, _Asking):
                    return await step(await _identify(work, event))
                await happenings.handle(work, event)
                return _PopUp()

            return await self._runner.attempt(job, fetched)

        try:
            pop_up = await self._first_that_commits(commit)
        except MustWait:
            raise
        except Exception:
            _log.exception("A %s update failed, and changed nothing.", event.kind)
            pop_up = await self._apologise(received, commit)
        if isinstance(event, Tap | TooFast) and event.query_id:
            self._tasks.spawn(self._answer(event.query_id, pop_up))

    async def _first_that_commits(self, commit: Callable[[_Step], Awaitable[_PopUp]]) -> _PopUp:
        try:
            return await commit(self._serve)
        except NeedsPrivateChat:
            return await commit(self._put_off)
        except Refusal as error:
            refusal = error
            return await commit(lambda asked: self._refuse(asked, refusal))

    async def _apologise(
        self, received: Received, commit: Callable[[_Step], Awaitable[_PopUp]]
    ) -> _PopUp:
        sorry = Refusal(lambda t: t.common.went_wrong)
        try:
            return await commit(lambda asked: self._refuse(asked, sorry))
        except Exception:  # The same fault again, and it must not come back after a restart.
            await self._runner.run(lambda work: work.tx.inbox.mark_handled(received))
            return _PopUp()

    async def _serve(self, asked: _Asked) -> _PopUp:
        if isinstance(asked.event, TooFast):
            raise Refusal(lambda t: t.common.too_fast)
        if asked.person is None:
            return await self._put_off(asked)
        request = Request(
            asked.work, asked.person, asked.group, asked.event, self._admins, self._routes
        )
        return await self._reply(asked, await run_request(request))

    async def _reply(self, asked: _Asked, answer: Answer) -> _PopUp:
        if answer is None:
            return _PopUp()
        say = answer.say if isinstance(answer, Alert | Quietly) else answer
        if asked.query_id:
            return _PopUp(self._words(asked, say), is_alert=isinstance(answer, Alert))
        if not isinstance(answer, Quietly):
            await asked.work.show(Notice.of(say), asked.place)
        return _PopUp()

    async def _refuse(self, asked: _Asked, refusal: Refusal) -> _PopUp:
        words, now = self._words(asked, refusal.say), asked.work.now
        if asked.query_id:
            return _PopUp(words, is_alert=len(words) > 40)  # Too long to read in passing.
        self._refused = {key: at for key, at in self._refused.items() if now - at < _REPEAT_SECONDS}
        event = asked.event
        typed = event.arguments if isinstance(event, Command) else None
        key = (event.chat.id, event.user and event.user.id, typed, words)
        if asked.group is None or key not in self._refused:
            await asked.work.show(Notice.of(refusal.say, refusal.buttons), asked.place)
            self._refused[key] = now
        return _PopUp()

    async def _put_off(self, asked: _Asked) -> _PopUp:
        assert isinstance(asked.event, Command | Tap)
        token = await put_off(asked.work, asked.event)
        if asked.query_id:
            return _PopUp(url=start_link(self._bot.username, INTENT_LINK + token))
        await asked.work.show(Prompt(token=token), asked.place)
        return _PopUp()

    def _words(self, asked: _Asked, say: Say) -> str:
        language = (asked.person and asked.person.language) or (
            asked.group and asked.group.language
        )
        return to_plain(say(CATALOGUES[language or self._default_language]))[:_MOST_POP_UP]

    async def _answer(self, query_id: str, pop_up: _PopUp) -> None:
        with suppress(TelegramError):  # Too old, most likely. The tap has counted all the same.
            await self._bot.answer_callback_query(
                query_id, pop_up.text, pop_up.is_alert, pop_up.url
            )


async def _identify(work: Work, event: _Asking) -> _Asked:
    in_private = event.chat.is_private
    person = await chats.meet(work, event.user, in_private=in_private) if event.user else None
    group = None if in_private else await chats.meet_group(work, event.chat)
    if group and isinstance(event, Command) and event.message_id:
        await work.tx.obstacles.clear(group.chat_id, Obstacle.NO_MESSAGES)
        await chats.note_newer_message(work, group, event.message_id)
    return _Asked(work, event, person, group)
