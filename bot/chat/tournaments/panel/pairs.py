"""The panel's pages about who is in: requests, pairs and substitutes."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.chat.tournaments.buttons import Organise, PageName
from bot.chat.tournaments.panel import door, guests
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import (
    TournamentText,
    departure_name,
    private_heading,
)
from bot.chat.ui.buttons import Button, Keyboard, button, in_rows, keyboard
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments import organiser, rounds
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, dotted, lines
from bot.texts.terms import and_more
from bot.views.entry import entry_view
from engine.tournament import EntryId, is_computer
from storage.database import Transaction
from storage.tournaments.accounts import Account
from storage.tournaments.followers import Invitation

_MOST_REQUESTS = 4  # The next ones appear as these are dealt with.
_REQUESTS_A_PAGE = 3  # On the panel. Each has three buttons.
_MOST_ON_ONE_PAGE = 11  # Besides Back.


class Requests(Screen, kind="requests", key="panel:{tournament}:requests"):
    """The entries that wait for an organiser."""

    tournament: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        if not state.requests or (reader.person and not state.organises(reader.person.id)):
            return None
        text, shown = TournamentText(t, state), state.requests[:_MOST_REQUESTS]
        asking = [
            t.plural(
                "📝 {pair} asks to enter.",
                "📝 {pair} ask to enter.",
                len(r.people),
                pair=text.names(r.people),
            )
            for r in shown
        ]
        rest = and_more(t, len(state.requests) - len(shown))
        body = lines(*asking, rest, private_heading(t, state.tournament))
        return Rendered(body, keyboard(*_request_rows(text, shown)), live=True)


def _request_rows(text: TournamentText, requests: Sequence[Invitation]) -> Iterator[list[Button]]:
    t, doing = text.t, partial(Organise.of, text.state.id)
    for request in requests:
        approve = doing(organiser.Approve(inviter=request.inviter_id))
        paid = doing(organiser.Approve(inviter=request.inviter_id, paid=True))
        reject = doing(organiser.Reject(inviter=request.inviter_id))
        yield [button(f"✅ {text.names(request.people)}", approve, "success")]
        yield [button(t("✅💶 Paid"), paid), button(t("✖️ Turn down"), reject)]


async def requests(page: PanelPage) -> Content:
    t, waiting = page.t, page.state.requests
    shown, arrows = page.paged(waiting, _REQUESTS_A_PAGE)
    heading = bold(t("📝 To approve: {count}", count=len(waiting)))
    if not waiting:
        return lines(heading, t("No entry is waiting for approval.")), keyboard(page.back())
    note = t("✅ approves. 💶 approves and ticks the entry as paid. ✖️ turns it down.")
    return lines(heading, note), keyboard(*_request_rows(page.text, shown), arrows, page.back())


async def pairs(page: PanelPage) -> Content:
    accounts, progress = await page.tx.accounts.of(page.state.id), page.state.competition.progress
    entered = (entry for entry in accounts if not page.state.is_filler(entry))
    live_first = sorted(entered, key=lambda e: not (e in progress and progress[e].is_live))

    def row(entry: EntryId) -> list[Button]:
        account = accounts[entry]
        paid = "💶 " * account.paid
        if account.removed:
            return [page.to(f"🚪 {paid}{door.former_names(page, account)}", PageName.PAIR, entry)]
        signs = "🏁 " * progress[entry].is_knocked_out + paid
        return [page.to(signs + page.text.pair_label(entry), PageName.PAIR, entry)]

    waiting = guests.rename_rows(page, page.state.competition.unpaired)
    shown, arrows = page.paged([*map(row, live_first), *waiting])
    body = lines(
        bold(page.text.entrants_label()),
        await door.paid_lines(page) if accounts else None,
        None if shown else page.t("Nobody has entered yet."),
    )
    payments = door.list_button(page) if accounts else None
    return body, keyboard(*shown, arrows, [*page.back(), payments])


async def _former_pair(page: PanelPage, entry: EntryId, account: Account) -> Content:
    """Shows an entry that has given up its place. Its payment can still be ticked, or refunded."""
    may_return = entry in await organiser.struck_off(page.tx, page.state)
    restore = page.do(page.t("↩️ Restore the entry"), organiser.Reinstate(entry=entry))
    body = dotted(bold(door.former_names(page, account)), departure_name(page.t, account.status))
    rows = (
        [door.paid_switch(page, page.t("Paid"), entry, account)],
        [restore if may_return else None],
    )
    names = await guests.guest_rows(page, entry, account)
    return lines(body, door.receipt(page, account)), _entry_keyboard(page, keyboard(*rows, *names))


def _entry_keyboard(page: PanelPage, rows: Sequence[Sequence[Button]]) -> Keyboard:
    """Returns an entry's buttons, one to a row. They come in pages only if they must."""
    shown, arrows = page.paged(rows) if len(rows) > _MOST_ON_ONE_PAGE else (rows, [])
    return keyboard(*shown, arrows, page.back(PageName.PAIRS))


async def pair(page: PanelPage) -> Content:
    t, text, competition, subject = page.t, page.text, page.state.competition, page.subject
    if (account := (await page.tx.accounts.of(page.state.id)).get(subject)) is None:
        return await pairs(page)
    if account.removed:
        return await _former_pair(page, subject, account)
    progress = competition.progress[subject]
    entry = progress.entry
    last = entry_view(text, subject).match
    match = text.line_with_round(last) if last else None
    counts = [
        t.plural(
            "{name}: {count} entry",
            "{name}: {count} entries",
            competition.entry_counts[p],
            name=text.name(p),
        )
        for p in entry.players
        if competition.allows_reentry
    ]
    rows = [
        [door.paid_switch(page, page.t("Paid"), entry.id, account)],
        *await guests.guest_rows(page, entry.id, account),
    ]
    if progress.is_live and page.tournament.is_live:
        rows += (
            [page.to(t("🔄 Replace {name}", name=text.name(p)), PageName.SUBSTITUTE, p)]
            for p in entry.players
            if not is_computer(p)
        )
        withdraw = organiser.WithdrawEntry(entry=entry.id)
        if await rounds.swappable_with(page.tx, page.state, entry.id):
            rows.append([page.to(t("🔀 Swap places"), PageName.SWAP, entry.id)])
        label = t("🚪 Withdraw the pair") if text.entry_size == 2 else t("🚪 Withdraw the entry")
        rows.append([page.do(label, withdraw, "danger")])
    body = lines(bold(text.pair_label(entry.id)), match, door.receipt(page, account), *counts)
    return body, _entry_keyboard(page, rows)


async def swap(page: PanelPage) -> Content:
    text, entry = page.text, page.subject
    if not (others := await rounds.swappable_with(page.tx, page.state, entry)):
        return await pair(page)
    shown, arrows = page.paged(others)
    rows = [[page.do(text.pair(e), rounds.SwapEntries(one=entry, other=e))] for e in shown]
    question = page.t("Who changes places with {pair}?", pair=bold(text.pair(entry)))
    matches = dict.fromkeys(entry_view(text, e).match for e in (entry, *shown))
    warning = page.t("⚠️ The matches of both are called off, and start again with new opponents.")
    body = lines(question, warning, *(text.line_with_round(match) for match in matches if match))
    return body, keyboard(*rows, arrows, page.back(PageName.PAIR, entry))


async def substitute(page: PanelPage) -> Content:
    t, text, live = page.t, page.text, page.state.competition.live_players
    leaving = page.subject
    if leaving not in live:
        return await pairs(page)
    free = [p for p in page.state.people.values() if p.is_around and p.id not in live]
    shown, arrows = page.paged(sorted(free, key=lambda person: person.gone_home))
    people = [
        page.do(text.name(p.id), organiser.ReplacePlayer(leaving=leaving, joining=p.id))
        for p in shown
    ]
    name = bold(text.name(leaving))
    body = t(
        "Who takes over from {name}? Pick someone who is free, or ask in the group.", name=name
    )
    for_guest = t("For a guest, send me their name.") if page.tournament.cards else None
    return lines(body, for_guest), keyboard(
        *in_rows(people, 2),
        arrows,
        [page.do(t("📣 Ask in the group"), organiser.InviteReplacement(leaving=leaving))],
        page.back(PageName.PAIR, live[leaving].entry.id),
    )
