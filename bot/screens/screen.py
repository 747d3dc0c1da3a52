"""What to show in a message. It is stored as JSON, and drawn only when it can be sent."""

import json
from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from bot.pictures.scenes import DeckStyle
from bot.screens.drawing import Drawing
from bot.texts import Texts
from storage.groups import Group
from storage.people import Person
from storage.preferences import Deck
from storage.transaction import Transaction

_KINDS: dict[str, type["Screen"]] = {}
_SUPERGROUP_BASE = -1_000_000_000_000


@dataclass(frozen=True, slots=True)
class Reader:
    """Whoever a message is drawn for: a person in their private chat, or a group."""

    t: Texts
    deck: Deck
    person: Person | None
    group: Group | None
    bot_username: str
    now: float

    @property
    def style(self) -> DeckStyle:
        return DeckStyle.ITALIAN if self.deck is Deck.ITALIAN else DeckStyle.FRENCH

    def start_link(self, value: str) -> str:
        return start_link(self.bot_username, value)


class Screen(BaseModel):
    """Stored screens outlive releases: never reuse a kind, and add only fields with a default."""

    model_config = ConfigDict(frozen=True)
    kind: ClassVar[str]
    merges: ClassVar[bool] = False  # With others of its sort that wait for the same chat.
    follows_chat: ClassVar[bool] = False  # It is posted again once it has scrolled away.

    def __init_subclass__(cls, kind: str, **options: Any) -> None:
        super().__init_subclass__(**options)
        if _KINDS.setdefault(kind, cls) is not cls:
            raise TypeError(f"two screens have the kind {kind!r}")
        cls.kind = kind

    @property
    def key(self) -> str | None:
        """A chat has one message for each key. With none, every showing is a new message."""
        return None

    @property
    def private_fallback(self) -> tuple[int, ...]:
        """The people to show it to if their group cannot be reached."""
        return ()

    @property
    def linked_from(self) -> "Screen | None":
        """A screen whose link to this one goes out of date when this is posted anew."""
        return None

    @abstractmethod
    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        """None when there is nothing to show, which removes the message."""

    def pack(self) -> str:
        return f"{self.kind} {self.model_dump_json(exclude_defaults=True)}"


def unpack_screen(stored: str) -> Screen:
    kind, fields = stored.split(" ", 1)
    return _KINDS[kind].model_validate(json.loads(fields))


def start_link(bot_username: str, value: str) -> str:
    return f"https://t.me/{bot_username}?start={value}"


async def group_link(tx: Transaction, group: Group | None, thread_id: int | None) -> str | None:
    """The way back to a group. Telegram has links only to a supergroup's messages."""
    if group is None or not group.is_supergroup:
        return None
    message_id = await tx.messages.newest_in(group.chat_id, thread_id)
    if message_id is None:
        return None
    topic = f"{thread_id}/" if thread_id else ""
    return f"https://t.me/c/{_SUPERGROUP_BASE - group.chat_id}/{topic}{message_id}"
