"""Works out which columns of a list hold the players and the team."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.reading.files import Row
from bot.reading.names import latin_words
from bot.reading.partners import UnreadableLine, may_be_name, read_entry


class _Role(Enum):
    """What a column's heading says that it holds. Of two words, the earlier role wins."""

    OTHER = auto()
    TEAM = auto()
    ENTRY = auto()
    SURNAME = auto()
    NAME = auto()
    PLAYER = auto()


_HEADINGS = {
    _Role.OTHER: "n nr no num numero number id pos tel telefono cell cellulare phone mobile email "
    "mail contatto contact note notes quota fee pagato paid data date timestamp tavolo table "
    "indirizzo address tessera eta age firma",
    _Role.TEAM: "squadra squadre team teams contrada rione quartiere sestiere frazione district "
    "circolo club societa",
    _Role.ENTRY: "coppia coppie pair pairs couple terna terne trio entry entries giocatori players "
    "nomi names partecipanti iscritti",
    _Role.SURNAME: "cognome surname last lastname family",
    _Role.NAME: "nome name firstname given",
    _Role.PLAYER: "giocatore giocatrice player partner compagno compagna socio nominativo "
    "partecipante participant iscritto concorrente capitano captain",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_FILLER = re.compile(
    r"[abceo]|and|del|della|di|of|prim[oa]|second[oa]?|terz[oa]|first|third|full|st|nd|rd"
)


@dataclass(frozen=True, slots=True)
class Columns:
    """Where things stand in a row, counted from 0."""

    players: tuple[tuple[int, ...], ...]  # A name may be spread over two cells.
    team: int | None = None
    unexplained: tuple[int, ...] = ()  # Columns of words that were left out with no heading's say.


def cell_of(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def is_heading(cell: str) -> bool:
    return _role(cell) is not None


def is_header(row: Row) -> bool:
    roles = [_role(cell) for cell in row.cells if latin_words(cell) or cell == "#"]
    known = [role for role in roles if role]
    if len(roles) < 2 or not known:
        return False
    if set(known) == {_Role.OTHER}:  # An entry's row may say "paid" and "no".
        return len(known) > 1 and not any(map(str.isdigit, row.text)) and roles[0] is not None
    return len(known) > 1 or roles[0] is not None


def find_columns(header: Row | None, rows: Sequence[Row], size: int) -> Columns:
    """By the header where it names the players' columns, and else by what the rows hold."""
    roles = dict(enumerate(map(_role, header.cells))) if header else {}
    wordy = [n for n in range(max(len(row.cells) for row in rows)) if _words_in(rows, n)]
    team = next((n for n in roles if roles[n] is _Role.TEAM), None)
    players = _headed_players(roles)
    whole = [(n,) for n in wordy if roles.get(n) is _Role.ENTRY]
    if len(players) >= size:
        return Columns(tuple(players), team)
    for column in (*whole, *players):
        if _holds_entries(rows, column[0], size):
            return Columns((column,), team)
    free = [n for n in wordy if roles.get(n) not in (_Role.OTHER, _Role.TEAM)]
    if not free and team is not None:  # "Team" may well mean the pair.
        return Columns(((team,),))
    if any(len(player) > 1 for player in players):
        return Columns(tuple(players), team)
    likely = sorted(free, key=lambda n: (not roles.get(n), not _looks_like_names(rows, n)))
    count = 1 if likely and _holds_entries(rows, likely[0], size) else size
    chosen = likely[:count]
    missing = ((),) * (count - len(chosen))
    left_out = tuple(n for n in free if n not in chosen)
    return Columns((*((n,) for n in sorted(chosen)), *missing), team, left_out)


def _role(cell: str) -> _Role | None:
    if cell == "#":
        return _Role.OTHER
    words = [
        w for w in re.findall("[a-z]+", " ".join(latin_words(cell))) if not _FILLER.fullmatch(w)
    ]
    roles = {_ROLES.get(word) for word in words}
    if None in roles:
        return _Role.OTHER if _ROLES.get(words[0]) is _Role.OTHER else None
    if {"nome", "cognome"} <= set(words) or {"name", "surname"} <= set(words):
        return _Role.PLAYER
    return next((role for role in _Role if role in roles), None)


def _headed_players(roles: dict[int, _Role | None]) -> list[tuple[int, ...]]:
    """A first name's column and the surname's next to it make one player."""
    players: list[tuple[int, ...]] = []
    for column, role in roles.items():
        if players[-1:] == [(column - 1,)] and {role, roles[column - 1]} == {
            _Role.NAME,
            _Role.SURNAME,
        }:
            players[-1] += (column,)
        elif role in (_Role.NAME, _Role.SURNAME, _Role.PLAYER):
            players.append((column,))
    return players


def _words_in(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if (cell := cell_of(row, column)) and may_be_name(cell)]


def _looks_like_names(rows: Sequence[Row], column: int) -> bool:
    """Most rows have one, and they differ: teams and notes repeat, and dates begin with digits."""
    return 2 * len({cell for cell in _words_in(rows, column) if cell[0].isalpha()}) > len(rows)


def _holds_entries(rows: Sequence[Row], column: int, size: int) -> bool:
    cells, whole = _words_in(rows, column), 0
    for cell in cells:
        try:
            read_entry([cell], size)
        except UnreadableLine:
            continue
        whole += 1
    return 2 * whole > len(cells)
