"""Which table a command means: the one whose number it gives, or whose message it replies to."""

from bot.chat.ui.arguments import words_of
from bot.chat.ui.notice import say
from bot.chat.ui.request import Refused, Request
from storage.tables.tables import Table


async def tables_named(request: Request) -> list[Table]:
    """Returns the tables that the command points at, if any. It refuses a number that none has."""
    tx, group = request.work.tx, request.group
    numbers = [int(word) for word in words_of(request.arguments) if word.isdecimal()]
    if not numbers:
        return await tables_replied_to(request)
    near = await (
        tx.tables.casual_in(group.id) if group else tx.tables.of_person(request.person.id)
    )
    if found := [table for table in near if table.is_casual and table.number in numbers]:
        return found
    raise Refused(say("There is no table with that number."))


async def tables_replied_to(request: Request) -> list[Table]:
    about = await request.replied_about()
    found = [await request.work.tx.tables.find(table_id) for table_id in sorted(about.tables)]
    return [table for table in found if table]
