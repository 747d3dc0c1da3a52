"""What a delivery's outcome changes in the store."""

from dataclasses import replace

from bot.delivery.parcel import Parcel
from bot.screens.drawing import TurnShown
from bot.screens.hand import Hand
from bot.screens.notice import Gone
from bot.services.chats import follow_to_supergroup, lose_person, note_newer_message
from bot.services.play import start_clock
from bot.services.work import Place, Work
from storage.messages import Call, Message, Shown, Stale, Urgency
from storage.obstacles import Obstacle

NOTHING = Shown(None, has_photo=False, digest=None)

_OBSTACLE_SECONDS = 600  # Then the next message tries again, as nothing tells of every change.


def as_it_was(message: Message) -> Shown:
    return Shown(message.message_id, message.has_photo, message.digest)


async def delivered(work: Work, parcel: Parcel, shown: Shown) -> None:
    message, drawing = parcel.message, parcel.drawing
    await _settle(work, parcel, shown, forget=drawing is None or not drawing.live)
    if drawing and drawing.turn:
        await start_clock(work, drawing.turn)
    if shown.message_id in (None, message.message_id):
        return
    if message.message_id is not None:
        old = (message.message_id, message.has_photo)
        await work.tx.messages.mark(work.mark(Gone(), Place(message.chat_id), takes_over=old))
    if message.chat_id < 0 and (group := await work.tx.groups.in_chat(message.chat_id)):
        assert shown.message_id is not None
        await note_newer_message(work, group, shown.message_id)
        if linking := parcel.contents[0][1].linked_from:
            await work.refresh(linking, Urgency.OWN_HAND)


async def in_doubt(work: Work, parcel: Parcel) -> None:
    """The call may have taken effect, so what the message shows is no longer known."""
    await work.tx.messages.amend(parcel.message, replace(as_it_was(parcel.message), digest=None))


async def flooded(work: Work, parcel: Parcel, until: float) -> None:
    await work.tx.messages.add_call(Call(until, parcel.message.chat_id, None))


async def chat_moved(work: Work, parcel: Parcel, new_chat_id: int) -> None:
    await follow_to_supergroup(work, parcel.message.chat_id, new_chat_id)


async def message_lost(work: Work, parcel: Parcel) -> None:
    await work.tx.messages.amend(parcel.message, NOTHING)


async def photos_refused(work: Work, parcel: Parcel) -> None:
    await _add_obstacle(work, parcel.message, Obstacle.NO_PHOTOS)


async def chat_refused(work: Work, parcel: Parcel) -> None:
    if parcel.message.chat_id > 0:
        await lose_person(work, parcel.message.chat_id)
    else:
        await _add_obstacle(work, parcel.message, Obstacle.NO_MESSAGES)
    await dropped(work, parcel)


async def dropped(work: Work, parcel: Parcel) -> None:
    """It cannot be delivered. A live message is kept, for when its chat can be reached again."""
    message, screen = parcel.contents[0]
    is_kept = screen.key is not None and (message.message_id is not None or screen.follows_chat)
    await _settle(work, parcel, as_it_was(message), forget=not is_kept)
    if message.chat_id < 0:
        for _, screen in parcel.contents:
            await work.tell(screen, screen.private_fallback)
    if parcel.drawing and parcel.drawing.turn:
        await start_clock(work, parcel.drawing.turn)  # The table must not wait for ever.


async def undrawable(work: Work, stale: Stale) -> bool:
    """After a fault of our own. Returns whether to try again at once.

    It stays out of date in the store, so the next change or restart tries again in any case.
    """
    if await work.tx.messages.stop_merging(stale):
        return True  # The fault may be in other news that it was to go out with.
    for table in await work.tx.tables.of_person(stale.chat_id):
        if table.is_under_way and stale.key == Hand(table=table.id).key:
            deal = await work.tx.deals.latest(table)
            if deal.turn == table.seat_of(stale.chat_id):  # The table must not wait for ever.
                await start_clock(work, TurnShown(table.id, table.deal_number, deal.move))
    return False


async def _settle(work: Work, parcel: Parcel, shown: Shown, *, forget: bool) -> None:
    for message, _ in parcel.contents:
        await work.tx.messages.settle(message, shown, work.now, forget=forget)


async def _add_obstacle(work: Work, message: Message, kind: Obstacle) -> None:
    until = work.now + _OBSTACLE_SECONDS
    await work.tx.obstacles.add(message.chat_id, message.thread_id, kind, until)
