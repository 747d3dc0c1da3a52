"""The panel's pages about who is in: requests, pairs, substitutes, and closing registration."""

from bot.screens.drawing import Button, button, in_rows, keyboard, switch
from bot.screens.tournament.actions import Order, Page
from bot.screens.tournament.panel_page import Content, PanelPage
from bot.screens.tournament.text import TournamentText, at_most
from bot.texts.markup import bold, dotted, lines
from engine.bracket import Bracket, Gap, Origin, Pairing, Standing, preview_close
from storage.tournaments.invitations import Invitation
from storage.tournaments.logbook import Deed
from storage.tournaments.tournament import is_computer

_MOST_PREVIEWED = 10


def request_buttons(text: TournamentText, request: Invitation) -> list[list[Button]]:
    words = text.t.organiser

    def order(deed: Deed, paid: int | None = None) -> Order:
        return Order(tournament=text.sheet.id, deed=deed, subject=request.inviter_id, value=paid)

    return [
        [button(f"{words.approve} {text.names(request.people)}", order(Deed.APPROVE), "success")],
        [
            button(words.approve_paid, order(Deed.APPROVE, 1)),
            button(words.reject, order(Deed.REJECT)),
        ],
    ]


async def requests(page: PanelPage) -> Content:
    words, waiting = page.t.organiser, page.sheet.requests
    shown, arrows = page.paged(waiting)
    note = words.requests_note if waiting else words.no_requests
    rows = (row for request in shown for row in request_buttons(page.text, request))
    return lines(bold(words.requests(len(waiting))), note), keyboard(*rows, arrows, page.back())


async def pairs(page: PanelPage) -> Content:
    receipts = await page.tx.brackets.receipts(page.sheet.id)
    standings = sorted(page.sheet.bracket.standings.values(), key=lambda s: not s.is_live)
    shown, arrows = page.paged(standings)

    def row(standing: Standing) -> list[Button]:
        entry = standing.entry.id
        marks = "🏁 " * standing.is_knocked_out + "💶 " * receipts[entry].paid
        return [page.to(marks + page.text.marked_pair(entry), Page.PAIR, entry)]

    paid = f"💶 {page.t.organiser.paid}: {sum(r.paid for r in receipts.values())}/{len(receipts)}"
    return (
        lines(bold(page.t.organiser.pairs), paid if standings else page.t.tournament.no_entries),
        keyboard(*map(row, shown), arrows, page.back()),
    )


async def pair(page: PanelPage) -> Content:
    text, words, bracket = page.text, page.t.organiser, page.sheet.bracket
    standing = bracket.standings.get(page.at.subject or 0)
    if standing is None:
        return await pairs(page)
    entry, may_change = standing.entry, standing.is_live and page.sheet.tournament.is_live
    paid = (await page.tx.brackets.receipts(page.sheet.id))[entry.id].paid
    people = [player for player in entry.players if not is_computer(player)]
    return lines(
        bold(text.marked_pair(entry.id)),
        text.staged_match(standing.pairing) if standing.pairing else None,
        *(words.entries_of(text.name(p), bracket.entry_counts[p]) for p in entry.players),
    ), keyboard(
        [switch(words.paid, page.order(Deed.PAID, entry.id, int(not paid)), on=paid)],
        *([page.to(words.replace(text.name(p)), Page.SUBSTITUTE, p)] for p in people if may_change),
        [page.do(words.withdraw, Deed.WITHDRAW, entry.id, style="danger") if may_change else None],
        page.back(Page.PAIRS),
    )


async def substitute(page: PanelPage) -> Content:
    text, words, live = page.text, page.t.organiser, page.sheet.bracket.live_players
    leaving = page.at.subject or 0
    if leaving not in live:
        return await pairs(page)
    free = [p for p in page.sheet.people.values() if p.reachable and p.id not in live]
    shown, arrows = page.paged(sorted(free, key=lambda person: person.gone_home))
    people = [page.do(text.name(p.id), Deed.SUBSTITUTE, leaving, p.id) for p in shown]
    return words.who_replaces(bold(text.name(leaving))), keyboard(
        *in_rows(people, 2),
        arrows,
        [page.do(words.ask_group, Deed.CALL_SUBSTITUTE, leaving)],
        page.back(Page.PAIR, live[leaving].entry.id),
    )


async def close(page: PanelPage) -> Content:
    text, words, bracket = page.text, page.t.organiser, page.sheet.bracket
    if not page.sheet.tournament.takes_entries or not bracket.entries:
        note = page.t.tournament.no_entries if bracket.is_open else page.t.tournament.closed
        return note, keyboard(page.back())
    preview, has_two = preview_close(bracket), len(bracket.entries) > 1
    byes = page.do(words.with_byes if preview.empty_places else words.close, Deed.CLOSE)
    computers = page.do(words.with_computers, Deed.CLOSE, value=1)
    finalists = ", ".join(map(text.pair, preview.unplayed_finalists))
    layout = _layout(text, preview.layout) if preview.layout else words.drawn_by_lot
    return lines(
        text.places(),
        "",
        bold(words.close_intro),
        words.shrinks(preview.size) if preview.size < bracket.size else None,
        words.empty_places(preview.empty_places),
        layout if has_two else words.too_few,
        words.unplayed_finalists(finalists) if finalists else None,
    ), keyboard(
        [byes if has_two else None], [computers if preview.empty_places else None], page.back()
    )


def _layout(text: TournamentText, closed: Bracket) -> str:
    """The matches that closing would make, numbered so that later ones can name earlier ones."""
    words = text.t.organiser
    undecided = [p for p in closed.pairings.values() if not p.is_decided]
    numbers = {pairing.id: n for n, pairing in enumerate(undecided, 1)}

    def side(pairing: Pairing, n: int) -> str:
        entry, source = pairing.sides[n], pairing.bout.sources[n]
        if isinstance(entry, Gap):
            return f"{words.winners_of} #{numbers[source.ref]}"
        return f"{text.pair(entry)} ({closed.standings[entry].wins})"

    matches = [
        dotted(
            f"#{numbers[p.id]} {side(p, 0)} {text.t.tournament.against} {side(p, 1)}",
            text.round(0) if p.to_final == 0 else None,
        )
        for p in undecided
        if all(s.origin in (Origin.ENTRY, Origin.WINNER) for s in p.bout.sources)
        and Gap.BYE not in p.sides
    ]
    return lines(words.play_goes_on, *at_most(text.t, _MOST_PREVIEWED, matches))
