"""The panel's pages for entering a list, and for the guests and teams in it."""

from collections.abc import Iterable

from bot.chat.tournaments.buttons import PageName
from bot.chat.tournaments.panel import regulars
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.ui.buttons import Button, keyboard
from bot.reading.rows import MOST_BYTES
from bot.services.tournaments import guests
from bot.texts.markup import bold, italic, lines
from storage.people.people import is_guest
from storage.tournaments.accounts import Account
from storage.tournaments.tournaments import Phase


def add_button(page: PanelPage) -> Button | None:
    is_useful = page.tournament.cards and page.state.competition.can_be_entered
    return page.to(page.t("➕ Add entries"), PageName.ADD) if is_useful else None


async def add(page: PanelPage) -> Content:
    t = page.t
    example = {
        1: t("Mario Rossi\nAnna Bianchi"),
        2: t("Rossi & Bianchi\nVerdi & Neri (Borgo)"),
        3: t("Rossi & Bianchi & Verdi"),
    }[guests.names_to_a_line(page.state)]
    return lines(
        bold(t("➕ Add entries")),
        page.text.places(),
        "",
        t("Send me the list, one entry a line:"),
        italic(example),
        t("A team goes in brackets. For someone in the group, write their username with its @."),
        t(
            "Or send a .txt, .csv, Excel or .ods file of up to {size} MB.",
            size=MOST_BYTES >> 20,
        ),
    ), keyboard([await regulars.bring_in_button(page)], page.back())


def rename_rows(page: PanelPage, players: Iterable[int]) -> list[list[Button]]:
    """Returns a button for each guest among these players, to rename or erase them."""
    found = filter(is_guest, dict.fromkeys(players))
    return [[page.to(f"✏️ {page.text.name(p)}", PageName.GUEST, p)] for p in found]


async def guest_rows(page: PanelPage, entry: int, account: Account) -> list[list[Button]]:
    """Returns an entry's buttons for its team, and for every guest who has been in it."""
    replaced = (c.leaving_id for c in page.state.substitutions if c.entry_id == entry)
    rows = rename_rows(page, (*account.players, *replaced))
    for member in (player for player in account.players if not is_guest(player)):
        label = page.t("👥 This is not {name}", name=page.text.name(member))
        if button := await regulars.someone_else_button(page, member, label):
            rows.append([button])
    if team := await page.tx.teams.of_entry(page.state.id, entry):
        rows.append([page.to(f"✏️ 🚩 {page.text.team(team)}", PageName.TEAM, team)])
    if not account.removed and page.tournament.phase is not Phase.CANCELLED:
        label = page.t("🚩 Change team") if team else page.t("🚩 Put in a team")
        rows.append([page.to(label, PageName.PICK_TEAM, entry)])
    if not account.removed and guests.can_reenter(page.state, entry):
        again = page.do(page.t("↻ Re-enter"), guests.ReenterGuests(entry=entry), "success")
        rows.insert(0, [again])
    return rows


async def team(page: PanelPage) -> Content:
    t, number = page.t, page.subject
    body = lines(bold(page.text.team(number)), t("Send me this team's new name."))
    erase = page.to(t("🗑 Erase the name"), PageName.ERASE_TEAM, number)
    return body, keyboard([erase], page.back(PageName.PAIRS))


async def erase_team(page: PanelPage) -> Content:
    t, number = page.t, page.subject
    question = t(
        "Erase the name {name} for good? The team and its results stay, under “Team {number}”.",
        name=bold(page.text.team(number)),
        number=number,
    )
    yes = page.do(t("Yes, erase it"), guests.EraseTeam(team=number), "danger")
    return question, keyboard([yes, page.to(t("No"), PageName.TEAM, number)])
