"""Records, the step-through and reviews. All go to the private chat, to spare the group's limit."""

from bot.handlers.privately import send_privately
from bot.handlers.request import Answer, Request
from bot.screens.afterwards_actions import AskReview, GetRecord, LookBack, Step
from bot.screens.look_back import OpenTrick, Record, ticket_for, tricks_in_a_deal
from bot.services import review
from bot.services.refusal import Refusal
from storage.table import Table


async def get_record(request: Request, action: GetRecord) -> Answer:
    _check_finished(await request.table_here(action.table), 1)
    return await send_privately(request, Record(table=action.table))


async def look_back(request: Request, action: LookBack) -> Answer:
    table = await request.table_here(action.table)
    return await send_privately(request, _open_trick(table, action))


async def step(request: Request, action: Step) -> Answer:
    tx = request.work.tx
    table = await tx.tables.find(action.table)
    if request.group or table is None or not table.finished_deals:
        raise Refusal(lambda t: t("That button no longer works."))
    if action.ticket != await ticket_for(tx, table, request.person.id):
        raise Refusal(lambda t: t("That button no longer works."))
    await request.show(_open_trick(table, action))
    return None


async def ask_review(request: Request, action: AskReview) -> Answer:
    table = await request.table_here(action.table)
    if table.seat_of(request.person.id) is None:
        raise Refusal(lambda t: t("You aren't playing at that table."))
    _check_finished(table, action.deal)
    request.require_private_chat()
    is_ready = await review.ask(request.work, request.person, table, action.deal)
    return None if is_ready else lambda t: t("The coach is going over your cards…")


def _open_trick(table: Table, action: LookBack | Step) -> OpenTrick:
    _check_finished(table, action.deal)
    if action.trick > tricks_in_a_deal(table):
        raise Refusal(lambda t: t("That button no longer works."))
    return OpenTrick(table=table.id, deal=action.deal, trick=action.trick)


def _check_finished(table: Table, deal: int) -> None:
    if deal > table.finished_deals:
        raise Refusal(
            lambda t: t("A deal's cards stay secret until it has been played to the end.")
        )
