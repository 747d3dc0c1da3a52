"""What one person's app shows, as JSON for the page."""

from itertools import islice

from bot.playground.chats import Chat
from bot.playground.errors import Json
from bot.playground.groups import Group
from bot.playground.keyboard import keyboard_json
from bot.playground.messages import Message
from bot.playground.people import Person
from bot.playground.standing import ADMIN, OWNER
from bot.playground.users import User, present
from bot.playground.world import World

_MESSAGES_SHOWN = 150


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
    if group.standing(person) in (OWNER, ADMIN):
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
    return present(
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
    return present(id=user.id, name=user.full_name, username=user.username)
