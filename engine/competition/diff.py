"""The difference between two states of one tournament: rows to write, tables to open, news."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from engine import bracket
from engine.bracket import BoutId, EntryId, Pairing, Standing, Status
from engine.competition.base import Competition
from engine.competition.records import Fixture

_Record = TypeVar("_Record")


@dataclass(frozen=True, slots=True, kw_only=True)
class Changes(bracket.Changes):
    """An entry is also saved when its details change, and a bout when its score does."""

    saved_fixtures: tuple[Fixture, ...]
    removed_fixtures: tuple[BoutId, ...]
    corrected: tuple[Pairing, ...]  # Decided before and now, but differently. Not in `decided`.
    # As they were: matches in play or decided, that are now gone, redrawn or without their result.
    unmade: tuple[Pairing, ...]
    moved: tuple[EntryId, ...]  # Those whose players, stage, match or opponent have changed.


def changes(before: Competition, after: Competition) -> Changes:
    entries = [{entry.id: entry for entry in state.entries} for state in (before, after)]
    bouts = [{bout.id: bout for bout in state.bouts} for state in (before, after)]
    fixtures = [{fixture.id: fixture for fixture in state.fixtures} for state in (before, after)]
    saved_entries = {*_changed(*entries), *_changed(before.details, after.details)}
    saved_bouts = {*_changed(*bouts), *_changed(before.bout_scores, after.bout_scores)}
    saved_fixtures = _changed(*fixtures)
    old, new = before.pairings, after.pairings
    touched = {*_changed(old, new), *saved_bouts, *saved_fixtures, *(old.keys() - new.keys())}

    started, decided, corrected = [], [], []
    for now in (pairing for bout, pairing in new.items() if bout in touched):
        was = old[now.id] if now.id in old and old[now.id].sides == now.sides else None
        if now.status is Status.IN_PLAY and not (was and was.status is Status.IN_PLAY):
            started.append(now)
        elif now.is_decided and not (was and was.is_decided):
            decided.append(now)
        elif now.is_decided and _outcome(before, now.id) != _outcome(after, now.id):
            corrected.append(now)

    return Changes(
        saved_entries=tuple(entry for entry in after.entries if entry.id in saved_entries),
        removed_entries=tuple(sorted(entries[0].keys() - entries[1].keys())),
        saved_bouts=tuple(bout for bout in after.bouts if bout.id in saved_bouts),
        removed_bouts=tuple(sorted(bouts[0].keys() - bouts[1].keys())),
        saved_fixtures=tuple(fixtures[1][fixture] for fixture in saved_fixtures),
        removed_fixtures=tuple(sorted(fixtures[0].keys() - fixtures[1].keys())),
        started=tuple(started),
        decided=tuple(decided),
        corrected=tuple(corrected),
        unmade=tuple(p for b, p in old.items() if b in touched and _is_unmade(p, new.get(b))),
        moved=tuple(
            entry
            for entry, standing in after.standings.items()
            if _has_moved(before.standings.get(entry), standing)
        ),
    )


def _changed(old: Mapping[int, _Record], new: Mapping[int, _Record]) -> list[int]:
    # Most records are shared between the two states, and `is` is far quicker than `==`.
    return [key for key, now in new.items() if (was := old.get(key)) is not now and was != now]


def _outcome(state: Competition, bout: BoutId) -> object:
    pairing = state.pairings[bout]
    return pairing.status, pairing.winner, state.score(bout)


def _is_unmade(was: Pairing, now: Pairing | None) -> bool:
    if len(was.entries) < 2 or not (was.is_decided or was.status is Status.IN_PLAY):
        return False
    return now is None or now.sides != was.sides or not (now.is_decided or now.status is was.status)


def _has_moved(was: Standing | None, now: Standing) -> bool:
    if was is None or was.stage is not now.stage:
        return True
    if was.entry is now.entry and was.pairing is now.pairing:
        return False
    old, new = (s.pairing and (s.pairing.id, s.pairing.sides) for s in (was, now))
    return was.entry != now.entry or old != new
