"""Calls matches to a room's numbered tables."""

from collections.abc import Collection, Mapping
from itertools import count
from math import inf
from typing import NamedTuple

from engine.tournament.model import EntryId, Match, MatchId, PlayerId
from engine.tournament.state import State


class Room(NamedTuple):
    """A room is who is at which table, and who waits for one."""

    tables: Mapping[MatchId, int]  # Each seated match's table, from 1.
    called: tuple[MatchId, ...]  # Those that have just been given one.
    queue: tuple[MatchId, ...]  # Those that wait, the next first.


def call_to_tables(
    state: State,
    seated: Mapping[MatchId, int],
    tables: int | None,
    free_since: Mapping[EntryId, float],
    busy: Collection[PlayerId] = (),
) -> Room:
    """Frees the tables of matches that are no longer in play, and fills the lowest free ones.

    `seated` is the last answer's `tables`, and a match keeps its table even if the room shrinks.
    `tables` is None for no limit. `free_since` is when each entry last finished a match, or
    entered; one that is missing has waited longest. A match is passed over while one of its
    players is `busy` at another tournament's table.
    """

    def turn(match: Match) -> tuple[list[float], int]:
        return sorted(free_since.get(entry, -inf) for entry in match.entries), match.id

    def is_held_up(match: Match) -> bool:
        entries = (state.entries[entry] for entry in match.entries)
        return any(player in busy for entry in entries for player in entry.players)

    kept = {p.id: seated[p.id] for p in state.in_play if p.id in seated}
    waiting = sorted((p for p in state.in_play if p.id not in kept), key=turn)
    taken = set(kept.values())
    free = (n for n in (count(1) if tables is None else range(1, tables + 1)) if n not in taken)
    called = dict(zip((p.id for p in waiting if not is_held_up(p)), free, strict=False))
    return Room(kept | called, tuple(called), tuple(p.id for p in waiting if p.id not in called))
