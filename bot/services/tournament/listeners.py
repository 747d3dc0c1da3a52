"""What a tournament does when something happens at one of its tables, or to one of its people."""

from bot.screens.drawing import button, keyboard
from bot.screens.tournament.actions import Page, Turn
from bot.screens.tournament.sheet import Sheet
from bot.services.events import DealEnded, PersonErasing, SeatTaken, TableDeserted, TableEnded
from bot.services.tournament import hopefuls, replacing, showing
from bot.services.tournament.advance import apply
from bot.services.tournament.refusals import explained
from bot.services.work import Work
from engine.bracket import Pairing, Status, forfeit, record_win, withdraw
from storage.messages import Urgency
from storage.table import Ending, Table
from storage.tournaments.bout_tables import BoutTable
from storage.tournaments.tournament import Tournament


async def record_result(work: Work, event: TableEnded) -> None:
    table = event.table
    if table.winner is None or (found := await _in_play(work, table)) is None:
        return  # The bracket itself has ended it.
    tournament, pairing, held = found
    if table.ending is Ending.PLAYED:
        after = record_win(tournament.bracket, pairing.id, held.entries[table.winner])
    else:
        after = forfeit(tournament.bracket, pairing.id, held.entries[1 - table.winner])
    await apply(work, tournament, after)


async def show_score(work: Work, event: DealEnded) -> None:
    if event.table.match.winner is not None or (found := await _in_play(work, event.table)) is None:
        return
    tournament, pairing, _ = found
    await showing.redraw(work, tournament, Urgency.SPARE)
    bracket = tournament.bracket
    waiting = bracket.pairings[pairing.next].entries if pairing.next else ()
    if players := [p for entry in waiting for p in bracket.standings[entry].entry.players]:
        await showing.update_cards(work, await Sheet.of(work.tx, tournament), players)


async def report_desertion(work: Work, event: TableDeserted) -> None:
    if (found := await _in_play(work, event.table)) is None:
        return
    tournament, pairing, _ = found
    decide = Turn(tournament=tournament.id, page=Page.MATCH, subject=pairing.id)
    await showing.tell_organisers(
        work,
        await Sheet.of(work.tx, tournament),
        lambda text: text.t(
            "💤 Everyone is away, so this match has paused.\n{match}",
            match=text.staged_match(pairing),
        ),
        lambda text: keyboard([button(text.t("What now?"), decide)]),
    )


async def record_substitute(work: Work, event: SeatTaken) -> None:
    if event.table.tournament_id is None:
        return
    await work.tx.followers.add(event.table.tournament_id, event.substitute.id)
    sheet = await Sheet.load(work.tx, event.table.tournament_id)
    with explained(sheet, event.substitute.id):
        await replacing.change_player(work, sheet, event.leaving.id, event.substitute.id)


async def forget_person(work: Work, event: PersonErasing) -> None:
    """A pair that has begun stays in, so that the partner may play on or find a substitute."""
    person = event.person.id
    for tournament_id in await work.tx.invitations.tournaments_asking_for(event.person.username):
        await work.tx.followers.add(tournament_id, person)  # So that those invitations end too.
    for tournament in await work.tx.tournaments.followed_by(person):
        if not tournament.is_live:
            continue
        sheet = await Sheet.of(work.tx, tournament)
        await hopefuls.release(work, sheet, person)
        await showing.redraw(work, tournament)
        standing = tournament.bracket.live_players.get(person)
        entry = standing and standing.entry.id
        if entry and entry not in withdraw(tournament.bracket, entry).standings:
            await replacing.withdraw(work, sheet, entry)


async def _in_play(work: Work, table: Table) -> tuple[Tournament, Pairing, BoutTable] | None:
    if table.tournament_id is None or (held := await work.tx.bout_tables.at(table.id)) is None:
        return None
    tournament = await work.tx.tournaments.get(table.tournament_id)
    pairing = tournament.bracket.pairings[held.bout]
    is_on = tournament.is_live and pairing.status is Status.IN_PLAY
    return (tournament, pairing, held) if is_on else None
