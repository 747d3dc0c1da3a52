"""Runs a stored update's handler in a transaction, and then gives the short answer."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from telegram import Bot
from telegram.constants import CallbackQueryLimit
from telegram.error import TelegramError

from bot.chat import membership
from bot.chat.admins import Admins
from bot.chat.guide import Greeting
from bot.chat.intents import INTENT_LINK, Prompt, put_off
from bot.chat.refusals import explain
from bot.chat.ui.notice import Notice, Words, say
from bot.chat.ui.request import Alert, Quietly, Refused, Request, Routes, origin_of, words_in
from bot.chat.ui.screen import Destination, Reader, note_newer_message, show, start_link
from bot.chat.updates import Command, PrivateText, Tap, TooFast, Update
from bot.services.errors import Refusal, Unreachable
from bot.services.members import note_acting_in
from bot.services.people.profiles import meet, meet_group
from bot.services.work import MustWait, Runner, Work
from bot.tasks import Tasks
from bot.texts import texts_for
from bot.texts.markup import to_plain
from storage.chat.inbox import Received
from storage.chat.messages import Restriction
from storage.errors import Damaged
from storage.people.groups import Group
from storage.people.people import Deck, Person

_MOST_IN_PASSING = 40  # A longer refusal stays until it is dismissed.
_REPEAT_SECONDS = 30  # A group is not given the same refusal or greeting again this soon.
_LAPSE_SECONDS = 15 * 60  # Whoever asked to play before an outage has gone by then.
_log = logging.getLogger(__name__)

_Asking = Command | Tap | PrivateText | TooFast


@dataclass(frozen=True, slots=True)
class PopUp:
    """The answer to a tap. No flood limit counts it, and it is too short-lived to be stored."""

    text: str | None = None
    is_alert: bool = False
    url: str | None = None

    async def show(self, bot: Bot, query_id: str) -> None:
        text = self.text and self.text[: CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH]
        with suppress(TelegramError):  # Too old, most likely. The tap has counted all the same.
            await bot.answer_callback_query(query_id, text, self.is_alert, self.url)


@dataclass(frozen=True, slots=True)
class _Asked:
    """An update that wants an answer, with its sender and group as stored."""

    work: Work
    received: Received
    update: _Asking
    person: Person | None
    group: Group | None

    @property
    def query_id(self) -> str | None:
        return self.update.query_id if isinstance(self.update, Tap | TooFast) else None

    @property
    def origin(self) -> Destination:
        return origin_of(self.update, self.group)


_Step = Callable[[_Asked], Awaitable[PopUp]]


class Router:
    """Runs each update's handler. If that refuses or fails, a second transaction says so."""

    def __init__(
        self, bot: Bot, runner: Runner, routes: Routes, default_language: str, tasks: Tasks
    ) -> None:
        self._bot = bot
        self._runner = runner
        self._routes = routes
        self._default_language = default_language
        self._tasks = tasks
        self._admins = Admins(bot, runner.clock)
        runner.ask_admin = self._admins.includes
        self._said: dict[Hashable, tuple[float, Received]] = {}  # When, and for which update.

    async def handle(
        self, received: Received, update: Update, fetched: dict[Hashable, object]
    ) -> None:
        """Handles an update. It raises only `Damaged`, or `MustWait` to be called again."""

        async def commit(step: _Step) -> PopUp:
            async def job(work: Work) -> PopUp:
                await work.tx.inbox.mark_handled(received)
                if isinstance(update, _Asking):
                    return await step(await _identify(work, received, update))
                await membership.handle(work, update, partial(self._greet, received))
                return PopUp()

            return await self._runner.attempt(job, fetched)

        try:
            pop_up = await self._first_that_commits(commit)
        except (MustWait, Damaged):
            raise
        except Exception:
            _log.exception("A %s update failed, and changed nothing.", update.kind)
            pop_up = await self._apologise(received, commit)
        if isinstance(update, Tap | TooFast) and update.query_id:
            self._tasks.spawn(pop_up.show(self._bot, update.query_id))

    async def _first_that_commits(self, commit: Callable[[_Step], Awaitable[PopUp]]) -> PopUp:
        try:
            return await commit(self._serve)
        except Unreachable:
            return await commit(self._put_off)
        except Refusal as error:
            refusal = error
            return await commit(lambda asked: self._refuse(asked, refusal))

    async def _apologise(
        self, received: Received, commit: Callable[[_Step], Awaitable[PopUp]]
    ) -> PopUp:
        sorry = Refused(
            say("Something went wrong on my side, and nothing was changed. Please try again.")
        )
        try:
            return await commit(lambda asked: self._refuse(asked, sorry))
        except Exception:  # The same fault again, and it must not come back after a restart.
            await self._runner.run(lambda work: work.tx.inbox.mark_handled(received))
            return PopUp()

    async def _serve(self, asked: _Asked) -> PopUp:
        if isinstance(asked.update, TooFast):
            raise Refused(say("That's too much at once. Give me a minute."))
        if isinstance(asked.update, Tap) and asked.update.is_slip:
            # It must not ask for another tap, which could undo what the first one did.
            return PopUp(await self._text(asked, say("Double tap: I ignored the second one.")))
        if _is_from_adding_link(asked.update):
            await self._greet(asked.received, asked.work, asked.origin)
            return PopUp()
        if self._has_lapsed(asked):
            return await self._let_lapse(asked)
        if asked.person is None:
            return await self._put_off(asked)
        request = Request(
            asked.work,
            asked.person,
            asked.group,
            asked.update,
            self._admins,
            self._routes,
            self._bot,
        )
        answer = await self._routes.dispatch(request)
        if (words := words_in(answer)) is None:
            return PopUp()
        if asked.query_id:
            return PopUp(await self._text(asked, words), is_alert=isinstance(answer, Alert))
        if not isinstance(answer, Quietly):
            await show(asked.work, Notice(words=words), asked.origin)
        return PopUp()

    async def _refuse(self, asked: _Asked, refusal: Refusal) -> PopUp:
        refused = explain(refusal, in_group=asked.group is not None)
        if refused.anyway:
            await refused.anyway(asked.work)
        text = await self._text(asked, refused.words)
        if asked.query_id:
            return PopUp(text, is_alert=len(text) > _MOST_IN_PASSING)
        typed = asked.update.arguments if isinstance(asked.update, Command) else None
        key = (asked.update.chat.id, asked.update.sender_id, typed, text)
        if asked.group is None or not self._is_repeat(asked.received, key):
            notice = Notice(words=refused.words, choices=refused.rows)
            await show(asked.work, notice, asked.origin)
        return PopUp()

    def _is_repeat(self, received: Received, key: Hashable) -> bool:
        """Returns whether another update has just had this answer, and else notes this one."""
        now = self._runner.clock.steady()
        self._said = {
            said: (at, first)
            for said, (at, first) in self._said.items()
            if now - at < _REPEAT_SECONDS
        }
        _, first = self._said.setdefault(key, (now, received))
        return first is not received

    async def _greet(self, received: Received, work: Work, to: Destination) -> None:
        """Greets a group once, though adding the bot by its link brings two updates."""
        if not self._is_repeat(received, ("greeting", to.chat_id)):
            await show(work, Greeting(), to)

    def _has_lapsed(self, asked: _Asked) -> bool:
        update = asked.update
        sent_at = update.sent_at if isinstance(update, Command) else None
        is_old = asked.work.now - (sent_at or asked.received.received_at) > _LAPSE_SECONDS
        return is_old and isinstance(update, Command | Tap) and self._routes.lapses(update)

    async def _let_lapse(self, asked: _Asked) -> PopUp:
        """Tells each chat once that its requests have lapsed. It may be night, so it is silent."""
        if not self._is_repeat(asked.received, ("lapsed", asked.origin)):
            words = say(
                "I was offline, so requests to play or register from more than {minutes} minutes "
                "ago have lapsed. If you still want to, ask again.",
                minutes=_LAPSE_SECONDS // 60,
            )
            await show(asked.work, Notice(words=words, silent=True), asked.origin)
        return PopUp()

    async def _put_off(self, asked: _Asked) -> PopUp:
        assert isinstance(asked.update, Command | Tap)
        token = await put_off(asked.work, asked.update)
        if asked.query_id:
            return PopUp(url=start_link(self._bot.username, INTENT_LINK + token))
        await show(asked.work, Prompt(token=token), asked.origin)
        return PopUp()

    async def _text(self, asked: _Asked, words: Words) -> str:
        """Returns the words as a pop-up shows them: plain, and in the sender's own language."""
        person, group = asked.person, asked.group
        language = (person and person.language) or (group and group.language)
        t, deck = (
            texts_for(language or self._default_language),
            person.deck if person else Deck.TEXT,
        )
        reader = Reader(t, deck, person, group, self._bot.username, asked.work.now)
        return to_plain(await words.text(asked.work.tx, reader))


def _is_from_adding_link(update: _Asking) -> bool:
    """Returns whether it is the /start that a link for adding the bot sends to a group."""
    is_start = isinstance(update, Command) and update.name == "start" and bool(update.arguments)
    return is_start and not update.chat.is_private


async def _identify(work: Work, received: Received, update: _Asking) -> _Asked:
    in_private = update.chat.is_private
    person = await meet(work, update.user, in_private=in_private) if update.user else None
    group = None if in_private else await meet_group(work, update.chat)
    if group and person:
        await note_acting_in(work, group, person.id)
    if group and isinstance(update, Tap) and not (update.on_keyboard or update.thread_id):
        update.thread_id = await work.tx.topics.of(update.chat.id, update.message_id)
    if group and isinstance(update, Command) and update.message_id:
        await work.tx.restrictions.clear(group.chat_id, Restriction.NO_MESSAGES)
        await note_newer_message(work, group, update.message_id)
    return _Asked(work, received, update, person, group)
