"""Who is still in a group. Telegram does not always say, so the bot both listens and asks."""

from bot.services.errors import NotInGroup, NotInListedGroup
from bot.services.events import PersonLeftGroup
from bot.services.work import Actor, Work
from storage.people.groups import Group, Membership
from storage.people.people import is_guest


async def note(work: Work, group: Group, person_id: int, told: Membership) -> Membership:
    """Records what Telegram has said of a stored person, and returns how they now stand."""
    known = await work.tx.groups.membership(group.id, person_id)
    # Telegram describes someone who was removed but not banned as having left.
    if told is known or (told is Membership.LEFT and known is Membership.REMOVED):
        return known
    await work.tx.groups.set_membership(group.id, person_id, told)
    if told is not Membership.IN:
        await work.emit(PersonLeftGroup(group, person_id))
    return told


async def note_acting_in(work: Work, group: Group, person_id: int) -> None:
    """Takes back someone who had gone and now acts in the group, unless Telegram says otherwise."""
    if await work.tx.groups.membership(group.id, person_id) is not Membership.IN:
        await note(work, group, person_id, work.ask_membership(group, person_id) or Membership.IN)


async def look_up(work: Work, group: Group, person_id: int) -> Membership:
    """Asks Telegram, and goes by the record if it won't say. It may start the job over."""
    if is_guest(person_id):
        return Membership.IN
    if told := work.ask_membership(group, person_id):
        return await note(work, group, person_id, told)
    return await work.tx.groups.membership(group.id, person_id)


async def check_actor(work: Work, actor: Actor, group: Group, *, or_left: bool = False) -> None:
    """Refuses someone who has gone from the group or, with `or_left`, only if they were removed."""
    person_id = actor.person.id
    if actor.group:
        membership = await work.tx.groups.membership(group.id, person_id)
    else:
        membership = await look_up(work, group, person_id)
    if not (or_left and membership is Membership.LEFT):
        check_membership(group, person_id, membership)


async def check_not_banned(work: Work, group: Group, person_id: int) -> None:
    """Refuses someone who is on record as removed from the group. Telegram is not asked."""
    if group.id in await work.tx.groups.banning(person_id):
        check_membership(group, person_id, Membership.REMOVED)


async def check_member(work: Work, group: Group, person_id: int) -> None:
    """Refuses someone who has gone from the group. Telegram is asked."""
    check_membership(group, person_id, await look_up(work, group, person_id))


async def check_other(work: Work, group: Group, person_id: int) -> None:
    """Refuses to make a partner or a substitute of someone who has gone from the group."""
    check_membership(group, person_id, await look_up(work, group, person_id), is_other=True)


async def check_in_listed_group(work: Work, person_id: int) -> None:
    """Where only some groups are served, refuses someone who is not known from any of them."""
    if not work.listed_groups:
        return
    groups = work.tx.groups
    for chat_id in sorted(work.listed_groups):
        if (group := await groups.in_chat(chat_id)) is None:
            continue
        told = work.ask_membership(group, person_id)
        if told is None and await groups.knows(group.id, person_id):
            told = await groups.membership(group.id, person_id)
        if told is Membership.IN:
            return
    raise NotInListedGroup


def check_membership(
    group: Group, person_id: int, membership: Membership, *, is_other: bool = False
) -> None:
    if membership is not Membership.IN:
        raise NotInGroup(group, person_id, membership, is_other)
