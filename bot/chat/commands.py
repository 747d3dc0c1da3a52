"""The commands that people type, and the menus and descriptions that the bot sets at start-up."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest, Forbidden

from bot.chat.failures import call_until_answered
from bot.clock import Clock
from bot.texts import CATALOGUES, Texts, texts_for
from storage.people.people import Language

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class CommandName:
    """A command in the menu, with its name and description in any language."""

    english: str  # Stands for the command everywhere in the code.
    spelling: Callable[[Texts], str]
    description: Callable[[Texts], str]
    in_private: bool = True  # Whether a private chat's menu lists it.


MENU = (
    CommandName("play", lambda t: t.context("command", "play"), lambda t: t("Open a table")),
    CommandName(
        "join", lambda t: t.context("command", "join"), lambda t: t("Take a seat"), in_private=False
    ),
    CommandName("hand", lambda t: t.context("command", "hand"), lambda t: t("Send my cards again")),
    CommandName(
        "leave",
        lambda t: t.context("command", "leave"),
        lambda t: t("Leave a table or a tournament"),
    ),
    CommandName(
        "cancel",
        lambda t: t.context("command", "cancel"),
        lambda t: t("Close a table or a tournament"),
        in_private=False,
    ),
    CommandName(
        "tournament",
        lambda t: t.context("command", "tournament"),
        lambda t: t("Open a tournament"),
        in_private=False,
    ),
    CommandName(
        "register",
        lambda t: t.context("command", "register"),
        lambda t: t("Register with a partner"),
        in_private=False,
    ),
    CommandName(
        "reenter",
        lambda t: t.context("command", "reenter"),
        lambda t: t("Enter again after a defeat"),
    ),
    CommandName(
        "bracket", lambda t: t.context("command", "bracket"), lambda t: t("Show the bracket")
    ),
    CommandName(
        "stats", lambda t: t.context("command", "stats"), lambda t: t("Ranking and figures")
    ),
    CommandName("rules", lambda t: t.context("command", "rules"), lambda t: t("How to play")),
    CommandName(
        "settings",
        lambda t: t.context("command", "settings"),
        lambda t: t("Language, cards and options"),
    ),
    CommandName(
        "privacy", lambda t: t.context("command", "privacy"), lambda t: t("What is kept about me")
    ),
    CommandName("help", lambda t: t.context("command", "help"), lambda t: t("All the commands")),
)


def command_named(typed: str) -> str | None:
    """The English name of the command that is spelt so in any language."""
    if typed == "start":
        return typed
    return next(
        (c.english for t in CATALOGUES.values() for c in MENU if c.spelling(t) == typed), None
    )


async def publish_profile(bot: Bot, default: Language, clock: Clock) -> None:
    for code, t in [(None, texts_for(default)), *CATALOGUES.items()]:
        for call in _calls(bot, code, t):
            try:
                await call_until_answered(call, clock)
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
