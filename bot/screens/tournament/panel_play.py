"""The panel's pages about play: what is holding it up, forfeits, and taking them back."""

from collections.abc import Sequence

from bot.screens.drawing import Button, keyboard
from bot.screens.table_text import TableText
from bot.screens.tournament.actions import Page
from bot.screens.tournament.panel_page import Content, PanelPage
from bot.screens.tournament.text import TournamentText, at_most
from bot.texts.markup import bold, dotted, duration, lines
from bot.texts.terms import deed_name
from engine.bracket import BoutId, Pairing, Role, Status
from storage.tournaments.logbook import Deed

_MOST_NAMES = 10
_LOG_LENGTH = 20


def who_could_reenter(text: TournamentText) -> str | None:
    names = at_most(text.t, _MOST_NAMES, [text.name(p) for p in text.sheet.could_reenter()])
    return text.t("Could enter again: {names}.", names=", ".join(names)) if names else None


async def hold_ups(page: PanelPage, matches: Sequence[tuple[BoutId, float]]) -> list[str]:
    """For each match, who is playing and whom it is waiting for."""
    found = []
    for bout, active_at in matches:
        table = await page.tx.tables.get(page.sheet.tables[bout].table)
        view, _ = await page.tx.deals.seen_by_all(table)
        t, names = page.t, TableText(page.t, table).names
        if table.on_hold:
            state = t("Paused")
        elif table.everyone_is_away:
            state = t("everyone is away")
        elif view.turn is None:
            state = t("between deals")
        else:
            state = t(
                "waiting for {name}, {duration}",
                name=bold(names[view.turn]),
                duration=duration(page.now - active_at),
            )
        away = ", ".join(names[n] for n, seat in table.seats.items() if seat.away)
        pairing = page.sheet.bracket.pairings[bout]
        details = dotted(page.text.stage(pairing), state, away and f"💤 {away}")
        found.append(lines(f"● {page.text.match(pairing)}", f"↳ {details}"))
    return found


async def matches(page: PanelPage) -> Content:
    t, text, pairings = page.t, page.text, page.sheet.bracket.pairings
    shown, arrows = page.paged(await page.tx.bout_tables.slowest_first(page.sheet.id))
    versus = f" {t('vs')} "
    return lines(
        dotted(bold(t("🃏 Matches")), t("Slowest first")),
        *(await hold_ups(page, shown) or [t("No match is being played.")]),
    ), keyboard(
        *(
            [page.to(versus.join(map(text.pair, pairings[bout].entries)), Page.MATCH, bout)]
            for bout, _ in shown
        ),
        arrows,
        [*page.back(), page.moved(t("🔄 Refresh"), page.at.offset)],
    )


async def match(page: PanelPage) -> Content:
    t, text = page.t, page.text
    pairing = page.sheet.bracket.pairings.get(page.at.subject or 0)
    if pairing is None or pairing.status is not Status.IN_PLAY:
        return await matches(page)
    under_way = await page.tx.bout_tables.slowest_first(page.sheet.id)
    state = await hold_ups(page, [found for found in under_way if found[0] == pairing.id])
    return lines(*state or [text.staged_match(pairing)]), keyboard(
        *(
            [page.do(t("🏳 {pair} forfeit", pair=text.pair(entry)), Deed.FORFEIT, pairing.id, entry)]
            for entry in pairing.entries
        ),
        [page.do(t("🏳 Both forfeit"), Deed.DOUBLE_FORFEIT, pairing.id)],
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
    t, text = page.t, page.text
    shown, arrows = page.paged(undoable(page))

    def row(pairing: Pairing) -> list[Button]:
        names = ", ".join(map(text.pair, pairing.forfeited))
        return [page.do(f"↩️ {dotted(names, text.stage(pairing))}", Deed.UNDO, pairing.id)]

    return (
        lines(
            t("Which shall I take back? The match goes on from where it stopped.")
            if shown
            else t("There is no forfeit or withdrawal to undo."),
            *map(text.staged_match, shown),
        ),
        keyboard(*map(row, shown), arrows, page.back()),
    )


async def log(page: PanelPage) -> Content:
    t, text, standings = page.t, page.text, page.sheet.bracket.standings
    deeds = [
        dotted(
            text.time(logged.made_at, page.now),
            text.name(logged.person_id),
            deed_name(t, logged.action),
            text.pair(logged.entry_id or 0) if logged.entry_id in standings else None,
            logged.detail,
        )
        for logged in await page.tx.logbook.latest(page.sheet.id, _LOG_LENGTH)
    ]
    return lines(bold(t("📜 Log")), *deeds), keyboard(page.back())
