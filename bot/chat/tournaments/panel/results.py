"""The panel's pages for entering and correcting results."""

from bot.chat.tournaments.buttons import Page
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.room.pad import deciding, said_by, score_question, score_rows
from bot.chat.tournaments.room.tables import table_line
from bot.chat.ui.buttons import Button, keyboard
from bot.services.tournaments import scores
from bot.texts.markup import bold, dotted, italic, lines
from engine.bracket import Pairing, Status

_SCORES_BESIDE_THE_FORFEIT = 9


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
    margins = {p.id: text.margin(totals) if (totals := text.score(p)) else "🏳" for p in shown}
    rows = ([page.to(_short(page, p, margins[p.id]), Page.SCORE, p.id)] for p in shown)
    listed = [text.match_with_round(pairing) for pairing in shown]
    note = t("Which result shall I correct?") if shown else t("No match has a result yet.")
    back = page.back(Page.RESULTS if scores.reportable(page.state) else Page.MAIN)
    return lines(bold(note), *listed), keyboard(*rows, arrows, back)


async def score(page: PanelPage) -> Content:
    t, state = page.t, page.state
    pairing = state.competition.pairings.get(page.at.subject or 0)
    if pairing is None or len(pairing.entries) != 2:
        return await results(page)
    pick = deciding(state, pairing)
    reports = (await page.tx.reports.of(state.id)).get(pairing.id, ())
    body = lines(
        score_question(page.text, pairing, pick), *(said_by(page.text, r) for r in reports)
    )
    is_on = pairing.status is Status.IN_PLAY
    forfeit = page.to(t("🏳 Forfeit"), Page.MATCH, pairing.id) if is_on else None
    back = page.back(Page.PLAYED if pairing.is_decided else Page.RESULTS)
    rows = score_rows(page.text, pick, _SCORES_BESIDE_THE_FORFEIT + (not is_on))
    return body, keyboard(*rows, [*back, forfeit])
