"""What every chat does, and the private chat between one person and the bot."""

from abc import ABC, abstractmethod

from bot.playground.errors import Json, forbidden
from bot.playground.messages import Change, Content, Message
from bot.playground.standing import KICKED, MEMBER
from bot.playground.users import User
from bot.playground.world import World


class Chat(ABC):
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
        """The bot's newest message with these words in its text or on a button."""
        for message in reversed(self.by_id.values()):
            if message.from_bot and any(words in text for text in (message.text, *message.labels)):
                return message
        raise LookupError(f"no message of the bot has {words!r} in {self.messages}")

    def post(self, message: Message) -> Message:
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
        """The bot is never told of a deletion."""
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
        bot = {"user": self.world.bot.to_json()}
        change = {
            "chat": self.to_json(),
            "from": by.to_json(),
            "date": int(self.world.now()),
            "old_chat_member": old | bot,
            "new_chat_member": new | bot,
        }
        self.world.updates.push("my_chat_member", change, self.id)

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def check_reachable(self) -> None:
        """Raises if the bot is shut out of this chat."""

    @abstractmethod
    def _reaches_bot(self, message: Message) -> bool: ...


class PrivateChat(Chat):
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
