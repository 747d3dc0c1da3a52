"""A request is a command or a tap with its sender and chat. Routes lead it to its handler."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from telegram import Bot

from bot.chat.admins import Admins
from bot.chat.ui.arguments import is_small_talk
from bot.chat.ui.buttons import Action, split_owner, unpack
from bot.chat.ui.notice import Choice, Words, say
from bot.chat.ui.screen import Destination, Gone, Screen, resend, show, showing, unpack_screen
from bot.chat.updates import Command, PrivateText, Tap, TooFast
from bot.services.errors import NotAvailable, Refusal
from bot.services.tables.lobby import check_reachable
from bot.services.work import Work
from storage.chat.replies import About
from storage.people.groups import Group
from storage.people.people import Person

QUESTION_SECONDS = 300  # Later, only a reply to a question answers it.


@dataclass(frozen=True, slots=True)
class Alert:
    """An answer that stays on the screen until it is dismissed."""

    words: Words


@dataclass(frozen=True, slots=True)
class Quietly:
    """An answer that only a tap gets. A command needs none, because its effect is visible."""

    words: Words


# For a tap, a pop-up. For a command, a message.
Answer = Words | Alert | Quietly | None


def words_in(answer: Answer) -> Words | None:
    return answer.words if isinstance(answer, Alert | Quietly) else answer


class Refused(Refusal):
    """A refusal that comes with its words, such as for a command that cannot be read.

    `choices` are offered when it answers a command. `anyway` is committed with the refusal.
    """

    def __init__(
        self,
        words: Words,
        *choices: Choice,
        anyway: Callable[[Work], Awaitable[None]] | None = None,
        in_column: bool = False,
    ) -> None:
        self.words = words
        self.anyway = anyway
        self.rows = tuple((choice,) for choice in choices) if in_column else (choices,)


def origin_of(update: Command | Tap | PrivateText | TooFast, group: Group | None) -> Destination:
    """Returns where to answer the update. Its group may have a new id by now."""
    if group is None or isinstance(update, PrivateText):
        return Destination(update.chat.id)
    return Destination(group.chat_id, update.thread_id)


@dataclass(frozen=True, slots=True)
class Request:
    """A request is what a handler is given. It is also the `Actor` that services take."""

    work: Work
    person: Person
    group: Group | None  # None in a private chat.
    update: Command | Tap | PrivateText
    admins: Admins
    routes: "Routes"
    bot: Bot  # Only for fetching what was sent, in `Work.outside`.

    @property
    def origin(self) -> Destination:
        return origin_of(self.update, self.group)

    @property
    def arguments(self) -> str:
        return self.update.arguments if isinstance(self.update, Command) else ""

    @property
    def _reply_to(self) -> int | None:
        """The id of the bot's message that this replies to, unless the group has a new id."""
        update = self.update
        is_here = update.chat.id == self.origin.chat_id
        return update.reply_to if is_here and not isinstance(update, Tap) else None

    async def replied_screen(self) -> Screen | None:
        """Returns the screen of the message that this replies to, if that is kept up to date."""
        if self._reply_to is None:
            return None
        kept = await self.work.tx.messages.shown_as(self.origin.chat_id, self._reply_to)
        return unpack_screen(kept.screen) if kept else None

    async def tapped_screen(self) -> Screen | None:
        """Returns the screen of the message that was tapped, if that is kept up to date."""
        tap, messages = self.update, self.work.tx.messages
        kept = isinstance(tap, Tap) and await messages.shown_as(tap.chat.id, tap.message_id)
        return unpack_screen(kept.screen) if kept else None

    async def replied_about(self) -> About:
        """Returns the tables and tournaments of the bot's message that this replies to.

        A tournament's table brings its tournament. Whether the person may act on them is unchecked.
        """
        if self._reply_to is None:
            return About()
        tx, screen = self.work.tx, await self.replied_screen()
        about = (
            screen.about if screen else await tx.subjects.of(self.origin.chat_id, self._reply_to)
        )
        for table_id in about.tables:
            if (table := await tx.tables.find(table_id)) and table.tournament_id:
                about |= About(tournaments=frozenset([table.tournament_id]))
        return about

    async def open_question(self, *, small_talk_too: bool = False) -> Screen | None:
        """Returns the screen whose question this private text answers, if it answers one.

        That is the one it replies to, or else the last one asked, until the next command.
        """
        assert isinstance(self.update, PrivateText)
        work, me = self.work, self.person.id
        if (replied := await self.replied_screen()) and replied.question:
            return replied
        asked = await work.tx.questions.of(me)
        is_no_answer = is_small_talk(self.update.text) and not small_talk_too
        if asked is None or is_no_answer or await self.replied_about():
            return None
        key, asked_at = asked
        kept = await work.tx.messages.find(key, me)
        if kept is None or (question := (screen := unpack_screen(kept.screen)).question) is None:
            return None
        if work.now - asked_at > QUESTION_SECONDS:
            raise Refused(
                say("I asked that a while ago, so I have changed nothing."),
                Choice.of(say("Ask me again"), question),
                anyway=lambda work: work.tx.questions.remove(me),
            )
        return screen

    async def _note_question(self, screen: Screen) -> None:
        if screen.question and screen.key:
            await self.work.tx.questions.put(self.person.id, screen.key, self.work.now)

    def is_admin(self, group: Group) -> bool:
        person_id = self.person.id
        return self.admins.surely_includes(group, person_id) or self.work.is_admin(group, person_id)

    def check_private(self) -> None:
        """Refuses a button that is only ever offered in private."""
        if self.group:
            raise NotAvailable

    async def send(self, screen: Screen) -> None:
        """Shows the screen as a new message in this chat."""
        await self._note_question(screen)
        await (resend if screen.key else show)(self.work, self._own(screen), self.origin)

    async def send_privately(self, screen: Screen) -> Answer:
        """Sends the screen to the private chat, and returns words that say so for a group."""
        check_reachable(self.person)
        await self._note_question(screen)
        await resend(self.work, screen, Destination(self.person.id))
        return say("It's in our private chat.") if self.group else None

    async def show(self, screen: Screen) -> None:
        """Shows the screen in place of the menu that was tapped, or else as a new message."""
        await self._note_question(screen)
        menu = await self._tapped_menu(screen.key)
        shown = showing(self.work, self._own(screen), self.origin, takes_over=menu)
        await self.work.tx.messages.show(shown)

    async def dismiss(self) -> None:
        """Removes the menu that was tapped, if there is one."""
        if await self._tapped_menu(None):
            await self.show(Gone())

    def _own(self, screen: Screen) -> Screen:
        """Returns the screen with its buttons kept for the sender, if this is a group."""
        return screen.asking(self.person.id) if self.group else screen

    async def _tapped_menu(self, key: str | None) -> tuple[int, bool] | None:
        """Returns the tapped message's id and whether it is a photo, unless live or forged."""
        tap = self.update
        if not isinstance(tap, Tap) or not tap.on_keyboard or tap.chat.id != self.origin.chat_id:
            return None
        kept = await self.work.tx.messages.shown_as(tap.chat.id, tap.message_id)
        if kept and kept.key not in (key, f"in:{tap.message_id}"):
            return None
        return tap.message_id, tap.on_photo


_Reply = Awaitable[Answer]


@dataclass(frozen=True)
class Routes:
    """The routes say which handler takes what. `bot.chat.routes` fills them in."""

    commands: Mapping[str, Callable[[Request], _Reply]]
    actions: Mapping[type[Action], Callable[[Request, Any], _Reply]]
    # By how a deep link's value starts. The handler gets the rest of it.
    links: Mapping[str, Callable[[Request, str], _Reply]]
    # Each is offered private text in turn, and says whether it has dealt with it.
    text_readers: tuple[Callable[[Request, str], Awaitable[bool]], ...]
    # The commands and buttons that seat, enter or ring people, and so must not act long after.
    lapsing: frozenset[str | type[Action]]

    def lapses(self, update: Command | Tap) -> bool:
        if isinstance(update, Tap):
            return type(unpack(split_owner(update.data)[0])) in self.lapsing
        # A bare Start only greets, or sends a hand again. With a link it can do anything.
        return update.name in self.lapsing or (update.name == "start" and bool(update.arguments))

    async def dispatch(self, request: Request) -> Answer:
        """Calls the request's handler."""
        match request.update:
            case Command(name=name):
                if request.group is None:
                    await request.work.tx.questions.remove(request.person.id)
                return await self.commands[name](request)
            case Tap(data=data):
                action, owner = split_owner(data)
                if owner not in (None, str(request.person.id)):
                    raise Refused(say("That question is for someone else."))
                return await self.act(request, unpack(action))
            case PrivateText(text=text):
                for read in self.text_readers:
                    if await read(request, text):
                        break
                return None

    async def act(self, request: Request, action: Action | None) -> Answer:
        """Calls a button's handler."""
        handler = self.actions.get(type(action)) if action else None
        if handler is None:
            raise NotAvailable
        return await handler(request, action)
