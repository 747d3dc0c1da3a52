"""One open page: whom it acts as, the actions that it may ask for, and the JSON that it shows."""

import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, StringConstraints

from bot.playground.api.chats import MAX_CAPTION, MAX_TEXT
from bot.playground.buttons import keyboard_json
from bot.playground.errors import Json
from bot.playground.groups import Group
from bot.playground.mini_app import launch_url
from bot.playground.people import Person
from bot.playground.users import ADMIN, OWNER, User, without_none
from bot.playground.world import Chat, Message, World

_MAX_NAME = 64

_MESSAGES_SHOWN = 150


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A button beside the chats, labelled by language. `run` returns the chat to open."""

    labels: Mapping[str, str]
    run: Callable[[Person], Awaitable[Chat | None]]


class Action(BaseModel):
    """What the page asks to do as its person. Each kind uses only the fields that it needs."""

    id: int
    do: Literal[
        "say",
        "start",
        "tap",
        "launch",
        "delete",
        "clear",
        "toggle_presence",
        "add_bot",
        "switch",
        "add_person",
        "language",
        "shortcut",
    ]
    chat: int = 0
    message: int = 0
    number: int = 0
    text: Annotated[str, StringConstraints(max_length=MAX_TEXT)] = ""
    file_name: str = ""
    file: Base64Bytes = b""
    theme: dict[str, str] = {}


class Session:
    """One open page, and the person whom it acts as."""

    def __init__(self, world: World, token: str, shortcuts: list[Shortcut], person: Person) -> None:
        self._world = world
        self._token = token
        self._shortcuts = shortcuts
        self._person = person

    def state(self) -> Json:
        language = language_of(self._person)
        labels = [each.labels.get(language) or each.labels["en"] for each in self._shortcuts]
        return snapshot(self._world, self._person) | {"shortcuts": labels}

    async def perform(self, action: Action) -> Json:
        """Does the action. Raises LookupError or ValueError if this person cannot."""
        match action.do:
            case "tap":
                return await self._tap(action)
            case "launch":
                return self._launch(action)
            case "shortcut":
                chat = await self._shortcuts[action.number].run(self._person)
            case _:
                chat = getattr(self, f"_{action.do}")(action)
        return {"open": chat.id} if chat else {}

    async def _tap(self, action: Action) -> Json:
        tap = self._person.tap_data(self._message(action), action.text)
        with suppress(TimeoutError):
            await tap.wait()
        return {"answered": tap.answered, "text": tap.text, "alert": tap.show_alert, "url": tap.url}

    def _launch(self, action: Action) -> Json:
        """Opens a message's `web_app` button or, with no message, a `startapp` link."""
        if not action.message:
            url, start_param = self._world.main_mini_app, action.text
        else:
            pages = [button.web_app for button in self._message(action).buttons]
            url, start_param = action.text if action.text in pages else None, None
        if url is None:
            raise LookupError("there is no such Mini App")
        user, now = self._person.to_json(), self._world.now()
        return {"url": launch_url(url, self._token, user, start_param, action.theme, now)}

    def _say(self, action: Action) -> None:
        chat = self._chat(action)
        document = (action.file_name, action.file) if action.file_name else None
        if document and (not action.file or len(action.text) > MAX_CAPTION):
            raise ValueError(f"a file is not empty, and its caption is within {MAX_CAPTION}")
        reply_to = chat.by_id.get(action.message)
        self._person.say(chat, action.text, reply_to=reply_to, document=document)

    def _start(self, action: Action) -> Chat:
        return self._person.start(action.text).chat

    def _delete(self, action: Action) -> None:
        self._chat(action).delete(self._message(action))

    def _clear(self, _: Action) -> None:
        self._person.chat.clear()

    def _toggle_presence(self, action: Action) -> None:
        chat = self._chat(action)
        if not isinstance(chat, Group):
            self._person.chat.set_blocked(not self._person.chat.blocked)
        elif self._person in chat.members:
            chat.remove(self._person)
        else:
            chat.add(self._person)

    def _add_bot(self, action: Action) -> Chat:
        """Does what a `startgroup` link does, once a group is chosen."""
        group = self._chat(action)
        if isinstance(group, Group) and not group.has_bot:
            group.add_bot(by=self._person)
        self._person.say(group, f"/start@{self._world.bot.username} {action.text}")
        return group

    def _switch(self, action: Action) -> None:
        self._person = {person.id: person for person in people(self._world)}[action.number]

    def _add_person(self, action: Action) -> None:
        name = action.text.strip()
        if not 0 < len(name) <= _MAX_NAME:
            raise ValueError(f"a name has 1 to {_MAX_NAME} characters")
        username = name.lower()
        is_free = all(username != (u.username or "").lower() for u in self._world.users.values())
        has_username = is_free and re.fullmatch(r"[a-z]\w{2,31}", username, re.ASCII)
        self._person = Person(
            self._world, name, None, username if has_username else None, self._person.language
        )
        for group in groups(self._world):
            group.add(self._person)

    def _language(self, action: Action) -> None:
        self._person.language = action.text

    def _chat(self, action: Action) -> Chat:
        return {chat.id: chat for chat in (self._person.chat, *groups(self._world))}[action.chat]

    def _message(self, action: Action) -> Message:
        return self._chat(action).by_id[action.message]


def people(world: World) -> list[Person]:
    return [user for user in world.users.values() if isinstance(user, Person) and not user.is_bot]


def groups(world: World) -> list[Group]:
    return [
        chat
        for chat in world.chats.values()
        if isinstance(chat, Group) and not chat.migrated_to and not chat.is_deleted
    ]


def language_of(person: Person) -> str:
    return "it" if (person.language or "").lower().startswith("it") else "en"


def snapshot(world: World, person: Person) -> Json:
    """Returns what one person's app shows, as JSON for the page."""
    language = language_of(person)
    about = world.descriptions.get(language) or world.descriptions.get("", "")
    private = _chat(person.chat, person, ["all_private_chats"]) | {
        "kind": "private",
        "title": world.bot.first_name,
        "about": about,
        "started": person.chat.started,
        "blocked": person.chat.blocked,
    }
    return {
        "me": _user(person),
        "language": language,
        "bot": _user(world.bot),
        "people": [_user(other) for other in people(world)],
        "chats": [*(_group(group, person) for group in groups(world)), private],
    }


def _group(group: Group, person: Person) -> Json:
    scopes = ["all_group_chats"]
    if group.status(person) in (OWNER, ADMIN):
        scopes.insert(0, "all_chat_administrators")
    return _chat(group, person, scopes) | {
        "kind": "group",
        "title": group.title,
        "members": len(group.members) + group.has_bot,
        "joined": person in group.members,
    }


def _chat(chat: Chat, person: Person, scopes: list[str]) -> Json:
    menus = (
        chat.world.commands.get((scope, language))
        for scope in (f"chat:{chat.id}", *scopes, "default")
        for language in (language_of(person), "")
    )
    newest = list(islice(reversed(chat.by_id.values()), _MESSAGES_SHOWN))
    return {
        "id": chat.id,
        "commands": next(filter(None, menus), []),
        "messages": [_message(message) for message in reversed(newest)],
    }


def _message(message: Message) -> Json:
    file, quoted = message.content.file, message.reply_to
    return without_none(
        id=message.id,
        sender=_user(message.sender),
        at=message.sent_at,
        text=message.text,
        entities=message.entities,
        keyboard=keyboard_json(message.keyboard),
        silent=message.silent,
        service=message.service,
        quote=quoted and {"id": quoted.id, "name": quoted.sender.full_name, "text": quoted.text},
    ) | (file.to_json() if file else {})


def _user(user: User) -> Json:
    return without_none(id=user.id, name=user.full_name, username=user.username)
