"""Who is in a chat, and what has become of it: the updates that say so, and asking Telegram."""

from collections.abc import Awaitable, Callable

from telegram import Bot, ChatMemberAdministrator
from telegram.error import TelegramError

from bot.chat.ui.screen import Destination, note_newer_message
from bot.chat.updates import BotStatus, Chatter, MemberLeft, MembersJoined, Migrated, membership_of
from bot.services import members
from bot.services.people import profiles
from bot.services.work import Work
from storage.chat.messages import Restriction, Urgency
from storage.people.groups import Group, Membership

Greet = Callable[[Work, Destination], Awaitable[None]]


async def handle(
    work: Work, update: Chatter | BotStatus | MemberLeft | MembersJoined | Migrated, greet: Greet
) -> None:
    if isinstance(update, BotStatus) and update.chat.is_private:
        await _in_private(work, update)
    elif isinstance(update, BotStatus):
        await _in_group(work, update, greet)
    elif isinstance(update, Migrated):
        await move_chat(work, update.chat.id, update.new_chat_id)
    elif group := await work.tx.groups.in_chat(update.chat.id):
        if isinstance(update, Chatter) and update.reopens_topic:
            await _write_again(work, group, Restriction.NO_MESSAGES)
        await _about_members(work, group, update)


async def ask_membership(bot: Bot, group: Group, person_id: int) -> Membership | None:
    """Asks Telegram about a member, or returns None. Only an admin is promised an answer."""
    try:
        told = membership_of(await bot.get_chat_member(group.chat_id, person_id))
        if told is Membership.LEFT and group.is_supergroup:
            # To a bot that is no admin, an anonymous admin seems to have left too.
            own = await bot.get_chat_member(group.chat_id, bot.id)
            return told if isinstance(own, ChatMemberAdministrator) else None
    except TelegramError:
        return None
    return told


async def move_chat(work: Work, old_chat_id: int, new_chat_id: int) -> None:
    """Moves a group and its messages to the supergroup that it has become."""
    await profiles.follow_to_supergroup(work, old_chat_id, new_chat_id)
    await work.tx.messages.move_chat(old_chat_id, new_chat_id, work.now)


async def _about_members(
    work: Work, group: Group, update: Chatter | MemberLeft | MembersJoined
) -> None:
    user = update.user
    known = user if user and await work.tx.people.find(user.id) else None  # No bystander is kept.
    if isinstance(update, MemberLeft):
        if known:
            how = Membership.REMOVED if update.removed else Membership.LEFT
            await members.note(work, group, known.id, how)
        return
    if update.message_id:
        await note_newer_message(work, group, update.message_id)
    if isinstance(update, MembersJoined):
        for person_id in update.people:
            await members.note(work, group, person_id, Membership.IN)
    elif known:
        await profiles.meet(work, known)
        await members.note(work, group, known.id, Membership.IN)


async def _in_private(work: Work, update: BotStatus) -> None:
    if not update.is_in:
        await profiles.lose_person(work, update.chat.id)
    elif update.user:
        await profiles.meet(work, update.user, in_private=True)


async def _in_group(work: Work, update: BotStatus, greet: Greet) -> None:
    if not update.is_in:
        return  # The next send to the group fails, and goes to the players instead.
    group = await profiles.meet_group(work, update.chat)
    await _write_again(work, group, *Restriction)
    if update.was_in or group.former_chat_id:
        return
    if update.user:
        await profiles.note_adder(work, group, await profiles.meet(work, update.user))
    # An upgrade to a supergroup first looks like being added to a new group of the same title.
    if not (group.is_supergroup and await work.tx.groups.has_basic_one_titled(group.title)):
        await greet(work, Destination(group.chat_id))


async def _write_again(work: Work, group: Group, *lifted: Restriction) -> None:
    await work.tx.restrictions.clear(group.chat_id, *lifted)
    await work.tx.messages.refresh_chat(group.chat_id, Urgency.OWN_HAND, work.now)
