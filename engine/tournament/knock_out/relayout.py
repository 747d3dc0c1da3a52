"""Lays out the undecided part of a re-entry bracket again, once no more entries will come."""

from __future__ import annotations

from dataclasses import replace
from heapq import heapify, heappop, heappush
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from engine.tournament.knock_out.layout import fit_third_place, new_match
from engine.tournament.model import BYE, OPEN, EntryId, Match, Origin, Role, Side, Source, Status

if TYPE_CHECKING:
    from engine.tournament.competition import Competition


class _Contender(NamedTuple):
    """An entry, or a match's winner, that can still win. Those that sort first meet first."""

    wins: int
    busy: bool  # Among equals, those who can play at once.
    order: int
    source: Source


def needs_new_layout(competition: Competition) -> bool:
    """Returns whether a closed bracket has an empty place, or a pair with no way to the final."""
    return competition.closed and any(
        OPEN in match.sources or (match.to_final is None and _is_alive(match))
        for match in competition.bracket.values()
    )


def lay_out_again(competition: Competition) -> Competition:
    """Lays out the undecided matches again.

    The two contenders with the fewest wins meet, and their winner counts as having one win more.
    This repeats until one is left, so no pair has more matches to play than a pair with fewer wins.
    """
    staying = filter(None, map(_keep, competition.bracket.values()))
    kept = competition.without_matches(*competition.bracket).with_matches(*staying)
    queue = _contenders(kept)
    heapify(queue)
    ids = count(competition.last_match_id + 1)
    new: list[Match] = []
    while len(queue) > 1:
        fewer, more = heappop(queue), heappop(queue)
        match = replace(new_match(next(ids), more.source, fewer.source), relaid=True)
        new.append(match)
        heappush(queue, _Contender(more.wins + 1, True, match.id, Source(Origin.WINNER, match.id)))
    last = queue[0].source if queue else BYE
    if new:
        final = new[-1]
    elif last.origin is Origin.WINNER:
        final = kept.matches[last.ref]
    else:
        final = replace(new_match(next(ids), last, BYE), relaid=True)
    laid = kept.with_matches(*new, replace(final, role=Role.FINAL))
    return fit_third_place(laid, competition.for_third)


def _keep(match: Match) -> Match | None:
    """Returns what stays of a match: all of it unless it is waiting, and then only a withdrawal."""
    if match.role is Role.THIRD_PLACE:
        return None
    match = replace(match, role=Role.ROUND)
    if match.status is not Status.WAITING:
        return match
    return match.with_side(1 - min(match.forfeits), Side.of()) if match.forfeits else None


def _contenders(kept: Competition) -> list[_Contender]:
    unplayed = [
        _Contender(0, False, entry, Source(Origin.ENTRY, entry))
        for entry, progress in kept.progress.items()
        if progress.match is None
    ]
    return unplayed + [
        _Contender(_wins_after(kept, m), not m.is_decided, m.id, Source(Origin.WINNER, m.id))
        for m in kept.bracket.values()
        if _is_alive(m)
    ]


def _is_alive(match: Match) -> bool:
    """Returns whether the match is the end of its branch, and has a winner or will have one."""
    return match.next is None and bool(match.winners or not match.is_decided)


def _wins_after(competition: Competition, match: Match) -> int:
    most = max(competition.progress[entry].wins for entry in match.winners or match.entries)
    return most + (not match.is_decided)


def unplayed_finalists(closed: Competition) -> tuple[EntryId, ...]:
    """Returns the entries that closing has put in the final without a win."""
    final = closed.final
    return (
        tuple(e for e in final.entries if not closed.progress[e].wins)
        if final and final.relaid
        else ()
    )
