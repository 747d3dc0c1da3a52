"""The bot's command menus and descriptions, which it sets for itself at start-up."""

import logging

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import TelegramError

from bot.commands import MENU
from bot.texts import CATALOGUES
from storage.preferences import Language

_log = logging.getLogger(__name__)


async def publish_profile(bot: Bot, default: Language) -> None:
    try:
        for code, language in [(None, default), *((str(each), each) for each in Language)]:
            words = CATALOGUES[language].guide
            menu = {name: (name.spelt_in(language), words.command(name.english)) for name in MENU}
            private = [entry for name, entry in menu.items() if name.in_private]
            await bot.set_my_commands(list(menu.values()), BotCommandScopeAllGroupChats(), code)
            await bot.set_my_commands(private, BotCommandScopeAllPrivateChats(), code)
            await bot.set_my_description(words.description, code)
            await bot.set_my_short_description(words.short_description, code)
    except TelegramError as error:
        _log.warning("The command menus could not be set (%s). The next start tries again.", error)
