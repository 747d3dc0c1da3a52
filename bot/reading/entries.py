"""Reads a list's rows: the entries that are certain, those in doubt, and what is left out."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from bot.reading.columns import (
    MOST_TITLES,
    ColumnReader,
    Columns,
    find_header,
    is_header,
    is_heading,
)
from bot.reading.names import latin_words
from bot.reading.partners import NUMBERING, LineFault, UnreadableLine, may_be_name, read_entry
from bot.reading.rows import Row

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
_OCCASION = re.compile(
    r"(?i)\b(?:bar|circolo|club|oratorio|pro loco|serata|gara|baraonda|chiamata|night|evening|cup"
    r"|(?:lune|marte|mercole|giove|vener)d[iì]|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_PARTICLES = r"(?:d[aeiou]\w{0,3}|l[aeio]|v[ao]n|[ae]l|bin|[ey])"  # As in "Della Valle".
_PARTICLE = re.compile(rf"(?i)\b{_PARTICLES} ")
_SMALL_WORD = re.compile(rf" (?!{_PARTICLES}\b)[a-z]")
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
    reader = ColumnReader(header, sorted(in_columns), size)
    columns = picked or reader.likeliest()
    is_one_each = size == 1 and any(map(is_header, titles))
    read, unread, spellings = [], [], dict[tuple[str, ...], str]()
    for row in body:
        try:
            if row in in_columns:
                names, team = reader.entry(row, columns)
            else:
                names, team = read_entry(row.text.split(";"), size, apart=is_one_each)
        except UnreadableLine as error:
            unread.append(UnreadLine(row.number, row.text, error.fault))
            continue
        team = team and spellings.setdefault(identity(team), team)  # "BORGO" is "Borgo".
        read.append(ListedEntry(row.number, names, team, row.text))
    odd = {each.line for each in _unlike_the_rest(read)} | {row.number for row in reader.suspects}
    merged = _teams_above(read) if columns.team is not None else {}
    read = [each._replace(team=merged.get(each.line, each.team)) for each in read]
    odd |= merged.keys()
    return EntryList(
        tuple(entry for entry in read if entry.line not in odd),
        tuple(entry for entry in read if entry.line in odd),
        tuple(unread),
        tuple(row.text.strip(" ;,") for row in titles),
        columns,
        reader.labels(),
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


def _teams_above(read: Sequence[ListedEntry]) -> dict[int, str]:
    """Returns the team above each line that has none, if the teams' cells may have been merged.

    An .ods or a CSV gives a merged cell to its first row alone, so each team is named once.
    """
    teams = [each.team for each in read if each.team]
    if not (read and read[0].team) or len(set(teams)) < len(teams):
        return {}
    found, team = {}, read[0].team
    for each in read:
        team = each.team or team
        if not each.team:
            found[each.line] = team
    return found


def _may_head_singles(first: ListedEntry, rest: Sequence[ListedEntry]) -> bool:
    """Returns whether the first line stands out, since any title reads as one player's name."""
    name, others = first.names[0], [each.names[0] for each in rest]
    lengths = [len(_PARTICLE.sub("", each).split()) for each in (name, *others)]
    is_apart = rest[0].line > first.line + 1 and rest[-1].line - rest[0].line == len(rest) - 1
    return bool(
        is_apart
        or _OCCASION.search(name)
        or lengths[0] >= 2 * max(lengths[1:])
        or (name.isupper() and not any(map(str.isupper, others)))
        or (re.search(r"\d", name) and not re.search(r"\d", "".join(others)))
    )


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
    if len(read) > 3 and len(read[0].names) == 1 and _may_head_singles(read[0], read[1:]):
        yield read[0]
