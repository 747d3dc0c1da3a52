"""Players who leave a match, come back to it, or give way to a substitute."""

from bot.screens.hand import Hand
from bot.screens.notice import News
from bot.screens.table import SubstituteCall
from bot.screens.table_text import TableText
from bot.services.ending import end_table
from bot.services.events import SeatTaken
from bot.services.flow import proceed, watch_absent_sides
from bot.services.lobby import check_can_sit, stand_up
from bot.services.play import note_presence, own_seat
from bot.services.refusal import Refusal
from bot.services.showing import group_place, show_table, withdraw_call
from bot.services.timers import UNFILLED_SECONDS, TableTimer
from bot.services.work import Work
from engine.rules import across_from, partner_of, side_of
from storage.messages import Urgency
from storage.people import Person
from storage.table import Ending, Seat, Status, Table


async def leave(work: Work, table: Table, seat: int) -> None:
    """Frees a seat at a table that is filling, and makes it away at one in play."""
    if table.status is Status.OPEN:
        await stand_up(work, table, seat)
    elif not table.seats[seat].away:
        table.seats[seat].away = True
        await _seat_changed(work, table, seat)


async def leave_all(work: Work, person_id: int, group_id: int | None = None) -> None:
    """Everywhere, or in one group."""
    for table in await work.tx.tables.of_person(person_id):
        seat = table.seat_of(person_id)
        if seat is not None and (group_id is None or (table.group and table.group.id == group_id)):
            await leave(work, table, seat)


async def recall_undelivered_deals(work: Work, person_id: int) -> None:
    """A table that filled with someone whom no cards could reach waits for a player again."""
    for table in await work.tx.tables.of_person(person_id):
        if not (table.is_under_way and table.is_casual and table.group and table.deal_number == 1):
            continue
        hand = await work.tx.messages.find(Hand(table=table.id).key, person_id)
        if hand and hand.message_id is None and (await work.tx.deals.latest(table)).move == 0:
            await work.tx.deadlines.clear(table.id, *TableTimer)
            await work.tx.deals.take_back(table)
            await work.tx.deals.forget_signals(table)
            table.status, table.deal_number = Status.OPEN, 0
            await work.tx.tables.save(table)
            await work.schedule(TableTimer.EXPIRY, table.id, UNFILLED_SECONDS)
            await work.refresh(Hand(table=table.id))


async def come_back(work: Work, person: Person, table_id: int) -> None:
    table, seat = await own_seat(work, person, table_id)
    if table.seats[seat].away:
        await note_presence(work, table, seat)
        await _seat_changed(work, table, seat)


async def seat_without_partner(work: Work, person: Person, table_id: int) -> tuple[Table, int]:
    table, seat = await own_seat(work, person, table_id)
    partner = partner_of(seat, table.players)
    if partner is None or not table.seats[partner].away:
        raise Refusal(lambda t: t("Your partner is at the table."))
    return table, seat


async def concede(work: Work, person: Person, table_id: int) -> None:
    table, seat = await seat_without_partner(work, person, table_id)
    await end_table(work, table, Ending.CONCEDED, winner=1 - side_of(seat))


async def invite_substitute(work: Work, person: Person, table_id: int) -> None:
    table, seat = await seat_without_partner(work, person, table_id)
    place = group_place(table)
    assert place is not None  # Only a group's table has two people on a side.
    table.seats[across_from(seat)].substitute_invited = True
    await work.tx.tables.save(table)
    await work.show(SubstituteCall(table=table.id, seat=across_from(seat)), place)


async def answer_call(work: Work, person: Person, table: Table, seat: int) -> None:
    sitter = table.seats.get(seat)
    if not (table.is_under_way and sitter and sitter.person and sitter.substitute_invited):
        raise Refusal(lambda t: t("That seat no longer needs a substitute."))
    if sitter.person.id == person.id:
        await come_back(work, person, table.id)
        return
    await check_may_substitute(work, table, seat, person)
    await check_can_sit(work, person, table.group if table.is_casual else None)
    await work.emit(SeatTaken(table, sitter.person, person))
    before = table.model_copy(deep=True)
    await substitute(work, table, seat, person)
    if place := group_place(table):
        news = News.of(
            lambda t: t(
                "🔄 {name} takes over from {absent}.",
                name=TableText(t, table).name(seat),
                absent=TableText(t, before).name(seat),
            )
        )
        await work.show(news, place)


async def check_may_substitute(work: Work, table: Table, seat: int, person: Person) -> None:
    """Nobody gets to see two of a table's hands."""
    former = await work.tx.tables.former_seat(table, person.id)
    if table.seat_of(person.id) is not None or former not in (None, seat):
        raise Refusal(
            lambda t: t("Whoever has already seen another hand here can't take another seat.")
        )


async def substitute(work: Work, table: Table, seat: int, person: Person) -> None:
    """The person takes over the hand. The caller has made `check_may_substitute`."""
    if leaving := table.seats[seat].person:
        await work.tx.tables.remember_former_seat(table, leaving.id, seat)
    await withdraw_call(work, table, seat)
    table.seats[seat] = Seat(person=person, away=not person.reachable)
    await work.refresh(Hand(table=table.id), Urgency.OWN_HAND)
    await _seat_changed(work, table, seat)


async def _seat_changed(work: Work, table: Table, seat: int) -> None:
    deal = await work.tx.deals.latest(table)
    is_undisturbed = table.status is Status.PLAYING and not table.everyone_is_away
    if is_undisturbed and deal.turn != seat and table.match.winner is None:
        await work.tx.tables.save(table)  # Somebody else's clock runs on.
    else:
        await proceed(work, table, deal)
    await show_table(work, table, {seat: Urgency.ANSWER})
    await watch_absent_sides(work, table)
