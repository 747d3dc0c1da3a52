"""Keeping up with who people and groups are, and forgetting a person who asks for it."""

from dataclasses import replace

from pydantic import BaseModel

from bot.services.events import PersonErased, PersonErasing, PersonLost, PersonReachable
from bot.services.tables.absence import leave_all
from bot.services.tables.flow import end_table
from bot.services.tables.lobby import solo_game_of
from bot.services.work import Work
from storage.people.groups import Group
from storage.people.people import Person
from storage.tables.tables import Ending


class Profile(BaseModel):
    """A person as Telegram describes them."""

    id: int
    first_name: str
    last_name: str = ""
    username: str | None = None
    language: str | None = None


class ChatProfile(BaseModel):
    """A group, or a person's private chat, as Telegram describes it."""

    id: int
    title: str = ""
    is_supergroup: bool = False

    @property
    def is_private(self) -> bool:
        return self.id > 0


async def meet(work: Work, profile: Profile, *, in_private: bool = False) -> Person:
    """Returns the stored person, brought up to date. Whoever writes in private is reachable."""
    known = await work.tx.people.find(profile.id)
    fresh = profile.model_dump(exclude={"language"})
    if profile.language:  # Telegram leaves it out of some updates.
        fresh["app_language"] = profile.language
    if in_private:
        fresh["reachable"] = True
    person = replace(known, **fresh) if known else Person(**fresh)
    if known is None:
        await work.tx.people.add(person)
    elif person != known:
        await work.tx.people.save(person)
        if person.reachable and not known.reachable:
            await work.emit(PersonReachable(person.id))
    return person


async def meet_group(work: Work, chat: ChatProfile) -> Group:
    """Returns the stored group, with its title brought up to date."""
    group = await work.tx.groups.in_chat(chat.id)
    if group is None:
        group = Group(chat_id=chat.id, title=chat.title, is_supergroup=chat.is_supergroup)
        await work.tx.groups.add(group)
    elif chat.title and chat.title != group.title and chat.id == group.chat_id:
        group.title = chat.title
        await work.tx.groups.save(group)
    return group


async def note_adder(work: Work, group: Group, adder: Person) -> None:
    """Records who added the bot to the group, which takes their language if it has none."""
    group.added_by, group.language = adder.id, group.language or adder.language
    await work.tx.groups.save(group)


async def follow_to_supergroup(work: Work, old_chat_id: int, new_chat_id: int) -> None:
    """Gives a group its new id. Telegram tells of it up to three times, in any order."""
    if group := await work.tx.groups.in_chat(old_chat_id):
        double = await work.tx.groups.in_chat(new_chat_id)
        if double and double.id != group.id:
            await work.tx.groups.absorb(group, double)
        group.chat_id, group.former_chat_id, group.is_supergroup = new_chat_id, old_chat_id, True
        await work.tx.groups.save(group)


async def lose_person(work: Work, person_id: int) -> None:
    """Gives up on someone who has blocked the bot, never started it, or closed their account."""
    if (person := await work.tx.people.find(person_id)) and person.reachable:
        person.reachable = False
        await work.tx.people.save(person)
        await work.emit(PersonLost(person_id))
        await leave_all(work, person_id)


async def erase(work: Work, person: Person) -> None:
    """Forgets a person. What they played stays in other people's histories, under no name."""
    await work.emit(PersonErasing(person))
    if game := await solo_game_of(work, person):
        await end_table(work, game, Ending.CANCELLED)
    await leave_all(work, person.id)
    await work.emit(PersonErased(person, await work.tx.privacy.forget(person)))
