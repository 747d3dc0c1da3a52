"""The secretary's pages of the organiser's panel."""

from collections.abc import Callable, Sequence

from bot.chat.tournaments.buttons import Page
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.reading import files
from bot.chat.tournaments.room.buttons import PickScore, Print, Purpose
from bot.chat.tournaments.room.pad import said_by, score_question, score_rows
from bot.chat.tournaments.room.printing import sheet_name, sheets_of
from bot.chat.tournaments.room.tables import table_line
from bot.chat.ui.buttons import Button, button, in_rows, keyboard, switch
from bot.services.tournaments import guests, scores, venue
from bot.services.tournaments.organiser import OrganiserAction, SetPaid
from bot.texts.markup import bold, dotted, duration, italic, lines
from bot.texts.terms import action_name
from engine.bracket import Pairing, Status
from storage.people.people import is_guest
from storage.tournaments.log import ActionKind

_TABLES = (2, 3, 4, 5, 6, 8, 10, 12, 16)
_MINUTES = (15, 20, 25, 30, 40, 45, 60, 90)
_FEES = (200, 500, 1000, 1500, 2000, 3000)
_SCORES_BESIDE_THE_FORFEIT = 9


def add_button(page: PanelPage) -> Button | None:
    is_useful = page.tournament.cards and page.state.competition.can_be_entered
    return page.to(page.t("➕ Add entries"), Page.ADD) if is_useful else None


def results_button(page: PanelPage) -> Button | None:
    is_useful = scores.reportable(page.state) or page.state.history.results
    return page.to(page.t("✍️ Results"), Page.RESULTS) if is_useful else None


def first_tables(page: PanelPage, most: int) -> Content:
    """The tables that were called first, each with a button to its scores."""
    calls = sorted(page.state.calls.values(), key=lambda call: call.called_at)[: max(most, 0)]
    pairings = page.state.competition.pairings
    shown = [pairings[call.match] for call in sorted(calls, key=lambda call: call.number)]
    note = italic(page.t("Tap a table to enter its score.")) if shown else None
    listed = lines(*(_match_line(page, pairing) for pairing in shown), note)
    return listed, keyboard(*([_match_button(page, pairing)] for pairing in shown))


def _match_line(page: PanelPage, pairing: Pairing) -> str:
    if call := page.state.calls.get(pairing.id):
        return table_line(page.text, call.number, pairing, page.now)
    return page.text.match_with_round(pairing)


def _short(page: PanelPage, pairing: Pairing, between: str = "–") -> str:
    """A button has room for one name of each side."""
    firsts = (page.state.side_in(pairing, entry).players[0] for entry in pairing.entries)
    return f" {between} ".join(map(page.text.name, firsts))


def _match_button(page: PanelPage, pairing: Pairing, sign: str = "") -> Button:
    call = page.state.calls.get(pairing.id)
    where = str(call.number) if call else None
    later = page.text.round_of(pairing) if pairing.status is not Status.IN_PLAY else None
    return page.to(sign + dotted(where, _short(page, pairing), later), Page.SCORE, pairing.id)


async def results(page: PanelPage) -> Content:
    t, reports = page.t, await page.tx.reports.of(page.state.id)
    if not (matches := scores.reportable(page.state)):
        return await played(page)
    shown, arrows = page.paged(sorted(matches, key=lambda pairing: pairing.id not in reports))
    rows = ([_match_button(page, p, "❓ " * (p.id in reports))] for p in shown)
    correct = page.to(t("✏️ Correct"), Page.PLAYED) if page.state.history.results else None
    body = lines(
        bold(t("✍️ Results")),
        *(_match_line(page, pairing) for pairing in shown),
        "",
        t("Tap a match, and then its score."),
        t("❓ has a report that waits.") if reports else None,
        italic(t("Or type: /result Rossi 2-1 Bianchi")),
    )
    return body, keyboard(*rows, arrows, [*page.back(), correct])


async def played(page: PanelPage) -> Content:
    t, text = page.t, page.text
    shown, arrows = page.paged(scores.correctable(page.state))
    rows = ([page.to(_short(page, p, text.margin(text.score(p))), Page.SCORE, p.id)] for p in shown)
    listed = [text.match_with_round(pairing) for pairing in shown]
    note = t("Which result shall I correct?") if shown else t("No match has a result yet.")
    back = page.back(Page.RESULTS if scores.reportable(page.state) else Page.MAIN)
    return lines(bold(note), *listed), keyboard(*rows, arrows, back)


async def score(page: PanelPage) -> Content:
    t, state = page.t, page.state
    pairing = state.competition.pairings.get(page.at.subject or 0)
    if pairing is None or len(pairing.entries) != 2:
        return await results(page)
    purpose = Purpose.CORRECT if pairing.is_decided else Purpose.ENTER
    pick = PickScore.of(state.id, pairing.id, pairing.entries, purpose)
    reports = (await page.tx.reports.of(state.id)).get(pairing.id, ())
    body = lines(
        score_question(page.text, pairing, pick), *(said_by(page.text, r) for r in reports)
    )
    is_on = pairing.status is Status.IN_PLAY
    forfeit = page.to(t("🏳 Forfeit"), Page.MATCH, pairing.id) if is_on else None
    back = page.back(Page.PLAYED if pairing.is_decided else Page.RESULTS)
    rows = score_rows(page.text, pick, _SCORES_BESIDE_THE_FORFEIT + (not is_on))
    return body, keyboard(*rows, [*back, forfeit])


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
        t("Or send a .txt, .csv or .xlsx file of up to {size} MB.", size=files.MOST_BYTES >> 20),
    ), keyboard(page.back())


async def takings(page: PanelPage) -> str | None:
    if (fee := page.tournament.fee) is None:
        return None
    due, paid = venue.Takings.of(fee, *(await page.tx.accounts.of(page.state.id)).values())
    money = page.text.money
    return page.t("💶 Paid: {paid} of {due} due", paid=bold(money(paid)), due=money(due))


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
    count = f"{t('Paid')}: {sum(account.paid for account in accounts.values())}/{len(accounts)}"
    body = lines(bold(t("💶 Payments")), await takings(page), count)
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


def guest_rows(page: PanelPage, entry: int) -> list[list[Button]]:
    """For an entry's own page."""
    players = filter(is_guest, page.state.players_of([entry]))
    rows = [[page.to(f"✏️ {page.text.name(p)}", Page.GUEST, p)] for p in players]
    if guests.can_reenter(page.state, entry):
        again = page.do(page.t("↻ Re-enter"), guests.ReenterGuests(entry=entry), "success")
        rows.insert(0, [again])
    return rows


async def guest(page: PanelPage) -> Content:
    t, player = page.t, page.at.subject or 0
    body = lines(bold(page.text.name(player)), t("Send me this guest's new name."))
    erase = page.to(t("🗑 Erase the name"), Page.ERASE_GUEST, player)
    return body, keyboard([erase], page.back(Page.PAIRS))


async def erase_guest(page: PanelPage) -> Content:
    t, player = page.t, page.at.subject or 0
    question = t(
        "Erase the name {name} for good? Their entry and results stay, under “Player”.",
        name=bold(page.text.name(player)),
    )
    yes = page.do(t("Yes, erase it"), guests.EraseGuest(guest=player), "danger")
    return question, keyboard([yes, page.to(t("No"), Page.GUEST, player)])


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
