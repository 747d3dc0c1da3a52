"""What a picture shows, as plain hashable values. Words arrive translated, as plain text."""

from dataclasses import dataclass
from enum import StrEnum

from bot.views.bracket import BracketView
from bot.views.podium import PodiumView
from bot.views.room import RoomView
from bot.views.standings import StandingsView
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
    shows_values: bool = False  # Each card is tagged with its points, for a learner.


def partner_is_news(view: PublicView) -> bool:
    """Returns whether the called card has just fallen, with none led to the next trick yet."""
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


Scene = (
    TableScene
    | ResultScene
    | OpenTrickScene
    | CardOrderScene
    | BracketView
    | StandingsView
    | PodiumView
)
PrintScene = RoomView | StandingsView | BracketView


def joined(names: tuple[str, ...], joiner: str) -> str:
    """Returns partners on one line, as a caption has them: "Anna, Bruno & Carla"."""
    return ", ".join(names[:-1]) + joiner + names[-1] if len(names) > 1 else "".join(names)
