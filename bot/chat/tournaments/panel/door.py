"""The panel's pages for the door: the list with Here and Paid, the start, and an earlier fee."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.chat.tournaments.buttons import PageName
from bot.chat.tournaments.panel import closing, settings
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import at_most
from bot.chat.ui.buttons import Button, keyboard, switch
from bot.services.tournaments import door, payments
from bot.services.tournaments.organiser import SetPaid
from bot.texts.markup import bold, dotted, italic, lines
from engine.tournament import CompetitionError, EntryId, Players
from storage.tournaments.accounts import Account

_ROWS_AT_THE_DOOR = 4  # Each has two buttons.
_MOST_NAMED = 30
_MOST_FEES = 8


class _Row(NamedTuple):
    """A row of the list. Someone who waits for the draw of partners has no entry yet."""

    label: str
    players: Players
    entry: EntryId | None = None


async def takings(page: PanelPage) -> str | None:
    t, accounts = page.t, (await page.tx.accounts.of(page.state.id)).values()
    totals = {unit: payments.Takings.of(accounts, unit) for unit in payments.currencies(accounts)}
    if not (any(map(any, totals.values())) or page.tournament.settings.fee):
        return None

    def money(field: str) -> str:
        amounts = {unit: getattr(each, field) for unit, each in totals.items()}
        return " + ".join(page.text.money(n, unit) for unit, n in amounts.items() if n)

    nothing, left = page.text.money(0, next(iter(totals), None)), money("from_those_who_left")
    return lines(
        t("💶 Received: {amount}", amount=bold(money("received") or nothing)),
        t("Of that, from those who left: {amount}", amount=left) if left else None,
        t("Still to collect: {amount}", amount=money("to_collect") or nothing),
    )


async def paid_lines(page: PanelPage) -> str:
    charged = [a for a in (await page.tx.accounts.of(page.state.id)).values() if a.is_charged]
    count = f"{sum(account.paid for account in charged)}/{len(charged)}"
    return lines(f"{page.t('Paid')}: {count}", await takings(page))


def receipt(page: PanelPage, account: Account) -> str | None:
    """Returns a payment's amount, time and taker, as far as they are known."""
    if not account.paid:
        return None
    return "💶 " + dotted(
        page.text.money(account.fee, account.currency) if account.fee else page.t("Paid"),
        page.time(account.paid_at) if account.paid_at else None,
        page.text.name(account.taker_id) if account.taker_id else None,
    )


def former_names(page: PanelPage, account: Account) -> str:
    return page.text.names(account.players) if account.players else "?"


def list_button(page: PanelPage) -> Button:
    t = page.t
    label = t("🚪 The door") if page.state.competition.at_the_door else t("💶 Payments")
    return page.to(label, PageName.PAYMENTS)


def start_button(page: PanelPage) -> Button:
    return page.to(page.t("🔔 Start with those here"), PageName.START)


async def entry_list(page: PanelPage) -> Content:
    """Lists the entries with Paid and Here, in a fixed order so that a tap moves no row."""
    t, text, state = page.t, page.text, page.state
    accounts = await page.tx.accounts.of(state.id)
    rows = [
        _Row(f"🚪 {former_names(page, a)}" if a.removed else text.pair_label(n), a.players, n)
        for n, a in accounts.items()
    ]
    if state.competition.at_the_door and page.tournament.is_live:
        return await _at_the_door(page, rows, accounts)
    shown, arrows = page.paged(rows)
    receipts = (
        dotted(row.label, receipt(page, accounts[row.entry]))
        for row in shown
        if row.entry and accounts[row.entry].paid
    )
    fee = page.to(page.label("fee"), "fee") if page.tournament.is_live else None
    return lines(bold(t("💶 Payments")), await paid_lines(page), "", *receipts), keyboard(
        *([_paid(page, row.label, row, accounts)] for row in shown),
        [None if page.at.offset else _all_paid(page, accounts), *arrows],
        [*page.back(PageName.PAIRS), fee],
    )


async def _at_the_door(
    page: PanelPage, rows: list[_Row], accounts: Mapping[EntryId, Account]
) -> Content:
    t, state = page.t, page.state
    rows = [*rows, *(_Row(page.text.name(p), (p,)) for p in state.competition.unpaired)]
    shown, arrows = page.paged(sorted(rows, key=lambda r: r.label.casefold()), _ROWS_AT_THE_DOOR)
    listed, buttons = [], []
    for row in shown:
        account, here = accounts.get(row.entry or 0), state.is_here(row.players)
        listed.append(dotted(row.label, receipt(page, account) if account else None))
        if account and account.removed:
            name = page.to(row.label, PageName.PAIR, row.entry)
        else:
            tick = door.SetHere(player=row.players[0], here=not here)
            name = switch(row.label, page.doing(tick), on=here)
        buttons.append([name, _paid(page, t("Paid"), row, accounts)])
    body = lines(
        bold(t("🚪 The door")),
        page.text.here_count(),
        await paid_lines(page),
        "",
        *listed,
        italic(t("Tap a name when they are here.")) if rows else t("Nobody has entered yet."),
    )
    # The first page has no room for the start as well, unless it is the only one.
    is_first = not page.at.offset
    for_all = [_all_here(page), _all_paid(page, accounts)] if is_first and rows else []
    start = None if is_first and arrows else start_button(page)
    return body, keyboard(*buttons, for_all, arrows, [start], page.back())


def _paid(
    page: PanelPage, label: str, row: _Row, accounts: Mapping[EntryId, Account]
) -> Button | None:
    return paid_switch(page, label, row.entry, accounts[row.entry]) if row.entry else None


def paid_switch(page: PanelPage, label: str, entry: EntryId, account: Account) -> Button:
    return switch(label, page.doing(SetPaid(entry=entry, paid=not account.paid)), on=account.paid)


def _all_here(page: PanelPage) -> Button:
    if door.absent(page.state):
        return page.do(page.t("All here"), door.SetAllHere(here=True))
    return page.do(page.t("↩️ Not all here"), door.SetAllHere())


def _all_paid(page: PanelPage, accounts: Mapping[EntryId, Account]) -> Button | None:
    if payments.owing(page.state, accounts):
        return page.do(page.t("All paid"), payments.SetAllPaid(paid=True))
    if payments.paid_together(accounts):
        return page.do(page.t("↩️ Not all paid"), payments.SetAllPaid())
    return None


async def start(page: PanelPage) -> Content:
    t, text, state = page.t, page.text, page.state
    if not state.competition.at_the_door:
        return t("🔔 Play begins."), keyboard(page.back())
    missing = door.absent(state)
    action, way_back = door.StartWithThoseHere(left_out=len(missing)), page.back()
    all_here = [_all_here(page)] if missing else []
    try:
        started = await action.revised(page.tx, state)
    except CompetitionError:
        too_few = t("This tournament needs at least {entrants}.", entrants=text.fewest())
        return lines(text.here_count(), too_few), keyboard(all_here, [*way_back, list_button(page)])
    body = lines(
        text.here_count(),
        "",
        bold(t("Not here, and so left out:")) if missing else None,
        *at_most(t, _MOST_NAMED, [text.names(players) for players in missing]),
        "" if missing else None,
        None if started.is_open else closing.draw_outlook(text, started),
        *closing.left_out(text, started.unpaired) if not started.is_open else (),
        t("Latecomers may still ask to join.") if started.can_be_entered else None,
    )
    yes = page.do(t("🔔 Yes, start"), action, "success")
    return body, keyboard([yes], all_here, [*way_back, list_button(page)])


async def confirm_going_back(page: PanelPage) -> Content:
    t = page.t
    question = t(
        "Take back the start? The draw is cancelled, and those who were left out are entered again."
    )
    yes = page.do(t("Yes, take it back"), door.BackToTheDoor(), "danger")
    return question, keyboard([yes, page.to(t("No"), PageName.MAIN)])


async def earlier_fees(page: PanelPage) -> Content:
    """Asks whether a fee that some entries still have was a mistake."""
    t, money, fee = page.t, page.text.money, page.tournament.settings.fee or 0
    accounts = (await page.tx.accounts.of(page.state.id)).values()
    earlier = payments.earlier_fees(accounts, page.tournament.settings).most_common(_MOST_FEES)
    if not earlier:
        return await settings.settings(page)
    body = lines(
        bold(t("New entries pay {amount}.", amount=money(fee))),
        *(
            t("Entries that stay at {amount}: {count}.", amount=money(*old), count=count)
            for old, count in earlier
        ),
        "",
        t("If that fee was a mistake, they take the new one, and so do their payments."),
    )
    mistakes = (
        page.do(t("{amount} was a mistake", amount=money(n, unit)), payments.CorrectFee(mistaken=n))
        for (n, unit), _ in earlier
    )
    return body, keyboard([page.to(t("That's right"), PageName.SETTINGS)], *zip(mistakes))
