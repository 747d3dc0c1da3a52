"""One change to a bracket, with all that follows from it, in the caller's transaction."""

from bot.screens.tournament.offer import FEW_PLACES
from bot.screens.tournament.podium import Podium
from bot.screens.tournament.sheet import Sheet
from bot.services.events import TournamentEnded, TournamentReopened
from bot.services.tournament import hopefuls, news, seating, showing
from bot.services.tournament.showing import Tell
from bot.services.tournament.timers import watch_for_standstill
from bot.services.work import Work
from engine.bracket import Bracket, EntryId, Stage, changes, placings, waiting_for
from storage.messages import Urgency
from storage.tournaments.tournament import Phase, Tournament, is_computer


async def apply(
    work: Work, tournament: Tournament, after: Bracket, cause: Tell | None = None
) -> Sheet:
    """`cause` heads what the group is told."""
    before, was_finished = tournament.bracket, tournament.phase is Phase.FINISHED
    change = changes(before, after)
    tournament.bracket = after
    tournament.phase = Phase.FINISHED if after.is_finished else Phase.LIVE
    tournament.ended_at = work.now if after.is_finished else None
    await work.tx.brackets.save(tournament.id, before, after, change, work.now)
    await work.tx.tournaments.save(tournament)
    await watch_for_standstill(work, tournament)
    if was_finished:
        await work.emit(TournamentReopened(tournament.id))
        await work.refresh(Podium(tournament=tournament.id))
    if after.is_finished:
        await work.emit(TournamentEnded(tournament.id, tournament.group.id, _best_places(after)))
    sheet = await Sheet.of(work.tx, tournament)
    await seating.end_tables(work, sheet)  # First, so that what to do next is a chat's last word.
    await news.announce(work, sheet, before, change, cause)
    await _tell_players(work, sheet, before)
    await showing.end_calls_to_replace(work, sheet, before.live_players.keys() - after.live_players)
    await hopefuls.drop_the_impossible(work, sheet)
    await showing.redraw(work, tournament)
    await seating.open_tables(work, sheet)
    return sheet


async def _tell_players(work: Work, sheet: Sheet, before: Bracket) -> None:
    """With a sound for those whose lot has changed, unless their cards are about to make one."""
    after = sheet.bracket
    for entry in before.standings.keys() | after.standings.keys():
        old, new = before.standings.get(entry), after.standings.get(entry)
        players = {p for standing in (old, new) if standing for p in standing.entry.players}
        if _position(before, entry) != _position(after, entry):
            await showing.ring(work, sheet, players)
        elif new and new.stage is Stage.WAITING and _wait_has_changed(before, after, entry):
            await showing.update_cards(work, sheet, players, Urgency.OWN_HAND)
    if before.is_open != after.is_open or after.is_finished or before.is_finished:
        await showing.update_every_card(work, sheet.tournament)
    elif after.is_open and _offers_have_changed(before, after):
        await showing.update_cards(work, sheet, [*sheet.could_reenter(), *sheet.invitations])


def _position(bracket: Bracket, entry: EntryId) -> object:
    standing = bracket.standings.get(entry)
    return standing and (standing.entry, standing.stage, standing.pairing and standing.pairing.id)


def _wait_has_changed(before: Bracket, after: Bracket, entry: EntryId) -> bool:
    return waiting_for(before, entry) != waiting_for(after, entry)


def _offers_have_changed(before: Bracket, after: Bracket) -> bool:
    return before.places_left != after.places_left and after.places_left <= FEW_PLACES


def _best_places(bracket: Bracket) -> dict[int, int]:
    best: dict[int, int] = {}
    for entry, place in placings(bracket).items():
        for player in bracket.standings[entry].entry.players:
            if not is_computer(player):
                best.setdefault(player, place)
    return best
