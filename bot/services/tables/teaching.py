"""Whether a person's private games teach, and which rules they have been taught."""

from bot.services.events import SeatChanged
from bot.services.work import Work
from engine.players.lessons import next_rule
from engine.view import SeatView
from storage.people.people import Person, Teaching
from storage.tables.tables import Table


async def set_teaching(work: Work, person: Person, *, on: bool) -> None:
    """Turns teaching on or off. Turning it on again teaches the rules from the start."""
    teaching = Teaching.ON if on else Teaching.OFF
    if person.teaching is teaching:
        return
    person.teaching, person.rules_learnt = teaching, ""
    await work.tx.people.save(person)
    for table in await work.tx.tables.of_person(person.id):
        if table.is_solo:
            await work.tx.tables.save(table)  # So that its pages hear of it.
            await work.emit(SeatChanged(table, 0))


async def note_new_game(work: Work, table: Table) -> None:
    """Counts a new private game, since only a person's first offers to teach."""
    for _, person in table.people() if table.is_solo else ():
        if person.teaching in (Teaching.NEW, Teaching.OFFERED):
            person.teaching = Teaching.OFFERED if person.teaching is Teaching.NEW else Teaching.OFF
            await work.tx.people.save(person)


def is_taught(table: Table, seat: int) -> bool:
    person = table.seats[seat].person
    return table.is_solo and person is not None and person.teaching is Teaching.ON


async def note_rule_read(work: Work, table: Table, view: SeatView) -> None:
    """Counts a rule as learnt, since its reader has made the move that it was shown for."""
    person = table.seats[view.seat].person
    if person and (rule := next_rule(view, learnt := person.rules_learnt.split())):
        person.rules_learnt = " ".join((*learnt, rule))
        await work.tx.people.save(person)
