"""Reads a list of entries, pasted or in a file. Every line that is not entered is accounted for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.reading.columns import (
    Columns,
    cell_of,
    find_columns,
    is_header,
    is_heading,
)
from bot.reading.files import Row, rows_of, sheets_of
from bot.reading.names import latin_words
from bot.reading.partners import (
    NUMBERING,
    LineFault,
    UnreadableLine,
    may_be_name,
    read_entry,
)

_MOST_TITLES = 10
_TITLE = re.compile(
    r"\b(?:torneo|briscola|iscritt[ie]|iscrizioni|elenco|lista|partecipanti|coppie|giocatori|sagra"
    r"|trofeo|memorial|campionato|palio|edizione|festa (?:d\w+|patronale)|tournament|entries"
    r"|entrants|players|pairs|list|cup|league|festival)\b|(?<!\d )\b20\d\d\b(?! \d{3})"
)


@dataclass(frozen=True, slots=True)
class ListedEntry:
    line: int
    names: tuple[str, ...]
    team: str | None = None


@dataclass(frozen=True, slots=True)
class UnreadLine:
    line: int
    text: str
    fault: LineFault


@dataclass(frozen=True, slots=True)
class RepeatedName:
    name: str
    lines: tuple[int, ...]  # Only one, if the other is in the tournament already.


@dataclass(frozen=True, slots=True)
class EntryList:
    """What a list says, and what was left out of it. Lines are numbered from 1."""

    entries: tuple[ListedEntry, ...] = ()
    unread: tuple[UnreadLine, ...] = ()
    titles: tuple[str, ...] = ()  # The lines taken for a title.
    unused_columns: tuple[str, ...] = ()  # The first cell of each unexplained column of words.
    sheet: str | None = None  # The one that was read, if several had something in them.

    def repeated(self, entered: Iterable[str] = ()) -> list[RepeatedName]:
        """The names that are listed twice, or listed and among those `entered` before."""
        known = set(map(identity, entered))
        found = defaultdict(list)
        for entry in self.entries:
            for name in entry.names:
                found[identity(name)].append((name, entry.line))
        return [
            RepeatedName(uses[0][0], tuple(line for _, line in uses))
            for spelling, uses in found.items()
            if len(uses) > 1 or spelling in known
        ]


def read_text(text: str, size: int) -> EntryList:
    """Reads entries of `size` players. Raises UnreadableList."""
    return _read(rows_of(text), size)


def read_file(name: str, content: bytes, size: int) -> EntryList:
    """Reads entries of `size` players, from the sheet that has most. Raises UnreadableList."""
    lists = {sheet: _read(rows, size) for sheet, rows in sheets_of(name, content).items() if rows}
    if not lists:
        return EntryList()
    best = max(lists, key=lambda sheet: len(lists[sheet].entries))
    return replace(lists[best], sheet=best if len(lists) > 1 else None)


def identity(name: str) -> tuple[str, ...]:
    """What the spellings of one name have in common."""
    return tuple(sorted(latin_words(name)))


def _read(rows: list[Row], size: int) -> EntryList:
    header = _header(rows)
    start = rows.index(header) if header else _count_titles(rows, size)
    titles = tuple(row.text.strip(" ;,") for row in rows[:start])
    rows = [row for row in rows[start:] if not header or row.cells != header.cells]
    table = rows if header else _table(rows)
    columns = find_columns(header, table, size) if table else None
    in_columns = {row.number for row in table if row.delimiter}
    entries, unread = [], []
    for row in rows:
        try:
            if columns and row.number in in_columns:
                entries.append(_from_columns(row, columns, size))
            else:
                entries.append(_from_line(row, size))
        except UnreadableLine as error:
            # A form's unused rows have only their numbers, and a ruled line has nothing.
            if not re.fullmatch(r"[\W_]*(?:\d{1,3}[\W_]*)?", row.text):
                unread.append(UnreadLine(row.number, row.text, error.fault))
    unused = (
        next(filter(may_be_name, (cell_of(row, column) for row in table)))
        for column in (columns.unexplained if columns else ())
    )
    return EntryList(_with_one_spelling(entries), tuple(unread), titles, tuple(unused))


def _with_one_spelling(entries: list[ListedEntry]) -> tuple[ListedEntry, ...]:
    """A team is spelled as it first was, so that "BORGO" and "Borgo." are not two."""
    first: dict[tuple[str, ...], str] = {}
    return tuple(
        replace(
            entry, team=entry.team and first.setdefault(tuple(latin_words(entry.team)), entry.team)
        )
        for entry in entries
    )


def _header(rows: list[Row]) -> Row | None:
    """The last of the headers at the top, unless it is an entry, as "Player 1, Player 2" may be."""
    top = [row for row in rows[: _MOST_TITLES + 1] if is_header(row)]
    shapes = {row.text: re.sub(r"\d", "", row.text) for row in top}
    if not top or len(set(shapes.values())) < len(shapes):
        return None
    header = max(top, key=lambda row: sum(map(is_heading, row.cells)))
    is_clear = sum(map(is_heading, header.cells)) > 1
    above = rows[: rows.index(header)]
    return header if is_clear or all(sum(map(bool, row.cells)) == 1 for row in above) else None


def _count_titles(rows: list[Row], size: int) -> int:
    for count, row in enumerate(rows[:_MOST_TITLES]):
        if not _is_title(row, rows[count + 1 :], size):
            return count
    return 0


def _is_title(row: Row, below: Sequence[Row], size: int) -> bool:
    is_table_row = row.delimiter != ", " and sum(map(bool, row.cells)) > 1
    if not below or (is_table_row and len(row.cells) == _usual_width(below)):
        return False
    if _is_numbered(row) and not _TITLE.search(" ".join(latin_words(row.text))):
        return False
    text = re.sub(r"\(.*\)", "", row.text).strip(" ;,")
    if _TITLE.search(" ".join(latin_words(text))) or re.search(r"^(?:#|```)|:$", text):
        return True
    if is_heading(text):
        return not is_heading(below[0].text)
    try:
        _from_line(row, size)
    except UnreadableLine as error:
        is_set_apart = below[0].number > row.number + 1 or all(map(_is_numbered, below))
        is_wordy = error.fault is LineFault.TOO_FEW_NAMES and len(text.split()) > 3
        return is_set_apart or is_wordy
    return len(below) > 1 and all(map(_is_numbered, below))


def _is_numbered(row: Row) -> bool:
    return NUMBERING.sub("", row.text) != row.text or row.cells[0].isdigit()


def _table(rows: list[Row]) -> list[Row]:
    """The rows that are in columns, if most are. Otherwise each line is read by itself."""
    delimiters = Counter(row.delimiter for row in rows if row.delimiter not in ("", ", "))
    for delimiter, count in delimiters.most_common(1):
        if 2 * count > len(rows) and (count > 1 or len(rows[0].cells) > 3):
            table = [row for row in rows if row.delimiter == delimiter]
            width = _usual_width(table)
            return [row for row in table if len(row.cells) == width]
    return []


def _usual_width(rows: Sequence[Row]) -> int:
    return max(Counter(len(row.cells) for row in rows).most_common(1), default=(0, 0))[0]


def _from_columns(row: Row, columns: Columns, size: int) -> ListedEntry:
    cells = [
        " ".join(filter(may_be_name, (cell_of(row, column) for column in player)))
        for player in columns.players
    ]
    team = "" if columns.team is None else cell_of(row, columns.team)
    is_team = may_be_name(team) or team.isalnum()  # A team may be called 1.
    if len(cells) > 1 and sum(map(bool, cells)) == 1 < size:
        # With the partner's cell empty, "Anna-Maria" or "Rossi, Mario" is one person.
        cells = [*filter(None, cells)]
        if not re.search(r"[&+/]|\s(?:e|and|[-–])\s", cells[0]):
            raise UnreadableLine(LineFault.TOO_FEW_NAMES)
    return ListedEntry(row.number, *read_entry(cells, size, team if is_team else ""))


def _from_line(row: Row, size: int) -> ListedEntry:
    if row.delimiter == ", ":
        return ListedEntry(row.number, *read_entry([", ".join(row.cells)], size))
    try:
        return ListedEntry(row.number, *read_entry(row.cells, size))
    except UnreadableLine:
        if row.delimiter != "," or size == 1:
            raise
        return ListedEntry(row.number, *read_entry([", ".join(row.cells)], size))
