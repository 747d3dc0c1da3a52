"""The bracket: a header, its entries and its bouts, and what can be read from them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from engine.bracket.errors import BadCount, BadSize, NotLive, UnknownBout, UnknownEntry
from engine.bracket.pairings import Gap, Pairing, Status, resolve
from engine.bracket.records import Bout, BoutId, Entry, EntryId, PlayerId, Role
from engine.bracket.standings import Standing, derive

SIZES = (2, 4, 8, 16, 32, 64, 128, 256)


class Kind(StrEnum):
    """Whether a beaten pair is out (fixed) or may enter again (re-entry)."""

    FIXED = "fixed"
    REENTRY = "reentry"


def check_size(size: int) -> None:
    if size not in SIZES:
        below = [allowed for allowed in SIZES if allowed < size]
        raise BadSize((*below[-1:], *SIZES[len(below) : len(below) + 1]))


@dataclass(frozen=True)
class Bracket:
    """A knock-out tournament's settings, entries and bouts. All else is derived from them."""

    kind: Kind
    size: int
    max_reentries: int | None = None  # For each person.
    third_place: bool = False
    held: int = 0  # Places kept for latecomers.
    before_start: bool = False  # A starting time is set, and has not come.
    closed: bool = False  # Early. A bracket that is merely full is not `closed`.
    last_entry_id: EntryId = 0
    last_bout_id: BoutId = 0
    entries: tuple[Entry, ...] = ()  # By id.
    bouts: tuple[Bout, ...] = ()  # By id. There are none until the places are drawn.

    def __post_init__(self) -> None:
        check_size(self.size)
        if self.held < 0 or (self.max_reentries or 0) < 0:
            raise BadCount("a cap or a number of held places cannot be negative")

    @cached_property
    def pairings(self) -> Mapping[BoutId, Pairing]:
        return resolve(self.bouts, self.before_start)

    @cached_property
    def standings(self) -> Mapping[EntryId, Standing]:
        return derive(self.entries, self.pairings.values())

    @cached_property
    def live_players(self) -> Mapping[PlayerId, Standing]:
        """The standing of each player whose entry has a match to play."""
        return {p: s for s in self.standings.values() if s.is_live for p in s.entry.players}

    @cached_property
    def entry_counts(self) -> Counter[PlayerId]:
        """How many entries each person has made. Standing in as a substitute is not one."""
        return Counter(player for entry in self.entries for player in entry.registered)

    @cached_property
    def rounds(self) -> int:
        """How many rounds lead to the final, the final included."""
        most = (self.size - 1).bit_length()
        return max((1 + (p.to_final or 0) for p in self.pairings.values()), default=most)

    @property
    def is_full(self) -> bool:
        return len(self.entries) == self.size

    @property
    def is_open(self) -> bool:
        """Whether registration goes on, if only for held places."""
        return not self.closed and not self.is_full

    @property
    def places_left(self) -> int:
        """The number of places that are neither taken nor held."""
        return self.size - len(self.entries) - self.held if self.is_open else 0

    @property
    def is_drawn(self) -> bool:
        """Whether the matches have been laid out."""
        return bool(self.bouts)

    @property
    def is_finished(self) -> bool:
        return self.is_drawn and all(pairing.is_decided for pairing in self.pairings.values())

    @property
    def in_play(self) -> tuple[Pairing, ...]:
        return tuple(p for p in self.pairings.values() if p.status is Status.IN_PLAY)

    @property
    def final(self) -> Pairing | None:
        return self._with_role(Role.FINAL)

    @property
    def for_third(self) -> Pairing | None:
        """The match for third place, if there is one."""
        return self._with_role(Role.THIRD_PLACE)

    @property
    def champion(self) -> EntryId | None:
        final = self.final
        return None if final is None or isinstance(final.winner, Gap) else final.winner

    def pairing(self, bout: BoutId) -> Pairing:
        if bout not in self.pairings:
            raise UnknownBout(f"there is no match {bout}")
        return self.pairings[bout]

    def standing(self, entry: EntryId) -> Standing:
        if entry not in self.standings:
            raise UnknownEntry(f"there is no entry {entry}")
        return self.standings[entry]

    def live_standing(self, entry: EntryId) -> Standing:
        """Like `standing`, but raises `NotLive` if the entry has nothing left to play."""
        standing = self.standing(entry)
        if not standing.is_live:
            raise NotLive(f"entry {entry} has nothing left to play")
        return standing

    def with_bouts(self, *changed: Bout) -> Self:
        """The bracket with these bouts added, or replacing those that have their ids."""
        by_id = {bout.id: bout for bout in (*self.bouts, *changed)}
        last_id = max([self.last_bout_id, *by_id])
        return replace(self, bouts=tuple(by_id.values()), last_bout_id=last_id)

    def with_forfeits(self, *entries: EntryId) -> Self:
        """The bracket with each of these entries forfeiting its present match."""
        changed: dict[BoutId, Bout] = {}
        for entry in entries:
            if pairing := self.standing(entry).pairing:
                bout = changed.get(pairing.id, pairing.bout)
                changed[bout.id] = bout.with_forfeit(pairing.sides.index(entry), True)
        return self.with_bouts(*changed.values()) if changed else self

    def _with_role(self, role: Role) -> Pairing | None:
        return next((p for p in self.pairings.values() if p.bout.role is role), None)
