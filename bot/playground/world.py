"""The playground's state: its messages, the chats that hold them, and the `World` of all chats."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count

from bot.playground.buttons import Button, Keyboard, Taps, keyboard_json
from bot.playground.errors import Json, forbidden
from bot.playground.faults import Faults
from bot.playground.files import File, Files
from bot.playground.flood import Flood, FloodLimits
from bot.playground.text import Text
from bot.playground.updates import Updates
from bot.playground.users import KICKED, MEMBER, User, without_none
from bot.playground.webhook import Webhook


class Change(StrEnum):
    """What has happened to a message."""

    SENT = "sent"
    EDITED = "edited"
    DELETED = "deleted"


@dataclass(frozen=True, slots=True)
class Content:
    """All that an edit replaces. Two that look the same are equal, whatever their markup."""

    text: Text = field(default_factory=Text)
    keyboard: Keyboard = ()
    file: File | None = None
    html: str = field(default="", compare=False)


@dataclass(eq=False, slots=True, repr=False)
class Message:
    """A message in a chat. It is edited in place, so a reference to it is always up to date."""

    chat: Chat
    sender: User
    content: Content = field(default_factory=Content)
    service: Json | None = None
    sender_chat: Json | None = None
    forward_origin: Json | None = None
    reply_to: Message | None = None
    thread: int | None = None
    silent: bool = False
    id: int = 0
    sent_at: float = 0
    edited_at: float | None = None
    edits: int = 0
    deleted: bool = False

    def __repr__(self) -> str:
        return f"<Message {self.id} in {self.chat.id}: {self.service or self.text!r} {self.labels}>"

    @property
    def text(self) -> str:
        """The text or the caption, without markup."""
        return self.content.text.plain

    @property
    def html(self) -> str:
        return self.content.html

    @property
    def entities(self) -> tuple[Json, ...]:
        return self.content.text.entities

    @property
    def keyboard(self) -> Keyboard:
        return self.content.keyboard

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    @property
    def labels(self) -> list[str]:
        return [button.label for button in self.buttons]

    @property
    def photo(self) -> bytes | None:
        file = self.content.file
        return file.data if file and file.kind == "photo" else None

    @property
    def document(self) -> File | None:
        file = self.content.file
        return file if file and file.kind == "document" else None

    @property
    def from_bot(self) -> bool:
        return self.sender is self.chat.world.bot

    def button(self, label: str) -> Button:
        """Returns the button with this label, or else the only one whose label contains it."""
        exact = [button for button in self.buttons if button.label == label]
        found = exact[:1] or [button for button in self.buttons if label in button.label]
        if len(found) != 1:
            raise LookupError(f"{len(found)} buttons match {label!r} in {self!r}")
        return found[0]

    def to_json(self, *, with_reply: bool = True) -> Json:
        file = self.content.file
        fields = without_none(
            message_id=self.id,
            date=int(self.sent_at),
            chat=self.chat.to_json(),
            sender_chat=self.sender_chat,
            forward_origin=self.forward_origin,
            message_thread_id=self.thread,
            is_topic_message=True if self.thread and self.chat.is_forum else None,
            edit_date=None if self.edited_at is None else int(self.edited_at),
        )
        fields["from"] = self.sender.to_json()
        if self.text:
            fields["caption" if file else "text"] = self.text
        if self.entities:
            fields["caption_entities" if file else "entities"] = self.entities
        if self.keyboard:
            fields["reply_markup"] = {"inline_keyboard": keyboard_json(self.keyboard)}
        if with_reply and self.reply_to and not self.reply_to.deleted:
            fields["reply_to_message"] = self.reply_to.to_json(with_reply=False)
        return fields | (file.to_json() if file else {}) | (self.service or {})


class Chat(ABC):
    """What private chats and groups have in common: messages, and updates to the bot about them."""

    is_forum = False
    is_supergroup = False

    def __init__(self, world: World, chat_id: int) -> None:
        self.world = world
        self.id = chat_id
        self.by_id: dict[int, Message] = {}
        self.last_id = 0
        world.chats[chat_id] = self

    @property
    def messages(self) -> list[Message]:
        return list(self.by_id.values())

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self.by_id.values() if message.from_bot]

    @property
    def last(self) -> Message:
        """The bot's newest message."""
        return self.find("")

    def find(self, words: str) -> Message:
        """Returns the bot's newest message with these words in its text or on a button."""
        for message in reversed(self.by_id.values()):
            if message.from_bot and any(words in text for text in (message.text, *message.labels)):
                return message
        raise LookupError(f"no message of the bot has {words!r} in {self.messages}")

    def post(self, message: Message) -> Message:
        """Adds a message, and sends the bot an update if it may see it."""
        # Private chats and basic groups share one count, so their ids have gaps.
        self.last_id = self.last_id + 1 if self.is_supergroup else next(self.world.message_ids)
        message.id, message.sent_at = self.last_id, self.world.now()
        self.by_id[message.id] = message
        self._tell_bot("message", message)
        self.world.announce(Change.SENT, message)
        return message

    def edit(self, message: Message, content: Content) -> None:
        message.content, message.edited_at = content, self.world.now()
        message.edits += 1
        self._tell_bot("edited_message", message)
        self.world.announce(Change.EDITED, message)

    def delete(self, message: Message) -> None:
        """Deletes a message. As in Telegram, the bot gets no update."""
        del self.by_id[message.id]
        message.deleted = True
        self.world.announce(Change.DELETED, message)

    def clear(self) -> None:
        for message in self.messages:
            self.delete(message)

    def _tell_bot(self, kind: str, message: Message) -> None:
        if self._reaches_bot(message):
            self.world.updates.push(kind, message.to_json(), self.id)

    def _tell_bot_its_status(self, by: User, old: Json, new: Json) -> None:
        change = self._status_change(self.world.bot, by, old, new)
        self.world.updates.push("my_chat_member", change, self.id)

    def _status_change(self, user: User, by: User, old: Json, new: Json) -> Json:
        whose = {"user": user.to_json()}
        return {
            "chat": self.to_json(),
            "from": by.to_json(),
            "date": int(self.world.now()),
            "old_chat_member": old | whose,
            "new_chat_member": new | whose,
        }

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def check_reachable(self) -> None:
        """Raises if the bot is shut out of this chat."""

    @abstractmethod
    def _reaches_bot(self, message: Message) -> bool: ...


class PrivateChat(Chat):
    """The chat between one person and the bot."""

    def __init__(self, world: World, user: User) -> None:
        super().__init__(world, user.id)
        self.user = user
        self.started = False
        self.blocked = False
        self.deactivated = False

    def set_blocked(self, blocked: bool) -> None:
        if blocked != self.blocked:
            self.blocked = blocked
            old, new = (MEMBER, KICKED) if blocked else (KICKED, MEMBER)
            self._tell_bot_its_status(self.user, old, new)

    def to_json(self) -> Json:
        return {"id": self.id, "type": "private"} | self.user.names()

    def check_reachable(self) -> None:
        if self.user.is_bot:
            raise forbidden("bots can't send messages to bots")
        if self.deactivated:
            raise forbidden("user is deactivated")
        if self.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.started:
            raise forbidden("bot can't initiate conversation with a user")

    def _reaches_bot(self, message: Message) -> bool:
        return not message.sender.is_bot


Listener = Callable[[Change, Message], object]

_BOT_ID = 8_000_000_001
_FIRST_ID = 5_000_000_001  # Past 32 bits, as real ids now are.


class World:
    """All of the playground's state: users, chats, updates, files, limits and faults."""

    def __init__(
        self, now: Callable[[], float], limits: FloodLimits | None, keep_files: bool
    ) -> None:
        self.now = now
        self.limits = limits
        self.bot = User(_BOT_ID, "Briscola", username="BriscolaBot", is_bot=True)
        self.main_mini_app: str | None = None  # Its address, as set at BotFather.
        self.users: dict[int, User] = {self.bot.id: self.bot}
        self.chats: dict[int, Chat] = {}
        self.ids = count(_FIRST_ID)
        self.message_ids = count(1)
        self.updates = Updates(now)
        self.taps = Taps(now)
        self.files = Files(keep_files)
        self.flood = Flood()
        self.faults = Faults(self.updates)
        self.webhook = Webhook(self.updates, self.faults, now)
        self.commands: dict[tuple[str, str], list[Json]] = {}
        """Command menus, by scope and language; the language "" is for everyone else."""
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.strict_privacy = False
        """Whether a bare /command in a group reaches the bot only if no bot has posted since."""
        self.members_need_admin = False
        """Whether asking about a group's members fails where the bot is no admin."""
        self.listeners: list[Listener] = []
        self.crashes: list[Exception] = []

    def announce(self, change: Change, message: Message) -> None:
        """Calls every listener. Their exceptions are kept in `crashes`."""
        for listener in self.listeners:
            try:
                listener(change, message)
            except Exception as crash:
                # Raised here, a failed check would reach the bot as a 500 and be retried away.
                self.crashes.append(crash)
