"""The one call to Telegram that makes a chat show a drawing."""

from typing import Any

from telegram import Bot, InputFile

from bot.screens.drawing import Button, Drawing
from bot.texts.markup import to_html
from storage.messages import Message

_PICTURE_NAME = "briscola.jpg"
# Telegram's server sits out up to 8 s of flood waits, and then makes the call after all.
# Giving up sooner would send the message twice.
_ANSWER_SECONDS = 12.0

_Fields = dict[str, Any]


async def send(bot: Bot, message: Message, drawing: Drawing, picture: bytes | None) -> int:
    """Returns the new message's id."""
    if drawing.file:
        document = InputFile(drawing.file.content, drawing.file.name)
        method, fields = "sendDocument", _caption(drawing) | {"document": document}
    elif picture:
        photo = InputFile(picture, _PICTURE_NAME)
        method, fields = "sendPhoto", _caption(drawing) | {"photo": photo}
    else:
        method, fields = "sendMessage", _text(drawing)
    fields |= {"message_thread_id": message.thread_id, "disable_notification": drawing.silent}
    return int((await _call(bot, method, message, drawing, fields))["message_id"])


async def edit(bot: Bot, message: Message, drawing: Drawing, picture: bytes | None) -> None:
    if picture:
        media = _caption(drawing) | {"type": "photo", "media": "attach://picture"}
        photo = InputFile(picture, _PICTURE_NAME)
        method, fields = "editMessageMedia", {"media": media, "picture": photo}
    else:
        method, fields = "editMessageText", _text(drawing)
    await _call(bot, method, message, drawing, fields | {"message_id": message.message_id})


async def _call(bot: Bot, method: str, message: Message, drawing: Drawing, fields: _Fields) -> Any:
    """As plain JSON both ways: PTB's objects for the keyboard and the reply cost a call's CPU."""
    rows = [[_button(button) for button in row] for row in drawing.buttons]
    markup = {"inline_keyboard": rows} if rows else None
    fields = fields | {"chat_id": message.chat_id, "reply_markup": markup}
    return await bot._post(method, fields, read_timeout=_ANSWER_SECONDS)


def _text(drawing: Drawing) -> _Fields:
    no_preview = {"is_disabled": True}
    return {"text": to_html(drawing.text), "parse_mode": "HTML", "link_preview_options": no_preview}


def _caption(drawing: Drawing) -> _Fields:
    return {"caption": to_html(drawing.text), "parse_mode": "HTML"}


def _button(button: Button) -> _Fields:
    details = {"callback_data": button.data, "url": button.url, "style": button.style}
    return {"text": button.label} | {name: value for name, value in details.items() if value}
