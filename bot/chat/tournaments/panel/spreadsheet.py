"""The entries and their results, for a spreadsheet."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Mapping
from io import StringIO

from bot.chat.tournaments.text import TournamentText, private_heading
from bot.chat.ui.screen import File, Reader, Rendered, Screen
from bot.services.tournaments.state import TournamentState
from bot.texts import Texts
from bot.texts.markup import lines, to_plain
from bot.texts.names import clean, numbered
from engine.bracket import EntryId, PlayerId, placings
from storage.database import Transaction
from storage.people.groups import local_time
from storage.tournaments.brackets import Account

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
        writer.writerow(_columns(t))
        rows = _rows(TournamentText(t, state), await tx.brackets.accounts(state.id))
        writer.writerows(map(_as_text, row) for row in rows)
        day = local_time(state.tournament.opened_at, state.tournament.group).date()
        # The byte-order mark is how Excel knows that it is UTF-8.
        file = File(f"briscola-{day}.csv", content.getvalue().encode("utf-8-sig"))
        note = t("Entries and results, one row for each entry.")
        return Rendered(lines(private_heading(t, state.tournament), note), file=file)


def _rows(text: TournamentText, accounts: Mapping[EntryId, Account]) -> Iterator[list[object]]:
    t, bracket = text.t, text.state.bracket
    names, places, results = _full_names(text), placings(bracket), defaultdict(list)
    for pairing in bracket.pairings.values():
        if pairing.is_decided and len(pairing.entries) == 2:
            for entry_id in pairing.entries:
                results[entry_id].append(to_plain(text.result(pairing)))
    for number, standing in enumerate(bracket.standings.values(), 1):
        entry, account = standing.entry, accounts[standing.entry.id]
        yield [
            number,
            local_time(account.made_at, text.state.tournament.group).strftime("%Y-%m-%d %H:%M"),
            *(c for p in entry.registered for c in (names[p], bracket.entry_counts[p])),
            ", ".join(names[p] for p in entry.players if p not in entry.registered),
            t("yes") if standing.is_reentry else t("no"),
            t("yes") if account.paid else t("no"),
            standing.wins,
            text.round_of(standing.pairing) if standing.pairing else "",
            places.get(entry.id, ""),
            " | ".join(results[entry.id]),
        ]


def _full_names(text: TournamentText) -> dict[PlayerId, str]:
    people = text.state.people
    names = [
        clean(f"{person.first_name} {person.last_name}", _FULL_NAME_LENGTH) or text.name(person.id)
        for person in people.values()
    ]
    short = {p: text.name(p) for entry in text.state.bracket.entries for p in entry.players}
    return short | dict(zip(people, numbered(names), strict=True))


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from working a name out as a formula."""
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\u2060", "")  # It keeps Telegram from making links, and spoils a search.
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _columns(t: Texts) -> list[str]:
    return [
        t.context("column", "Entry"),
        t.context("column", "Time"),
        t.context("column", "Player 1"),
        t.context("column", "Entries by player 1"),
        t.context("column", "Player 2"),
        t.context("column", "Entries by player 2"),
        t.context("column", "Substitutes"),
        t.context("column", "Re-entry"),
        t.context("column", "Paid"),
        t.context("column", "Wins"),
        t.context("column", "Last round"),
        t.context("column", "Place"),
        t.context("column", "Results"),
    ]
