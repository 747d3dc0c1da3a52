"""The bot's own profile: who it is, its command menus and its descriptions."""

import re

from bot.playground.api.chats import reachable_chat
from bot.playground.api.params import Params
from bot.playground.errors import Json, bad_request
from bot.playground.world import World

MAX_COMMANDS = 100
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120

_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_LANGUAGE = re.compile(r"(?:[a-z]{2})?")
_WIDE_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
_CHAT_SCOPES = ("chat", "chat_administrators")


def get_me(world: World, _: Params) -> Json:
    return world.bot.to_json() | {
        "can_join_groups": True,
        "can_read_all_group_messages": False,
        "supports_inline_queries": False,
        "has_main_web_app": world.main_mini_app is not None,
    }


def set_my_commands(world: World, params: Params) -> bool:
    commands = params.parsed("commands", list)
    if len(commands) > MAX_COMMANDS:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not isinstance(command, dict) or not _COMMAND.fullmatch(str(command.get("command", ""))):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 0 < len(str(command.get("description", "")).strip()) <= MAX_COMMAND_DESCRIPTION:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    world.commands[_scope(world, params.nested("scope")), _language(params)] = commands
    return True


def set_my_description(world: World, params: Params) -> bool:
    text = params.text("description")
    if len(text) > MAX_DESCRIPTION:
        raise bad_request("BOT_DESC_INVALID")
    world.descriptions[_language(params)] = text
    return True


def set_my_short_description(world: World, params: Params) -> bool:
    text = params.text("short_description")
    if len(text) > MAX_SHORT_DESCRIPTION:
        raise bad_request("BOT_SHARETEXT_INVALID")
    world.short_descriptions[_language(params)] = text
    return True


def _scope(world: World, scope: Params) -> str:
    kind = scope.text("type") or "default"
    if kind in _CHAT_SCOPES:
        return f"{kind}:{reachable_chat(world, scope).id}"
    if kind not in _WIDE_SCOPES:
        raise bad_request("can't parse BotCommandScope: Unsupported type specified")
    return kind


def _language(params: Params) -> str:
    language = params.text("language_code")
    if not _LANGUAGE.fullmatch(language):
        raise bad_request("invalid language code specified")
    return language
