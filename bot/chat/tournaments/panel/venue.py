"""The panel's pages of payments, and of sheets to print."""

from bot.chat.tournaments.buttons import Page
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.room.buttons import Print
from bot.chat.tournaments.room.printing import sheet_name, sheets_of
from bot.chat.ui.buttons import button, keyboard, switch
from bot.services.tournaments import venue
from bot.services.tournaments.organiser import SetPaid
from bot.texts.markup import bold, dotted, lines


async def takings(page: PanelPage) -> str | None:
    if (fee := page.tournament.settings.fee) is None:
        return None
    due, paid = venue.Takings.of(fee, *(await page.tx.accounts.of(page.state.id)).values())
    money = page.text.money
    return page.t("💶 Paid: {paid} of {due} due", paid=bold(money(paid)), due=money(due))


async def paid_line(page: PanelPage) -> str:
    """An entry that gave up its place owes nothing, so it is not counted."""
    owing = [a for a in (await page.tx.accounts.of(page.state.id)).values() if not a.removed]
    count = f"{sum(account.paid for account in owing)}/{len(owing)}"
    money = await takings(page)
    return dotted(money, count) if money else f"💶 {page.t('Paid')}: {count}"


async def payments(page: PanelPage) -> Content:
    """In a fixed order, so that a tap moves no row."""
    t, accounts = page.t, await page.tx.accounts.of(page.state.id)
    shown, arrows = page.paged(list(accounts.items()))
    rows = []
    for entry, account in shown:
        names = page.text.names(account.players) or "?"
        label = f"🚪 {names}" if account.removed else page.text.pair_label(entry)
        toggle = page.doing(SetPaid(entry=entry, paid=not account.paid))
        rows.append([switch(label, toggle, on=account.paid)])
    body = lines(bold(t("💶 Payments")), await paid_line(page))
    fee_page = page.to(page.label("fee"), "fee")
    last = [*page.back(Page.PAIRS), fee_page if page.tournament.is_live else None]
    return body, keyboard(*rows, arrows, last)


async def sheets(page: PanelPage) -> Content:
    t = page.t
    rows = [
        [button(sheet_name(t, sheet), Print(tournament=page.state.id, sheet=sheet))]
        for sheet, is_ready in sheets_of(page.state).items()
        if is_ready
    ]
    note = t("Which sheet? It comes as an A4 PDF.") if rows else t("There is nothing to print yet.")
    return lines(bold(t("🖨 Print")), note), keyboard(*rows, page.back(Page.MORE))
