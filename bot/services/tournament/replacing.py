"""Pairs that withdraw, and players who give way to a substitute."""

from bot.screens.tournament.card import PlayerCard
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText
from bot.services import absence
from bot.services.refusal import Refusal
from bot.services.showing import resend_hand
from bot.services.tournament import hopefuls, showing
from bot.services.tournament.advance import apply
from bot.services.tournament.showing import Tell
from bot.services.work import Work
from engine import bracket
from engine.bracket import EntryId, Standing
from storage.people import Person


async def withdraw(work: Work, sheet: Sheet, entry: EntryId, cause: Tell | None = None) -> None:
    """Without a `cause`, the group is told only if it changes a match."""
    players = sheet.bracket.live_standing(entry).entry.players
    after = bracket.withdraw(sheet.bracket, entry)
    is_removed = entry not in after.standings

    def withdrew(text: TournamentText) -> str:
        return text.t("🚪 {pair} have withdrawn.", pair=text.names(players))

    sheet = await apply(work, sheet.tournament, after, cause or (None if is_removed else withdrew))
    if is_removed:
        await showing.ring(work, sheet, players, PlayerCard(tournament=sheet.id, withdrawn=True))


def live_standing(sheet: Sheet, player: int) -> Standing:
    if player not in sheet.bracket.live_players or player not in sheet.people:
        raise Refusal(lambda t: t("The tournament has moved on since that button."))
    return sheet.bracket.live_players[player]


async def change_player(
    work: Work, sheet: Sheet, leaving: int, joining: int, cause: Tell | None = None
) -> None:
    """In the bracket alone."""
    entry = live_standing(sheet, leaving).entry.id
    after = bracket.substitute(sheet.bracket, entry, leaving, joining)
    await work.tx.followers.set_gone_home(sheet.id, leaving, gone=True)
    await hopefuls.release(work, sheet, joining)
    await apply(work, sheet.tournament, after, cause)


async def put_in(work: Work, sheet: Sheet, leaving: int, person: Person, cause: Tell) -> None:
    """In the bracket and, if the pair is playing, at its table."""
    pairing = live_standing(sheet, leaving).pairing
    held = sheet.table_of(pairing) if pairing else None
    await change_player(work, sheet, leaving, person.id, cause)
    if held and not held.has_ended:
        table = await work.tx.tables.get(held.table)
        seat = table.seat_of(leaving)
        assert seat is not None
        await absence.check_may_substitute(work, table, seat, person)
        await absence.substitute(work, table, seat, person)
        await resend_hand(work, table, person.id)  # With a sound: they may not be expecting it.
