"""The panel's pages about the place itself: fees, tables, the clock, the notice and print."""

from collections.abc import Callable, Sequence

from bot.chat.tournaments.buttons import Page
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.room.buttons import Print
from bot.chat.tournaments.room.printing import sheet_name, sheets_of
from bot.chat.ui.buttons import Button, button, in_rows, keyboard, switch
from bot.services.tournaments import venue
from bot.services.tournaments.organiser import OrganiserAction, SetPaid
from bot.texts.markup import bold, dotted, duration, lines
from bot.texts.terms import action_name
from storage.tournaments.log import ActionKind

_TABLES = (2, 3, 4, 5, 6, 8, 10, 12, 16)
_MINUTES = (15, 20, 25, 30, 40, 45, 60, 90)
_FEES = (200, 500, 1000, 1500, 2000, 3000)


async def takings(page: PanelPage) -> str | None:
    if (fee := page.tournament.fee) is None:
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
    fee_page = page.to(action_name(t, ActionKind.FEE), Page.FEE)
    last = [*page.back(Page.PAIRS), fee_page if page.tournament.is_live else None]
    return body, keyboard(*rows, arrows, last)


async def fee(page: PanelPage) -> Content:
    note = page.t("What does each entry pay? Pick an amount, or type one such as 7.50 €.")
    choices = _choices(page, _FEES, page.tournament.fee, page.text.money, _fee)
    return _setting(page, ActionKind.FEE, note, choices, Page.SETTINGS)


def _fee(hundredths: int | None) -> OrganiserAction:
    return venue.SetFee(fee=hundredths)


async def room_tables(page: PanelPage) -> Content:
    note = page.t("Matches wait their turn for a free table. Pick a number, or type it.")
    now = page.tournament.room_tables
    choices = _choices(page, _TABLES, now, str, lambda n: venue.SetTables(count=n), "∞")
    return _setting(page, ActionKind.TABLES, note, choices, Page.PLAY)


async def round_length(page: PanelPage) -> Content:
    note = page.t(
        "Each match has this long from its call. I tell the room five minutes before the end, and "
        "at the end. Pick a length, or type the minutes."
    )
    choices = _choices(
        page,
        _MINUTES,
        page.tournament.round_minutes,
        lambda minutes: duration(60 * minutes),
        lambda minutes: venue.SetRoundLength(minutes=minutes),
        "∞",
    )
    return _setting(page, ActionKind.ROUND_LENGTH, note, choices, Page.PLAY)


async def notice(page: PanelPage) -> Content:
    t, now = page.t, page.text.notice()
    note = t(
        "Send me the venue, the prizes and any house rules, in up to {most} characters. They go on "
        "the tournament's message.",
        most=venue.LONGEST_NOTICE,
    )
    remove = [page.do(t("Remove"), venue.SetNotice())] if now else []
    return _setting(page, ActionKind.NOTICE, lines(note, now), remove, Page.SETTINGS)


async def sheets(page: PanelPage) -> Content:
    t = page.t
    rows = [
        [button(sheet_name(t, sheet), Print(tournament=page.state.id, sheet=sheet))]
        for sheet, is_ready in sheets_of(page.state).items()
        if is_ready
    ]
    note = t("Which sheet? It comes as an A4 PDF.") if rows else t("There is nothing to print yet.")
    return lines(bold(t("🖨 Print")), note), keyboard(*rows, page.back(Page.MORE))


def _choices(
    page: PanelPage,
    offered: Sequence[int],
    now: int | None,
    label: Callable[[int], str],
    action: Callable[[int | None], OrganiserAction],
    none: str | None = None,
) -> list[Button]:
    """With the present value too, if it was typed."""
    values = sorted({*offered, now or offered[0]})
    buttons = [page.choice(label(n), action(n), chosen=n == now) for n in values]
    return [*buttons, page.choice(none or page.no_value, action(None), chosen=now is None)]


def _setting(
    page: PanelPage, kind: ActionKind, note: str, buttons: list[Button], back: Page
) -> Content:
    body = lines(bold(action_name(page.t, kind)), note)
    return body, keyboard(*in_rows(buttons, 4), page.back(back))
