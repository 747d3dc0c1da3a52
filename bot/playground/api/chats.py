"""The methods that act on a chat: sending, editing, deleting, and asking about its members."""

from html import escape

from bot.playground.api.params import Params
from bot.playground.buttons import parse_keyboard
from bot.playground.errors import Json, bad_request
from bot.playground.files import File
from bot.playground.groups import Group
from bot.playground.text import parse_html, trimmed, utf16_length, with_links
from bot.playground.users import ADMIN, OWNER, User
from bot.playground.world import Chat, Content, Message, World

MAX_TEXT = 4096
MAX_CAPTION = 1024
DELETE_WITHIN = 48 * 3600


def send_message(world: World, params: Params) -> Json:
    return _send(world, params, "message")


def send_photo(world: World, params: Params) -> Json:
    return _send(world, params, "photo")


def send_document(world: World, params: Params) -> Json:
    return _send(world, params, "document")


def get_file(world: World, params: Params) -> Json:
    return world.files.offer(params.text("file_id"))


def edit_message_text(world: World, params: Params) -> Json:
    message = _editable(world, params)
    if message.content.file:
        raise bad_request("there is no text in the message to edit")
    return _edit(message, _content(world, params, params, None, "MESSAGE_TOO_LONG"))


def edit_message_caption(world: World, params: Params) -> Json:
    message = _editable(world, params)
    file = message.content.file
    if not file:
        raise bad_request("there is no caption in the message to edit")
    return _edit(message, _content(world, params, params, file, "MEDIA_CAPTION_TOO_LONG"))


def edit_message_media(world: World, params: Params) -> Json:
    message = _editable(world, params)
    media = params.nested("media")
    kind = media.text("type")
    if kind not in ("photo", "document"):
        raise bad_request(f'can\'t parse InputMedia: type "{kind}" is unsupported')
    if isinstance(message.chat, Group):
        message.chat.check_may_send(kind)
    file = _file(world, media, "media", kind)
    return _edit(message, _content(world, params, media, file, "MEDIA_CAPTION_TOO_LONG"))


def delete_message(world: World, params: Params) -> bool:
    chat = reachable_chat(world, params)
    message = chat.by_id.get(params.number("message_id") or 0)
    if not message:
        raise bad_request("message to delete not found")
    is_allowed = not isinstance(chat, Group) or (
        not chat.migrated_to and (message.from_bot or chat.bot_status is ADMIN)
    )
    if not is_allowed or world.now() - message.sent_at > DELETE_WITHIN:
        raise bad_request("message can't be deleted")
    chat.delete(message)
    return True


def reachable_chat(world: World, params: Params) -> Chat:
    """Returns the chat that `chat_id` names.

    Raises if there is none, or the bot is shut out of it.
    """
    if not params.text("chat_id"):
        raise bad_request("chat_id is empty")
    chat = world.chats.get(params.number("chat_id") or 0)
    if not chat:
        raise bad_request("chat not found")
    chat.check_reachable()
    return chat


def _send(world: World, params: Params, kind: str) -> Json:
    chat = reachable_chat(world, params)
    topic = params.number("message_thread_id")
    reply_to = _replied_to(chat, params)
    if isinstance(chat, Group):
        chat.check_not_migrated()
        chat.check_may_send(kind)
        if reply_to and chat.is_forum:
            topic = topic or reply_to.thread
        if topic:
            chat.check_topic(topic)
    elif topic:
        raise bad_request("message thread not found")
    file = None if kind == "message" else _file(world, params, kind, kind)
    too_long = "message caption is too long" if file else "message is too long"
    content = _content(world, params, params, file, too_long)
    _count_against_limits(chat)
    silent = params.flag("disable_notification")
    message = Message(chat, world.bot, content, reply_to=reply_to, thread=topic, silent=silent)
    return chat.post(message).to_json()


def _replied_to(chat: Chat, params: Params) -> Message | None:
    reply = params.nested("reply_parameters")
    message_id = reply.number("message_id")
    message = chat.by_id.get(message_id or 0)
    if message_id and not message and not reply.flag("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    return message


def _editable(world: World, params: Params) -> Message:
    chat = reachable_chat(world, params)
    message = chat.by_id.get(params.number("message_id") or 0)
    if not message:
        raise bad_request("message to edit not found")
    if not message.from_bot or (isinstance(chat, Group) and chat.migrated_to):
        raise bad_request("message can't be edited")
    if isinstance(chat, Group):
        chat.check_may_send("message")
    return message


def _edit(message: Message, content: Content) -> Json:
    _count_against_limits(message.chat)
    if content == message.content:
        raise bad_request(
            "message is not modified: specified new message content and reply markup are "
            "exactly the same as a current content and reply markup of the message"
        )
    message.chat.edit(message, content)
    return message.to_json()


def _count_against_limits(chat: Chat) -> None:
    world = chat.world
    if world.limits:
        world.flood.spend(world.limits, chat.id, world.now())


def _file(world: World, params: Params, name: str, kind: str) -> File:
    reference = params.text(name)
    if upload := params.uploads.get(reference.removeprefix("attach://") or name):
        return world.files.add(kind, upload)
    if not reference:
        raise bad_request(f"there is no {kind} in the request")
    return world.files.reuse(kind, reference)


def _content(
    world: World, params: Params, words: Params, file: File | None, too_long: str
) -> Content:
    """Reads a message's content. `words` has its text: the call itself, or the media in it."""
    source = words.text("caption" if file else "text")
    match words.text("parse_mode").lower():
        case "html":
            text, html = parse_html(source, world.users), source
        case "":
            text, html = trimmed(source, []), escape(source, quote=False)
        case _:
            raise bad_request("unsupported parse_mode")
    if not file and not text.plain.strip():
        raise bad_request("text must be non-empty" if source else "message text is empty")
    if utf16_length(text.plain) > (MAX_CAPTION if file else MAX_TEXT):
        raise bad_request(too_long)
    keyboard = parse_keyboard(params.parsed("reply_markup", dict))
    is_in_group = isinstance(reachable_chat(world, params), Group)
    if is_in_group and any(button.web_app for row in keyboard for button in row):
        raise bad_request("BUTTON_TYPE_INVALID")
    return Content(with_links(text), keyboard, file, html)


def get_chat_member(world: World, params: Params) -> Json:
    group = _group(world, params)
    user = world.users.get(params.number("user_id") or 0)
    if not user:
        raise bad_request("member not found")
    if user is not world.bot:
        _check_may_ask(group)
    return _member(group, user)


def get_chat_administrators(world: World, params: Params) -> list[Json]:
    group = _group(world, params)
    _check_may_ask(group)
    users = sorted({group.owner, *group.admins, world.bot}, key=lambda user: user.id)
    return [_member(group, user) for user in users if group.status(user) in (OWNER, ADMIN)]


def _group(world: World, params: Params) -> Group:
    chat = reachable_chat(world, params)
    if not isinstance(chat, Group):
        raise bad_request("there are no administrators in the private chat")
    chat.check_not_migrated()
    return chat


def _check_may_ask(group: Group) -> None:
    if group.world.members_need_admin and group.bot_status is not ADMIN:
        raise bad_request("CHAT_ADMIN_REQUIRED")


def _member(group: Group, user: User) -> Json:
    return group.status(user) | {"user": user.to_json()}
