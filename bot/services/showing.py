"""Which of a table's messages go out of date, and how urgently."""

from collections.abc import Collection, Mapping

from bot.screens.hand import Hand
from bot.screens.table import GroupTable, SubstituteCall
from bot.services.work import Place, Work
from storage.messages import Urgency
from storage.table import Status, Table


def group_place(table: Table) -> Place | None:
    return Place(table.group.chat_id, table.thread_id) if table.group else None


def casual_place(table: Table) -> Place | None:
    """A tournament speaks for its own tables in the group."""
    return group_place(table) if table.is_casual else None


async def show_table(
    work: Work,
    table: Table,
    urgencies: Mapping[int, Urgency] | None = None,
    *,
    reposts: Collection[int] = (),
    in_group: Urgency = Urgency.SPARE,
) -> None:
    """Marks every hand, by default as something that can wait, and the group's message."""
    urgencies = {**dict.fromkeys(reposts, Urgency.ANSWER), **(urgencies or {})}
    marks = [
        work.mark(
            Hand(table=table.id),
            Place(person.id),
            urgencies.get(seat, Urgency.SPARE),
            repost=seat in reposts,
        )
        for seat, person in table.people()
        if person.reachable
    ]
    if place := casual_place(table):
        marks.append(work.mark(GroupTable(table=table.id), place, in_group))
    await work.tx.messages.mark(*marks)


async def resend_hand(work: Work, table: Table, person_id: int) -> None:
    is_awaited = table.status is Status.PLAYING
    is_awaited = is_awaited and (await work.tx.deals.latest(table)).turn == table.seat_of(person_id)
    urgency = Urgency.TURN if is_awaited else Urgency.ANSWER
    await work.show(Hand(table=table.id), Place(person_id), urgency, repost=True)


async def withdraw_call(work: Work, table: Table, seat: int) -> None:
    """The call for a substitute, if the seat has one. The caller saves the table."""
    if table.seats[seat].substitute_invited:
        table.seats[seat].substitute_invited = False
        await work.refresh(SubstituteCall(table=table.id, seat=seat))
