"""Screens, and the three ways to bring a message up to date: show, refresh and resend."""

import json
from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from secrets import token_hex
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationInfo

from bot.chat.ui.buttons import Action, Keyboard
from bot.links import WebLinks
from bot.pictures.scenes import DeckStyle, PrintScene, Scene
from bot.services.events import PersonErased
from bot.services.tables.play import Turn
from bot.services.work import Work
from bot.texts import Texts
from storage.chat.messages import Showing, Stale, Urgency
from storage.chat.replies import About
from storage.database import Transaction
from storage.people.groups import Group
from storage.people.people import Deck, Person, is_guest

BURIED_DEPTH = 25  # Messages after which a live one has scrolled away.
_KINDS: dict[str, type["Screen"]] = {}
_S = TypeVar("_S", bound="Screen")
_SUPERGROUP_BASE = -1_000_000_000_000


def _unless_erased(person_id: int, info: ValidationInfo) -> int:
    erased: PersonErased | None = info.context
    return erased.nameless_id if erased and erased.person.id == person_id else person_id


# Every person in a stored screen is one of these, so that erasure can find and replace them.
PersonId = Annotated[int, AfterValidator(_unless_erased)]


@dataclass(frozen=True, slots=True)
class File:
    name: str
    # A function is called in a thread as the file is sent, so it may be slow.
    content: bytes | Callable[[], bytes] = field(repr=False)
    printed: PrintScene | None = None  # The content is made from this as it is sent.


@dataclass(frozen=True, slots=True, repr=False)  # A hand must stay out of logs.
class Rendered:
    """A message's text, buttons and picture, ready to send."""

    text: str  # With `bot.texts.markup`'s formatting. It carries everything that the picture does.
    buttons: Keyboard = ()
    picture: Scene | None = None
    file: File | None = None
    silent: bool = False  # If it goes out as a new message.
    live: bool = False  # Whether to remember the message, for editing it later.
    turn: Turn | None = None  # Its clock starts once Telegram has accepted this.


@dataclass(frozen=True, slots=True)
class Reader:
    """Whoever a message is rendered for: a person in their private chat, or a group."""

    t: Texts
    deck: Deck
    person: Person | None
    group: Group | None
    bot_username: str
    now: float
    links: WebLinks | None = None  # None without the web pages.

    @property
    def style(self) -> DeckStyle:
        return self.style_at(None)

    def style_at(self, group: Group | None) -> DeckStyle:
        """Returns the deck for a picture of this group's table: the person's, or the group's."""
        chose_none = self.person and not self.person.has_chosen_deck
        deck = group.deck if group and chose_none else self.deck
        return DeckStyle.ITALIAN if deck is Deck.ITALIAN else DeckStyle.FRENCH

    def start_link(self, value: str) -> str:
        return start_link(self.bot_username, value)


@dataclass(frozen=True, slots=True)
class Destination:
    """A chat and, in a forum, its topic."""

    chat_id: int  # A person's private chat has that person's id.
    thread_id: int | None = None


class Screen(BaseModel):
    """What a message is to show. It is stored as JSON, and rendered only when it can be sent.

    Stored screens outlive releases: never reuse a kind, and add only fields with a default.
    A subclass may give a `key` beside its kind, with fields in braces: `key="hand:{table}"`.
    """

    model_config = ConfigDict(frozen=True)
    kind: ClassVar[str]
    key_format: ClassVar[str | None] = None
    merges: ClassVar[bool] = False  # With others of its sort that wait for the same chat.
    follows_chat: ClassVar[bool] = False  # It is posted again once it has scrolled away.

    def __init_subclass__(cls, kind: str, key: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if _KINDS.setdefault(kind, cls) is not cls:
            raise TypeError(f"two screens have the kind {kind!r}")
        cls.kind = kind
        cls.key_format = key or cls.key_format

    @property
    def key(self) -> str | None:
        """A chat has one message for each key. Without one, each showing is a new message."""
        return self.key_format.format_map(vars(self)) if self.key_format else None

    @classmethod
    def key_for(cls, **fields: object) -> str:
        """Returns the key of any screen of this kind that has these fields."""
        assert cls.key_format is not None
        return cls.key_format.format_map(fields)

    @property
    def private_fallback(self) -> tuple[int, ...]:
        """The people to show it to if their group cannot be reached."""
        return ()

    @property
    def linked_from(self) -> "Screen | None":
        """A screen whose link to this one goes out of date when this is posted anew."""
        return None

    @property
    def about(self) -> About:
        """What a reply to it is meant for: each `table` and `tournament` field, however deep."""
        return _about(self)

    @property
    def question(self) -> Action | None:
        """The button that asks for the typed answer that it waits for, if any. It needs a key."""
        return None

    def asking(self, person_id: int) -> "Screen":
        """Returns the screen as a group sees it, when it answers this person."""
        return self

    @abstractmethod
    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        """Returns the message's content, or None to remove the message."""

    def pack(self) -> str:
        return f"{self.kind} {self.model_dump_json(exclude_defaults=True)}"


def _about(value: object) -> About:
    about, parts = About(), value if isinstance(value, tuple) else ()
    if isinstance(value, BaseModel):
        table, tournament = (vars(value).get(name) for name in ("table", "tournament"))
        about = About(_ids(table), _ids(tournament))
        parts = tuple(vars(value).values())
    elif isinstance(value, dict):
        parts = tuple(value.values())
    for part in parts:
        about |= _about(part)
    return about


def _ids(field: object) -> frozenset[int]:
    return frozenset([field] if isinstance(field, int) else [])


class Gone(Screen, kind="gone"):
    """Removes the message that it takes over."""

    async def render(self, tx: Transaction, reader: Reader) -> None:
        return None


def unpack_screen(stored: str, erased: PersonErased | None = None) -> Screen:
    """Returns a stored screen, in which the `erased` person is nameless."""
    kind, fields = stored.split(" ", 1)
    return _KINDS[kind].model_validate(json.loads(fields), context=erased)


async def kept_screen(tx: Transaction, like: _S, chat_id: int) -> _S | None:
    """Returns what the chat's message with this screen's key shows now, if it has one."""
    kept = await tx.messages.find(like.key or "", chat_id)
    screen = unpack_screen(kept.screen) if kept else None
    return screen if isinstance(screen, type(like)) else None


def showing(
    work: Work,
    screen: Screen,
    to: Destination,
    urgency: Urgency = Urgency.ANSWER,
    *,
    resend: bool = False,
    takes_over: tuple[int, bool] | None = None,
    keeps_screen: bool = False,
) -> Showing:
    """Returns a request for `tx.messages.show`, which takes several at once.

    `takes_over` is a message to render it in: its id, and whether it is a photo.
    """
    message_id, has_photo = takes_over or (None, False)
    stored, key = screen.pack(), screen.key
    if takes_over:
        key = key or f"in:{message_id}"
    elif key is None:  # Ten requests for the same answer, while it waits to be sent, get one.
        digest = blake2b(f"{to.thread_id} {stored}".encode(), digest_size=8).hexdigest()
        key = f"once:{token_hex(8) if screen.merges else digest}"
    return Showing(
        Stale(key, to.chat_id, urgency, work.now),
        to.thread_id,
        stored,
        merges=screen.merges and not takes_over,
        follows_chat=screen.follows_chat,
        resend=resend,
        message_id=message_id,
        has_photo=has_photo,
        keeps_screen=keeps_screen,
    )


async def show(
    work: Work, screen: Screen, to: Destination, urgency: Urgency = Urgency.ANSWER
) -> None:
    """Has the chat's message for this screen edited, or sent if there is none."""
    await work.tx.messages.show(showing(work, screen, to, urgency))


async def resend(
    work: Work, screen: Screen, to: Destination, urgency: Urgency = Urgency.ANSWER
) -> None:
    """Has the screen sent as a new message, which makes a sound, and the old one removed."""
    await work.tx.messages.show(showing(work, screen, to, urgency, resend=True))


async def refresh(work: Work, screen: Screen, urgency: Urgency = Urgency.ANSWER) -> None:
    """Has the messages with this screen's key edited, wherever they are, and sends no new one."""
    assert screen.key is not None
    await work.tx.messages.refresh(screen.key, urgency, work.now)


async def show_privately(work: Work, screen: Screen, person_ids: Iterable[int]) -> None:
    """Shows the screen to each person in private, but for guests and the erased."""
    chats = (
        Destination(person_id)
        for person_id in person_ids
        if person_id > 0 and not is_guest(person_id)
    )
    await work.tx.messages.show(*(showing(work, screen, chat) for chat in chats))


async def note_newer_message(work: Work, group: Group, message_id: int) -> None:
    """Counts a message that pushes the group's live ones up the screen."""
    newest = message_id if group.is_supergroup else None
    await work.tx.messages.bury(group.chat_id, newest, BURIED_DEPTH, work.now)


def start_link(bot_username: str, value: str) -> str:
    return f"https://t.me/{bot_username}?start={value}"


async def group_link(tx: Transaction, group: Group | None, thread_id: int | None) -> str | None:
    """Returns a link back to the group, if it is a supergroup. No other kind has links."""
    if group is None or not group.is_supergroup:
        return None
    message_id = await tx.messages.newest_in(group.chat_id, thread_id)
    if message_id is None:
        return None
    topic = f"{thread_id}/" if thread_id else ""
    return f"https://t.me/c/{_SUPERGROUP_BASE - group.chat_id}/{topic}{message_id}"
