"""How updates reach the bot, and its answers to taps."""

import re

from bot.playground.api.params import Params
from bot.playground.buttons import START_VALUE
from bot.playground.errors import Json, bad_request, conflict
from bot.playground.text import utf16_length
from bot.playground.webhook import Target
from bot.playground.world import World

MAX_ANSWER = 200
_LONGEST_POLL = 50


async def get_updates(world: World, params: Params) -> list[Json]:
    if world.webhook.target:
        raise conflict(
            "can't use getUpdates method while webhook is active; "
            "use deleteWebhook to delete the webhook first"
        )
    _choose_updates(world, params)
    return await world.updates.poll(
        offset=params.number("offset") or 0,
        limit=_one_to_a_hundred(params.number("limit") or 100),
        seconds=min(params.number("timeout") or 0, _LONGEST_POLL),
    )


def set_webhook(world: World, params: Params) -> bool:
    if not params.text("url"):
        return delete_webhook(world, params)
    connections = _one_to_a_hundred(params.number("max_connections") or 40)
    world.webhook.set(Target(params.text("url"), params.text("secret_token"), connections))
    _choose_updates(world, params)
    return True


def delete_webhook(world: World, params: Params) -> bool:
    world.webhook.delete()
    _choose_updates(world, params)
    return True


def get_webhook_info(world: World, _: Params) -> Json:
    return world.webhook.info()


def answer_callback_query(world: World, params: Params) -> bool:
    tap = world.taps.unanswered(params.text("callback_query_id"))
    text, url = params.text("text"), params.text("url")
    if utf16_length(text) > MAX_ANSWER:
        raise bad_request("MESSAGE_TOO_LONG")
    start_link = rf"(?:https?://)?t\.me/(?i:{world.bot.username})\?start={START_VALUE.pattern}"
    if url and not re.fullmatch(start_link, url):
        raise bad_request("URL_INVALID")
    tap.answer(text, params.flag("show_alert"), url or None)
    return True


def _choose_updates(world: World, params: Params) -> None:
    if params.text("allowed_updates"):
        world.updates.allowed = params.parsed("allowed_updates", list)
    if params.flag("drop_pending_updates"):
        world.updates.drop_all()


def _one_to_a_hundred(number: int) -> int:
    return max(1, min(number, 100))
