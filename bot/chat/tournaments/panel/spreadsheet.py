"""The entries and their results, for a spreadsheet."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from bot.chat.tournaments.text import MatchSnapshot, TournamentText, departure_name, private_heading
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.chat.ui.spreadsheets import csv_file
from bot.services.tournaments.payments import Takings, currencies
from bot.services.tournaments.state import TournamentState
from bot.texts import Texts
from bot.texts.markup import lines, to_plain
from bot.texts.names import clean, numbered
from bot.views.entry import EntryView, entry_view, substitutes_in
from bot.views.standings import Tally, league_tables
from engine.tournament import EntryId, PlayerId
from storage.database import Transaction
from storage.people.groups import local_time
from storage.tournaments.accounts import Account, EntryStatus

_FULL_NAME_LENGTH = 130

_Row = dict[str, object]


class Spreadsheet(Screen, kind="spreadsheet"):
    tournament: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        accounts = {
            n: a for n, a in (await tx.accounts.of(state.id)).items() if not state.is_filler(n)
        }
        day = local_time(state.tournament.opened_at, state.tournament.group).date()
        file = csv_file(t, f"briscola-{day}", _cells(t, state, accounts))
        note = t("Entries and results, one row for each entry.")
        return Rendered(lines(private_heading(t, state.tournament), note), file=file)


def _cells(
    t: Texts, state: TournamentState, accounts: Mapping[EntryId, Account]
) -> Iterator[Sequence[object]]:
    rows = [*_rows(TournamentText(t, state), accounts)]
    if units := currencies(accounts.values()):
        total = {t.context("column", "Entry"): t.context("column", "Total")}
        rows.append(total | _money(t, units, accounts.values()))
    # A column that says nothing in this tournament is left out.
    columns = [name for row in rows[:1] for name in row if any(_has(r, name) for r in rows)]
    yield columns or [t.context("column", "Entry")]
    yield from ([row.get(name, "") for name in columns] for row in rows)


def _has(row: _Row, column: str) -> bool:
    return row.get(column, "") != ""


def _rows(text: TournamentText, accounts: Mapping[EntryId, Account]) -> Iterator[_Row]:
    t, state, competition = text.t, text.state, text.state.competition
    full_names, results = _full_names(text), defaultdict(list)
    for match in map(text.match, text.match_ids()):
        if match.is_decided and match.is_full:
            result = to_plain(text.result(MatchSnapshot.of(match)))
            for entry_id in match.entries:
                results[entry_id].append(result)
    tables, teams = league_tables(text), competition.teams
    standings = {row.entry: row for table in tables for row in table.rows}
    groups = {row.entry: table.heading for table in tables for row in table.rows if tables[1:]}
    units = currencies(accounts.values())

    def name(player: PlayerId) -> str:
        return full_names.get(player) or text.name(player)

    for number, (entry, account) in enumerate(accounts.items(), 1):
        shown = entry_view(text, entry) if entry in competition.progress else None
        standing = standings.get(entry)
        place = standing.place if standing and not competition.is_finished else ""
        row: _Row = {
            t.context("column", "Entry"): number,
            t.context("column", "Place"): competition.placings.get(entry, place),
        }
        for n in range(text.entry_size):
            player = account.registered[n] if account.registered else None
            row[t.context("column", "Player {number}", number=n + 1)] = (
                name(player) if player else ""
            )
            if competition.allows_reentry:
                made = competition.entry_counts[player] if player else ""
                row[t.context("column", "Entries by player {number}", number=n + 1)] = made
        if competition.allows_reentry:
            is_reentry = shown.side.is_reentry if shown else _had_entered(accounts, entry)
            row[t.context("column", "Re-entry")] = t("yes") if is_reentry else t("no")
        tally = standing.tally if standing else None
        in_knock_out = shown.match if shown and shown.match and shown.match.is_knock_out else None
        paid_at = account.paid_at and local_time(account.paid_at, state.tournament.group)
        yield row | {
            t.context("column", "Substitutes"): ", ".join(map(name, substitutes_in(text, entry))),
            t.context("column", "Team"): text.team(teams[entry]) if entry in teams else "",
            t.context("column", "Group"): groups.get(entry, ""),
            t.context("column", "Status"): _status(text, shown, account),
            t.context("column", "Wins"): shown.wins if shown else 0,
            t.context("column", "Drawn"): (tally and tally.drawn) or "",
            **_figures(t, tally),
            t.context("column", "Last round"): in_knock_out.round_name if in_knock_out else "",
            t.context("column", "Results"): " | ".join(results[entry]),
            t.context("column", "Paid"): t("yes") if account.paid else t("no"),
            t.context("column", "Paid at"): paid_at.strftime("%Y-%m-%d %H:%M") if paid_at else "",
            t.context("column", "Taken by"): name(account.taker_id) if account.taker_id else "",
            **_money(t, units, [account]),
        }


def _figures(t: Texts, tally: Tally | None) -> _Row:
    def number(value: float) -> float:
        return int(value) if value % 1 == 0 else round(value, 2)

    has_points = tally is not None and tally.points is not None
    return {
        t.context("column", "Points"): number(tally.points or 0) if tally and has_points else "",
        t.context("column", "Score for"): number(tally.scored) if tally else "",
        t.context("column", "Score against"): number(tally.conceded)
        if tally and not has_points
        else "",
    }


def _money(t: Texts, units: Iterable[str], accounts: Collection[Account]) -> _Row:
    row: _Row = {}
    for unit in units:
        due = sum(each.fee for each in accounts if each.is_charged and each.currency == unit)
        received = Takings.of(accounts, unit).received
        row[t.context("column", "Due ({currency})", currency=unit)] = t.amount(due)
        row[t.context("column", "Received ({currency})", currency=unit)] = t.amount(received)
    return row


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
