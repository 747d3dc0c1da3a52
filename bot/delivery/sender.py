"""The one call to Telegram that makes a chat show a drawing."""

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto
from telegram.constants import ParseMode

from bot.screens.drawing import Drawing
from bot.texts.markup import to_html
from storage.messages import Message

_PICTURE_NAME = "briscola.jpg"


async def send(bot: Bot, message: Message, drawing: Drawing, picture: bytes | None) -> int:
    """Returns the new message's id."""
    text, markup = to_html(drawing.text), _markup(drawing)
    if drawing.file:
        sent = await bot.send_document(
            message.chat_id,
            drawing.file.content,
            text,
            filename=drawing.file.name,
            parse_mode=ParseMode.HTML,
            reply_markup=markup,
            message_thread_id=message.thread_id,
        )
    elif picture:
        sent = await bot.send_photo(
            message.chat_id,
            picture,
            text,
            filename=_PICTURE_NAME,
            parse_mode=ParseMode.HTML,
            reply_markup=markup,
            message_thread_id=message.thread_id,
            disable_notification=drawing.silent,
        )
    else:
        sent = await bot.send_message(
            message.chat_id,
            text,
            parse_mode=ParseMode.HTML,
            reply_markup=markup,
            message_thread_id=message.thread_id,
            disable_notification=drawing.silent,
            disable_web_page_preview=True,
        )
    return sent.message_id


async def edit(bot: Bot, message: Message, drawing: Drawing, picture: bytes | None) -> None:
    text, markup = to_html(drawing.text), _markup(drawing)
    if picture:
        photo = InputMediaPhoto(picture, text, ParseMode.HTML, filename=_PICTURE_NAME)
        await bot.edit_message_media(
            photo, message.chat_id, message.message_id, reply_markup=markup
        )
    else:
        await bot.edit_message_text(
            text,
            message.chat_id,
            message.message_id,
            parse_mode=ParseMode.HTML,
            reply_markup=markup,
            disable_web_page_preview=True,
        )


def _markup(drawing: Drawing) -> InlineKeyboardMarkup | None:
    rows = [
        [InlineKeyboardButton(b.label, b.url, b.data, style=b.style) for b in row]
        for row in drawing.buttons
    ]
    return InlineKeyboardMarkup(rows) if rows else None
