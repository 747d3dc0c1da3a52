"""The same players again. Each says yes with a tap, and gets the same partner back."""

from bot.services import lobby
from bot.services.refusal import Refusal
from bot.services.solo import start_solo
from bot.services.work import Work
from engine.rules import side_of
from storage.people import Person
from storage.table import Seat, Status, Table

# Later, only the group's own button opens a table there: whoever taps may have been removed.
_PRIVATE_BUTTON_SECONDS = 3600


async def rematch(work: Work, person: Person, old: Table, *, in_its_group: bool) -> Table | None:
    """Returns the group's new table, or None for a private game."""
    seat = old.seat_of(person.id)
    if seat is None or old.status is not Status.ENDED or not old.is_casual:
        raise Refusal(lambda t: t("A rematch is for that table's players. /play opens a new one."))
    if old.group is None:
        level = old.seats[1].level or person.level
        if not await start_solo(work, person, old.target, old.players, level):
            raise Refusal(lambda t: t("You already have a seat at this table."))
        return None
    new = None if old.rematch_id is None else await work.tx.tables.find(old.rematch_id)
    if new and new.status is not Status.ENDED:
        await lobby.join(work, person, new, _side_in(new, old, seat))
        return new
    if not in_its_group and work.now - (old.ended_at or 0) > _PRIVATE_BUTTON_SECONDS:
        raise Refusal(lambda t: t("That match was a while ago. Ask for the rematch in the group."))
    new = await lobby.open_table(work, person, old.group, old.thread_id, old.target, old.players)
    old.rematch_id = new.id
    await work.tx.tables.save(old)
    for n, sitter in old.seats.items():
        if sitter.level:
            new.seats[(n - seat) % old.players] = Seat(level=sitter.level)
    await lobby.seats_changed(work, new)
    return new


def _side_in(new: Table, old: Table, old_seat: int) -> int | None:
    """With a former partner who has sat down already, or against a former opponent."""
    for seat, person in new.people():
        if (before := old.seat_of(person.id)) is not None:
            were_partners = side_of(before) == side_of(old_seat)
            return side_of(seat) if were_partners else 1 - side_of(seat)
    return None
