"""A table for friends: its link, and what its opener may do while it fills."""

from dataclasses import asdict, replace
from hmac import compare_digest

from bot.services import errors
from bot.services.events import LobbyChanged, PlayerRemoved, TableEnded
from bot.services.tables import absence, lobby
from bot.services.work import Work
from engine.variants import PAIRS
from storage.people.groups import TURN_CLOCKS
from storage.people.people import Person
from storage.tables.tables import Status, Table

_TARGET = 2
_ENDING_BYTES = 8  # With the stem, this must fit a deep link's 64 characters.


async def open_table(work: Work, opener: Person) -> Table:
    """Opens a table on the usual terms, which its opener may then change."""
    return await lobby.open_for_friends(work, opener, _TARGET, PAIRS.players)


async def filling_for(work: Work, opener: Person) -> Table | None:
    """Returns the table for friends that this person opened, if it still has free seats."""
    tables = await work.tx.tables.of_person(opener.id)
    own = (table for table in tables if table.is_for_friends and table.opener_id == opener.id)
    return next((table for table in own if table.status is Status.OPEN), None)


async def follow_link(work: Work, person: Person, table_id: int, token: str) -> Table:
    """Gives them a free seat or, once play has begun, one that is offered to a substitute.

    A wrong token is refused just as a table that has ended is, so that it tells nothing.
    """
    table = await work.tx.tables.find(table_id)
    if table is None or table.link_token is None or table.status is Status.ENDED:
        raise errors.TableClosed
    if not compare_digest(_stem(token).encode(), _stem(table.link_token).encode()):
        raise errors.TableClosed
    if table.seat_of(person.id) is not None:
        return table
    await lobby.check_not_removed(work, person, table)
    if not compare_digest(token.encode(), table.link_token.encode()):
        raise errors.LinkReplaced
    if offered := [n for n, seat in table.seats.items() if seat.substitute_invited]:
        await absence.take_seat(work, person, table, offered[0])
    else:
        await lobby.join(work, person, table)
    return table


async def remove_player(work: Work, opener: Person, table: Table, person_id: int) -> None:
    """Frees their seat, and changes the link: under another identity, the old would seat them."""
    _check_may_arrange(opener, table)
    if (seat := table.seat_of(person_id)) is None or person_id == opener.id:
        raise errors.NotAvailable
    removed = dict(table.people())[seat]
    await work.tx.tables.note_removed(table, person_id)
    table.link_token = _stem(table.link_token or "") + work.random.randbytes(_ENDING_BYTES).hex()
    await lobby.stand_up(work, table, seat)
    await work.emit(PlayerRemoved(table, removed))


async def set_clock(work: Work, opener: Person, table: Table, seconds: int | None) -> None:
    _check_may_arrange(opener, table)
    if seconds not in TURN_CLOCKS:
        raise errors.NotAvailable
    table.turn_seconds = seconds
    await work.tx.tables.save(table)
    await work.emit(LobbyChanged(table))


async def set_option(work: Work, opener: Person, table: Table, name: str, *, on: bool) -> None:
    _check_may_arrange(opener, table)
    if name in asdict(table.options):
        table.options = replace(table.options, **{name: on})
    else:
        table.auction_options = replace(table.auction_options, **{name: on})
    await work.tx.tables.save(table)
    await work.emit(LobbyChanged(table))


async def forget_removed(work: Work, event: TableEnded) -> None:
    if event.table.is_for_friends:
        await work.tx.tables.forget_removed(event.table)


def _stem(token: str) -> str:
    """Returns the start that a table's tokens share, which tells an old link from a wrong one."""
    return token[: 2 * lobby.TOKEN_BYTES]


def _check_may_arrange(person: Person, table: Table) -> None:
    if not table.is_for_friends:
        raise errors.NotAvailable
    lobby.check_may_arrange(person, table)
