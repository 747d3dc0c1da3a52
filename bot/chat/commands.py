"""The commands that people type, and the menus and descriptions that the bot sets at start-up."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from functools import cache, partial

from telegram import (
    Bot,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
)
from telegram.error import BadRequest, Forbidden

from bot.chat.failures import call_until_answered
from bot.clock import Clock
from bot.texts import CATALOGUES, Texts, texts_for
from storage.people.people import Language

_log = logging.getLogger(__name__)
_FOR_GROUPS = {"join", "cancel", "tournament", "register", "notify"}
_FOR_ONESELF = {"privacy"}
_FOR_ORGANISERS = {"add", "result", "settings"}  # One who is no admin finds them in private.
# What each kind of chat's menu leaves out. Any command can still be typed.
_LEFT_OUT = (
    (BotCommandScopeAllGroupChats(), _FOR_ONESELF | _FOR_ORGANISERS),
    (BotCommandScopeAllChatAdministrators(), _FOR_ONESELF),
    (BotCommandScopeAllPrivateChats(), _FOR_GROUPS),
)


@cache
def menu(t: Texts) -> dict[str, tuple[str, str]]:
    """Returns each command's spelling and description by its English name, in the menu's order."""
    return {
        "play": (t.context("command", "play"), t("Open a table")),
        "join": (t.context("command", "join"), t("Take a seat")),
        "hand": (t.context("command", "hand"), t("Send my cards again")),
        "leave": (t.context("command", "leave"), t("Leave a table or a tournament")),
        "cancel": (t.context("command", "cancel"), t("Close a table or a tournament")),
        "daily": (t.context("command", "daily"), t("The deal of the day")),
        "notify": (t.context("command", "notify"), t("Tell me when a table opens")),
        "tournament": (t.context("command", "tournament"), t("Open a tournament")),
        "register": (t.context("command", "register"), t("Register with a partner")),
        "reenter": (t.context("command", "reenter"), t("Enter again after a defeat")),
        "bracket": (t.context("command", "bracket"), t("Show the bracket")),
        "standings": (t.context("command", "standings"), t("Show a tournament's standings")),
        "tables": (t.context("command", "tables"), t("Who plays at which table")),
        "add": (t.context("command", "add"), t("Organiser: enter a list of guests")),
        "result": (t.context("command", "result"), t("Organiser: enter results")),
        "stats": (t.context("command", "stats"), t("Ranking and figures")),
        "season": (t.context("command", "season"), t("The season's table")),
        "history": (t.context("command", "history"), t("Past tournaments and winners")),
        "rules": (t.context("command", "rules"), t("How to play")),
        "settings": (t.context("command", "settings"), t("Language, cards and options")),
        "privacy": (t.context("command", "privacy"), t("What is kept about me")),
        "help": (t.context("command", "help"), t("All the commands")),
    }


def command_named(typed: str) -> str | None:
    """Returns the English name of the command that is spelt so in any language."""
    if typed == "start":
        return typed
    matches = (name for t in CATALOGUES.values() for name in menu(t) if menu(t)[name][0] == typed)
    return next(matches, None)


async def publish_profile(bot: Bot, default: Language, clock: Clock) -> None:
    for code, t in [(None, texts_for(default)), *CATALOGUES.items()]:
        for call in _calls(bot, code, t):
            try:
                await call_until_answered(call, clock)
            except (BadRequest, Forbidden) as error:
                _log.warning("Telegram refused a command menu or description: %s", error)


def _calls(bot: Bot, code: str | None, t: Texts) -> Iterator[Callable[[], Awaitable[bool]]]:
    description = t(
        "Play Briscola in your group, from two players to six, with your cards in private. Run a "
        "club's tournament, or practise against the computer."
    )
    summary = t("Briscola with your friends, right in your group.")
    for scope, left_out in _LEFT_OUT:
        commands = [entry for name, entry in menu(t).items() if name not in left_out]
        yield partial(bot.set_my_commands, commands, scope, code)
    yield partial(bot.set_my_description, description, code)
    yield partial(bot.set_my_short_description, summary, code)
