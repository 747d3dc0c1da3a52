"""What a picture shows, as plain hashable values. Words arrive translated, as plain text."""

from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Card
from engine.rules import Trick
from engine.view import PublicView, SeatView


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
class TableScene:
    """A player's hand when `view` is a SeatView, and the group's table when it is a PublicView."""

    view: SeatView | PublicView
    seats: tuple[SeatLabel, ...]
    style: DeckStyle
    score: tuple[int, int]  # The match's, by side.
    target: str
    points: tuple[int, int] | None  # This deal's, by side. None when the options hide them.
    banner: str
    last_trick_label: str


@dataclass(frozen=True, slots=True)
class ResultScene:
    """A match's end."""

    title: str
    winners: tuple[str, ...]
    losers: tuple[str, ...]
    score: tuple[int, int]  # The winners' first.
    subtitle: str
    style: DeckStyle


@dataclass(frozen=True, slots=True)
class OpenTrickScene:
    """One trick of a finished deal, with every hand face up."""

    hands: tuple[tuple[Card, ...], ...]  # By seat, before the trick.
    trick: Trick
    face_up: Card
    stock: int
    seats: tuple[SeatLabel, ...]
    points: tuple[int, int]
    title: str
    style: DeckStyle
    viewer: int = 0


@dataclass(frozen=True, slots=True)
class CardOrderScene:
    """The cards' order and points."""

    style: DeckStyle
    title: str
    points_label: str


@dataclass(frozen=True, slots=True)
class BracketSide:
    """One of the two rows of a match's box."""

    label: str  # The pair's names or, for a placeholder, a word for a bye or an undecided place.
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
    """A bracket of up to 31 boxes. The caller cuts a bigger one into sections."""

    title: str
    subtitle: str
    columns: tuple[str, ...]
    boxes: tuple[BracketBox, ...]  # Of two that feed one box, the earlier is drawn above.
    legend: str = ""  # Notes joined by " · ". One may start with ↻ (re-entry) or ● (live).
    third_place: BracketBox | None = None
    third_place_label: str = ""


@dataclass(frozen=True, slots=True)
class PodiumScene:
    title: str
    subtitle: str
    places: tuple[tuple[str, ...], ...]  # The names in first, second and perhaps third place.


Scene = TableScene | ResultScene | OpenTrickScene | CardOrderScene | BracketScene | PodiumScene
