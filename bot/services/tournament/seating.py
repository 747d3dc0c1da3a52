"""Opens, ends and reopens tables until they are what the bracket says."""

from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText, computer_name
from bot.services.absence import check_may_substitute, substitute
from bot.services.ending import end_table
from bot.services.events import TableReopened
from bot.services.flow import start_match
from bot.services.holding import reopen
from bot.services.timers import TIME_OUTS_UNTIL_AWAY
from bot.services.work import Work
from bot.texts import CATALOGUES
from engine.bracket import EntryId, Gap, Pairing, PlayerId, Status
from engine.players.levels import Level
from storage.table import Ending, Seat, Table
from storage.tournaments.bout_tables import BoutTable
from storage.tournaments.tournament import is_computer


async def end_tables(work: Work, sheet: Sheet) -> None:
    """Those whose match has been decided away from the table, or unmade."""
    for held in sheet.tables.values():
        pairing = sheet.bracket.pairings.get(held.bout)
        if pairing is None or sheet.table_of(pairing) is None:
            await work.tx.bout_tables.remove(held.table)
            await _end(work, held, Ending.CANCELLED, None)
        elif pairing.status is Status.FORFEITED:
            winner = None if isinstance(pairing.winner, Gap) else held.entries.index(pairing.winner)
            if not held.has_ended or held.winner != winner:
                await _end(work, held, Ending.FORFEITED, winner)


async def open_tables(work: Work, sheet: Sheet) -> None:
    """One that is reopened may end at once, and advance the bracket, so those come last."""
    tables = [(pairing, sheet.table_of(pairing)) for pairing in sheet.bracket.in_play]
    for pairing, held in tables:
        if held is None and not sheet.tournament.paused:
            await _start(work, sheet, pairing)
    for _, held in tables:
        if held and held.has_ended:
            await _reopen(work, sheet, held)


async def _start(work: Work, sheet: Sheet, pairing: Pairing) -> None:
    """The lot decides who deals first, and who sits after whom."""
    tournament, entries = sheet.tournament, work.random.sample(pairing.entries, 2)
    sides = [work.random.sample(sheet.bracket.standings[e].entry.players, 2) for e in entries]
    gone = [person for entry in entries for person in await _who_left(work, sheet, entry)]
    table = Table(
        group=tournament.group,
        thread_id=tournament.thread_id,
        tournament_id=tournament.id,
        stage={lang: TournamentText(t, sheet).stage(pairing) for lang, t in CATALOGUES.items()},
        seats={seat: _seat(sheet, sides[seat % 2][seat // 2], gone) for seat in range(4)},
        players=4,
        target=tournament.format_of(pairing.to_final).target,
        options=tournament.group.options,
        turn_seconds=tournament.turn_seconds,
        no_show_seconds=tournament.no_show_seconds,
        opened_at=work.now,
    )
    await work.tx.tables.add(table)
    await work.tx.bout_tables.add(tournament.id, pairing.id, table.id, entries)
    await start_match(work, table)


async def _who_left(work: Work, sheet: Sheet, entry: EntryId) -> list[int]:
    """Of a pair's last match. Nobody should wait for them, as for someone who only timed out."""
    earlier = [held.table for held in sheet.tables.values() if entry in held.entries]
    if not earlier:
        return []
    table = await work.tx.tables.get(max(earlier))
    seats = table.seats.values()
    return [
        s.person.id for s in seats if s.person and s.away and s.time_outs < TIME_OUTS_UNTIL_AWAY
    ]


def _seat(sheet: Sheet, player: PlayerId, gone: list[int]) -> Seat:
    if is_computer(player):
        return Seat(level=Level.GOOD, computer_name=computer_name(player))
    person = sheet.people[player]
    return Seat(person=person, away=player in gone or not person.reachable)


async def _end(work: Work, held: BoutTable, ending: Ending, winner: int | None) -> None:
    table = await work.tx.tables.get(held.table)
    if held.has_ended:
        await work.emit(TableReopened(table))  # So that its former ending leaves no trace.
    await end_table(work, table, ending, winner)


async def _reopen(work: Work, sheet: Sheet, held: BoutTable) -> None:
    table = await work.tx.tables.get(held.table)
    table.on_hold = sheet.tournament.paused
    await reopen(work, table)
    # A pair may have taken a substitute since the table ended.
    for side, entry in enumerate(held.entries):
        players = sheet.bracket.standings[entry].entry.players
        gone = [n for n, person in table.people() if n % 2 == side and person.id not in players]
        new = [p for p in players if not is_computer(p) and table.seat_of(p) is None]
        for seat, player in zip(gone, new, strict=True):
            if table.is_under_way:
                await check_may_substitute(work, table, seat, sheet.people[player])
                await substitute(work, table, seat, sheet.people[player])
