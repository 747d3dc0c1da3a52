"""A command or a tap, with who made it and where."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.handlers.admins import Admins
from bot.intake.events import Command, PrivateText, Tap, TooFast
from bot.screens.action import Action
from bot.screens.drawing import Button
from bot.screens.notice import Gone
from bot.screens.screen import Screen
from bot.services.refusal import NeedsPrivateChat, Refusal
from bot.services.work import DeadlineHandlers, Listeners, Place, Work
from bot.texts import Say, Texts
from storage.groups import Group
from storage.people import Person
from storage.table import Table


@dataclass(frozen=True, slots=True)
class Alert:
    """An answer that stays on the screen until it is dismissed."""

    say: Say


@dataclass(frozen=True, slots=True)
class Quietly:
    """An answer for a tap only: what a command did shows by itself."""

    say: Say


# For a tap, a pop-up. For a command, a message.
Answer = Say | Alert | Quietly | None


def words_in(answer: Answer) -> Say | None:
    return answer.say if isinstance(answer, Alert | Quietly) else answer


def place_of(event: Command | Tap | PrivateText | TooFast, group: Group | None) -> Place:
    """Where to answer it. A group may have a new id by now."""
    if group is None or isinstance(event, PrivateText):
        return Place(event.chat.id)
    return Place(group.chat_id, event.thread_id)


@dataclass(frozen=True, slots=True)
class Request:
    work: Work
    person: Person
    group: Group | None  # None in a private chat.
    event: Command | Tap | PrivateText
    admins: Admins
    routes: "Routes"

    @property
    def place(self) -> Place:
        return place_of(self.event, self.group)

    @property
    def arguments(self) -> str:
        return self.event.arguments if isinstance(self.event, Command) else ""

    def require_group(self) -> Group:
        if self.group is None:
            raise Refusal(lambda t: t("That works in a group. Add me to one and try it there."))
        return self.group

    def require_private_chat(self) -> None:
        if not self.person.reachable:
            raise NeedsPrivateChat

    def is_admin(self, group: Group) -> bool:
        """It may start the handler over: see `Work.outside`."""
        person_id = self.person.id
        return self.admins.surely_includes(group, person_id) or self.work.outside(
            ("admin", group.id, person_id), lambda: self.admins.includes(group, person_id)
        )

    def require_admin(self, group: Group) -> None:
        if not self.is_admin(group):
            raise Refusal(lambda t: t("Only the group's admins can do that."))

    async def table_here(self, table_id: int) -> Table:
        """A button's table, if it is this group's or the person sits there."""
        table = await self.work.tx.tables.find(table_id)
        is_here = table and table.group and self.group and table.group.id == self.group.id
        if table is None or not (is_here or table.seat_of(self.person.id) is not None):
            raise Refusal(lambda t: t("That button no longer works."))
        return table

    async def send(self, screen: Screen) -> None:
        """As a new message in this chat."""
        await self.work.show(screen, self.place, repost=screen.key is not None)

    async def show(self, screen: Screen) -> None:
        """In place of the menu that was tapped, or else as a new message."""
        menu = await self._tapped_menu(screen.key)
        await self.work.tx.messages.mark(self.work.mark(screen, self.place, takes_over=menu))

    async def dismiss(self) -> None:
        """Removes the menu that was tapped, if there is one."""
        if await self._tapped_menu(None):
            await self.show(Gone())

    async def _tapped_menu(self, key: str | None) -> tuple[int, bool] | None:
        """A live message is no menu, and forged data must not draw over anything."""
        tap = self.event
        if not isinstance(tap, Tap) or not tap.on_keyboard or tap.chat.id != self.place.chat_id:
            return None
        kept = await self.work.tx.messages.shown_as(tap.chat.id, tap.message_id)
        if kept and kept.key not in (key, f"in:{tap.message_id}"):
            return None
        return tap.message_id, tap.on_photo


@dataclass(frozen=True, slots=True)
class Option:
    """One of the things that /leave or /cancel could mean."""

    label: Say
    action: Action

    def button(self, t: Texts) -> Button:
        return Button(self.label(t), data=self.action.pack())


_Reply = Awaitable[Answer]


@dataclass(frozen=True)
class Routes:
    commands: Mapping[str, Callable[[Request], _Reply]] = field(default_factory=dict)
    actions: Mapping[type[Action], Callable[[Request, Any], _Reply]] = field(default_factory=dict)
    # By how a deep link's value starts. The handler gets the rest of it.
    links: Mapping[str, Callable[[Request, str], _Reply]] = field(default_factory=dict)
    deadlines: DeadlineHandlers = field(default_factory=dict)
    listeners: Listeners = ()
    # Each is offered private text in turn, and says whether it was waiting for it.
    text_readers: tuple[Callable[[Request, str], Awaitable[bool]], ...] = ()
    things_to_leave: tuple[Callable[[Request], Awaitable[list[Option]]], ...] = ()
    things_to_cancel: tuple[Callable[[Request], Awaitable[list[Option]]], ...] = ()

    def __or__(self, other: "Routes") -> "Routes":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Routes(*(a + b if isinstance(a, tuple) else a | b for a, b in pairs))

    async def act(self, request: Request, action: Action | None) -> Answer:
        handler = self.actions.get(type(action)) if action else None
        if handler is None:
            raise Refusal(lambda t: t("That button no longer works."))
        return await handler(request, action)
