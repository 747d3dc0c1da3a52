"""Reads a list's rows: the entries that are certain, those in doubt, and what is left out."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from bot.reading.columns import MOST_TITLES, Columns, Table, find_header, is_header, is_heading
from bot.reading.files import Row
from bot.reading.names import latin_words
from bot.reading.partners import NUMBERING, LineFault, UnreadableLine, may_be_name, read_entry

# None of these words is anybody's surname.
_TITLE = re.compile(
    r"(?i)\b(?:torneo|briscola|iscritt[ie]|iscrizioni|elenco|partecipanti|coppie|giocatori|trofeo"
    r"|memorial|campionato|edizione|tournament|entries|entrants|players|pairs|league|festival"
    r"|(?:sagra|festa|palio|coppa) d(?:i|el\w*|ei|egli)|(?<!\d )20\d\d(?! \d))\b|^(?:#|```)|:$"
)
_NOTE = re.compile(
    r"(?i)\b(?:definire|confermare|decidere|riserv[ae]|forse|cerca|grazie|saluti|ciao|tb[acd]"
    r"|confirm\w*|reserves?|maybe|thanks?|regards)\b|[?!]"
)
_SMALL_WORD = re.compile(r" (?!(?:d[aeiou]\w{0,3}|l[aeio]|v[ao]n|[ae]l|bin|[ey])\b)[a-z]")
_FEWEST_FOR_A_LONE_TEAM = 5  # In a shorter list, one team is nothing odd.


class ListedEntry(NamedTuple):
    line: int
    names: tuple[str, ...]
    team: str | None = None
    text: str = ""


class UnreadLine(NamedTuple):
    line: int
    text: str
    fault: LineFault


class EntryList(NamedTuple):
    """What a list says, and what was left out of it. Lines are numbered from 1."""

    entries: tuple[ListedEntry, ...] = ()
    doubts: tuple[ListedEntry, ...] = ()  # The lines that are unlike the rest.
    unread: tuple[UnreadLine, ...] = ()
    titles: tuple[str, ...] = ()  # The lines taken for a title or a header.
    columns: Columns = Columns()
    labels: tuple[tuple[int, str], ...] = ()  # Each column of words, and its first cell.


def identity(name: str) -> tuple[str, ...]:
    """Returns what the spellings of one name have in common."""
    return tuple(sorted(latin_words(name)))


def read_rows(rows: Sequence[Row], size: int, picked: Columns | None = None) -> EntryList:
    """Reads entries of `size` players, from the columns that were picked or else the likeliest."""
    header = find_header(rows)
    above = rows[: rows.index(header)] if header else rows[:-1][:MOST_TITLES]
    titles = [*takewhile(lambda row: _is_title(row, size, has_header=bool(header)), above)]
    titles += [header] if header else []
    body = [row for row in rows if row.cells not in (title.cells for title in titles)]
    in_columns = {
        row for row in body if len(row.cells) > 1 and (header or not _is_prose(row, size))
    }
    table = Table(header, sorted(in_columns), size)
    columns = picked or table.likeliest()
    is_one_each = size == 1 and any(map(is_header, titles))
    read, unread, spellings = [], [], dict[tuple[str, ...], str]()
    for row in body:
        try:
            if row in in_columns:
                names, team = table.entry(row, columns)
            else:
                names, team = read_entry(row.text.split(";"), size, apart=is_one_each)
        except UnreadableLine as error:
            unread.append(UnreadLine(row.number, row.text, error.fault))
            continue
        team = team and spellings.setdefault(identity(team), team)  # "BORGO" is "Borgo".
        read.append(ListedEntry(row.number, names, team, row.text))
    odd = {each.line for each in _unlike_the_rest(read)} | {row.number for row in table.suspects}
    return EntryList(
        tuple(entry for entry in read if entry.line not in odd),
        tuple(entry for entry in read if entry.line in odd),
        tuple(unread),
        tuple(row.text.strip(" ;,") for row in titles),
        columns,
        table.labels(),
    )


def _is_title(row: Row, size: int, *, has_header: bool) -> bool:
    text = re.sub(r"\(.*\)", "", row.text).strip(" ;,")
    cells = [*filter(may_be_name, row.cells)]
    if has_header and "&" not in text:
        return True
    if len(cells) > 1 and ", " not in text:
        return bool(_TITLE.search(cells[0]))
    is_wordy = row.number == 1 and len(text.split()) > 3 and "&" not in text and text[0].isalpha()
    return bool(is_header(row) or _TITLE.search(text) or (is_wordy and not _is_entry(text, size)))


def _is_prose(row: Row, size: int) -> bool:
    """Returns whether its commas are a sentence's, as in "Rossi, Neri e Verdi"."""
    return row.text == ", ".join(row.cells) and _is_entry(row.text, size)


def _is_entry(text: str, size: int) -> bool:
    try:
        return bool(read_entry([text], size))
    except UnreadableLine:
        return False


def _unlike_the_rest(read: Sequence[ListedEntry]) -> Iterator[ListedEntry]:
    """Yields the entries that hold a note or a heading, or differ from most of the others."""
    words = {each: " ".join((*each.names, each.team or "")) for each in read}
    yield from (each for each in read if _NOTE.search(words[each]))
    yield from (each for each in read[:1] if any(is_heading(n) for n in each.names if n.isalpha()))
    in_small_letters = [each for each in read if _SMALL_WORD.search(words[each])]
    if 2 * len(in_small_letters) <= len(read):
        yield from in_small_letters
    with_team = [each for each in read if each.team]
    if len(with_team) == 1 and len(read) >= _FEWEST_FOR_A_LONE_TEAM:
        yield from with_team
    unnumbered = [each for each in read if NUMBERING.sub("", each.text) == each.text]
    if len(unnumbered) == 1 and len(read) > 2:
        yield from unnumbered
    if len(read) > 3 and len(read[0].names) == 1:  # Any title reads as one player's name.
        top, second, last = read[0].line, read[1].line, read[-1].line
        if second > top + 1 and last - second == len(read) - 2:
            yield read[0]
