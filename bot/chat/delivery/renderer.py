"""Renders a stale message from what is true now: its text, any that can share it, its picture."""

from dataclasses import dataclass, replace
from hashlib import blake2b

from telegram.constants import MessageLimit

from bot.chat.ui.screen import BURIED_DEPTH, Reader, Rendered, Screen, unpack_screen
from bot.links import WebLinks
from bot.texts import texts_for
from bot.texts.markup import entities, length
from storage.chat.messages import Message, Restriction, Stale
from storage.database import Transaction
from storage.people.people import Deck, Language

_MOST_MERGED = 20
_MERGED_LENGTH = 3500
_MERGED_ENTITIES = 90
_MERGED_ROWS = 10
_RESEND_SECONDS = 120  # However busy the group, a live message moves down no more often.


@dataclass(frozen=True, slots=True)
class Outgoing:
    """What one call to Telegram is to show: a stored message, or several merged."""

    contents: list[tuple[Message, Screen]]  # The first is the one that the chat will hold.
    rendered: Rendered | None
    is_reachable: bool = True
    resend: bool = False
    left_behind: str = ""  # What a message is to say if it should go, but is too old to delete.

    @property
    def message(self) -> Message:
        return self.contents[0][0]

    def digest(self, *, with_picture: bool) -> str:
        """Of what the reader would see. A picture shows nothing that its text does not."""
        assert self.rendered is not None
        style = getattr(self.rendered.picture, "style", True) if with_picture else None
        seen = repr((self.rendered.text, self.rendered.buttons, style))
        return blake2b(seen.encode(), digest_size=8).hexdigest()


@dataclass(frozen=True, slots=True)
class Renderer:
    """Turns stored screens into text and buttons, in the language and deck of their chat."""

    bot_username: str
    default_language: Language
    links: WebLinks | None = None

    async def render(self, tx: Transaction, stale: Stale, now: float) -> Outgoing | None:
        """None if the message has been brought up to date meanwhile."""
        message = await tx.messages.find(stale.key, stale.chat_id)
        if message is None or message.urgency is None:
            return None
        reader, restrictions = await self._reader(tx, message, now)
        messages = [message]
        if message.merges:
            messages = await tx.messages.mergeable_with(message, _MOST_MERGED)
        contents = [(each, unpack_screen(each.screen)) for each in messages]
        if Restriction.NO_MESSAGES in restrictions:
            return Outgoing(contents, None, is_reachable=False)
        rendered, count = await _render_together(tx, reader, [screen for _, screen in contents])
        wants_text = reader.deck is Deck.TEXT or Restriction.NO_PHOTOS in restrictions
        if rendered and (wants_text or length(rendered.text) > MessageLimit.CAPTION_LENGTH):
            rendered = replace(rendered, picture=None)
        is_buried = message.buried_by >= BURIED_DEPTH and now - message.posted_at > _RESEND_SECONDS
        is_buried |= bool(reader.person and message.buried_by)
        if rendered and (message.reposts or is_buried):
            rendered = replace(rendered, silent=not message.reposts)
        resend = bool(message.reposts) or is_buried
        left_behind = "" if rendered else reader.t("This message is out of date.")
        return Outgoing(contents[:count], rendered, resend=resend, left_behind=left_behind)

    async def _reader(
        self, tx: Transaction, message: Message, now: float
    ) -> tuple[Reader, set[Restriction]]:
        person = group = None
        if message.chat_id > 0:
            person = await tx.people.find(message.chat_id)
            restrictions = {Restriction.NO_MESSAGES} if person and not person.reachable else set()
        else:
            group = await tx.groups.in_chat(message.chat_id)
            restrictions = await tx.restrictions.at(message.chat_id, message.thread_id, now)
        owner = person or group
        t = texts_for((owner and owner.language) or self.default_language)
        deck = owner.deck if owner else Deck.TEXT
        return Reader(t, deck, person, group, self.bot_username, now, self.links), restrictions


async def _render_together(
    tx: Transaction, reader: Reader, screens: list[Screen]
) -> tuple[Rendered | None, int]:
    """One rendered of as many as fit in a message, and how many those are."""
    whole: Rendered | None = None
    for count, screen in enumerate(screens):
        part = await screen.render(tx, reader)
        if whole and part:
            part = Rendered(f"{whole.text}\n\n{part.text}", whole.buttons + part.buttons)
            if not _fits(part):
                return whole, count
        whole = part or whole
    return whole, len(screens)


def _fits(merged: Rendered) -> bool:
    return (
        length(merged.text) <= _MERGED_LENGTH
        and entities(merged.text) <= _MERGED_ENTITIES
        and len(merged.buttons) <= _MERGED_ROWS
    )
