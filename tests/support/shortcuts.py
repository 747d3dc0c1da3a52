"""Quick ways to a finished deal or match, through the services that a tap would call."""

import json
import sqlite3
from contextlib import closing
from functools import partial

from bot.services.tables import play
from bot.services.tables.flow import end_table, reopen
from bot.services.tables.play import Turn, make_move
from engine.moves import Pass, Phase, parse_move
from engine.view import seat_view
from storage.tables.tables import Ending
from tests.support.club import said


async def at_table(club, job, table_id=None):
    """Runs `job(work, table)`, by default for the newest table, and returns the table's id."""
    table_id = table_id or (await club.query("SELECT max(id) FROM tables"))[0][0]

    async def run(work):
        await job(work, await work.tx.tables.get(table_id))

    await club.app.runner.run(run)
    await club.settle()
    return table_id


async def play_one(work, table, move=None):
    deal = await work.tx.deals.latest(table)
    turn = Turn(table.id, table.deal_number, deal.move)
    await make_move(work, table.seats[deal.turn].person, turn, move or _first_move(deal))


async def make_moves(club, *moves):
    """Whoever has the turn at the newest table makes each of these, spelt as in a record."""
    for move in moves:
        await at_table(club, partial(play_one, move=parse_move(move)))


def _first_move(deal):
    """The first card in hand. In an auction the first to speak bids the ace, and the rest pass."""
    return (
        Pass()
        if deal.phase is Phase.AUCTION and deal.move
        else seat_view(deal, deal.turn).legal_moves[0]
    )


async def finish_deal(club, table_id=None):
    async def play_out(work, table):
        while not (await work.tx.deals.latest(table)).is_over:
            await play_one(work, table)

    return await at_table(club, play_out, table_id)


async def end(club, ending=Ending.FORFEITED, winner=0, table_id=None):
    return await at_table(
        club, lambda work, table: end_table(work, table, ending, winner), table_id
    )


async def undo(club, table_id):
    await at_table(club, reopen, table_id)


async def played_match(club, arguments="1", **details):
    """Returns its people, its group and the group's result."""
    people, group = await club.table(arguments, **details)
    before = len(said(group, "the match"))
    while len(said(group, "the match")) == before:
        await club.on_turn(people)
        await finish_deal(club)
    return people, group, said(group, "the match")[-1]


async def forfeited_match(club, people, group, winner=0):
    """After one card, since a forfeit before any counts for nothing."""
    await club.table("1" if len(people) == 4 else "1 duel", people=people, group=group)
    await at_table(club, play_one)
    return await end(club, winner=winner)


async def forge(club, person, message, action):
    return await club.tap_data(person, message, action.pack())


async def export(club, person):
    await club.say(person, person.chat, "/privacy")
    await club.tap(person, person.chat.last, "Export")
    return json.loads(person.chat.last.document.data)


async def erase(club, person):
    await club.say(person, person.chat, "/privacy")
    await club.tap(person, person.chat.last, "Erase")
    await club.tap(person, person.chat.last, "Yes, erase")


def traces(club, person):
    """The lines of a dump of the database that have the person's id or any of their names."""
    words = (str(person.id), person.first_name, person.last_name, person.username)
    with closing(sqlite3.connect(club.database)) as db:
        return [n for n in db.iterdump() if any(w and w.lower() in n.lower() for w in words)]


async def finish_private_deal(club):
    """Makes the computers' moves too, without their pauses."""

    async def play_out(work, table):
        while not (deal := await work.tx.deals.latest(table)).is_over:
            await play._make(work, table, deal, deal.turn, _first_move(deal), by_computer=False)

    return await at_table(club, play_out)
