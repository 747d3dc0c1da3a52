"""Finds a list's header, and the columns that hold its players and its teams."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.reading.names import latin_words
from bot.reading.partners import NUMBERING, LineFault, UnreadableLine, may_be_name, read_entry
from bot.reading.rows import Row
from bot.services.tournaments.guests import Listed

MOST_TITLES = 10
# What a heading says that its column holds. Of two words, the one that comes earlier here wins.
_HEADINGS = {
    "other": "n nr no num numero number id pos tel telefono cell cellulare phone mobile email mail "
    "contatto contact note notes quota fee pagato paid data date timestamp informazioni "
    "cronologiche tavolo table indirizzo address tessera eta age firma",
    "team": "squadra squadre team teams contrada rione quartiere sestiere frazione district "
    "circolo club societa",
    "entry": "coppia coppie pair pairs couple terna terne trio entry entries giocatori players "
    "nomi names partecipanti iscritti lista list",
    "surname": "cognome surname last lastname family",
    "name": "nome name firstname given",
    "player": "giocatore giocatrice player partner partners compagno compagna socio nominativo "
    "partecipante participant iscritto concorrente atleta capitano captain",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_FILLER = re.compile(
    r"[abceo]|and|del|della|di|il|la|tu[oa]|your|of|prim[oa]|second[oa]?|terz[oa]|first|third|full"
    r"|st|nd|rd"
)
_JOINER = re.compile(r"[&+/;–]|\s(?:e|E|and|-)\s")
_ALSO_SURNAMES = {"capitano", "compagno", "compagna", "socio", "lista"}


class Columns(NamedTuple):
    """Where the names and the team stand in a row, counted from 0."""

    players: tuple[int, ...] = ()
    team: int | None = None
    is_certain: bool = True  # False if other columns could be meant.


class ColumnReader:
    """Reads entries of `size` players from the rows of a list that are in columns."""

    def __init__(self, header: Row | None, rows: Sequence[Row], size: int) -> None:
        self._size, self._top = size, [*filter(None, [header]), *rows]
        self._roles = dict(enumerate(map(_role, header.cells))) if header else {}
        self.suspects = rows[:1] if not header and _may_be_header(rows) else []
        self._rows = rows[len(self.suspects) :]
        self._wordy = _columns_of_words(self._rows)

    def labels(self) -> tuple[tuple[int, str], ...]:
        return tuple((n, next(r.cell(n) for r in self._top if r.cell(n))) for n in self._wordy)

    def likeliest(self) -> Columns:
        roles, size = self._roles, self._size
        teams = [n for n in roles if roles[n] == "team"]
        free = [n for n in self._wordy if roles.get(n) not in ("other", "team")]
        headed = [n for n in free if roles.get(n) in ("name", "surname", "player")]
        whole = [n for n in free if size > 1 and self._holds_entries(n)]
        count = len(self._by_player(headed))
        if not free:  # "Team" may well mean the pair.
            return Columns(tuple(teams[:1]), None, len(teams) < 2)
        if count == size or (headed == free and count < size):
            players, is_certain = headed, True
        elif whole:
            players, is_certain = whole[:1], free == whole[:1] or roles.get(whole[0]) == "entry"
        else:
            likely = headed if count > size else free
            players = likely if len(likely) == 2 * size else likely[:size]
            is_certain = len(free) <= (1 if roles else size)
        return Columns(tuple(players), next(iter(teams), None), is_certain and len(teams) < 2)

    def entry(self, row: Row, columns: Columns) -> Listed:
        """Returns the entry in those columns of the row. Raises UnreadableLine."""
        players = self._by_player(columns.players)
        if len(players) == 2 * self._size:  # Each has a first name and a surname.
            players = [one + other for one, other in zip(players[::2], players[1::2], strict=True)]
        cells = [" ".join(filter(may_be_name, map(row.cell, player))) for player in players]
        is_one_each = len(cells) > 1 or "player" in map(self._roles.get, columns.players)
        if (
            is_one_each
            and sum(map(bool, cells)) < self._size
            and not _JOINER.search("".join(cells))
        ):
            raise UnreadableLine(LineFault.TOO_FEW_NAMES)  # "Anna-Maria" is one person here.
        team = "" if columns.team is None else row.cell(columns.team)
        team = team if may_be_name(team) or team.isalnum() else ""  # A team may be called 1.
        return read_entry(cells, self._size, team, apart=len(cells) == self._size)

    def _by_player(self, columns: Sequence[int]) -> list[tuple[int, ...]]:
        """Groups the columns by player: the nth first name goes with the nth surname."""
        names, surnames = (
            [n for n in columns if self._roles.get(n) == r] for r in ("name", "surname")
        )
        pairs = [tuple(sorted(pair)) for pair in zip(names, surnames, strict=False)]
        return sorted([*pairs, *((n,) for n in columns if all(n not in pair for pair in pairs))])

    def _holds_entries(self, column: int) -> bool:
        cells = [NUMBERING.sub("", row.cell(column)) for row in self._rows if row.cell(column)]
        return 2 * sum(bool(_JOINER.search(cell)) for cell in cells) > len(cells)


def is_heading(cell: str) -> bool:
    return _role(cell) is not None


def is_header(row: Row) -> bool:
    """Returns whether the row surely names the columns. "Capitano;Rossi" may be a pair."""
    cells = [cell for cell in row.cells if may_be_name(cell)]
    roles = [role for role in map(_role, cells) if role]
    telling = len(roles) - roles.count("other")
    is_likely = telling > 1 or (telling == 1 and 2 * len(roles) > len(cells))
    return is_likely and not all(cell.lower() in _ALSO_SURNAMES for cell in cells)


def find_header(rows: Sequence[Row]) -> Row | None:
    """Returns the fullest header at the top. "Player 1, Player 2" above its like is an entry."""
    top = [row for row in rows[: MOST_TITLES + 1] if sum(map(bool, row.cells)) > 1]
    shapes = {row.text: re.sub(r"\d", "", row.text) for row in top if is_header(row)}
    if not shapes or len(set(shapes.values())) < len(shapes):
        return None
    return max(filter(is_header, top), key=lambda row: sum(map(is_heading, row.cells)))


def _may_be_header(rows: Sequence[Row]) -> bool:
    """Returns whether the first row alone has a heading, "X 2", or words above numbers."""
    if len(rows) < 2:
        return False
    named, wordy = _columns_of_words(rows[:1]), _columns_of_words(rows[1:])
    return any(
        (is_heading(cell) and not is_heading(rows[1].cell(n)))
        or (cell.endswith(" 2") and not rows[1].cell(n)[-1:].isdigit())
        or (n not in wordy and all(row.cell(n) for row in rows))
        for n, cell in enumerate(rows[0].cells)
        if n in named
    )


def _columns_of_words(rows: Sequence[Row]) -> list[int]:
    cells = {(n, f"{cell} ") for row in rows for n, cell in enumerate(row.cells) if cell}
    return sorted({n for n, cell in cells if may_be_name(NUMBERING.sub("", cell).strip())})


def _role(cell: str) -> str | None:
    spelled = re.findall("[a-z]+", " ".join(latin_words(cell)))
    roles = [_ROLES.get(word) for word in spelled if not _FILLER.fullmatch(word)]
    if None in roles:
        return "other" if roles[0] == "other" else None
    if {"nome", "cognome"} <= set(spelled) or {"name", "surname"} <= set(spelled):
        return "player"
    return next((role for role in _HEADINGS if role in roles), None)
