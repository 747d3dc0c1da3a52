"""Keeping up with who people are, and with what happens to their chats."""

from bot.intake.events import Chat, User
from bot.services.absence import leave_all, recall_undelivered_deals
from bot.services.work import Work
from storage.groups import Group
from storage.messages import Urgency
from storage.people import Person

BURIED_DEPTH = 25  # Messages after which a live one has scrolled away.


async def meet(work: Work, user: User, *, in_private: bool = False) -> Person:
    """The stored person, brought up to date. Whoever writes in private can be written to."""
    known = await work.tx.people.find(user.id)
    fresh = user.model_dump(exclude={"language"})
    if user.language:  # Telegram leaves it out of some updates.
        fresh["app_language"] = user.language
    if in_private:
        fresh["reachable"] = True
    person = known.model_copy(update=fresh) if known else Person(**fresh)
    if known is None:
        await work.tx.people.add(person)
    elif person != known:
        await work.tx.people.save(person)
    return person


async def meet_group(work: Work, chat: Chat) -> Group:
    group = await work.tx.groups.in_chat(chat.id)
    if group is None:
        group = Group(chat_id=chat.id, title=chat.title, is_supergroup=chat.is_supergroup)
        await work.tx.groups.add(group)
    elif chat.title and chat.title != group.title and chat.id == group.chat_id:
        group.title = chat.title
        await work.tx.groups.save(group)
    return group


async def lose_person(work: Work, person_id: int) -> None:
    """They have blocked the bot, never started it, or closed their account."""
    if (person := await work.tx.people.find(person_id)) and person.reachable:
        person.reachable = False
        await work.tx.people.save(person)
        await recall_undelivered_deals(work, person_id)
        await leave_all(work, person_id)


async def note_newer_message(work: Work, group: Group, message_id: int) -> None:
    newest = message_id if group.is_supergroup else None
    await work.tx.messages.bury(group.chat_id, newest, BURIED_DEPTH, work.now)


async def follow_to_supergroup(work: Work, old_chat_id: int, new_chat_id: int) -> None:
    """Telegram tells of this up to three times, in any order."""
    if group := await work.tx.groups.in_chat(old_chat_id):
        double = await work.tx.groups.in_chat(new_chat_id)
        if double and double.id != group.id:
            await work.tx.groups.absorb(group, double)
        group.chat_id, group.former_chat_id, group.is_supergroup = new_chat_id, old_chat_id, True
        await work.tx.groups.save(group)
    await work.tx.messages.move_chat(old_chat_id, new_chat_id, work.now)


async def redraw_chat(work: Work, chat_id: int) -> None:
    """After a change of language or deck, or once the bot may write there again."""
    await work.tx.messages.refresh_chat(chat_id, Urgency.OWN_HAND, work.now)
