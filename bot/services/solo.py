"""Private games against the computer."""

from bot.services.flow import start_match
from bot.services.lobby import check_can_sit
from bot.services.play import own_seat
from bot.services.refusal import Refusal
from bot.services.showing import resend_hand, show_table
from bot.services.work import Work
from engine.players.coach import Hint
from engine.players.levels import Level
from engine.rules import Options
from storage.messages import Urgency
from storage.people import Person
from storage.table import Seat, Table


async def start_solo(work: Work, person: Person, target: int, players: int, level: Level) -> bool:
    """False if the person has one going already, in which case its hand is sent again."""
    for table in await work.tx.tables.of_person(person.id):
        if table.group is None:
            await resend_hand(work, table, person.id)
            return False
    await check_can_sit(work, person, None)
    await _remember(work, person, level)
    table = Table(
        group=None,
        opener_id=person.id,
        seats={n: Seat(level=level) for n in range(1, players)}
        | {0: Seat(person=person, tapped_at=work.now)},
        players=players,
        target=target,
        options=Options(),
        turn_seconds=None,  # Nobody else is kept waiting.
        opened_at=work.now,
    )
    await work.tx.tables.add(table)
    await start_match(work, table)
    return True


async def set_level(work: Work, person: Person, table_id: int, level: Level) -> None:
    table, seat = await own_seat(work, person, table_id)
    if table.group or table.seats[seat].has_had_turn:
        raise Refusal(lambda t: t("That button no longer works."))
    for other in table.seats.values():
        other.level = other.level and level
    await _remember(work, person, level)
    await work.tx.tables.save(table)
    await show_table(work, table, {seat: Urgency.ANSWER})


async def hint(work: Work, person: Person, table_id: int) -> Hint:
    table, seat = await own_seat(work, person, table_id)
    if table.group:
        raise Refusal(lambda t: t("Hints are only for private games against the computer."))
    view, _ = await work.tx.deals.seen_from(table, seat)
    if not view.has_turn:
        raise Refusal(lambda t: t("It isn't your turn."))
    turn = (table.id, table.deal_number, view.public.move)
    found = work.outside(turn, lambda: work.thinker.hint(view, seed=hash(turn)))
    if found is None:
        raise Refusal(lambda t: t("The coach is still warming up. Ask again in a moment."))
    return found


async def _remember(work: Work, person: Person, level: Level) -> None:
    person.level = level
    await work.tx.people.save(person)
