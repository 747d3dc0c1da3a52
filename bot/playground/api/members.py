"""Who is in a group."""

from bot.playground.api.messaging import reachable_chat
from bot.playground.api.params import Params
from bot.playground.errors import Json, bad_request
from bot.playground.groups import Group
from bot.playground.standing import ADMIN, OWNER
from bot.playground.users import User
from bot.playground.world import World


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
    return [_member(group, user) for user in users if group.standing(user) in (OWNER, ADMIN)]


def _group(world: World, params: Params) -> Group:
    chat = reachable_chat(world, params)
    if not isinstance(chat, Group):
        raise bad_request("there are no administrators in the private chat")
    chat.check_not_migrated()
    return chat


def _check_may_ask(group: Group) -> None:
    if group.world.members_need_admin and group.bot_standing is not ADMIN:
        raise bad_request("CHAT_ADMIN_REQUIRED")


def _member(group: Group, user: User) -> Json:
    return group.standing(user) | {"user": user.to_json()}
