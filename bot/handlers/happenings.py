"""Updates that ask for nothing, but change what the bot knows."""

from bot.intake.events import BotStanding, Chatter, MemberLeft, Migrated
from bot.screens.guide import Greeting
from bot.services import chats
from bot.services.absence import leave_all
from bot.services.work import Place, Work
from storage.obstacles import Obstacle


async def handle(work: Work, event: Chatter | BotStanding | MemberLeft | Migrated) -> None:
    if isinstance(event, BotStanding):
        await (_in_private(work, event) if event.chat.is_private else _in_group(work, event))
    elif isinstance(event, Migrated):
        await chats.follow_to_supergroup(work, event.chat.id, event.new_chat_id)
    elif group := await work.tx.groups.in_chat(event.chat.id):
        if isinstance(event, MemberLeft):
            if event.user:
                await leave_all(work, event.user.id, group.id)
            return
        await chats.note_newer_message(work, group, event.message_id)
        if event.user and await work.tx.people.find(event.user.id):  # Bystanders are not kept.
            await chats.meet(work, event.user)


async def _in_private(work: Work, event: BotStanding) -> None:
    if not event.is_in:
        await chats.lose_person(work, event.chat.id)
    elif event.user:
        await chats.meet(work, event.user, in_private=True)


async def _in_group(work: Work, event: BotStanding) -> None:
    if not event.is_in:
        return  # The next message finds that out, and goes to the players instead.
    group = await chats.meet_group(work, event.chat)
    await work.tx.obstacles.clear(group.chat_id, *Obstacle)
    await chats.redraw_chat(work, group.chat_id)
    if event.was_in or group.former_chat_id:
        return
    if event.user:
        adder = await chats.meet(work, event.user)
        group.added_by, group.language = adder.id, group.language or adder.language
        await work.tx.groups.save(group)
    # A group's upgrade looks like being added to its namesake, and is explained only afterwards.
    if not (group.is_supergroup and await work.tx.groups.has_basic_one_titled(group.title)):
        await work.show(Greeting(), Place(group.chat_id))
