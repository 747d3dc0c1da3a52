"""Compares two states of a tournament, for the rows to write, the tables to open and the news."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from engine.tournament.competition import Competition
from engine.tournament.model import Entry, EntryId, Match, MatchId, Progress, Status

_Record = TypeVar("_Record")


class Changes(NamedTuple):
    """The entries and matches to store or delete, and the matches that began or ended."""

    saved_entries: tuple[Entry, ...]  # New or changed.
    removed_entries: tuple[EntryId, ...]
    saved_matches: tuple[Match, ...]
    removed_matches: tuple[MatchId, ...]
    started: tuple[Match, ...]  # Now in play. After an undo, the restored match is one.
    decided: tuple[Match, ...]  # Byes and forfeits too, each after those that feed it.
    corrected: tuple[Match, ...]  # Decided before and now, but differently. Not in `decided`.
    # As they were: matches in play or decided, that are now gone, redrawn or without their result.
    unmade: tuple[Match, ...]
    moved: tuple[EntryId, ...]  # Those whose players, activity, match or opponent have changed.


def changes(before: Competition, after: Competition) -> Changes:
    old, new = before.matches, after.matches
    saved, removed = _changed(old, new), old.keys() - new.keys()
    started, decided, corrected = [], [], []
    for now in saved:
        was = old[now.id] if now.id in old and old[now.id].meeting == now.meeting else None
        if now.status is Status.IN_PLAY and not (was and was.status is Status.IN_PLAY):
            started.append(now)
        elif now.is_decided and not (was and was.is_decided):
            decided.append(now)
        elif was and now.is_decided and _outcome(before, was) != _outcome(after, now):
            corrected.append(now)
    touched = removed | {match.id for match in saved}
    return Changes(
        saved_entries=_changed(before.entries, after.entries),
        removed_entries=tuple(sorted(before.entries.keys() - after.entries.keys())),
        saved_matches=saved,
        removed_matches=tuple(sorted(removed)),
        started=tuple(started),
        decided=tuple(decided),
        corrected=tuple(corrected),
        unmade=tuple(m for n, m in old.items() if n in touched and _is_unmade(m, new.get(n))),
        moved=tuple(
            n for n, now in after.progress.items() if _has_moved(before.progress.get(n), now)
        ),
    )


def _changed(old: Mapping[int, _Record], new: Mapping[int, _Record]) -> tuple[_Record, ...]:
    # Most records are shared between the two states, and `is` is far quicker than `==`.
    return tuple([now for n, now in new.items() if (was := old.get(n)) is not now and was != now])


def _outcome(competition: Competition, match: Match) -> object:
    return match.status, match.winners, competition.score(match)


def _is_unmade(was: Match, now: Match | None) -> bool:
    if not was.is_complete or not (was.is_decided or was.status is Status.IN_PLAY):
        return False
    if now is None or now.meeting != was.meeting:
        return True
    return not (now.is_decided or now.status is was.status)


def _has_moved(was: Progress | None, now: Progress) -> bool:
    if was is None or was.activity is not now.activity or was.entry.players != now.entry.players:
        return True
    if was.match is now.match:
        return False
    old, new = (p.match and (p.match.id, p.match.meeting, p.match.has_bye) for p in (was, now))
    return old != new
