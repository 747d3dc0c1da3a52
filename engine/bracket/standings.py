"""Where each entry stands, derived from the pairings."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from engine.bracket.pairings import Pairing, Status
from engine.bracket.records import Entry, EntryId, Role


class Stage(StrEnum):
    """What an entry is doing now."""

    UNPLACED = "unplaced"  # The lot has not been drawn.
    WAITING = "waiting"
    PLAYING = "playing"
    OUT = "out"
    CHAMPION = "champion"


@dataclass(frozen=True, slots=True)
class Standing:
    """How one entry is doing: its stage, its match and its wins."""

    entry: Entry
    stage: Stage
    pairing: Pairing | None  # Its present match, or its last.
    wins: int  # At the table or by forfeit. A bye is not a win.
    is_reentry: bool  # One of those who registered it had registered before.

    @property
    def is_live(self) -> bool:
        """Whether it has a match to play, if only the one for third place."""
        return self.stage not in (Stage.OUT, Stage.CHAMPION)

    @property
    def is_knocked_out(self) -> bool:
        """Whether it can no longer win the tournament."""
        for_third = self.pairing is not None and self.pairing.bout.role is Role.THIRD_PLACE
        return for_third or self.stage is Stage.OUT


def derive(entries: Iterable[Entry], pairings: Iterable[Pairing]) -> dict[EntryId, Standing]:
    """Each entry's standing. `pairings` must be in the order that `resolve` gives."""
    latest: dict[EntryId, Pairing] = {}
    wins: Counter[EntryId] = Counter()
    for pairing in pairings:
        present = pairing.entries
        for entry_id in present:
            latest[entry_id] = pairing
            wins[entry_id] += pairing.winner == entry_id and len(present) == 2
    standings = {}
    seen: set[int] = set()
    for entry in entries:
        last = latest.get(entry.id)
        again = not seen.isdisjoint(entry.registered)
        standings[entry.id] = Standing(entry, _stage(entry.id, last), last, wins[entry.id], again)
        seen.update(entry.registered)
    return standings


def _stage(entry: EntryId, last: Pairing | None) -> Stage:
    if last is None:
        return Stage.UNPLACED
    if last.winner == entry:
        # A winner with no next match exists only while a bracket is being laid out again.
        stages = {Role.FINAL: Stage.CHAMPION, Role.THIRD_PLACE: Stage.OUT}
        return stages.get(last.bout.role, Stage.WAITING)
    if last.is_decided or entry in last.forfeited:
        return Stage.OUT
    return Stage.PLAYING if last.status is Status.IN_PLAY else Stage.WAITING
