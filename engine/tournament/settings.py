"""The rules of a competition, which its organiser chooses."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from engine.match import DEALS, DEFAULT_FORMAT, Format
from engine.tournament.errors import BadSetting, BadSize


class Kind(StrEnum):
    FIXED = "fixed"
    REENTRY = "reentry"
    LEAGUE = "league"
    GROUPS = "groups"
    SWISS = "swiss"
    MIXER = "mixer"
    CHIAMATA = "chiamata"

    @property
    def sizes(self) -> tuple[int, ...]:
        """The sizes that this kind can have. The first is also the fewest entries that can play."""
        return _SIZES[self]

    @property
    def is_knock_out(self) -> bool:
        return self in (Kind.FIXED, Kind.REENTRY)

    @property
    def is_for_individuals(self) -> bool:
        """Whether people enter alone, and are seated with others in each round."""
        return self in (Kind.MIXER, Kind.CHIAMATA)

    @property
    def finalists(self) -> tuple[int, ...]:
        """The numbers of entries that may go on from the rounds."""
        return (0, 5) if self is Kind.CHIAMATA else (0, 2, 4, 8)

    def knock_out_rounds(self, finalists: int) -> int:
        """Returns how many rounds so many finalists play. In chiamata they share one table."""
        rounds = max(finalists - 1, 0).bit_length()
        return min(rounds, 1) if self is Kind.CHIAMATA else rounds

    @property
    def options(self) -> frozenset[str]:
        """The fields of `Settings` that this kind has, besides those that every kind has."""
        return _OPTIONS[self]


SIZES = (2, 4, 8, 16, 32, 64, 128, 256)
_SIZES = {
    Kind.FIXED: SIZES,
    Kind.REENTRY: SIZES,
    Kind.LEAGUE: tuple(range(3, 25)),
    Kind.GROUPS: tuple(range(6, 257)),
    Kind.SWISS: tuple(range(4, 257)),
    Kind.MIXER: tuple(range(4, 65)),
    Kind.CHIAMATA: tuple(range(5, 101)),
}
_OPTIONS = {
    Kind.FIXED: frozenset[str](),
    Kind.REENTRY: frozenset({"max_reentries"}),
    Kind.LEAGUE: frozenset({"called_rounds", "twice", "teammates_meet", "finalists"}),
    Kind.GROUPS: frozenset({"called_rounds", "twice", "groups", "qualifiers"}),
    Kind.SWISS: frozenset({"called_rounds", "rounds", "finalists"}),
    Kind.MIXER: frozenset({"called_rounds", "rounds", "computers_fill"}),
    Kind.CHIAMATA: frozenset({"called_rounds", "rounds", "finalists", "computers_fill"}),
}
# A kind without re-entry accepts a cap, and ignores it.
_REFUSED_ELSEWHERE = frozenset[str]().union(*_OPTIONS.values()) - {"max_reentries"}

SMALLEST_GROUP, USUAL_GROUP, LARGEST_GROUP = 3, 5, 6


class RankBy(StrEnum):
    WINS = "wins"
    SCORE = "score"


class Settings(BaseModel):
    """The rules of a competition. A program may extend them: `configure` keeps what it is given."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Kind
    size: int
    format: Format = DEFAULT_FORMAT
    # For rounds of a knock-out, by their distance from the final.
    round_formats: Mapping[int, Format] = {}
    entry_size: int = 2  # Players in an entry.
    partners_by_lot: bool = False
    check_in: bool = False  # Nothing is drawn until `start_without`.
    third_place: bool = False
    rank_by: RankBy = RankBy.WINS
    # A tournament keeps the rules that it began with: 1 if an earlier release opened it.
    edition: int = 2

    max_reentries: int | None = None  # For each person.
    called_rounds: bool = False  # Each round waits for `call_round`.
    twice: bool = False
    teammates_meet: bool = False
    # Both are chosen at the draw if None, and cut to fit if too few or too many have entered.
    groups: int | None = None
    rounds: int | None = None
    qualifiers: int = 2  # From each group.
    finalists: int = 0  # In the knock-out after the rounds, or at chiamata's final table.
    computers_fill: bool = False  # Computer players make up the tables, so that nobody sits out.

    def __init__(self, kind: Kind, size: int, format: Format = DEFAULT_FORMAT, **rest: Any) -> None:  # noqa: A002
        if Kind(kind).is_for_individuals:
            rest.setdefault("entry_size", 1)
        super().__init__(kind=kind, size=size, format=format, **rest)
        self._check()  # A validator would wrap its errors in a `ValidationError`.

    def but(self, **changed: Any) -> Self:
        """Returns the same settings with these fields changed, and checked."""
        return type(self)(**dict(self) | changed)

    def _check(self) -> None:
        sizes = self.kind.sizes
        if self.size not in sizes:
            below = [size for size in sizes if size < self.size]
            raise BadSize((*below[-1:], *sizes[len(below) : len(below) + 1]))
        for name in sorted(_REFUSED_ELSEWHERE - self.kind.options):
            if getattr(self, name) != Settings.model_fields[name].default:
                raise BadSetting(name)
        ranges = {
            "entry_size": range(1 + self.partners_by_lot, 2 if self.kind.is_for_individuals else 4),
            "groups": range(1, self.size // SMALLEST_GROUP + 1),
            "qualifiers": range(1, LARGEST_GROUP),
            "finalists": self.kind.finalists,
        }
        for name, allowed in ranges.items():
            if getattr(self, name) not in (None, *allowed):
                raise BadSetting(name, tuple(allowed))
        formats = (self.format, *self.round_formats.values())
        if self.kind is Kind.CHIAMATA and any(each.counts_points for each in formats):
            raise BadSetting("format", tuple(DEALS))
        if (self.max_reentries or 0) < 0:
            raise BadSetting("max_reentries")

    @property
    def enters_alone(self) -> bool:
        """Whether people register one by one: as singles, or for a draw of partners."""
        return self.entry_size == 1 or self.partners_by_lot

    def differences(self, other: "Settings") -> set[str]:
        """Returns the names of the rules that differ, without any that a subclass adds."""
        return {n for n in Settings.model_fields if getattr(self, n) != getattr(other, n)}

    def knock_out_format(self, to_final: int | None) -> Format:
        chosen = self.format if to_final is None else self.round_formats.get(to_final, self.format)
        return replace(chosen, needs_winner=True) if chosen.exact else chosen
