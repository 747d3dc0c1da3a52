"""The panel's pages for putting an entry in a team, and for settling a tie by hand."""

from bot.chat.tournaments.buttons import PageName
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import at_most
from bot.chat.ui.buttons import Button, keyboard
from bot.services.tournaments.standings import SetTeam, SettleTie, UnsettleTie
from bot.texts.markup import bold, dotted, italic, lines
from bot.texts.terms import group_name
from engine.tournament import Row, Tie
from storage.tournaments.tournaments import Phase

_MOST_IN_A_LIST = 3
_MOST_IN_A_TIE = 16


async def pick_team(page: PanelPage) -> Content:
    t, competition, entry = page.t, page.state.competition, page.subject
    back = page.back(PageName.PAIR, entry)
    if entry not in competition.entries:
        return t("That entry has been withdrawn."), keyboard(back)
    own = competition.teams.get(entry)
    shown, arrows = page.paged(sorted(set(competition.teams.values())))
    labels = {team: page.text.team(team) for team in shown} | {None: t("No team")}
    rows = (
        [page.choice(label, SetTeam(entry=entry, team=team), chosen=team == own)]
        for team, label in labels.items()
    )
    body = lines(
        bold(page.text.player_names(competition.entries[entry].players)),
        t("Pick their team, or send me the name of a new one."),
    )
    return body, keyboard(*rows, arrows, back)


def ties_button(page: PanelPage) -> Button | None:
    is_useful = page.tournament.phase is not Phase.CANCELLED and page.state.competition.ties
    return page.to(page.t("⚖️ Settle a tie"), PageName.TIES) if is_useful else None


async def ties(page: PanelPage) -> Content:
    t = page.t
    shown, arrows = page.paged(page.state.competition.ties)
    listed, rows = [], []
    for each in shown:
        tied = _rows(page, each)
        names = ", ".join(at_most(t, _MOST_IN_A_LIST, [_name(page, each, row) for row in tied]))
        heading = _heading(page, each)
        listed.append(f"{heading}: {names}" + " ⚖️" * bool(each.by_hand))
        rows.append(
            [page.to(heading, PageName.TEAM_TIE if each.of_teams else PageName.TIE, tied[0].id)]
        )
    question = t("Which tie shall I settle by hand?") if shown else t("Nobody is tied.")
    return lines(bold(question), *listed), keyboard(*rows, arrows, page.back())


async def tie(page: PanelPage) -> Content:
    t, who, of_teams = page.t, page.subject, page.at.page == PageName.TEAM_TIE
    if (found := page.state.competition.tie_of(who, of_teams=of_teams)) is None:
        return await ties(page)
    tied = _rows(page, found)
    left = [] if found.is_settled else tied[len(found.by_hand) :]
    shown, arrows = page.paged(left)
    picks = (
        [page.do(_name(page, found, row), SettleTie(who=row.id, of_teams=of_teams))]
        for row in shown
    )
    undo = page.do(t("↩️ Use the usual rules"), UnsettleTie(who=who, of_teams=of_teams))
    order = [f"{row.place}. {_name(page, found, row)}" + " ⚖️" * (row not in left) for row in tied]
    body = lines(
        bold(_heading(page, found)),
        *at_most(t, _MOST_IN_A_TIE, order),
        "",
        t("After a play-off, or by a house rule: who takes place {place}?", place=left[0].place)
        if left
        else italic(t("Tie settled by hand")),
    )
    return body, keyboard(
        *picks, arrows, [undo if found.by_hand else None], page.back(PageName.TIES)
    )


def _rows(page: PanelPage, tie: Tie) -> list[Row]:
    competition = page.state.competition
    entries = (row for table in competition.standings for row in table.rows)
    rows = competition.team_standings if tie.of_teams else entries
    return [row for row in rows if row.id in tie.members]


def _name(page: PanelPage, tie: Tie, row: Row) -> str:
    return page.text.team(row.id) if tie.of_teams else page.text.pair(row.id)


def _heading(page: PanelPage, tie: Tie) -> str:
    t, (first, *_, last) = page.t, _rows(page, tie)
    places = t("Places {first}–{last}", first=first.place, last=last.place)
    if tie.of_teams:
        return dotted(t("Teams"), places)
    group = page.state.competition.entries[first.id].group
    return dotted(group_name(t, group) if group else None, places)
