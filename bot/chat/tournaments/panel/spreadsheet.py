"""The entries and their results, for a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from bot.chat.tournaments.text import MatchSnapshot, TournamentText, departure_name, private_heading
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.chat.ui.spreadsheets import csv_file
from bot.services.tournaments.state import TournamentState
from bot.services.tournaments.venue import Takings
from bot.texts import Texts
from bot.texts.markup import lines, to_plain
from bot.texts.names import clean, numbered
from bot.views.entry import EntryView, entry_view, substitutes_in
from bot.views.standings import league_tables
from engine.tournament import Competition, EntryId, PlayerId
from storage.database import Transaction
from storage.people.groups import local_time
from storage.tournaments.accounts import Account, EntryStatus

_FULL_NAME_LENGTH = 130


class Spreadsheet(Screen, kind="spreadsheet"):
    tournament: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        accounts = await tx.accounts.of(state.id)
        rows: list[list[object]] = [[*_columns(t, state.competition)]]
        rows += _rows(TournamentText(t, state), accounts)
        if fee := state.tournament.settings.fee:
            _add_money(t, rows, list(accounts.values()), fee, state.tournament.settings.currency)
        day = local_time(state.tournament.opened_at, state.tournament.group).date()
        file = csv_file(t, f"briscola-{day}", rows)
        note = t("Entries and results, one row for each entry.")
        return Rendered(lines(private_heading(t, state.tournament), note), file=file)


def _rows(text: TournamentText, accounts: Mapping[EntryId, Account]) -> Iterator[list[object]]:
    t, state, competition = text.t, text.state, text.state.competition
    full_names, places, results = _full_names(text), state.competition.placings, defaultdict(list)
    for match in map(text.match, text.match_ids()):
        if match.is_decided and match.is_full:
            result = to_plain(text.result(MatchSnapshot.of(match)))
            for entry_id in match.entries:
                results[entry_id].append(result)

    teams, figures = competition.teams, dict(_league_figures(text))

    def name(player: PlayerId) -> str:
        return full_names.get(player) or text.name(player)

    for number, (entry, account) in enumerate(accounts.items(), 1):
        shown = entry_view(text, entry) if entry in competition.progress else None
        players = [c for p in account.registered for c in (name(p), competition.entry_counts[p])]
        is_reentry = shown.side.is_reentry if shown else _had_entered(accounts, entry)
        yield [
            number,
            local_time(account.made_at, state.tournament.group).strftime("%Y-%m-%d %H:%M"),
            *(players or [""] * 2 * text.entry_size),
            ", ".join(map(name, substitutes_in(text, entry))),
            t("yes") if is_reentry else t("no"),
            t("yes") if account.paid else t("no"),
            shown.wins if shown else 0,
            shown.match.round_name if shown and shown.match else "",
            places.get(entry, ""),
            " | ".join(results[entry]),
            _status(text, shown, account),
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


def _league_figures(text: TournamentText) -> Iterator[tuple[int | None, list[object]]]:
    for table in league_tables(text):
        for row in table.rows:
            assert row.tally is not None
            *counts, buchholz = row.tally
            total = "" if buchholz is None else text.t.decimal(buchholz)
            yield row.entry, [table.heading, row.place, *counts, total, row.tie_break]


def _had_entered(accounts: Mapping[EntryId, Account], entry: EntryId) -> bool:
    earlier = (a for n, a in accounts.items() if n < entry and not a.removed)
    return any(set(a.registered) & set(accounts[entry].registered) for a in earlier)


def _status(text: TournamentText, entry: EntryView | None, account: Account) -> str:
    t = text.t
    if entry and entry.is_live:
        return t.context("entry's status", "in")
    if entry is None or account.status is EntryStatus.WITHDRAWN:
        return departure_name(t, account.status)
    if entry.is_champion:
        return t.plural("champion", "champions", text.entry_size)
    last = entry.match
    if text.state.competition.standings and not (last and last.is_knock_out):
        return t.context("entry's status", "finished")
    if last and any(side.entry == entry.id and side.forfeits for side in last.sides):
        return t.context("entry's status", "forfeited")
    return t.context("entry's status", "out")


def _full_names(text: TournamentText) -> dict[PlayerId, str]:
    people = text.state.people
    names = [
        clean(f"{person.first_name} {person.last_name}", _FULL_NAME_LENGTH) or text.name(person.id)
        for person in people.values()
    ]
    return dict(zip(people, numbered(names), strict=True))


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
        *league * bool(competition.standings),
    ]
