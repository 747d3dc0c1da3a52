"""A4 sheets of the tables, the standings and the bracket."""

from bot.chat.tournaments.room.buttons import Print, Sheet
from bot.chat.tournaments.text import TournamentText, private_heading
from bot.chat.ui.request import Request
from bot.chat.ui.screen import File, Reader, Rendered, Screen, show_privately
from bot.pictures.scenes import PrintScene
from bot.services.tables.lobby import check_reachable
from bot.services.tournaments.access import as_organiser
from bot.services.tournaments.state import TournamentState
from bot.texts import Texts
from bot.texts.markup import lines
from bot.views.bracket import whole_bracket
from bot.views.room import room_view
from bot.views.standings import public_standings
from storage.database import Transaction
from storage.people.groups import local_time


def sheets_of(state: TournamentState) -> dict[Sheet, bool]:
    """Returns whether each sheet has anything on it."""
    competition = state.competition
    return {
        Sheet.TABLES: bool(competition.in_play) and state.tournament.is_live,
        Sheet.STANDINGS: competition.is_drawn and bool(competition.entries),
        Sheet.BRACKET: bool(competition.bracket),
    }


def sheet_name(t: Texts, sheet: Sheet) -> str:
    return {
        Sheet.TABLES: t("🪑 Tables"),
        Sheet.STANDINGS: t("📊 Standings"),
        Sheet.BRACKET: t("📊 Bracket"),
    }[sheet]


class Printout(Screen, kind="printout"):
    tournament: int
    sheet: Sheet

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        text, heading = TournamentText(t, state), private_heading(t, state.tournament)
        if not sheets_of(state)[self.sheet]:
            return Rendered(lines(t("There is nothing to print yet."), heading))
        scene: PrintScene
        if self.sheet is Sheet.TABLES:
            scene = await room_view(tx, text)
        else:
            scene = whole_bracket(text) if self.sheet is Sheet.BRACKET else public_standings(text)
        when = local_time(reader.now, state.tournament.group)
        file = File(f"briscola-{self.sheet}-{when:%Y-%m-%d-%H%M}.pdf", b"", scene)
        return Rendered(lines(sheet_name(t, self.sheet), heading), file=file)


async def print_sheet(request: Request, action: Print) -> None:
    await as_organiser(request.work, request, action.tournament)
    check_reachable(request.person)
    await show_privately(request.work, Printout(**dict(action)), [request.person.id])
