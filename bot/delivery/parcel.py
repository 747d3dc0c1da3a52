"""Draws an out-of-date message from what is true now, with any that can share it."""

from dataclasses import dataclass, replace
from hashlib import blake2b

from telegram.constants import MessageLimit

from bot.screens.drawing import Drawing
from bot.screens.screen import Reader, Screen, unpack_screen
from bot.services.chats import BURIED_DEPTH
from bot.texts import texts_for
from bot.texts.markup import entities, length
from storage.messages import Message, Stale
from storage.obstacles import Obstacle
from storage.preferences import Deck, Language
from storage.transaction import Transaction

_MOST_MERGED = 20
_MERGED_LENGTH = 3500
_MERGED_ENTITIES = 90
_MERGED_ROWS = 10
_REPOST_SECONDS = 120  # However busy the group, a live message moves down no more often.


@dataclass(frozen=True, slots=True)
class Parcel:
    contents: list[tuple[Message, Screen]]  # The first is the one that the chat will hold.
    drawing: Drawing | None
    is_reachable: bool = True
    repost: bool = False

    @property
    def message(self) -> Message:
        return self.contents[0][0]

    def digest(self, *, with_picture: bool) -> str:
        """Of what the reader would see. A picture shows nothing that its text does not."""
        assert self.drawing is not None
        style = getattr(self.drawing.picture, "style", True) if with_picture else None
        seen = repr((self.drawing.text, self.drawing.buttons, style))
        return blake2b(seen.encode(), digest_size=8).hexdigest()


@dataclass(frozen=True, slots=True)
class Packer:
    bot_username: str
    default_language: Language

    async def pack(self, tx: Transaction, stale: Stale, now: float) -> Parcel | None:
        """None if the message has been brought up to date meanwhile."""
        message = await tx.messages.find(stale.key, stale.chat_id)
        if message is None or message.urgency is None:
            return None
        reader, obstacles = await self._reader(tx, message, now)
        messages = [message]
        if message.merges:
            messages = await tx.messages.mergeable_with(message, _MOST_MERGED)
        contents = [(each, unpack_screen(each.screen)) for each in messages]
        if Obstacle.NO_MESSAGES in obstacles:
            return Parcel(contents, None, is_reachable=False)
        drawing, drawn = await _draw_together(tx, reader, [screen for _, screen in contents])
        wants_text = reader.deck is Deck.TEXT or Obstacle.NO_PHOTOS in obstacles
        if drawing and (wants_text or length(drawing.text) > MessageLimit.CAPTION_LENGTH):
            drawing = replace(drawing, picture=None)
        is_buried = message.buried_by >= BURIED_DEPTH and now - message.posted_at > _REPOST_SECONDS
        if drawing and (message.reposts or is_buried):
            drawing = replace(drawing, silent=not message.reposts)
        return Parcel(contents[:drawn], drawing, repost=bool(message.reposts) or is_buried)

    async def _reader(
        self, tx: Transaction, message: Message, now: float
    ) -> tuple[Reader, set[Obstacle]]:
        person = group = None
        if message.chat_id > 0:
            person = await tx.people.find(message.chat_id)
            obstacles = {Obstacle.NO_MESSAGES} if person and not person.reachable else set()
        else:
            group = await tx.groups.in_chat(message.chat_id)
            obstacles = await tx.obstacles.at(message.chat_id, message.thread_id, now)
        owner = person or group
        t = texts_for((owner and owner.language) or self.default_language)
        deck = owner.deck if owner else Deck.TEXT
        return Reader(t, deck, person, group, self.bot_username, now), obstacles


async def _draw_together(
    tx: Transaction, reader: Reader, screens: list[Screen]
) -> tuple[Drawing | None, int]:
    """One drawing of as many as fit in a message, and how many those are."""
    whole: Drawing | None = None
    for drawn, screen in enumerate(screens):
        part = await screen.draw(tx, reader)
        if whole and part:
            part = Drawing(f"{whole.text}\n\n{part.text}", whole.buttons + part.buttons)
            if not _fits(part):
                return whole, drawn
        whole = part or whole
    return whole, len(screens)


def _fits(merged: Drawing) -> bool:
    return (
        length(merged.text) <= _MERGED_LENGTH
        and entities(merged.text) <= _MERGED_ENTITIES
        and len(merged.buttons) <= _MERGED_ROWS
    )
