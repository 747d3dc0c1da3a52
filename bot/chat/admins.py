"""Finds out who a group's admins are, as far as Telegram tells a bot that is not one."""

from contextlib import suppress

from telegram import Bot
from telegram.constants import ChatMemberStatus
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.chat.failures import back_off
from bot.clock import Clock
from bot.services.errors import AdminsUnknown
from storage.people.groups import Group

_FRESH_SECONDS = 60
_MOST_REMEMBERED = 1000
_TRIES = 4  # Not for ever, since deadlines wait for an update that is not yet handled.
_WILL_NOT_SAY = (BadRequest, ChatMigrated, Forbidden)


class Admins:
    """Asks Telegram who a group's admins are, and remembers the answer for a minute."""

    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot = bot
        self._clock = clock
        self._lists: dict[int, tuple[float, frozenset[int]]] = {}

    def surely_includes(self, group: Group, person_id: int) -> bool:
        """Returns whether the person was an admin a moment ago. A no may be out of date."""
        asked_at, admins = self._lists.get(group.chat_id, (0.0, frozenset()))
        return person_id in admins and self._clock.steady() - asked_at < _FRESH_SECONDS

    async def includes(self, group: Group, person_id: int) -> bool:
        """Raises `AdminsUnknown` if no call gets through, since either answer would be a guess."""
        for failures in range(_TRIES):
            if failures:
                await self._clock.sleep(back_off(failures))
            with suppress(TelegramError):
                return await self._ask(group, person_id)
        raise AdminsUnknown

    async def _ask(self, group: Group, person_id: int) -> bool:
        try:
            members = await self._bot.get_chat_administrators(group.chat_id)
        except _WILL_NOT_SAY:
            return await self._includes_without_list(group, person_id)
        if len(self._lists) >= _MOST_REMEMBERED:
            self._lists.clear()
        admins = frozenset(member.user.id for member in members)
        self._lists[group.chat_id] = (self._clock.steady(), admins)
        return person_id in admins

    async def _includes_without_list(self, group: Group, person_id: int) -> bool:
        try:
            member = await self._bot.get_chat_member(group.chat_id, person_id)
        except _WILL_NOT_SAY:
            if group.chat_id in self._lists:
                return person_id in self._lists[group.chat_id][1]
            return person_id == group.added_by
        return member.status in (ChatMemberStatus.OWNER, ChatMemberStatus.ADMINISTRATOR)
