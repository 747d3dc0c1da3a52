"""The questions about a list: which columns are meant, and whether an odd line is an entry.

Each holds names that are stored nowhere else, and that go with its message.
"""

from zlib import crc32

from bot.chat.tournaments.buttons import EnterLine, PickColumns
from bot.chat.tournaments.text import typed_names
from bot.chat.ui.buttons import Button, button, keyboard
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.reading.columns import MOST_TITLES, Columns
from bot.reading.entries import ListedEntry, read_rows
from bot.reading.rows import Row
from bot.services.tournaments.guests import LONGEST_NAME, Listed
from bot.texts.markup import lines
from bot.texts.names import TITLE_LENGTH, clean
from bot.texts.terms import and_more
from storage.database import Transaction

MOST_COLUMNS = 10
_MOST_ROWS = 3
_MOST_LINES = 5
_MOST_QUOTED = 80


def fingerprint(value: object) -> int:
    """Returns a number by which a button names what it was made for."""
    return crc32(repr(value).encode())


async def count_erased(tx: Transaction, tournament: int) -> int:
    return sum(not person.first_name for person in (await tx.followers.of(tournament)).values())


async def _is_open(tx: Transaction, asked: "WhichColumns | OddLines") -> bool:
    """Returns False once entries close, or a name that the question may hold is erased."""
    tournament = await tx.tournaments.get(asked.tournament)
    return tournament.can_be_entered and await count_erased(tx, asked.tournament) <= asked.erased


class WhichColumns(Screen, kind="list_columns", key="list_columns:{tournament}"):
    """Shows a list's first rows as they would be entered, with a button for each column."""

    tournament: int
    erased: int = 0  # What `count_erased` gave when it was asked.
    size: int = 1
    rows: tuple[Row, ...] = ()  # Empty once it is answered.
    labels: tuple[tuple[int, str], ...] = ()
    players: tuple[int, ...] = ()
    team: int | None = None

    @property
    def columns(self) -> Columns:
        return Columns(self.players, self.team)

    def with_column(self, column: int, role: str) -> "WhichColumns":
        players = {*self.players, column} if role == "player" else {*self.players} - {column}
        team = column if role == "team" else None if self.team == column else self.team
        return self.model_copy(update={"players": tuple(sorted(players)), "team": team})

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        if not (self.rows and await _is_open(tx, self)):
            return None
        t = reader.t
        found = read_rows(self.rows[: MOST_TITLES + _MOST_ROWS], self.size, self.columns)
        shown = [*map(_named, found.entries or found.doubts)][:_MOST_ROWS]
        pick = PickColumns(tournament=self.tournament, rows=fingerprint(self.rows))
        enter = button(t("✅ Enter them"), pick.but(choice="enter"), "success")
        return Rendered(
            lines(
                t("❓ <b>Which columns hold the names?</b> Nobody is entered yet."),
                t("The first entries would be:") if shown else t("These columns make no entries."),
                *shown,
                t("Tap a column to change it: 👤 player, 🚩 team, ➖ left out."),
            ),
            keyboard(
                *([self._column(pick.but(column=n), label)] for n, label in self.labels),
                [*([enter] if shown else []), button(t("Cancel"), pick.but(choice="cancel"))],
            ),
            live=True,
        )

    def _column(self, pick: PickColumns, label: str) -> Button:
        if pick.column in self.players:
            sign, then = "👤", "team" if self.team is None else "none"
        else:
            sign, then = ("🚩", "none") if pick.column == self.team else ("➖", "player")
        return button(f"{sign} {clean(label, TITLE_LENGTH)}", pick.but(choice=then))


class OddLines(Screen, kind="list_lines", key="list_lines:{tournament}"):
    """Quotes the lines that are unlike the rest, with a button for each way to enter one."""

    tournament: int
    erased: int = 0
    doubts: tuple[ListedEntry, ...] = ()  # Those that are not answered yet.

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        if not (self.doubts and await _is_open(tx, self)):
            return None
        t, shown, rest = reader.t, self.doubts[:_MOST_LINES], len(self.doubts[_MOST_LINES:])
        question = t.plural(
            "❓ <b>This line is unlike the rest</b>, so I have not entered it. Is it an entry?",
            "❓ <b>These lines are unlike the rest</b>, so I have not entered them. Tap any entry.",
            len(self.doubts),
        )
        quoted = (f"“{clean(doubt.text, _MOST_QUOTED)}”" for doubt in shown)
        leave = EnterLine(tournament=self.tournament)
        choices = (
            [button(f"➕ {_named(entry)}", leave.but(entry=fingerprint(entry)))]
            for doubt in shown
            for entry in readings(doubt)
        )
        return Rendered(
            lines(question, *quoted, and_more(t, rest)),
            keyboard(*choices, [button(t("No, leave out"), leave)]),
            live=True,
        )


def readings(doubt: ListedEntry) -> list[Listed]:
    """Returns the ways to enter a line. What is in brackets may be a team, or only a note."""
    return list(dict.fromkeys([Listed(doubt.names), Listed(doubt.names, doubt.team)]))


def _named(entry: Listed | ListedEntry) -> str:
    names = typed_names(entry.names)
    return f"{names} ({clean(entry.team, LONGEST_NAME)})" if entry.team else names
