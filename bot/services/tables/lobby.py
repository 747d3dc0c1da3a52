"""Opening, filling and closing a table: in a group, for friends, or against the computer."""

from itertools import count

from bot import limits
from bot.services import errors, members
from bot.services.events import (
    KeptSeatsFreed,
    LatecomerLeftOut,
    LobbyChanged,
    RematchGrown,
    SatOrStood,
    SeatChanged,
    SeatKept,
    TableOpened,
)
from bot.services.tables.flow import (
    UNFILLED_SECONDS,
    TableDeadline,
    end_table,
    is_around,
    proceed,
    start_match,
)
from bot.services.tables.play import check_table_limit, own_seat
from bot.services.work import Actor, Work
from engine.errors import BadTarget
from engine.players.levels import Level
from engine.rules import Options
from engine.variants import VARIANTS
from storage.people.groups import DEFAULT_TURN_SECONDS, Group
from storage.people.people import Person
from storage.tables.tables import Ending, Seat, Status, Table

SOLO_TARGET = 2
TOKEN_BYTES = 16
# Later, a rematch must be asked for in the group: whoever asks may have been removed from it.
_PRIVATE_REMATCH_SECONDS = 3600


async def table_for(work: Work, actor: Actor, table_id: int) -> Table:
    """Returns the table, if it is in the group where they ask or they sit at it."""
    table = await work.tx.tables.find(table_id)
    is_here = table and table.group and actor.group and table.group.id == actor.group.id
    if table is None or not (is_here or table.seat_of(actor.person.id) is not None):
        raise errors.NotAvailable
    if table.group and actor.group:
        await members.check_actor(work, actor, table.group, or_left=True)
    return table


async def check_can_sit(work: Work, person: Person, group: Group | None) -> None:
    """Refuses someone who is unreachable, or at too many tables, or at one in that group."""
    check_reachable(person)
    await check_table_limit(work, person, group)


def check_reachable(person: Person) -> None:
    if not person.reachable:
        raise errors.Unreachable


async def open_table(
    work: Work, opener: Person, group: Group, thread_id: int | None, target: int, players: int
) -> Table:
    check_terms(target, players)
    await check_can_sit(work, opener, group)
    taken = {table.number for table in await work.tx.tables.casual_in(group.id)}
    if len(taken) >= limits.TABLES_PER_GROUP:
        raise errors.GroupFull
    table = Table(
        group=group,
        thread_id=thread_id,
        number=next(number for number in count(1) if number not in taken),
        opener_id=opener.id,
        players=players,
        target=target,
        options=group.options,
        turn_seconds=group.turn_seconds,
        opened_at=work.now,
    )
    return await _open(work, table, opener)


async def open_for_friends(
    work: Work,
    opener: Person,
    target: int,
    players: int,
    turn_seconds: int | None = DEFAULT_TURN_SECONDS,
) -> Table:
    """Opens a table that needs no group: see `friends.follow_link`."""
    check_terms(target, players)
    await check_can_sit(work, opener, None)
    await members.check_in_listed_group(work, opener.id)
    table = Table(
        group=None,
        link_token=work.random.randbytes(TOKEN_BYTES).hex(),
        opener_id=opener.id,
        players=players,
        target=target,
        options=Options(),
        turn_seconds=turn_seconds,
        opened_at=work.now,
    )
    return await _open(work, table, opener)


async def _open(work: Work, table: Table, opener: Person) -> Table:
    await work.tx.tables.add(table)
    await work.schedule(TableDeadline.EXPIRY, table.id, UNFILLED_SECONDS, players_time=True)
    await _sit(work, table, 0, opener)
    await work.emit(TableOpened(table))
    return table


async def filling_for(work: Work, opener: Person, group: Group) -> Table | None:
    """Returns the table that this person opened in the group, if it still has free seats."""
    return next((t for t in await _filling(work, group) if t.opener_id == opener.id), None)


async def join(work: Work, person: Person, table: Table, side: int | None = None) -> int:
    """Takes the next seat, on that side if it has one, and returns the side taken."""
    seat, side_of = table.seat_of(person.id), table.variant.side_of
    _check_open(table, seat)
    available = await _seats_for(work, person, table)
    wanted = [free for free in available if side in (None, side_of(free))]
    if seat is None:
        await check_not_removed(work, person, table)
        if not available:
            raise errors.SeatsKept
        await check_can_sit(work, person, table.group)
    elif side in (None, side_of(seat)) or not wanted or person.id == table.opener_id:
        raise errors.AlreadySeated
    else:
        del table.seats[seat]
    seat = (wanted or available)[0]
    await work.tx.tables.stop_keeping(table, person.id)
    await _sit(work, table, seat, person)
    return side_of(seat)


async def check_not_removed(work: Work, person: Person, table: Table) -> None:
    if table.is_for_friends and await work.tx.tables.was_removed(table, person.id):
        raise errors.RemovedFromTable


def can_grow(table: Table) -> bool:
    """Returns whether the table's players could go on to the game for one more."""
    return table.is_casual and table.group is not None and table.players + 1 in VARIANTS


async def ask_for_next_match(work: Work, person: Person, table: Table) -> None:
    """Asks for the one extra seat that the next match can have."""
    if not table.is_under_way or not can_grow(table):
        raise errors.MatchOver if table.status is Status.ENDED else errors.NotAvailable
    if table.seat_of(person.id) is not None:
        raise errors.AlreadySeated
    if table.latecomer_id not in (None, person.id):
        raise errors.NextSeatTaken
    check_reachable(person)
    was_waiting = table.may_ask_for_deal
    table.latecomer_id = person.id
    await work.tx.tables.save(table)
    if was_waiting:
        await proceed(work, table, await work.tx.deals.latest(table))


async def join_oldest(work: Work, person: Person, group: Group, thread_id: int | None) -> None:
    """Takes a seat at the table that has waited longest, in that topic if it has one."""
    waiting = await _filling(work, group)
    if not waiting:
        raise errors.NoOpenTable
    waiting = [table for table in waiting if await _has_place_for(work, person, table)] or waiting
    here = [table for table in waiting if table.thread_id == thread_id]
    await join(work, person, (here or waiting)[0])


async def stand_up(work: Work, table: Table, seat: int) -> None:
    """Frees a person's seat at a table that is filling. The last to go closes it."""
    person = table.seats.pop(seat).person
    assert person is not None
    await work.emit(SatOrStood(table, person))
    remaining = next(table.people(), None)
    if remaining is None:
        await end_table(work, table, Ending.CANCELLED)
        return
    if person.id == table.opener_id:
        table.opener_id = remaining[1].id
    await _seats_changed(work, table)


async def add_computer(
    work: Work, person: Person, table: Table, level: Level, seat: int | None = None
) -> None:
    """Gives the computer that seat, or else the last free one."""
    check_may_arrange(person, table)
    if not (available := await _seats_for(work, person, table)):
        raise errors.SeatsKept
    if seat is not None and seat not in available:
        raise errors.StaleMove
    table.seats[available[-1] if seat is None else seat] = Seat(level=level)
    await _seats_changed(work, table)


async def remove_computers(work: Work, person: Person, table: Table) -> None:
    check_may_arrange(person, table)
    table.seats = {n: seat for n, seat in table.seats.items() if seat.person}
    await _seats_changed(work, table)


async def set_format(work: Work, person: Person, table: Table, target: int, players: int) -> None:
    check_may_arrange(person, table)
    check_terms(target, players)
    computers = [n for n, seat in table.seats.items() if seat.level]
    while len(table.seats) > players:
        if not computers:
            raise errors.TooManyForGame
        del table.seats[computers.pop()]
    variant = VARIANTS[players]
    for seat in [n for n in table.seats if n >= players]:  # Each keeps its side, if it can.
        free = [n for n in range(players) if n not in table.seats]
        same_side = [n for n in free if variant.side_of(n) == table.variant.side_of(seat)]
        table.seats[(same_side or free)[0]] = table.seats.pop(seat)
    if players != table.players:
        await free_kept_seats(work, table)
    table.target, table.players = target, players
    await _seats_changed(work, table)


def target_for(players: int, target: int, was_for: int) -> int:
    """Returns the match's length after a change of game. Only chiamata counts deals."""
    old, new = VARIANTS[was_for], VARIANTS[players]
    return target if old.has_auction == new.has_auction else new.offered_formats[0].target


def check_may_arrange(person: Person, table: Table) -> None:
    _check_open(table, None)
    if table.seat_of(person.id) is None:
        raise errors.MustSitFirst
    if table.is_for_friends and person.id != table.opener_id:
        raise errors.OpenerArranges


async def tables_to_close(work: Work, actor: Actor) -> list[Table]:
    """Returns the tables that they could mean to close. If their group has any, there is one."""
    if actor.group is None:
        tables = await work.tx.tables.of_person(actor.person.id)
        return [table for table in tables if table.opener_id == actor.person.id]
    tables = await work.tx.tables.casual_in(actor.group.id)
    if len(tables) < 2:
        return tables
    return [table for table in tables if _may_close(actor, table)] or tables[:1]


async def close(work: Work, actor: Actor, table: Table, *, confirmed: bool) -> bool:
    """Closes a casual table. False if others are playing there and it needs confirming first."""
    if table.status is Status.ENDED or not table.is_casual:
        raise errors.TableClosed
    if not _may_close(actor, table):
        raise errors.NotOpener
    if table.day:
        raise errors.DailyWaits
    if table.group:
        await members.check_actor(work, actor, table.group)
    has_others = any(person.id != actor.person.id for _, person in table.people())
    if table.status is Status.PLAYING and has_others and not confirmed:
        return False
    await end_table(work, table, Ending.CANCELLED)
    return True


async def rematch(work: Work, actor: Actor, old: Table, *, one_more: bool = False) -> Table:
    """Seats the person at a new table like the old, which keeps the others' seats. Returns it.

    With `one_more` it is for the next larger game, and keeps a seat for the latecomer too. That
    holds even if someone has already asked for the plain rematch, as long as it has not begun.
    """
    person, seat = actor.person, old.seat_of(actor.person.id)
    if seat is None or old.status is not Status.ENDED or not old.is_casual:
        raise errors.RematchForPlayers
    if old.day:
        raise errors.DailyPlayed
    if one_more and not can_grow(old):
        raise errors.NotAvailable
    if old.is_solo:
        if await solo_game_of(work, person):
            raise errors.AlreadySeated
        level = old.seats[1].level or person.level
        return await start_solo(work, person, old.target, old.players, level)
    if old.group:
        await members.check_actor(work, actor, old.group)
    new = None if old.rematch_id is None else await work.tx.tables.find(old.rematch_id)
    if new and new.status is not Status.ENDED:
        if one_more and new.status is Status.OPEN and new.players == old.players:
            await _grow(work, person, new)
        else:
            await join(work, person, new, _side_in(new, old, seat))
        return new
    return await _open_rematch(work, actor, old, seat, one_more=one_more)


async def _open_rematch(
    work: Work, actor: Actor, old: Table, seat: int, *, one_more: bool
) -> Table:
    person = actor.person
    is_late = work.now - (old.ended_at or 0) > _PRIVATE_REMATCH_SECONDS
    if is_late and old.group and actor.group != old.group:
        raise errors.RematchInGroup
    players = old.players + one_more
    target = target_for(players, old.target, old.players)
    if old.group:
        new = await open_table(work, person, old.group, old.thread_id, target, players)
    else:
        new = await open_for_friends(work, person, target, players, old.turn_seconds)
        new.options, new.auction_options = old.options, old.auction_options
    old.rematch_id = new.id
    await work.tx.tables.save(old)
    await _keep_seats(work, new, old, seat)
    new.latecomer_id = old.latecomer_id
    if one_more:
        await _keep_last_seat_for_latecomer(work, new)
    await _seats_changed(work, new)
    return new


async def _grow(work: Work, person: Person, table: Table) -> None:
    """Changes a rematch that is filling to the game for one more, and seats the person at it."""
    table.target = target_for(table.players + 1, table.target, table.players)
    table.players += 1
    await _keep_last_seat_for_latecomer(work, table)
    if table.seat_of(person.id) is None:
        await join(work, person, table)
    else:
        await _seats_changed(work, table)
    seat = table.seat_of(person.id)
    assert seat is not None
    await work.emit(RematchGrown(table, seat))


async def _keep_seats(work: Work, new: Table, old: Table, opener: int) -> None:
    """Keeps the other players' seats in their old order, counting from whoever asked."""
    sitters = {(n - opener) % old.players: s for n, s in old.seats.items() if n != opener}
    for n, sitter in sitters.items():
        if sitter.level:
            new.seats[n] = Seat(level=sitter.level)
        elif sitter.person:
            await _keep_seat(work, new, n, sitter.person)


async def _keep_last_seat_for_latecomer(work: Work, table: Table) -> None:
    latecomer_id, table.latecomer_id = table.latecomer_id, None
    latecomer = await work.tx.people.find(latecomer_id) if latecomer_id else None
    if latecomer and table.seat_of(latecomer.id) is None:
        await _keep_seat(work, table, table.players - 1, latecomer)


async def _keep_seat(work: Work, table: Table, seat: int, person: Person) -> None:
    if await is_around(work, table, person):
        await work.tx.tables.keep_seat(table, seat, person.id)
        await work.emit(SeatKept(table, person))


async def answer_rematch(work: Work, person: Person, table_id: int, *, accepts: bool) -> Table:
    """Takes the seat that is kept for the person, or leaves it to anyone. Returns the table."""
    if (table := await work.tx.tables.find(table_id)) is None:
        raise errors.TableClosed
    seat = table.seat_of(person.id)
    _check_open(table, seat)
    if all(kept.id != person.id for kept in (await work.tx.tables.kept_seats(table)).values()):
        raise errors.SeatsKept if seat is None else errors.AlreadySeated
    if accepts:
        if table.group:
            await members.check_member(work, table.group, person.id)
        await join(work, person, table)
    else:
        await free_kept_seats(work, table, person.id)
    return table


async def free_kept_seats(work: Work, table: Table, person_id: int | None = None) -> None:
    """Lets anyone take the seat that a rematch keeps for that person, or all that it keeps."""
    if await work.tx.tables.stop_keeping(table, person_id):
        await work.emit(KeptSeatsFreed(table))


async def solo_game_of(work: Work, person: Person) -> Table | None:
    """Returns their private game against the computer, if they have one going."""
    return next((t for t in await work.tx.tables.of_person(person.id) if t.is_solo), None)


async def start_solo(work: Work, person: Person, target: int, players: int, level: Level) -> Table:
    """Starts a private game, for someone who has none going."""
    check_terms(target, players)
    await check_can_sit(work, person, None)
    await _remember_level(work, person, level)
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
    return table


async def set_solo_level(work: Work, person: Person, table_id: int, level: Level) -> None:
    """Changes the computer's level in a private game, until the person's first move."""
    table, seat = await own_seat(work, person, table_id)
    if not table.is_solo or table.seats[seat].has_had_turn:
        raise errors.NotAvailable
    for other in table.seats.values():
        other.level = other.level and level
    await _remember_level(work, person, level)
    await work.tx.tables.save(table)
    await work.emit(SeatChanged(table, seat))


async def _filling(work: Work, group: Group) -> list[Table]:
    return [t for t in await work.tx.tables.casual_in(group.id) if t.status is Status.OPEN]


async def _seats_for(work: Work, person: Person, table: Table) -> list[int]:
    """Returns the seat that is kept for them, or else the free ones that are kept for nobody."""
    kept = await work.tx.tables.kept_seats(table)
    own = [seat for seat, awaited in kept.items() if awaited.id == person.id]
    return own or [seat for seat in table.free_seats if seat not in kept]


async def _has_place_for(work: Work, person: Person, table: Table) -> bool:
    return table.seat_of(person.id) is not None or bool(await _seats_for(work, person, table))


async def _sit(work: Work, table: Table, seat: int, person: Person) -> None:
    table.seats[seat] = Seat(person=person, tapped_at=work.now)
    await work.emit(SatOrStood(table, person))
    await _seats_changed(work, table)


async def _seats_changed(work: Work, table: Table) -> None:
    """Saves a table that is filling. A full one starts at once, with the group's options of now."""
    if table.free_seats:
        await work.tx.tables.save(table)
        await work.emit(LobbyChanged(table))
        return
    if table.group:
        table.options, table.turn_seconds = table.group.options, table.group.turn_seconds
        table.auction_options = table.group.auction_options
    latecomer_id, table.latecomer_id = table.latecomer_id, None
    if latecomer_id and table.seat_of(latecomer_id) is None:
        await work.emit(LatecomerLeftOut(table, latecomer_id))
    await start_match(work, table)


def check_terms(target: int, players: int) -> None:
    try:
        VARIANTS[players].format(target)
    except (KeyError, BadTarget):
        raise errors.NotAvailable from None


def _check_open(table: Table, seat: int | None) -> None:
    if table.status is Status.ENDED:
        raise errors.TableClosed
    if table.is_under_way:
        raise errors.TableFull if seat is None else errors.AlreadySeated


def _may_close(actor: Actor, table: Table) -> bool:
    is_opener = table.opener_id == actor.person.id
    return is_opener or (table.group is not None and actor.is_admin(table.group))


def _side_in(new: Table, old: Table, old_seat: int) -> int | None:
    """Returns the side with a former partner who has sat down, or against a former opponent."""
    if new.players != old.players or new.variant.sides > 2:
        return None
    side_of = new.variant.side_of
    for seat, person in new.people():
        if (before := old.seat_of(person.id)) is not None:
            were_partners = side_of(before) == side_of(old_seat)
            return side_of(seat) if were_partners else 1 - side_of(seat)
    return None


async def _remember_level(work: Work, person: Person, level: Level) -> None:
    person.level = level
    await work.tx.people.save(person)
