"""Opening a tournament, closing its registration, pausing it and calling it off."""

from itertools import count

from bot.screens.tournament.actions import Turn
from bot.screens.tournament.panel import Panel
from bot.screens.tournament.sheet import Sheet
from bot.services.ending import end_table
from bot.services.holding import set_hold
from bot.services.tournament import hopefuls, showing
from bot.services.tournament.advance import apply
from bot.services.tournament.seating import open_tables
from bot.services.tournament.showing import Tell
from bot.services.tournament.timers import TournamentTimer, watch_for_standstill
from bot.services.work import Place, Work
from engine.bracket import Bracket, Pair, close
from storage.groups import Group
from storage.people import Person
from storage.table import Ending
from storage.tournaments.logbook import Deed, Logged
from storage.tournaments.tournament import FIRST_COMPUTER, Phase, Tournament


async def open_tournament(
    work: Work, opener: Person, group: Group, thread_id: int | None, bracket: Bracket, target: int
) -> Tournament:
    tournament = Tournament(
        group=group,
        bracket=bracket,
        thread_id=thread_id,
        opener_id=opener.id,
        target=target,
        turn_seconds=group.turn_seconds,
        opened_at=work.now,
    )
    await work.tx.tournaments.add(tournament)
    await work.tx.followers.add(tournament.id, opener.id, organises=True)
    await work.tx.logbook.add(
        Logged(tournament_id=tournament.id, person_id=opener.id, action=Deed.OPEN, made_at=work.now)
    )
    await watch_for_standstill(work, tournament)
    await showing.redraw(work, tournament)
    if opener.reachable:
        await work.show(Panel(at=Turn(tournament=tournament.id)), Place(opener.id))
    return tournament


def computer_pair(number: int) -> Pair:
    return FIRST_COMPUTER + 2 * number, FIRST_COMPUTER + 2 * number + 1


async def close_registration(
    work: Work, tournament: Tournament, *, with_computers: bool = False
) -> None:
    bracket = tournament.bracket
    unused = (
        pair for pair in map(computer_pair, count()) if bracket.entry_counts.keys().isdisjoint(pair)
    )
    await apply(work, tournament, close(bracket, work.random, unused if with_computers else ()))


async def set_paused(work: Work, sheet: Sheet, *, paused: bool) -> None:
    """No new match starts meanwhile."""
    tournament = sheet.tournament
    tournament.paused = paused
    await work.tx.tournaments.save(tournament)
    await watch_for_standstill(work, tournament)
    await showing.tell_group(
        work,
        sheet,
        lambda text: (
            text.t("⏸ The organiser has paused the tournament.")
            if paused
            else text.t("▶️ The tournament goes on.")
        ),
    )
    await showing.update_every_card(work, tournament)
    await showing.redraw(work, tournament)
    for held in sheet.tables.values():
        if not held.has_ended:
            await set_hold(work, await work.tx.tables.get(held.table), on_hold=paused)
    await open_tables(work, await Sheet.load(work.tx, tournament.id))


async def cancel(work: Work, sheet: Sheet, cause: Tell | None = None) -> None:
    tournament = sheet.tournament
    tournament.phase, tournament.ended_at = Phase.CANCELLED, work.now
    await work.tx.tournaments.save(tournament)
    await work.tx.deadlines.clear(tournament.id, *TournamentTimer)
    await hopefuls.drop_the_impossible(work, sheet)
    await showing.end_calls_to_replace(work, sheet, sheet.bracket.live_players)
    for held in sheet.tables.values():
        if not held.has_ended:
            await end_table(work, await work.tx.tables.get(held.table), Ending.CANCELLED)
    await showing.tell_group(
        work, sheet, cause or (lambda text: text.t("✖️ The tournament is cancelled."))
    )
    await showing.update_every_card(work, tournament)
    await showing.ring(work, sheet, sheet.bracket.live_players)
    await showing.redraw(work, tournament)
