"""/leave and /cancel: they act at once where there is one thing that they could mean."""

from collections.abc import Awaitable, Callable, Sequence

from bot.handlers.request import Answer, Option, Quietly, Request
from bot.screens import actions
from bot.screens.drawing import button, keyboard
from bot.screens.notice import Notice
from bot.screens.table_text import TableText
from bot.services import absence
from bot.services.ending import end_table
from bot.services.refusal import Refusal
from bot.texts import Say
from bot.texts.markup import dotted
from storage.table import Ending, Status, Table


async def leave(request: Request) -> Answer:
    sources = request.routes.things_to_leave
    return await _pick(
        request,
        sources,
        lambda t: t("Which one do you want to leave?"),
        lambda t: t("You aren't at any table. /play starts a game."),
    )


async def cancel(request: Request) -> Answer:
    sources = request.routes.things_to_cancel
    return await _pick(
        request,
        sources,
        lambda t: t("Which table shall I close?"),
        lambda t: t("There is no table here."),
    )


async def tables_to_leave(request: Request) -> list[Option]:
    return [
        Option(_describe(table, request), actions.Leave(table=table.id))
        for table in await request.work.tx.tables.of_person(request.person.id)
        if table.is_casual and table.has_present(request.person.id)
        if request.group in (None, table.group)
    ]


async def tables_to_close(request: Request) -> list[Option]:
    if request.group is None:
        tables = await request.work.tx.tables.of_person(request.person.id)
        tables = [table for table in tables if table.opener_id == request.person.id]
    else:
        tables = await request.work.tx.tables.casual_in(request.group.id)
        if len(tables) > 1:
            tables = [table for table in tables if _may_close(request, table)] or tables[:1]
    return [Option(_describe(table, request), actions.Close(table=table.id)) for table in tables]


async def leave_table(request: Request, action: actions.Leave) -> Answer:
    table = await request.table_here(action.table)
    seat = table.seat_of(request.person.id)
    if seat is None or table.status is Status.ENDED:
        raise Refusal(lambda t: t("You have no seat there."))
    await request.dismiss()
    if table.group is None:
        await end_table(request.work, table, Ending.CANCELLED)
        return lambda t: t("The table is closed.")
    await absence.leave(request.work, table, seat)
    return (
        (lambda t: t("You have left. The computer plays your cards until you tap “I'm back”."))
        if table.is_under_way
        else Quietly(lambda t: t("You have left the table."))
    )


async def close_table(request: Request, action: actions.Close) -> Answer:
    table = await request.table_here(action.table)
    if table.status is Status.ENDED or not table.is_casual:
        raise Refusal(lambda t: t("That table is closed."))
    if not _may_close(request, table):
        raise Refusal(lambda t: t("Only whoever opened the table, or an admin, can close it."))
    others = [n for n, person in table.people() if person.id != request.person.id]
    if table.status is Status.PLAYING and others and not action.confirmed:
        yes = actions.Close(table=table.id, confirmed=True)
        question = Notice.of(
            lambda t: t(
                "{table} is in play. Close it for everyone?", table=TableText(t, table).title
            ),
            lambda t: keyboard(
                [
                    button(t("Yes, close it"), yes, "danger"),
                    button(t("No, keep it"), actions.Dismiss()),
                ]
            ),
        )
        await request.show(question)
        return None
    await request.dismiss()
    await end_table(request.work, table, Ending.CANCELLED)
    return lambda t: t("The table is closed.")


async def dismiss(request: Request, action: actions.Dismiss) -> Answer:
    await request.dismiss()
    return None


async def _pick(
    request: Request,
    sources: Sequence[Callable[[Request], Awaitable[list[Option]]]],
    which: Say,
    nothing: Say,
) -> Answer:
    options = [option for source in sources for option in await source(request)]
    if not options:
        raise Refusal(nothing)
    if len(options) == 1:
        return await request.routes.act(request, options[0].action)
    await request.send(Notice.of(which, lambda t: keyboard(*([o.button(t)] for o in options))))
    return None


def _may_close(request: Request, table: Table) -> bool:
    is_opener = table.opener_id == request.person.id
    return is_opener or (table.group is not None and request.is_admin(table.group))


def _describe(table: Table, request: Request) -> Say:
    if request.group is None:
        return lambda t: TableText(t, table).place
    return lambda t: dotted(
        TableText(t, table).title, ", ".join(TableText(t, table).names.values())
    )
