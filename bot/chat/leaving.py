"""/leave and /cancel. They act at once if they can mean one thing, and otherwise ask which."""

from bot.chat.tables.buttons import Close, Leave
from bot.chat.tables.choosing import tables_named
from bot.chat.tables.text import TableName
from bot.chat.tournaments.buttons import Organise, TakeBack, Withdraw
from bot.chat.tournaments.news import TournamentName
from bot.chat.ui.buttons import Action, Dismiss
from bot.chat.ui.notice import Choice, Joined, Notice, Words, say
from bot.chat.ui.request import Answer, Refused, Request
from bot.services.tables.absence import tables_to_leave
from bot.services.tables.lobby import tables_to_close
from bot.services.tournaments.access import tournaments_to_cancel
from bot.services.tournaments.leaving import stakes_of
from engine.tournament import Entry
from storage.tables.tables import Table


async def leave(request: Request) -> Answer:
    named, tournaments = await _pointed_at(request)
    tables = named if named or tournaments else await tables_to_leave(request.work, request)
    options: list[tuple[Words, Action]] = [
        (_label(request, table), Leave(table=table.id)) for table in tables
    ]
    for tournament, stake in await stakes_of(request.work, request):
        if (named or tournaments) and tournament.id not in tournaments:
            continue
        action: Action = TakeBack(tournament=tournament.id)
        if isinstance(stake, Table):
            action = Leave(table=stake.id)
        elif isinstance(stake, Entry):
            action = Withdraw(tournament=tournament.id, entry=stake.id)
        options.append((TournamentName(tournament=tournament.id), action))
    if not options and tournaments:
        raise Refused(say("You aren't playing in that tournament."))
    if not options:
        raise Refused(say("You aren't at any table. /play starts a game."))
    return await _pick(request, options, say("Which one do you want to leave?"))


async def cancel(request: Request) -> Answer:
    tables, tournaments = await _pointed_at(request)
    if not tables and not tournaments:
        tables = await tables_to_close(request.work, request)
        tournaments = [found.id for found in await tournaments_to_cancel(request.work, request)]
    options: list[tuple[Words, Action]] = [
        (_label(request, table), Close(table=table.id)) for table in tables
    ]
    options += [(TournamentName(tournament=n), Organise.to_cancel(n)) for n in tournaments]
    if not options and await tables_to_leave(request.work, request):
        raise Refused(say("Only whoever opened the table can close it. /leave gives up your seat."))
    if not options:
        raise Refused(say("There is no table here."))
    which = say("Which one shall I close?") if tournaments else say("Which table shall I close?")
    return await _pick(request, options, which)


async def dismiss(request: Request, action: Dismiss) -> None:
    await request.dismiss()


async def _pointed_at(request: Request) -> tuple[list[Table], list[int]]:
    """Returns the casual tables that the command names, or else the ids of its tournaments."""
    tables = [table for table in await tables_named(request) if table.is_casual]
    return tables, [] if tables else sorted((await request.replied_about()).tournaments)


async def _pick(request: Request, options: list[tuple[Words, Action]], which: Words) -> Answer:
    if len(options) == 1:
        return await request.routes.act(request, options[0][1])
    await request.send(Notice(words=which, choices=tuple((Choice.of(*o),) for o in options)))
    return None


def _label(request: Request, table: Table) -> Words:
    """Returns a table's label in a choice of tables. In private it starts with the group."""
    name = TableName(table=table.id, form="with_players")
    if request.group:
        return name
    place = TableName(table=table.id, form="outside")
    return (
        Joined(parts=(place, TableName(table=table.id)), separator=" · ") if table.group else place
    )
