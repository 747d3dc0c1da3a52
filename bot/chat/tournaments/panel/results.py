"""The panel's pages for entering and correcting results."""

from bot.chat.tournaments.buttons import PageName
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.room.pad import deciding, said_by, score_question, score_rows
from bot.chat.tournaments.room.tables import table_line
from bot.chat.tournaments.text import at_most
from bot.chat.ui.buttons import Button, in_rows, keyboard
from bot.services.tournaments import scores
from bot.services.tournaments.revisions import ClearResult, UndoForfeit
from bot.texts.markup import bold, dotted, folded, italic, lines
from bot.views.match import MatchView
from bot.views.room import called_matches, forfeited_matches
from engine.tournament import Match, Status

_MOST_SCORES = 9  # Beside the keypad, Back, and Forfeit or Not played.
_MOST_TABLES_LISTED = 16
_FEW_TABLES = 3


def results_button(page: PanelPage) -> Button | None:
    is_useful = scores.reportable(page.state) or page.text.has_results
    return page.to(page.t("✍️ Results"), PageName.RESULTS) if is_useful else None


def first_tables(page: PanelPage, most: int) -> Content:
    """Lists the tables in play, with a button to the scores of those that were called first."""
    t, called = page.t, called_matches(page.text)
    shown = sorted(called[: max(most, 0)], key=lambda match: match.table_number or 0)
    every = sorted(called, key=lambda match: match.table_number or 0)
    others = len(called) - len(shown)
    listed = lines(*at_most(t, _MOST_TABLES_LISTED, [_match_line(page, match) for match in every]))
    notes = (
        italic(t("Tap a table to enter its score.")) if shown else None,
        italic(t("More tables, under Results: {count}.", count=others)) if others else None,
    )
    # A tall panel would push the answer to a typed score off the screen.
    is_tall = len(called) > _FEW_TABLES
    rows = in_rows([_match_button(page, match) for match in shown], 2 if is_tall else 1)
    return lines(folded(listed) if is_tall else listed or None, *notes), keyboard(*rows)


def _match_line(page: PanelPage, match: MatchView) -> str:
    if match.table_number is None:
        return page.text.line_with_round(match)
    return table_line(page.text, match, page.now)


def _short(page: PanelPage, match: MatchView, between: str = "–") -> str:
    """Returns a match's label for a button, which has room for two names."""
    if match.sides[2:]:
        return ", ".join(side.name for side in match.sides[:2]) + "…"
    named, name = page.text.entry_names, page.text.name
    return f" {between} ".join(named.get(s.entry or 0) or name(s.players[0]) for s in match.sides)


def _match_button(page: PanelPage, match: MatchView, sign: str = "") -> Button:
    where = None if match.table_number is None else str(match.table_number)
    later = None if match.is_in_play else match.round_name
    return page.to(sign + dotted(where, _short(page, match), later), PageName.SCORE, match.id)


async def results(page: PanelPage) -> Content:
    t, reports = page.t, await page.tx.reports.of(page.state.id)
    if not (matches := scores.reportable(page.state)):
        return await played(page)
    some, arrows = page.paged(sorted(matches, key=lambda match: match.id not in reports))
    shown = [page.text.match(match.id) for match in some]
    rows = ([_match_button(page, match, "❓ " * (match.id in reports))] for match in shown)
    correct = page.to(t("✏️ Correct"), PageName.PLAYED) if page.text.has_results else None
    body = lines(
        bold(t("✍️ Results")),
        *(_match_line(page, match) for match in shown),
        "",
        t("Tap a match, and then its score."),
        t("❓ has a report that waits.") if reports else None,
        italic(
            t("Or type: /result 3 6 3 0 -3 -6")
            if shown[0].sides[2:]
            else t("Or type: /result Rossi 2-1 Bianchi")
        ),
    )
    return body, keyboard(*rows, arrows, [*page.back(), correct])


async def played(page: PanelPage) -> Content:
    t, text = page.t, page.text
    some, arrows = page.paged(scores.correctable(page.state))
    shown = [text.match(match.id) for match in some]
    labels = {m.id: _short(page, m, text.margin(m.scores) if m.scores else "🏳") for m in shown}
    rows = ([page.to(label, PageName.SCORE, match_id)] for match_id, label in labels.items())
    listed = map(text.line_with_round, shown)
    note = t("Which result shall I correct?") if shown else t("No match has a result yet.")
    back = page.back(PageName.RESULTS if scores.reportable(page.state) else PageName.MAIN)
    return lines(bold(note), *listed), keyboard(*rows, arrows, back)


async def score(page: PanelPage) -> Content:
    t, state = page.t, page.state
    match = state.competition.matches.get(page.subject)
    if match is None or not match.is_complete:
        return await results(page)
    pick = deciding(state, match)
    reports = (await page.tx.reports.of(state.id)).get(match.id, ())
    body = lines(score_question(page.text, match, pick), *(said_by(page.text, r) for r in reports))
    is_on = page.text.match(match.id).is_in_play
    forfeit = page.to(t("🏳 Forfeit"), PageName.MATCH, match.id) if is_on else None
    back = page.back(PageName.PLAYED if match.is_decided else PageName.RESULTS)
    rows = score_rows(page.text, pick, _MOST_SCORES)
    return body, keyboard(*rows, [*back, forfeit or _not_played_button(page, match)])


def _not_played_button(page: PanelPage, match: Match) -> Button | None:
    label = page.t("↩️ Not played")
    if match.status is Status.PLAYED:
        return page.do(label, ClearResult.of(match))
    may_undo = any(each.id == match.id for each in forfeited_matches(page.text))
    return page.do(label, UndoForfeit(match=match.id)) if may_undo else None
