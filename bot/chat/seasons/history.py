"""/history: a group's finished tournaments and seasons."""

from bot.chat.seasons.buttons import ShowHistory, ShowPast, ShowSeason
from bot.chat.seasons.handlers import in_own_group
from bot.chat.tournaments.buttons import ShowStandings
from bot.chat.tournaments.text import MatchSnapshot, TournamentText
from bot.chat.ui.buttons import Action, button, keyboard
from bot.chat.ui.notice import Notice, say
from bot.chat.ui.paging import from_offset, page_arrows, pages_of
from bot.chat.ui.request import Request
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.errors import NotAvailable
from bot.services.seasons.running import group_for
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, dotted, lines
from bot.texts.tables import group_title
from bot.views.podium import medal_matches, podium_lines, podium_view
from bot.views.season import dated_name, history_line
from storage.database import Transaction
from storage.people.groups import Group, local_time
from storage.seasons.evenings import HistoryItem
from storage.tournaments.tournaments import Phase

_LINES_A_PAGE = 16


async def history(request: Request) -> None:
    async def of(group: Group) -> Action | None:
        found = await request.work.tx.evenings.history(group.id)
        return ShowHistory(group=group.id) if found else None

    if not await in_own_group(request, of):
        await request.send(Notice(words=say("No tournament or season has ended yet.")))


async def show_history(request: Request, action: ShowHistory) -> None:
    await group_for(request.work, request, action.group)
    await request.show(HistoryScreen(**dict(action)))


async def show_past(request: Request, action: ShowPast) -> None:
    work = request.work
    if (tournament := await work.tx.tournaments.find(action.tournament)) is None:
        raise NotAvailable
    await group_for(work, request, tournament.group.id)
    if request.group is None:  # So that its standings open in private too.
        await work.tx.followers.add(tournament.id, request.person.id)
    await request.send(PastTournament(tournament=tournament.id))


class HistoryScreen(Screen, kind="history"):
    """One page of the history. Its lines are too many to have buttons, so those come apart."""

    group: int
    offset: int = 0
    as_buttons: bool = False

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, group = reader.t, await tx.groups.get(self.group)
        everything, here = await tx.evenings.history(group.id), ShowHistory(**dict(self))
        heading = dotted(f"📜 {bold(t('History'))}", group_title(t, group))
        if not everything:
            return Rendered(lines(heading, t("No tournament or season has ended yet.")))
        if self.as_buttons:
            shown, arrows = from_offset(everything, self.offset, lambda n: here.but(offset=n))
            rows = [[button(dated_name(t, group, each), _opening(each))] for each in shown]
            rows += [arrows, [button(t("‹ Back"), here.but(as_buttons=False))]]
        else:
            pages = pages_of(everything, _LINES_A_PAGE)
            page = min(self.offset // _LINES_A_PAGE, len(pages) - 1)
            shown, pick = pages[page], here.but(offset=page * _LINES_A_PAGE, as_buttons=True)
            arrows = page_arrows(page, len(pages), lambda n: here.but(offset=n * _LINES_A_PAGE))
            rows = [arrows, [button(t("🔎 Podium and standings"), pick)]]
        body = [await history_line(tx, t, group, each) for each in shown]
        return Rendered(lines(heading, "", *body), keyboard(*rows))


def _opening(listed: HistoryItem) -> Action:
    return ShowSeason(season=listed.id) if listed.is_season else ShowPast(tournament=listed.id)


class PastTournament(Screen, kind="past_tournament"):
    """A finished tournament's podium, with the way to its standings."""

    tournament: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        text, tournament = TournamentText(t, state), state.tournament
        day = t.day_and_year(
            local_time(tournament.ended_at or tournament.opened_at, tournament.group)
        )
        heading = lines(dotted(bold(text.title), day), text.terms())
        standings = button(t("📊 Standings"), ShowStandings(tournament=state.id))
        buttons = keyboard([standings, text.matches_button()])
        if tournament.phase is not Phase.FINISHED:
            return Rendered(heading, buttons)
        results = (text.result(MatchSnapshot.of(match)) for match in medal_matches(text))
        picture = podium_view(text) if state.competition.champion else None
        return Rendered(lines(heading, "", *podium_lines(text), *results), buttons, picture)
