"""The bot's command menus and descriptions, which it sets for itself at start-up."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest, Forbidden

from bot.clock import Clock
from bot.commands import MENU
from bot.intake.retrying import insist
from bot.texts import CATALOGUES, Texts, texts_for
from storage.preferences import Language

_log = logging.getLogger(__name__)


async def publish_profile(bot: Bot, default: Language, clock: Clock) -> None:
    for code, t in [(None, texts_for(default)), *CATALOGUES.items()]:
        for call in _calls(bot, code, t):
            try:
                await insist(call, clock)
            except (BadRequest, Forbidden) as error:
                _log.warning("Telegram refused a command menu or description: %s", error)


def _calls(bot: Bot, code: str | None, t: Texts) -> Iterator[Callable[[], Awaitable[bool]]]:
    menu = {name: (name.spelling(t), name.description(t)) for name in MENU}
    private = [entry for name, entry in menu.items() if name.in_private]
    yield partial(bot.set_my_commands, list(menu.values()), BotCommandScopeAllGroupChats(), code)
    yield partial(bot.set_my_commands, private, BotCommandScopeAllPrivateChats(), code)
    yield partial(
        bot.set_my_description,
        t(
            "Play Briscola in your group, pair against pair, with your cards in private. Run a "
            "club's tournament, or practise against the computer."
        ),
        code,
    )
    yield partial(
        bot.set_my_short_description, t("Briscola with your friends, right in your group."), code
    )
