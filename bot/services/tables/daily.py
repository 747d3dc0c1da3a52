"""The deal of the day: one attempt each at the same duel against Master, and its par."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from bot.computer import Thinker
from bot.services import events
from bot.services.errors import DailyPlayed
from bot.services.tables.flow import TableDeadline, end_table, start_match
from bot.services.tables.lobby import check_reachable
from bot.services.work import Work
from engine.cards import Card
from engine.deal import Deal
from engine.players.levels import Level
from engine.rules import Options
from engine.variants import DUEL
from engine.view import seat_view
from storage.deadlines import Deadline
from storage.people.people import Person
from storage.tables.tables import Ending, Seat, Table

PAR = "daily_par"  # The deadline's kind. Its subject is the day.
_RETRY_SECONDS = 10
_ROME = ZoneInfo("Europe/Rome")
_OPTIONS = Options()


def day_at(now: float) -> int:
    return datetime.fromtimestamp(now, _ROME).toordinal()


async def attempt(work: Work, person: Person) -> Table:
    """Returns the person's table for today's deal, which starts if they have none."""
    day = day_at(work.now)
    if table_id := (await work.tx.daily.attempt(day, person.id)).table_id:
        return await work.tx.tables.get(table_id)
    if await work.tx.daily.was_erased(day, person.id):
        raise DailyPlayed
    check_reachable(person)
    if await work.tx.daily.deck(day) is None:
        await work.tx.daily.add(day, DUEL.shuffled(work.random))
        await work.schedule(PAR, day, 0)
    table = Table(
        group=None,
        day=day,
        opener_id=person.id,
        seats={0: Seat(person=person, tapped_at=work.now), 1: Seat(level=Level.STRONG)},
        players=DUEL.players,
        target=1,
        exact=True,
        ties_stand=True,
        options=_OPTIONS,
        turn_seconds=None,
        opened_at=work.now,
    )
    await work.tx.tables.add(table)
    midnight = datetime.combine(date.fromordinal(day + 1), time(), _ROME)
    await work.schedule(TableDeadline.MIDNIGHT, table.id, midnight.timestamp() - work.now)
    await start_match(work, table)
    return table


async def midnight(work: Work, deadline: Deadline) -> None:
    """Ends an attempt, unless its player has played every card and only Master's is to come."""
    table = await work.tx.tables.get(deadline.subject)
    if (await work.tx.deals.latest(table)).hand(0):
        await end_table(work, table, Ending.EXPIRED)


async def work_out_par(work: Work, deadline: Deadline) -> None:
    """Has Master play both seats, and tries again later while it cannot."""
    day = deadline.subject
    deck = await work.tx.daily.deck(day)
    assert deck is not None
    if (par := work.outside(day, lambda: _par(work.thinker, deck, day))) is None:
        await work.schedule(PAR, day, _RETRY_SECONDS)
    else:
        await work.tx.daily.set_par(day, par)
        await work.emit(events.ParKnown(day))


async def take_off(work: Work, group_id: int, person_id: int) -> None:
    """Takes the person off the group's table of scores."""
    await work.tx.daily.take_off(group_id, person_id)
    await work.emit(events.DailyScoresChanged(group_id))


async def follow_attempt(work: Work, event: events.TableEnded) -> None:
    if event.table.day and event.table.opener_id:
        for group_id in await work.tx.daily.groups_of(event.table.opener_id):
            await work.emit(events.DailyScoresChanged(group_id))


async def leave_group(work: Work, event: events.PersonLeftGroup) -> None:
    await take_off(work, event.group.id, event.person_id)


async def forget_person(work: Work, event: events.PersonErasing) -> None:
    day, person_id = day_at(work.now), event.person.id
    for group_id in await work.tx.daily.groups_of(person_id):
        await take_off(work, group_id, person_id)
    for table in await work.tx.tables.of_person(person_id):
        if table.day:
            await end_table(work, table, Ending.CANCELLED)
    if (await work.tx.daily.attempt(day, person_id)).table_id:
        await work.tx.daily.note_erased(day, person_id)


async def forget_erased(work: Work, _: events.MaintenanceDue) -> None:
    await work.tx.daily.forget_erased(before_day=day_at(work.now))


async def _par(thinker: Thinker, deck: tuple[Card, ...], day: int) -> int | None:
    deal = Deal.start(deck, DUEL.players, 0, _OPTIONS)
    while (turn := deal.turn) is not None:
        if (move := await thinker.full_strength(seat_view(deal, turn), seed=day)) is None:
            return None
        deal = deal.make(turn, move)
    return deal.points[0]
