"""Finished deals, with every card open, and the coach's review of a person's moves in one."""

from collections.abc import Iterator

from bot.services.errors import (
    DealUnfinished,
    NotAvailable,
    NothingToReview,
    NotYourTable,
    ReviewPending,
)
from bot.services.events import ReviewFailed, ReviewReady
from bot.services.tables.lobby import check_reachable, table_for
from bot.services.work import Actor, Work
from engine.deal import Deal
from engine.moves import Move
from engine.view import SeatView, seat_view
from storage.database import Transaction
from storage.deadlines import Deadline
from storage.people.people import Person
from storage.tables.deals import StoredDeal
from storage.tables.tables import Table

REVIEW = "review"  # The deadline's kind. A review takes seconds, so it must not hold up a tap.
_RETRY_SECONDS = 4
_PATIENCE_SECONDS = 120  # The strong player's first start compiles it.


async def table_to_look_back_at(work: Work, actor: Actor, table_id: int) -> Table:
    """Returns the table, if they may see its finished deals.

    Besides those whom `table_for` lets in, that is a former player, and a friend who has finished
    the same deal of the day.
    """
    table = await work.tx.tables.find(table_id)
    if table and await work.tx.tables.former_seat(table, actor.person.id) is not None:
        return table
    friends = await work.tx.daily.open_to(table.day, actor.person.id) if table and table.day else []
    if table and any(attempt.table_id == table.id for attempt in friends):
        return table
    return await table_for(work, actor, table_id)


def check_finished(table: Table, deal: int) -> None:
    if deal > table.finished_deals:
        raise DealUnfinished
    if deal in table.totals.void:
        raise NotAvailable


async def finished_deal(tx: Transaction, table: Table, number: int) -> StoredDeal:
    """Returns a deal with its cards open. It refuses one cut short, which may yet be played on."""
    stored = await tx.deals.get(table, number)
    if not stored.deal.is_over:
        raise LookupError(f"deal {number} of table {table.id} is not over")
    return stored


def each_turn(deal: Deal) -> Iterator[tuple[Deal, int, Move]]:
    """Yields each move so far, after the deal as it stood and the seat that made it."""
    before = deal.before(0)
    for move in deal.moves:
        assert before.turn is not None
        yield before, before.turn, move
        before = before.make(before.turn, move)


async def ask_for_review(work: Work, person: Person, table: Table, deal: int) -> bool:
    """Returns whether it was ready. A deal is judged once, and one at a time for each person."""
    if (await work.tx.handovers.holders(table)).seat_of(person.id) is None:
        raise NotYourTable
    check_finished(table, deal)
    check_reachable(person)
    review = await work.tx.reviews.of_deal(person.id, table.id, deal)
    if review and review.mistakes is not None:
        await work.emit(ReviewReady(review))
        return True
    if await work.tx.reviews.awaited_by(person.id):
        raise ReviewPending
    if not await _own_choices(work, person.id, table, deal):
        raise NothingToReview
    await work.schedule(REVIEW, await work.tx.reviews.add(person.id, table.id, deal, work.now), 0)
    return False


async def judge(work: Work, deadline: Deadline) -> None:
    """Has the coach look at a review's moves, and tries again later while it is busy."""
    review = await work.tx.reviews.find(deadline.subject)
    if review is None:  # Its person has been erased.
        return
    table = await work.tx.tables.get(review.table_id)
    turns = await _own_choices(work, review.person_id, table, review.deal)
    mistakes = work.outside(review.id, lambda: work.thinker.review(turns, seed=review.id))
    if mistakes is not None:
        await work.tx.reviews.answer(review, mistakes)
        await work.emit(ReviewReady(review))
    elif work.now - review.asked_at < _PATIENCE_SECONDS:
        await work.schedule(REVIEW, review.id, _RETRY_SECONDS)
    else:
        await work.tx.reviews.remove(review)
        await work.emit(ReviewFailed(review))


async def _own_choices(
    work: Work, person_id: int, table: Table, number: int
) -> list[tuple[SeatView, Move]]:
    """Returns each move that the person chose, with what they could see then, signals included."""
    holders = await work.tx.handovers.holders(table)
    finished = (await finished_deal(work.tx, table, number)).deal
    by_computer = await work.tx.reviews.computer_moves(table.id, number)
    signals = await work.tx.deals.past_signals(table, number)
    turns = []
    for deal, seat, move in each_turn(finished):
        holder = holders.at(seat, number, deal.move)
        is_theirs = holder is not None and holder.id == person_id and deal.move not in by_computer
        if is_theirs and len(deal.hand(seat)) > 1:
            seen = deal.with_signals(*(sent for sent in signals if sent.move <= deal.move))
            turns.append((seat_view(seen, seat), move))
    return turns
