"""The panel's pages about who is in: requests, pairs, substitutes, and closing registration."""

from bot.chat.tournaments.buttons import Organise, Page
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import TournamentText, at_most, private_heading
from bot.chat.ui.buttons import Button, Style, button, in_rows, keyboard, switch
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments.organiser import (
    Approve,
    CloseRegistration,
    InviteReplacement,
    OrganiserAction,
    Reject,
    ReplacePlayer,
    SetPaid,
    WithdrawEntry,
)
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, dotted, lines
from engine.bracket import Bracket, Gap, Origin, Pairing, Standing, preview_close
from storage.database import Transaction
from storage.tournaments.brackets import is_computer
from storage.tournaments.followers import Invitation

_MOST_REQUESTS = 4  # The next ones appear as these are dealt with.
_MOST_PREVIEWED = 10


class Requests(Screen, kind="requests"):
    """The entries that wait for an organiser."""

    tournament: int

    @property
    def key(self) -> str:
        return f"panel:{self.tournament}:requests"

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        if not state.requests:
            return None
        text, shown = TournamentText(t, state), state.requests[:_MOST_REQUESTS]
        more = len(state.requests) - len(shown)
        return Rendered(
            lines(
                *(
                    t("📝 {pair} ask to enter.", pair=text.names(request.people))
                    for request in shown
                ),
                t.plural("… and {count} more", "… and {count} more", more) if more else None,
                private_heading(t, state.tournament),
            ),
            keyboard(*(row for request in shown for row in _request_buttons(text, request))),
            live=True,
        )


def _request_buttons(text: TournamentText, request: Invitation) -> list[list[Button]]:
    def do(label: str, action: OrganiserAction, style: Style | None = None) -> Button:
        return button(label, Organise.of(text.state.id, action), style)

    t, inviter = text.t, request.inviter_id
    return [
        [do(f"✅ {text.names(request.people)}", Approve(inviter=inviter), "success")],
        [
            do(t("✅💶 Paid"), Approve(inviter=inviter, paid=True)),
            do(t("✖️ Turn down"), Reject(inviter=inviter)),
        ],
    ]


async def requests(page: PanelPage) -> Content:
    t, waiting = page.t, page.state.requests
    shown, arrows = page.paged(waiting)
    note = (
        t("✅ approves. 💶 approves and ticks the entry as paid. ✖️ turns it down.")
        if waiting
        else t("No entry is waiting for approval.")
    )
    rows = (row for request in shown for row in _request_buttons(page.text, request))
    return lines(bold(t("📝 To approve: {count}", count=len(waiting))), note), keyboard(
        *rows, arrows, page.back()
    )


async def pairs(page: PanelPage) -> Content:
    accounts = await page.tx.brackets.accounts(page.state.id)
    standings = sorted(page.state.bracket.standings.values(), key=lambda s: not s.is_live)
    shown, arrows = page.paged(standings)

    def row(standing: Standing) -> list[Button]:
        entry = standing.entry.id
        marks = "🏁 " * standing.is_knocked_out + "💶 " * accounts[entry].paid
        return [page.to(marks + page.text.marked_pair(entry), Page.PAIR, entry)]

    paid = f"💶 {page.t('Paid')}: {sum(r.paid for r in accounts.values())}/{len(accounts)}"
    return (
        lines(bold(page.t("👥 Pairs")), paid if standings else page.t("Nobody has entered yet.")),
        keyboard(*map(row, shown), arrows, page.back()),
    )


async def pair(page: PanelPage) -> Content:
    t, text, bracket = page.t, page.text, page.state.bracket
    standing = bracket.standings.get(page.at.subject or 0)
    if standing is None:
        return await pairs(page)
    entry, may_change = standing.entry, standing.is_live and page.state.tournament.is_live
    paid = (await page.tx.brackets.accounts(page.state.id))[entry.id].paid
    people = [player for player in entry.players if not is_computer(player)]
    return lines(
        bold(text.marked_pair(entry.id)),
        text.staged_match(standing.pairing) if standing.pairing else None,
        *(
            t.plural(
                "{name}: {count} entry",
                "{name}: {count} entries",
                bracket.entry_counts[p],
                name=text.name(p),
            )
            for p in entry.players
        ),
    ), keyboard(
        [switch(t("Paid"), page.doing(SetPaid(entry=entry.id, paid=not paid)), on=paid)],
        *(
            [page.to(t("🔄 Replace {name}", name=text.name(p)), Page.SUBSTITUTE, p)]
            for p in people
            if may_change
        ),
        [
            page.do(t("🚪 Withdraw the pair"), WithdrawEntry(entry=entry.id), "danger")
            if may_change
            else None
        ],
        page.back(Page.PAIRS),
    )


async def substitute(page: PanelPage) -> Content:
    t, text, live = page.t, page.text, page.state.bracket.live_players
    leaving = page.at.subject or 0
    if leaving not in live:
        return await pairs(page)
    free = [p for p in page.state.people.values() if p.reachable and p.id not in live]
    shown, arrows = page.paged(sorted(free, key=lambda person: person.gone_home))
    people = [page.do(text.name(p.id), ReplacePlayer(leaving=leaving, joining=p.id)) for p in shown]
    return t(
        "Who takes over from {name}? Pick someone who is free, or ask in the group.",
        name=bold(text.name(leaving)),
    ), keyboard(
        *in_rows(people, 2),
        arrows,
        [page.do(t("📣 Ask in the group"), InviteReplacement(leaving=leaving))],
        page.back(Page.PAIR, live[leaving].entry.id),
    )


async def close(page: PanelPage) -> Content:
    t, text, bracket = page.t, page.text, page.state.bracket
    if not page.state.tournament.takes_entries or not bracket.entries:
        note = t("Nobody has entered yet.") if bracket.is_open else t("🔒 Registration is closed.")
        return note, keyboard(page.back())
    preview, has_two = preview_close(bracket), len(bracket.entries) > 1
    byes = page.do(
        t("🔒 Close, with byes") if preview.empty_places else t("🔒 Close registration"),
        CloseRegistration(),
    )
    computers = page.do(t("🤖 Fill with computer pairs"), CloseRegistration(with_computers=True))
    finalists = ", ".join(map(text.pair, preview.unplayed_finalists))
    layout = (
        _layout(text, preview.layout)
        if preview.layout
        else t("The lot decides who meets whom, and who gets a bye.")
    )
    return lines(
        text.places(),
        "",
        bold(t("If you close now:")),
        t.plural(
            "The bracket shrinks to {count} place.",
            "The bracket shrinks to {count} places.",
            preview.size,
        )
        if preview.size < bracket.size
        else None,
        t("Empty places, for byes or computer pairs: {count}.", count=preview.empty_places),
        layout if has_two else t("A tournament needs at least two pairs."),
        t(
            "⚠️ With byes, {pair} would be in the final without a win. Computer pairs avoid it.",
            pair=finalists,
        )
        if finalists
        else None,
    ), keyboard(
        [byes if has_two else None], [computers if preview.empty_places else None], page.back()
    )


def _layout(text: TournamentText, closed: Bracket) -> str:
    """The matches that closing would make, numbered so that later ones can name earlier ones."""
    t = text.t
    undecided = [p for p in closed.pairings.values() if not p.is_decided]
    numbers = {pairing.id: n for n, pairing in enumerate(undecided, 1)}

    def side(pairing: Pairing, n: int) -> str:
        entry, source = pairing.sides[n], pairing.bout.sources[n]
        if isinstance(entry, Gap):
            return f"{t('winners of')} #{numbers[source.ref]}"
        return f"{text.pair(entry)} ({closed.standings[entry].wins})"

    matches = [
        dotted(
            f"#{numbers[p.id]} {side(p, 0)} {t('vs')} {side(p, 1)}",
            text.round(0) if p.to_final == 0 else None,
        )
        for p in undecided
        if all(s.origin in (Origin.ENTRY, Origin.WINNER) for s in p.bout.sources)
        and Gap.BYE not in p.sides
    ]
    return lines(
        t("Matches in play go on. Pairs with the fewest wins meet first:"),
        *at_most(text.t, _MOST_PREVIEWED, matches),
    )
