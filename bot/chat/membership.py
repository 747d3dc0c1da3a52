"""Updates that ask for nothing, but say who is in a chat or what has become of it."""

from collections.abc import Awaitable, Callable

from bot.chat.ui.screen import Destination, note_newer_message
from bot.chat.updates import BotStatus, Chatter, MemberLeft, Migrated
from bot.services.people import profiles
from bot.services.tables.absence import leave_all
from bot.services.work import Work
from storage.chat.messages import Restriction, Urgency

Greet = Callable[[Work, Destination], Awaitable[None]]


async def handle(
    work: Work, update: Chatter | BotStatus | MemberLeft | Migrated, greet: Greet
) -> None:
    if isinstance(update, BotStatus) and update.chat.is_private:
        await _in_private(work, update)
    elif isinstance(update, BotStatus):
        await _in_group(work, update, greet)
    elif isinstance(update, Migrated):
        await move_chat(work, update.chat.id, update.new_chat_id)
    elif group := await work.tx.groups.in_chat(update.chat.id):
        if isinstance(update, MemberLeft):
            if update.user:
                await leave_all(work, update.user.id, group.id)
            return
        await note_newer_message(work, group, update.message_id)
        if update.user and await work.tx.people.find(update.user.id):  # Bystanders are not kept.
            await profiles.meet(work, update.user)


async def move_chat(work: Work, old_chat_id: int, new_chat_id: int) -> None:
    """A group has become a supergroup, and its messages follow it."""
    await profiles.follow_to_supergroup(work, old_chat_id, new_chat_id)
    await work.tx.messages.move_chat(old_chat_id, new_chat_id, work.now)


async def _in_private(work: Work, update: BotStatus) -> None:
    if not update.is_in:
        await profiles.lose_person(work, update.chat.id)
    elif update.user:
        await profiles.meet(work, update.user, in_private=True)


async def _in_group(work: Work, update: BotStatus, greet: Greet) -> None:
    if not update.is_in:
        return  # The next send to the group fails, and goes to the players instead.
    group = await profiles.meet_group(work, update.chat)
    await work.tx.restrictions.clear(group.chat_id, *Restriction)
    await work.tx.messages.refresh_chat(group.chat_id, Urgency.OWN_HAND, work.now)
    if update.was_in or group.former_chat_id:
        return
    if update.user:
        await profiles.note_adder(work, group, await profiles.meet(work, update.user))
    # An upgrade to a supergroup first looks like being added to a new group of the same title.
    if not (group.is_supergroup and await work.tx.groups.has_basic_one_titled(group.title)):
        await greet(work, Destination(group.chat_id))
