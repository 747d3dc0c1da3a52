"""The little that the bot needs of an update. Chat that is not a command is never kept."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from storage.preferences import Language


class User(BaseModel):
    id: int
    first_name: str
    last_name: str = ""
    username: str | None = None
    language: Language | None = None


class Named(BaseModel):
    """Somebody whom a command names, or whose message it replies to."""

    user: User | None = None
    username: str | None = None
    is_bot: bool = False


class Chat(BaseModel):
    id: int
    title: str = ""
    is_supergroup: bool = False

    @property
    def is_private(self) -> bool:
        return self.id > 0


class _Happening(BaseModel):
    chat: Chat
    user: User | None = None  # None for a channel or an anonymous admin.

    @property
    def sender_id(self) -> int:
        """A chat stands for all who are nameless in it."""
        return self.user.id if self.user else self.chat.id


class Command(_Happening):
    kind: Literal["command"] = "command"
    thread_id: int | None = None
    message_id: int | None = None
    name: str  # In English.
    arguments: str = ""
    named: Named | None = None


class Tap(_Happening):
    kind: Literal["tap"] = "tap"
    thread_id: int | None = None
    message_id: int
    on_photo: bool = False
    on_keyboard: bool = True  # False for data that is forged, or of a button that has since gone.
    query_id: str
    data: str


class PrivateText(_Happening):
    """Anything but a command, sent in private."""

    kind: Literal["text"] = "text"
    text: str = ""


class Chatter(_Happening):
    """A message in a group, which matters only because it pushes ours up the screen."""

    kind: Literal["chatter"] = "chatter"
    message_id: int


class BotStanding(_Happening):
    """The bot was added, removed, muted or blocked, or the reverse."""

    kind: Literal["standing"] = "standing"
    was_in: bool
    is_in: bool


class MemberLeft(_Happening):
    kind: Literal["left"] = "left"


class Migrated(_Happening):
    kind: Literal["migrated"] = "migrated"
    new_chat_id: int


class TooFast(_Happening):
    """Stands in for the first command or tap past a limit."""

    kind: Literal["too_fast"] = "too_fast"
    thread_id: int | None = None
    query_id: str | None = None


Event = Command | Tap | PrivateText | Chatter | BotStanding | MemberLeft | Migrated | TooFast

_EVENTS: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])


def unpack_event(stored: str) -> Event:
    return _EVENTS.validate_json(stored)
