"""The panel's page of sheets to print."""

from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.room.buttons import Print
from bot.chat.tournaments.room.printing import sheet_name, sheets_of
from bot.chat.ui.buttons import button, keyboard
from bot.texts.markup import bold, lines


async def sheets(page: PanelPage) -> Content:
    t = page.t
    rows = [
        [button(sheet_name(t, sheet), Print(tournament=page.state.id, sheet=sheet))]
        for sheet, is_ready in sheets_of(page.state).items()
        if is_ready
    ]
    note = t("Which sheet? It comes as an A4 PDF.") if rows else t("There is nothing to print yet.")
    return lines(bold(t("🖨 Print")), note), keyboard(*rows, page.back())
