"""People, and all that they can do with a Telegram app."""

from dataclasses import replace
from html import escape
from typing import Literal

from bot.playground.buttons import START_VALUE, Tap
from bot.playground.errors import Json
from bot.playground.files import Upload
from bot.playground.groups import SUPERGROUP_BASE, Group
from bot.playground.text import typed
from bot.playground.users import ANONYMOUS_ADMIN, CHANNEL, CHANNEL_FORWARD, User
from bot.playground.world import Chat, Content, Message, PrivateChat, World

Disguise = Literal["admin", "channel", "forward"]

_CHANNEL_CHAT: Json = {"id": SUPERGROUP_BASE - 1, "type": "channel", "title": "News"}
_SENDERS = {"admin": ANONYMOUS_ADMIN, "channel": CHANNEL, "forward": CHANNEL_FORWARD}


class Person(User):
    """Someone with a Telegram app. To change their name or language, set the attribute."""

    def __init__(
        self,
        world: World,
        first_name: str,
        last_name: str | None,
        username: str | None,
        language: str | None,
        is_bot: bool = False,
    ) -> None:
        super().__init__(next(world.ids), first_name, last_name, username, language, is_bot)
        self.chat = PrivateChat(world, self)
        self._world = world
        world.users[self.id] = self

    def say(
        self,
        chat: Chat,
        text: str,
        *,
        reply_to: Message | None = None,
        topic: int | None = None,
        mention: User | None = None,
        disguise: Disguise | None = None,
        document: tuple[str, bytes] | None = None,
    ) -> Message:
        """Sends a message. This starts or unblocks the bot in private, and joins a group.

        With `disguise`, it comes from an anonymous admin, a channel, or a channel's forward.
        With a `document`, which is a file's name and bytes, the text is its caption.
        """
        if isinstance(chat, Group):
            chat.members.add(self)
        elif chat is self.chat:
            self.unblock()
            self.chat.started = True
        else:
            raise ValueError(f"{self.first_name} cannot write in another's private chat")
        content = _content(text, mention)
        if document:
            content = replace(content, file=self._world.files.add("document", Upload(*document)))
        message = Message(chat, self, content, reply_to=reply_to, thread=topic)
        if disguise:
            message.sender = _SENDERS[disguise]
            message.sender_chat = chat.to_json() if disguise == "admin" else _CHANNEL_CHAT
        return chat.post(message)

    def forward(self, chat: Chat, text: str) -> Message:
        """Passes on the words of someone who hides their account."""
        origin = {"type": "hidden_user", "sender_user_name": "Someone", "date": 1}
        return chat.post(Message(chat, self, _content(text), forward_origin=origin))

    def edit(self, message: Message, text: str) -> None:
        message.chat.edit(message, replace(_content(text), file=message.content.file))

    def pin(self, message: Message) -> None:
        pinned = {"pinned_message": message.to_json(with_reply=False)}
        message.chat.post(Message(message.chat, self, service=pinned, silent=True))

    def start(self, value: str | None = None) -> Message:
        """Presses Start, after following a deep link if there is a value."""
        if not START_VALUE.fullmatch(value or ""):
            raise ValueError(f"no deep link can carry {value!r}")
        return self.say(self.chat, f"/start {value or ''}")

    def block(self) -> None:
        self.chat.set_blocked(True)

    def unblock(self) -> None:
        self.chat.set_blocked(False)

    def deactivate(self) -> None:
        self.chat.deactivated = True

    def tap(self, message: Message, label: str) -> Tap:
        button = message.button(label)
        if button.data is None:
            raise ValueError(f"{button.label!r} is a link to {button.url}: the bot gets no tap")
        return self.tap_data(message, button.data)

    def tap_data(self, message: Message, data: str, *, inaccessible: bool = False) -> Tap:
        """Sends any data, as from an old button or a forged one.

        With `inaccessible`, the bot gets only the message's id and chat.
        """
        chat = message.chat
        if isinstance(chat, PrivateChat) and chat is not self.chat:
            raise ValueError(f"{self.first_name} cannot see another's private chat")
        if inaccessible or message.deleted:
            seen = {"chat": chat.to_json(), "message_id": message.id, "date": 0}
        else:
            seen = message.to_json()
        tap = self._world.taps.add(data)
        query = {
            "id": tap.id,
            "from": self.to_json(),
            "message": seen,
            "chat_instance": str(chat.id),
            "data": data,
        }
        self._world.updates.push("callback_query", query, self.id)
        return tap


def _content(text: str, mention: User | None = None) -> Content:
    return Content(typed(text, mention), html=escape(text, quote=False))
