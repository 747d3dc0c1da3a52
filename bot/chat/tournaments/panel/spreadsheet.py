"""The entries and their results, for a spreadsheet."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Mapping
from io import StringIO

from bot.chat.tournaments.standings import tie_break_name
from bot.chat.tournaments.text import TournamentText, departure_name, private_heading
from bot.chat.ui.screen import File, Reader, Rendered, Screen
from bot.services.tournaments.state import TournamentState
from bot.services.tournaments.venue import Takings
from bot.texts import Texts
from bot.texts.markup import lines, to_plain
from bot.texts.names import clean, numbered
from bot.texts.terms import group_name
from engine.bracket import EntryId, PlayerId, Stage
from engine.competition import Competition
from storage.database import Transaction
from storage.people.groups import local_time
from storage.tournaments.accounts import Account, EntryStatus

_FULL_NAME_LENGTH = 130
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


class Spreadsheet(Screen, kind="spreadsheet"):
    tournament: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        content = StringIO()
        separator = t.context("between a spreadsheet's cells: ; where decimals have a comma", ",")
        # Quoting every cell keeps a name whole, whichever separator a spreadsheet guesses.
        writer = csv.writer(content, delimiter=separator, quoting=csv.QUOTE_ALL)
        accounts = await tx.accounts.of(state.id)
        rows: list[list[object]] = [[*_columns(t, state.competition)]]
        rows += _rows(TournamentText(t, state), accounts)
        if fee := state.tournament.fee:
            _add_money(t, rows, list(accounts.values()), fee, state.tournament.currency)
        writer.writerows(map(_as_text, row) for row in rows)
        day = local_time(state.tournament.opened_at, state.tournament.group).date()
        # The byte-order mark is how Excel knows that it is UTF-8.
        file = File(f"briscola-{day}.csv", content.getvalue().encode("utf-8-sig"))
        note = t("Entries and results, one row for each entry.")
        return Rendered(lines(private_heading(t, state.tournament), note), file=file)


def _rows(text: TournamentText, accounts: Mapping[EntryId, Account]) -> Iterator[list[object]]:
    t, state, competition = text.t, text.state, text.state.competition
    full_names, places, results = _full_names(text), state.placings, defaultdict(list)
    for pairing in competition.pairings.values():
        if pairing.is_decided and len(pairing.entries) == 2:
            for entry_id in pairing.entries:
                results[entry_id].append(to_plain(text.result(pairing)))

    teams, figures = competition.teams, dict(_league_figures(t, competition))

    def name(player: PlayerId) -> str:
        return full_names.get(player) or text.name(player)

    for number, (entry, account) in enumerate(accounts.items(), 1):
        standing = competition.standings.get(entry)
        players = [c for p in account.registered for c in (name(p), competition.entry_counts[p])]
        changes = (change for change in state.history.substitutions if change.entry_id == entry)
        is_reentry = state.is_reentry(entry) if standing else _had_entered(accounts, entry)
        yield [
            number,
            local_time(account.made_at, state.tournament.group).strftime("%Y-%m-%d %H:%M"),
            *(players or [""] * 2 * text.entry_size),
            ", ".join(name(change.joining_id) for change in changes),
            t("yes") if is_reentry else t("no"),
            t("yes") if account.paid else t("no"),
            standing.wins if standing else 0,
            text.round_of(standing.pairing) if standing and standing.pairing else "",
            places.get(entry, ""),
            " | ".join(results[entry]),
            _status(text, entry, account),
            *([text.team(teams[entry]) if entry in teams else ""] if teams else []),
            *figures.get(entry, ()),
        ]


def _add_money(
    t: Texts, rows: list[list[object]], accounts: list[Account], fee: int, currency: str
) -> None:
    """Two more columns, and a last row with their totals."""
    width = len(rows[0])
    rows.append([t.context("column", "Total")])
    rows[0] += (
        t.context("column", "Due ({currency})", currency=currency),
        t.context("column", "Received ({currency})", currency=currency),
    )
    sums = (*(Takings.of(fee, account) for account in accounts), Takings.of(fee, *accounts))
    for row, takings in zip(rows[1:], sums, strict=True):
        row += (*[""] * (width - len(row)), *map(t.amount, takings))


def _league_figures(t: Texts, competition: Competition) -> Iterator[tuple[EntryId, list[object]]]:
    for table in competition.league_tables:
        group = group_name(t, table.group) if table.group else ""
        for row in table.rows:
            record = (row.played, row.won, row.drawn, row.lost, row.scored, row.conceded)
            buchholz = "" if row.buchholz is None else t.decimal(row.buchholz)
            yield row.id, [group, row.place, *record, buchholz, tie_break_name(t, row)]


def _had_entered(accounts: Mapping[EntryId, Account], entry: EntryId) -> bool:
    earlier = (a for n, a in accounts.items() if n < entry and not a.removed)
    return any(set(a.registered) & set(accounts[entry].registered) for a in earlier)


def _status(text: TournamentText, entry: EntryId, account: Account) -> str:
    t, standing = text.t, text.state.competition.standings.get(entry)
    if standing and standing.is_live:
        return t.context("entry's status", "in")
    if standing is None or account.status is EntryStatus.WITHDRAWN:
        return departure_name(t, account.status)
    if standing.stage is Stage.CHAMPION:
        return t.plural("champion", "champions", text.entry_size)
    if text.state.competition.league_tables and not (
        standing.pairing and standing.pairing.to_final is not None
    ):
        return t.context("entry's status", "finished")
    if standing.pairing and entry in standing.pairing.forfeited:
        return t.context("entry's status", "forfeited")
    return t.context("entry's status", "out")


def _full_names(text: TournamentText) -> dict[PlayerId, str]:
    people = text.state.people
    names = [
        clean(f"{person.first_name} {person.last_name}", _FULL_NAME_LENGTH) or text.name(person.id)
        for person in people.values()
    ]
    return dict(zip(people, numbered(names), strict=True))


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from working a name out as a formula."""
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\u2060", "")  # It keeps Telegram from making links, and spoils a search.
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _columns(t: Texts, competition: Competition) -> list[str]:
    players = [
        column
        for n in range(1, competition.settings.entry_size + 1)
        for column in (
            t.context("column", "Player {number}", number=n),
            t.context("column", "Entries by player {number}", number=n),
        )
    ]
    league = [
        t.context("column", "Group"),
        t.context("column", "Place in the standings"),
        t.context("column", "Played"),
        t.context("column", "Won"),
        t.context("column", "Drawn"),
        t.context("column", "Lost"),
        t.context("column", "Score for"),
        t.context("column", "Score against"),
        t.context("column", "Buchholz"),
        t.context("column", "Tie settled"),
    ]
    return [
        t.context("column", "Entry"),
        t.context("column", "Time"),
        *players,
        t.context("column", "Substitutes"),
        t.context("column", "Re-entry"),
        t.context("column", "Paid"),
        t.context("column", "Wins"),
        t.context("column", "Last round"),
        t.context("column", "Place"),
        t.context("column", "Results"),
        t.context("column", "Status"),
        *[t.context("column", "Team")] * bool(competition.teams),
        *league * bool(competition.league_tables),
    ]
