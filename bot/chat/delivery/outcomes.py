"""What a delivery's outcome changes in the store."""

from dataclasses import replace

from bot.chat.delivery.renderer import Outgoing
from bot.chat.membership import move_chat
from bot.chat.tables.hand import Hand
from bot.chat.tournaments.audience import move_panel_below
from bot.chat.ui.screen import (
    Destination,
    Gone,
    note_newer_message,
    refresh,
    show_privately,
    showing,
)
from bot.services.people.profiles import lose_person
from bot.services.tables.play import Turn, start_clock
from bot.services.work import Work
from storage.chat.messages import ApiCall, Message, Restriction, Shown, Stale, Urgency

NOTHING = Shown(None, has_photo=False, digest=None)

_RESTRICTION_SECONDS = 600  # Then the next message tries again, as nothing tells of every change.


def as_it_was(message: Message) -> Shown:
    return Shown(message.message_id, message.has_photo, message.digest)


async def delivered(work: Work, outgoing: Outgoing, shown: Shown) -> None:
    message, rendered = outgoing.message, outgoing.rendered
    await _settle(work, outgoing, shown, forget=rendered is None or not rendered.live)
    if rendered and not rendered.live and shown.message_id is not None:
        for _, screen in outgoing.contents:
            if about := screen.about:
                await work.tx.subjects.add(message.chat_id, shown.message_id, about, work.now)
    if rendered and rendered.turn:
        await start_clock(work, rendered.turn)
    await _keep_panel_last(work, outgoing, shown)
    if shown.message_id in (None, message.message_id):
        return
    if message.message_id is not None:
        old = (message.message_id, message.has_photo)
        await work.tx.messages.show(
            showing(work, Gone(), Destination(message.chat_id), takes_over=old)
        )
    if message.chat_id < 0 and (group := await work.tx.groups.in_chat(message.chat_id)):
        assert shown.message_id is not None
        if message.thread_id and rendered and (rendered.buttons or rendered.live):
            await work.tx.topics.add(message.chat_id, shown.message_id, message.thread_id)
        await note_newer_message(work, group, shown.message_id)
        if linking := outgoing.contents[0][1].linked_from:
            await refresh(work, linking, Urgency.OWN_HAND)


async def in_doubt(work: Work, outgoing: Outgoing) -> None:
    """The call may have taken effect, so what the message shows is no longer known."""
    await work.tx.messages.amend(
        outgoing.message, replace(as_it_was(outgoing.message), digest=None)
    )


async def flooded(work: Work, outgoing: Outgoing, until: float) -> None:
    await work.tx.messages.add_call(ApiCall(until, outgoing.message.chat_id, None))


async def chat_moved(work: Work, outgoing: Outgoing, new_chat_id: int) -> None:
    await move_chat(work, outgoing.message.chat_id, new_chat_id)


async def message_lost(work: Work, outgoing: Outgoing) -> None:
    await work.tx.messages.amend(outgoing.message, NOTHING)


async def photos_refused(work: Work, outgoing: Outgoing) -> None:
    await _restrict(work, outgoing.message, Restriction.NO_PHOTOS)


async def chat_refused(work: Work, outgoing: Outgoing) -> None:
    if outgoing.message.chat_id > 0:
        await lose_person(work, outgoing.message.chat_id)
    else:
        await _restrict(work, outgoing.message, Restriction.NO_MESSAGES)
    await dropped(work, outgoing)


async def dropped(work: Work, outgoing: Outgoing) -> None:
    """It cannot be delivered. A live message is kept, for when its chat can be reached again."""
    message, screen = outgoing.contents[0]
    is_kept = screen.key is not None and (message.message_id is not None or screen.follows_chat)
    await _settle(work, outgoing, as_it_was(message), forget=not is_kept)
    if message.chat_id < 0:
        for _, screen in outgoing.contents:
            await show_privately(work, screen, screen.private_fallback)
    if outgoing.rendered and outgoing.rendered.turn:
        await start_clock(work, outgoing.rendered.turn)  # The table must not wait for ever.


async def unrenderable(work: Work, stale: Stale) -> bool:
    """Handles a fault of our own, and returns whether to try again at once.

    The message stays stale in the store, so the next change or restart tries again in any case.
    """
    if await work.tx.messages.stop_merging(stale):
        return True  # The fault may be in other news that it was to go out with.
    for table in await work.tx.tables.of_person(stale.chat_id):
        if table.is_under_way and stale.key == Hand(table=table.id).key:
            deal = await work.tx.deals.latest(table)
            if deal.turn == table.seat_of(stale.chat_id):  # The table must not wait for ever.
                await start_clock(work, Turn(table.id, table.deal_number, deal.move))
    return False


async def _keep_panel_last(work: Work, outgoing: Outgoing, shown: Shown) -> None:
    """A message that offers a choice, such as a question, stays under the thumb instead."""
    chat_id, rendered = outgoing.message.chat_id, outgoing.rendered
    if chat_id > 0 and shown.message_id and rendered and sum(map(len, rendered.buttons)) < 2:
        await move_panel_below(work, chat_id, shown.message_id)


async def _settle(work: Work, outgoing: Outgoing, shown: Shown, *, forget: bool) -> None:
    for message, _ in outgoing.contents:
        await work.tx.messages.settle(message, shown, work.now, forget=forget)


async def _restrict(work: Work, message: Message, kind: Restriction) -> None:
    until = work.now + _RESTRICTION_SECONDS
    await work.tx.restrictions.add(message.chat_id, message.thread_id, kind, until)
