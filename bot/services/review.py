"""The coach's review. It takes seconds, so it runs from a deadline and holds up no tap."""

from bot.screens.look_back import before_move, finished_deal
from bot.screens.notice import Notice
from bot.screens.review import CoachReview
from bot.services.refusal import Refusal
from bot.services.work import Work
from engine.cards import Card
from engine.view import SeatView, seat_view
from storage.deadlines import Deadline
from storage.people import Person
from storage.table import Table

REVIEW = "review"

_RETRY_SECONDS = 4
_PATIENCE_SECONDS = 120  # The strong player's first start compiles it.


async def ask(work: Work, person: Person, table: Table, deal: int) -> bool:
    """Whether the answer was ready. A deal is judged once, and one at a time for each person."""
    review = await work.tx.reviews.of_deal(person.id, table.id, deal)
    if review and review.mistakes is not None:
        await work.tell(CoachReview(review=review.id), [person.id])
        return True
    if await work.tx.reviews.awaited_by(person.id):
        raise Refusal(lambda t: t("The coach is still on it. One moment."))
    if not await _own_choices(work, person.id, table, deal):
        raise Refusal(lambda t: t("The computer chose all your cards in that deal."))
    await work.schedule(REVIEW, await work.tx.reviews.add(person.id, table.id, deal, work.now), 0)
    return False


async def judge(work: Work, deadline: Deadline) -> None:
    review = await work.tx.reviews.find(deadline.subject)
    if review is None:  # Its person has been erased.
        return
    table = await work.tx.tables.get(review.table_id)
    turns = await _own_choices(work, review.person_id, table, review.deal)
    mistakes = work.outside(review.id, lambda: work.thinker.review(turns, seed=review.id))
    if mistakes is not None:
        await work.tx.reviews.answer(review, mistakes)
        await work.tell(CoachReview(review=review.id), [review.person_id])
    elif work.now - review.asked_at < _PATIENCE_SECONDS:
        await work.schedule(REVIEW, review.id, _RETRY_SECONDS)
    else:
        await work.tx.reviews.remove(review)
        sorry = Notice.of(
            lambda t: t(
                "🔎 The coach is too busy to review deal {deal} now. Please ask again later.",
                deal=review.deal,
            )
        )
        await work.tell(sorry, [review.person_id])


async def _own_choices(
    work: Work, person_id: int, table: Table, number: int
) -> list[tuple[SeatView, Card]]:
    """Each card that the person's seat chose, with what it could see then."""
    seat = table.seat_of(person_id)
    finished = (await finished_deal(work.tx, table, number)).deal
    by_computer = await work.tx.reviews.computer_moves(table.id, number)
    deal, turns = before_move(finished, 0), []
    for card in finished.plays:
        turn = deal.trick.next_seat
        if turn == seat and deal.move not in by_computer and len(deal.hand(turn)) > 1:
            turns.append((seat_view(deal, turn), card))
        deal = deal.play(turn, card)
    return turns
