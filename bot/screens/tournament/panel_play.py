"""The panel's pages about play: what is holding it up, forfeits, and taking them back."""

from collections.abc import Sequence

from bot.screens.drawing import Button, keyboard
from bot.screens.table_text import TableText
from bot.screens.tournament.actions import Page
from bot.screens.tournament.panel_page import Content, PanelPage
from bot.screens.tournament.text import TournamentText, at_most
from bot.texts.markup import bold, dotted, duration, lines
from engine.bracket import BoutId, Pairing, Role, Status
from storage.tournaments.logbook import Deed

_MOST_NAMES = 10
_LOG_LENGTH = 20


def who_could_reenter(text: TournamentText) -> str | None:
    names = at_most(text.t, _MOST_NAMES, [text.name(p) for p in text.sheet.could_reenter()])
    return text.t.organiser.could_reenter(", ".join(names)) if names else None


async def hold_ups(page: PanelPage, matches: Sequence[tuple[BoutId, float]]) -> list[str]:
    """For each match, who is playing and whom it is waiting for."""
    found = []
    for bout, active_at in matches:
        table = await page.tx.tables.get(page.sheet.tables[bout].table)
        view, _ = await page.tx.deals.seen_by_all(table)
        names, words = TableText(page.t, table).names, page.t.organiser
        if table.on_hold:
            state = page.t.play.paused
        elif table.everyone_is_away:
            state = words.deserted
        elif view.turn is None:
            state = words.between_deals
        else:
            state = words.waits_for(bold(names[view.turn]), duration(page.now - active_at))
        away = ", ".join(names[n] for n, seat in table.seats.items() if seat.away)
        pairing = page.sheet.bracket.pairings[bout]
        details = dotted(page.text.stage(pairing), state, away and f"💤 {away}")
        found.append(lines(f"● {page.text.match(pairing)}", f"↳ {details}"))
    return found


async def matches(page: PanelPage) -> Content:
    text, words, pairings = page.text, page.t.organiser, page.sheet.bracket.pairings
    shown, arrows = page.paged(await page.tx.bout_tables.slowest_first(page.sheet.id))
    versus = f" {page.t.tournament.against} "
    return lines(
        dotted(bold(words.matches), words.holding_up),
        *(await hold_ups(page, shown) or [words.no_matches]),
    ), keyboard(
        *(
            [page.to(versus.join(map(text.pair, pairings[bout].entries)), Page.MATCH, bout)]
            for bout, _ in shown
        ),
        arrows,
        [*page.back(), page.moved(page.t.tournament.refresh, page.at.offset)],
    )


async def match(page: PanelPage) -> Content:
    text, words = page.text, page.t.organiser
    pairing = page.sheet.bracket.pairings.get(page.at.subject or 0)
    if pairing is None or pairing.status is not Status.IN_PLAY:
        return await matches(page)
    under_way = await page.tx.bout_tables.slowest_first(page.sheet.id)
    state = await hold_ups(page, [found for found in under_way if found[0] == pairing.id])
    return lines(*state or [text.staged_match(pairing)]), keyboard(
        *(
            [page.do(words.forfeits(text.pair(entry)), Deed.FORFEIT, pairing.id, entry)]
            for entry in pairing.entries
        ),
        [page.do(words.both_forfeit, Deed.DOUBLE_FORFEIT, pairing.id)],
        *([page.to(f"👥 {text.pair(entry)}", Page.PAIR, entry)] for entry in pairing.entries),
        page.back(Page.MATCHES),
    )


def undoable(page: PanelPage) -> list[Pairing]:
    """Giving up third place in order to enter again was the pair's own choice, and is not here."""
    return [
        pairing
        for pairing in reversed([*page.sheet.bracket.pairings.values()])
        if pairing.forfeited
        and (pairing.bout.role is not Role.THIRD_PLACE or pairing.id in page.sheet.tables)
    ]


async def undo(page: PanelPage) -> Content:
    text, words = page.text, page.t.organiser
    shown, arrows = page.paged(undoable(page))

    def row(pairing: Pairing) -> list[Button]:
        names = ", ".join(map(text.pair, pairing.forfeited))
        return [page.do(f"↩️ {dotted(names, text.stage(pairing))}", Deed.UNDO, pairing.id)]

    return (
        lines(words.undo_note if shown else words.nothing_to_undo, *map(text.staged_match, shown)),
        keyboard(*map(row, shown), arrows, page.back()),
    )


async def log(page: PanelPage) -> Content:
    text, words, standings = page.text, page.t.organiser, page.sheet.bracket.standings
    deeds = [
        dotted(
            text.time(logged.made_at, page.now),
            text.name(logged.person_id),
            words.deed(logged.action),
            text.pair(logged.entry_id or 0) if logged.entry_id in standings else None,
            logged.detail,
        )
        for logged in await page.tx.logbook.latest(page.sheet.id, _LOG_LENGTH)
    ]
    return lines(bold(words.log), *deeds), keyboard(page.back())
