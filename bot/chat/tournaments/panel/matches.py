"""The panel's pages about play: what is holding it up, forfeits, and taking them back."""

from collections.abc import Sequence

from bot.chat.tables.text import TableText
from bot.chat.tournaments.buttons import PageName
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import departure_name
from bot.chat.ui.buttons import Button, keyboard
from bot.services.tournaments import door, organiser, seating
from bot.services.tournaments.organiser import DoubleForfeit, Forfeit
from bot.services.tournaments.revisions import ClearResult, UncallRound, UndoForfeit, UndoWithdrawal
from bot.services.tournaments.rounds import StartMatch
from bot.texts.markup import bold, dotted, duration, lines
from bot.views.room import forfeited_matches, without_a_deal
from engine.tournament import Status
from storage.tournaments.accounts import EntryStatus


async def in_play(page: PanelPage) -> list[tuple[int, float | None]]:
    """Returns the matches' ids, the slowest first, with when each one's table was last active."""
    at_tables = await page.tx.match_tables.slowest_first(page.state.id)
    return [*at_tables, *((match_id, None) for match_id in without_a_deal(page.state))]


async def hold_ups(page: PanelPage, matches: Sequence[tuple[int, float | None]]) -> list[str]:
    """Returns, for each match, who is playing and whom it is waiting for."""
    found, wanted = [], await seating.without_a_table(page.tx, page.state)
    for match_id, active_at in matches:
        shown = page.text.match(match_id)
        if active_at is None or shown.table_id is None:
            whom = page.text.wanted(wanted[match_id]) if match_id in wanted else ()
            number = shown.table_number
            where = None if number is None else page.t("Table {number}", number=number)
            details = dotted(where, shown.round_name, *whom)
            found.append(lines(f"○ {page.text.line(shown)}", f"↳ {details}"))
            continue
        table = await page.tx.tables.get(shown.table_id)
        view, _ = await page.tx.deals.seen_by_all(table)
        t, names = page.t, TableText(page.t, table).names
        if table.on_hold:
            doing = t("Paused")
        elif table.everyone_is_away:
            doing = t("everyone is away")
        elif view.turn is None:
            doing = t("between deals")
        else:
            name, waited = bold(names[view.turn]), duration(page.now - active_at)
            doing = t("waiting for {name}, table idle {duration}", name=name, duration=waited)
        away = ", ".join(names[n] for n, seat in table.seats.items() if seat.away)
        details = dotted(shown.round_name, doing, away and f"💤 {away}")
        found.append(lines(f"● {page.text.line(shown)}", f"↳ {details}"))
    return found


async def matches(page: PanelPage) -> Content:
    t, text = page.t, page.text
    shown, arrows = page.paged(await in_play(page))
    heading = dotted(bold(t("🃏 Matches")), t("Slowest first"))
    listed = await hold_ups(page, shown) or [t("No match is being played.")]
    rows = [[page.to(text.versus(text.match(n)), PageName.MATCH, n)] for n, _ in shown]
    refresh = page.moved(t("🔄 Refresh"), page.at.offset)
    return lines(heading, *listed), keyboard(*rows, arrows, [*page.back(), refresh])


async def match(page: PanelPage) -> Content:
    t, text = page.t, page.text
    shown = text.find_match(page.subject)
    if shown is None or not shown.is_in_play:
        return await matches(page)
    under_way = await in_play(page)
    doing = await hold_ups(page, [found for found in under_way if found[0] == shown.id])
    wanted = (await seating.without_a_table(page.tx, page.state)).get(shown.id)
    start = page.do(t("▶️ Start without waiting"), StartMatch(match=shown.id))
    forfeits = [
        [page.do(t("🏳 Forfeit: {pair}", pair=s.name), Forfeit(match=shown.id, entry=s.entries[0]))]
        for s in shown.sides
    ]
    both = page.do(t("🏳 Both forfeit"), DoubleForfeit(match=shown.id))
    entries = [[page.to(f"👥 {text.pair(entry)}", PageName.PAIR, entry)] for entry in shown.entries]
    return lines(*doing or [text.line_with_round(shown)]), keyboard(
        [start if wanted and wanted.not_ready else None],
        *forfeits,
        *(
            [[page.to(text.entrants_label(), PageName.PAIRS)]]
            if shown.sides[2:]
            else [[both], *entries]
        ),
        page.back(PageName.MATCHES),
    )


async def undo_buttons(page: PanelPage) -> list[tuple[str, Button]]:
    """Returns a line and a button for each thing that can be taken back."""
    t, text, state = page.t, page.text, page.state
    found = []
    if state.tournament.is_live and (number := state.competition.round_to_uncall):
        label = t("The call of round {number}", number=number)
        found.append((label, page.do(f"↩️ {label}", UncallRound(number=number))))
    if door.can_go_back(state):
        label = t("Start with those here")
        found.append((label, page.to(f"↩️ {label}", PageName.BACK_TO_DOOR)))
    at_tables = map(state.competition.matches.get, reversed(await page.tx.calls.past(state.id)))
    if latest := next((m for m in at_tables if m and m.status is Status.PLAYED), None):
        shown = text.match(latest.id)
        clear = page.do(f"↩️ {text.versus(shown)}", ClearResult.of(latest))
        found.append((text.line_with_round(shown), clear))
    for shown in forfeited_matches(text):
        names = (side.name for side in shown.sides if side.entry and side.forfeits)
        label = dotted(", ".join(names), shown.round_name)
        take_back = page.do(f"↩️ {label}", UndoForfeit(match=shown.id))
        found.append((text.line_with_round(shown), take_back))
    for entry in state.competition.withdrawn:
        label = dotted(text.pair(entry), departure_name(t, EntryStatus.WITHDRAWN))
        found.append((label, page.do(f"↩️ {label}", UndoWithdrawal(entry=entry))))
    for entry, account in (await organiser.struck_off(page.tx, state)).items():
        label = dotted(text.names(account.players), departure_name(t, account.status))
        found.append((label, page.do(f"↩️ {label}", organiser.Reinstate(entry=entry))))
    for n, logged in (await organiser.rejections(page.tx, state)).items():
        label = dotted(text.names(logged.players), t.context("entry's status", "turned down"))
        found.append((label, page.do(f"↩️ {label}", organiser.Reconsider(rejection=n))))
    return found


async def undo(page: PanelPage) -> Content:
    t = page.t
    shown, arrows = page.paged(await undo_buttons(page))
    correct = page.to(t("✏️ Correct"), PageName.PLAYED) if page.text.has_results else None
    last_row = [*page.back(), correct]
    if not shown:
        return t("There is no forfeit or withdrawal to undo."), keyboard(last_row)
    question = t("Which shall I take back? A match goes on from where it stopped.")
    body = lines(question, *(line for line, _ in shown))
    return body, keyboard(*([take_back] for _, take_back in shown), arrows, last_row)
