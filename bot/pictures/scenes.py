"""What a picture shows, as plain hashable values. Words arrive translated, as plain text."""

from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Card
from engine.result import CallResult
from engine.rules import Trick
from engine.view import PublicView, SeatView

SIDE_MARKS = ("🔵", "🔴", "🟣", "🟠", "🟤")  # Each side's colour in every picture, for use in text.


class DeckStyle(StrEnum):
    FRENCH = "french"
    ITALIAN = "italian"


@dataclass(frozen=True, slots=True)
class SeatLabel:
    """A seat's name, and whether to mark it as a computer or as away."""

    name: str
    computer: bool = False
    away: bool = False


@dataclass(frozen=True, slots=True)
class TableWords:
    """The short words that explain a table's marks."""

    trump: str
    called: str
    winning: str
    took: str
    best_bid: str
    last_trick: str
    points: str
    passed: str
    monte: str
    caller: str
    partner: str


@dataclass(frozen=True, slots=True)
class TableScene:
    """A player's hand when `view` is a SeatView, and the group's table when it is a PublicView."""

    view: SeatView | PublicView
    seats: tuple[SeatLabel, ...]
    style: DeckStyle
    score: tuple[int, ...]  # The match's, by side.
    target: str
    points: tuple[int, ...] | None  # This deal's, by side. None when the options hide them.
    banner: str
    notes: tuple[str, ...]  # One or two lines beside the face-up card or the called one.
    words: TableWords


def figure(total: int, *, signed: bool = True) -> str:
    """A score as pictures write it."""
    return f"{total:+}".replace("-", "−") if signed and total else str(total)


def partner_is_news(view: PublicView) -> bool:
    """True from the fall of the called card until a card is led to the next trick."""
    shown = view.trick if view.trick.cards else view.last_trick
    return bool(view.auction and shown and view.auction.called in shown.cards)


@dataclass(frozen=True, slots=True)
class ResultRow:
    """A side's line in a result."""

    side: int
    names: tuple[str, ...]
    total: str
    won: bool = False
    role: str = ""
    change: str = ""  # What this deal added to the total.


@dataclass(frozen=True, slots=True)
class ResultScene:
    """A match's end, or a deal's in chiamata."""

    title: str
    rows: tuple[ResultRow, ...]
    subtitle: str
    style: DeckStyle
    joiner: str  # What stands between partners' names, with its spaces.
    trophy: bool = False
    called: Card | None = None
    headings: tuple[str, ...] = ()  # Over the change and the total.


@dataclass(frozen=True, slots=True)
class OpenTrickScene:
    """One trick of a finished deal, with every hand face up."""

    hands: tuple[tuple[Card, ...], ...]  # By seat, before the trick.
    trick: Trick
    trump_card: Card  # The face-up card or the called one.
    seats: tuple[SeatLabel, ...]
    points: tuple[int, ...]  # By side, after the trick.
    title: str
    notes: tuple[str, ...]
    style: DeckStyle
    words: TableWords
    call: CallResult | None = None


@dataclass(frozen=True, slots=True)
class CardOrderScene:
    """The cards' order and points."""

    style: DeckStyle
    title: str
    points_label: str


@dataclass(frozen=True, slots=True)
class BracketSide:
    """One of the two rows of a match's box."""

    names: tuple[str, ...]  # For a placeholder, a word for a bye or an undecided place.
    score: str = ""
    reentry: bool = False
    won: bool = False
    placeholder: bool = False
    highlight: bool = False


@dataclass(frozen=True, slots=True)
class BracketBox:
    """One match in a bracket's picture."""

    key: int
    column: int  # From 0: its place in the scene's `columns`.
    sides: tuple[BracketSide, BracketSide]
    feeds: int | None  # The key of the box that the winner goes to.
    live: bool = False


@dataclass(frozen=True, slots=True)
class BracketScene:
    """A bracket. A picture has room for three rounds: `layout.bracket_parts` cuts a larger one."""

    title: str
    subtitle: str
    columns: tuple[str, ...]
    boxes: tuple[BracketBox, ...]  # Of two that feed one box, the earlier is drawn above.
    legend: str = ""  # Notes joined by " · ". One may start with ↻ (re-entry) or ● (live).
    third_place: BracketBox | None = None
    third_place_label: str = ""


@dataclass(frozen=True, slots=True)
class StandingsRow:
    """An entry's or a team's line in the standings."""

    place: str
    names: tuple[str, ...]
    figures: tuple[str, ...]  # One for each of the table's columns.
    note: str = ""  # In small type under the names: a team, or what settled a tie.
    highlight: bool = False
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class StandingsTable:
    """The standings of a league, a Swiss, one group, or the teams."""

    heading: str
    columns: tuple[str, ...]  # Up to five short headings.
    rows: tuple[StandingsRow, ...]
    qualifiers: int = 0  # The qualifying line is drawn under so many rows.
    ranked_by: int = 0  # The column that stands out.


@dataclass(frozen=True, slots=True)
class StandingsScene:
    """Standings. `layout.standings_parts` cuts long ones into pictures."""

    title: str
    subtitle: str
    tables: tuple[StandingsTable, ...]
    qualifying_label: str = ""  # Written on the qualifying line.
    legend: str = ""
    joiner: str = " & "  # What stands between partners' names, with its spaces.


@dataclass(frozen=True, slots=True)
class TableRow:
    """A match on the printed list of tables."""

    table: str  # Its number, or nothing while the match waits for one.
    sides: tuple[tuple[str, ...], tuple[str, ...]]
    note: str = ""  # Its round or group.


@dataclass(frozen=True, slots=True)
class TablesScene:
    """Who plays at which table. It is only printed."""

    title: str
    subtitle: str
    table_label: str
    score_label: str
    rows: tuple[TableRow, ...]


@dataclass(frozen=True, slots=True)
class WallMatch:
    """A match in the wall page's lists."""

    sides: tuple[str, str]
    round: str
    score: tuple[int, int] | None = None  # So far, on phones.
    table: int | None = None  # Its number in the room.
    ends_at: int | None = None
    seconds_left: int | None = None  # In place of `ends_at`, during a pause.


@dataclass(frozen=True, slots=True)
class WallScene:
    """All that a wall page shows. Anyone with the link reads it: no id, username or payment."""

    language: str
    title: str
    subtitle: str
    news: tuple[str, ...]
    playing: tuple[WallMatch, ...]
    waiting: tuple[WallMatch, ...]
    bracket: BracketScene | None
    standings: StandingsScene | None


@dataclass(frozen=True, slots=True)
class PodiumScene:
    title: str
    subtitle: str
    places: tuple[tuple[str, ...], ...]  # The names in first, second and perhaps third place.


Scene = (
    TableScene
    | ResultScene
    | OpenTrickScene
    | CardOrderScene
    | BracketScene
    | StandingsScene
    | PodiumScene
)
PrintScene = TablesScene | StandingsScene | BracketScene


def joined(names: tuple[str, ...], joiner: str) -> str:
    """Partners on one line, as a caption has them: "Anna, Bruno & Carla"."""
    return ", ".join(names[:-1]) + joiner + names[-1] if len(names) > 1 else "".join(names)
