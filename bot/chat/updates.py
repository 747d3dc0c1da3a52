"""The little that the bot keeps of an update. A group's ordinary chat is never kept."""

import re
from typing import Annotated, Literal

import telegram
from pydantic import BaseModel, Field, TypeAdapter
from telegram.constants import ChatMemberStatus, ChatType, MessageEntityType

from bot.chat.commands import command_named
from bot.services.people.profiles import ChatProfile, Profile
from bot.texts import CATALOGUES
from storage.people.groups import Membership

# Edited messages are left out, so an edited command never runs again.
ALLOWED_UPDATES = ("message", "callback_query", "my_chat_member", "chat_member")
_COMMAND = re.compile(r"\s*/(\w+)(?:@(\w+))?(?![\w@/])[\s!?.,:;…]*(.*)", re.DOTALL)
_MOST_TEXT = 200
_TAKES_LINES = ("add", "result")
_CHANNEL_FORWARDS = 777000


class Named(BaseModel):
    """Somebody whom a command names, or whose message it replies to."""

    user: Profile | None = None
    username: str | None = None
    is_bot: bool = False
    is_mention: bool = False  # Picked by name in the text, and not replied to.


class Document(BaseModel):
    """A file, which stays with Telegram. Its name and size are the sender's word."""

    file_id: str
    name: str = ""
    size: int = 0


class _Update(BaseModel):
    chat: ChatProfile
    user: Profile | None = None  # None for a channel or an anonymous admin.

    @property
    def sender_id(self) -> int:
        """Anonymous senders share their chat's id."""
        return self.user.id if self.user else self.chat.id


class Command(_Update):
    kind: Literal["command"] = "command"
    thread_id: int | None = None
    message_id: int | None = None
    name: str  # In English.
    arguments: str = ""
    named: Named | None = None
    reply_to: int | None = None  # The id of the bot's message that it replies to.
    sent_at: float | None = None
    lines: str = ""  # The arguments whole, for the commands that take a list.
    document: Document | None = None  # Sent with /add, or replied to.


class Tap(_Update):
    kind: Literal["tap"] = "tap"
    thread_id: int | None = None
    message_id: int
    on_photo: bool = False
    on_keyboard: bool = True  # False for data that is forged, or of a button that has since gone.
    query_id: str
    data: str
    is_slip: bool = False  # A double tap's second half, on a button that has just come there.


class PrivateText(_Update):
    """Anything but a command, sent in private."""

    kind: Literal["text"] = "text"
    text: str = ""
    reply_to: int | None = None
    lines: str = ""  # The text whole, for a question that takes a list.
    document: Document | None = None
    is_forward: bool = False  # Or made by another bot: either way, not the sender's own words.
    message_id: int | None = None


class Chatter(_Update):
    """A message in a group that is not for the bot. It pushes ours up the screen."""

    kind: Literal["chatter"] = "chatter"
    message_id: int
    reopens_topic: bool = False


class BotStatus(_Update):
    """The bot was added, removed, muted or blocked, or the reverse."""

    kind: Literal["standing"] = "standing"
    was_in: bool
    is_in: bool


class MemberLeft(_Update):
    kind: Literal["left"] = "left"
    removed: bool = False  # By somebody else.


class MembersJoined(_Update):
    kind: Literal["joined"] = "joined"
    people: tuple[int, ...]
    message_id: int | None = None


class Migrated(_Update):
    kind: Literal["migrated"] = "migrated"
    new_chat_id: int


class TooFast(_Update):
    """Stands in for the first command or tap past a limit."""

    kind: Literal["too_fast"] = "too_fast"
    thread_id: int | None = None
    query_id: str | None = None


Update = (
    Command
    | Tap
    | PrivateText
    | Chatter
    | BotStatus
    | MemberLeft
    | MembersJoined
    | Migrated
    | TooFast
)
_UPDATES: TypeAdapter[Update] = TypeAdapter(Annotated[Update, Field(discriminator="kind")])


def unpack_update(stored: str) -> Update:
    return _UPDATES.validate_json(stored)


def read_update(update: telegram.Update, bot_username: str) -> Update | None:
    chat = update.effective_chat
    if chat is None or chat.type == ChatType.CHANNEL:
        return None
    where = ChatProfile(
        id=chat.id, title=chat.title or "", is_supergroup=chat.type == ChatType.SUPERGROUP
    )
    if update.callback_query:
        return _tap(update.callback_query, where)
    if change := update.my_chat_member:
        return BotStatus(
            chat=where,
            user=_user(change.from_user),
            was_in=_is_in(change.old_chat_member),
            is_in=_is_in(change.new_chat_member),
        )
    if change := update.chat_member:
        return _member_change(change, where)
    return _message(update.message, where, bot_username) if update.message else None


def membership_of(member: telegram.ChatMember) -> Membership:
    if member.status == ChatMemberStatus.BANNED:
        return Membership.REMOVED
    return Membership.IN if _is_in(member) else Membership.LEFT


def _member_change(change: telegram.ChatMemberUpdated, chat: ChatProfile) -> Update | None:
    old, new = change.old_chat_member, change.new_chat_member
    if _is_in(new):
        return None if _is_in(old) else MembersJoined(chat=chat, people=(new.user.id,))
    by_another = _is_in(old) and change.from_user.id != new.user.id
    removed = by_another or new.status == ChatMemberStatus.BANNED
    return MemberLeft(chat=chat, user=_user(new.user), removed=removed)


def _tap(query: telegram.CallbackQuery, chat: ChatProfile) -> Tap | None:
    if query.message is None:
        return None
    readable = query.message if isinstance(query.message, telegram.Message) else None
    rows = readable.reply_markup.inline_keyboard if readable and readable.reply_markup else ()
    return Tap(
        chat=chat,
        user=_user(query.from_user),
        thread_id=_topic(readable) if readable else None,
        message_id=query.message.message_id,
        on_photo=bool(readable and readable.photo),
        on_keyboard=any(button.callback_data == query.data for row in rows for button in row),
        query_id=query.id,
        data=query.data or "",
    )


def _message(message: telegram.Message, chat: ChatProfile, bot_username: str) -> Update | None:
    if message.migrate_to_chat_id:
        return Migrated(chat=chat, new_chat_id=message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        return Migrated(chat=ChatProfile(id=message.migrate_from_chat_id), new_chat_id=chat.id)
    if gone := message.left_chat_member:
        return MemberLeft(chat=chat, user=_user(gone), removed=message.from_user != gone)
    if joined := tuple(user.id for user in message.new_chat_members):
        return MembersJoined(chat=chat, people=joined, message_id=message.message_id)
    sender = None if message.sender_chat else _user(message.from_user)
    written = message.text or (message.document and message.caption) or ""
    typed = None if message.forward_origin else _COMMAND.fullmatch(written)
    is_ours = typed is not None and (typed[2] or bot_username).lower() == bot_username.lower()
    name = command_named(typed[1].lower()) if typed and is_ours else None
    replied = message.reply_to_message
    author = replied.from_user.username if replied and replied.from_user else None
    reply_to = replied.message_id if replied and author == bot_username else None
    if typed and name:
        return Command(
            chat=chat,
            user=sender,
            thread_id=_topic(message),
            message_id=message.message_id,
            name=name,
            arguments=" ".join((typed[3] or "").split())[:_MOST_TEXT],
            lines=typed[3] if name in _TAKES_LINES else "",
            document=_document(message, None if reply_to else replied) if name == "add" else None,
            named=_named(message, is_reply_to_us=reply_to is not None),
            reply_to=reply_to,
            sent_at=message.date.timestamp(),
        )
    if not chat.is_private:
        reopens = message.forum_topic_reopened is not None
        return Chatter(chat=chat, user=sender, message_id=message.message_id, reopens_topic=reopens)
    is_service = not (message.text or message.effective_attachment)  # A pin, say.
    if is_service or (typed and not is_ours):
        return None
    return PrivateText(
        chat=chat,
        user=sender,
        message_id=message.message_id,
        text=(message.text or "")[:_MOST_TEXT],
        lines=message.text or "",
        document=_document(message),
        reply_to=reply_to,
        is_forward=bool(message.forward_origin or message.via_bot),
    )


def _document(*messages: telegram.Message | None) -> Document | None:
    file = next((message.document for message in messages if message and message.document), None)
    if file is None:
        return None
    name = (file.file_name or "")[-_MOST_TEXT:]
    return Document(file_id=file.file_id, name=name, size=file.file_size or 0)


def _named(message: telegram.Message, *, is_reply_to_us: bool) -> Named | None:
    kinds: list[str | None] = [MessageEntityType.MENTION, MessageEntityType.TEXT_MENTION]
    own = (message.from_user and message.from_user.username) or ""
    mentions = message.parse_entities(kinds).items()
    # In "@me and @you", the other one is meant.
    for entity, text in sorted(mentions, key=lambda found: found[1].lower() == f"@{own.lower()}"):
        if entity.user:
            return Named(user=_user(entity.user), is_bot=entity.user.is_bot, is_mention=True)
        return Named(username=text.removeprefix("@"))
    replied = message.reply_to_message
    # In a forum, every message counts as a reply to the one that opened its topic.
    if replied is None or is_reply_to_us or replied.forum_topic_created:
        return None
    user = None if replied.sender_chat else _user(replied.from_user)
    return Named(user=user, is_bot=user is None)


def _user(user: telegram.User | None) -> Profile | None:
    if user is None or user.is_bot or user.id == _CHANNEL_FORWARDS:
        return None
    code = (user.language_code or "")[:2].lower()
    return Profile(
        id=user.id,
        first_name=user.first_name,
        last_name=user.last_name or "",
        username=user.username,
        language=code if code in CATALOGUES else None,
    )


def _topic(message: telegram.Message) -> int | None:
    """Returns the message's forum topic. A reply elsewhere has a thread id that is not one."""
    return message.message_thread_id if message.is_topic_message else None


def _is_in(member: telegram.ChatMember) -> bool:
    if isinstance(member, telegram.ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED)
