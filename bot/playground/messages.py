"""A message in a chat. It is edited in place, so a reference to it always reads as it is now."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from bot.playground.errors import Json
from bot.playground.files import File
from bot.playground.keyboard import Button, Keyboard, keyboard_json
from bot.playground.text import Text
from bot.playground.users import User, present

if TYPE_CHECKING:
    from bot.playground.chats import Chat


class Change(StrEnum):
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
    chat: Chat
    sender: User
    content: Content = field(default_factory=Content)
    service: Json | None = None
    sender_chat: Json | None = None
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
        """The button with this label, or else the only one whose label contains it."""
        exact = [button for button in self.buttons if button.label == label]
        found = exact[:1] or [button for button in self.buttons if label in button.label]
        if len(found) != 1:
            raise LookupError(f"{len(found)} buttons match {label!r} in {self!r}")
        return found[0]

    def to_json(self, *, with_reply: bool = True) -> Json:
        file = self.content.file
        fields = present(
            message_id=self.id,
            date=int(self.sent_at),
            chat=self.chat.to_json(),
            sender_chat=self.sender_chat,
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
