"""Laying out the undecided part of a re-entry bracket again, once no more entries will come."""

from dataclasses import replace
from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple

from engine.bracket.pairings import Gap, Pairing, Status
from engine.bracket.records import BYE, OPEN, Bout, Origin, Role, Source
from engine.bracket.state import Bracket
from engine.bracket.third_place import fit_third_place


class _Contender(NamedTuple):
    """An entry, or a match's winner, that can still win. Those that sort first meet first."""

    wins: int
    busy: bool  # Among equals, those who can play at once.
    order: int
    source: Source


def needs_relay(bracket: Bracket) -> bool:
    """Whether a closed bracket has an empty place, or a pair with no way to the final."""
    return bracket.closed and any(
        OPEN in pairing.bout.sources or (pairing.to_final is None and _is_alive(pairing))
        for pairing in bracket.pairings.values()
    )


def relay(bracket: Bracket) -> Bracket:
    """Lays out the undecided matches again.

    The two contenders with the fewest wins meet, and their winner counts as having one win more.
    This repeats until one is left, so no pair has more matches to play than a pair with fewer wins.
    """
    kept = replace(bracket, bouts=tuple(filter(None, map(_keep, bracket.pairings.values()))))
    queue = _contenders(kept)
    heapify(queue)
    ids = count(bracket.last_bout_id + 1)
    new: list[Bout] = []
    while len(queue) > 1:
        fewer, more = heappop(queue), heappop(queue)
        bout = Bout(next(ids), (more.source, fewer.source), relaid=True)
        new.append(bout)
        heappush(queue, _Contender(more.wins + 1, True, bout.id, Source(Origin.WINNER, bout.id)))
    last = queue[0].source if queue else BYE
    if new:
        final = new[-1]
    elif last.origin is Origin.WINNER:
        final = kept.pairings[last.ref].bout
    else:
        final = Bout(next(ids), (last, BYE), relaid=True)
    third = [bracket.for_third.bout] if bracket.for_third else []
    laid = sorted([*kept.bouts, *third, *new], key=lambda bout: bout.id)
    final = replace(final, role=Role.FINAL)
    return fit_third_place(replace(bracket, bouts=tuple(laid)).with_bouts(final))


def _keep(pairing: Pairing) -> Bout | None:
    """What stays of a match: all of it unless it is waiting, and then only a withdrawal."""
    if pairing.bout.role is Role.THIRD_PLACE:
        return None
    bout = replace(pairing.bout, role=Role.ROUND)
    if pairing.status is not Status.WAITING:
        return bout
    return bout.with_source(bout.forfeits.index(False), BYE) if any(bout.forfeits) else None


def _contenders(kept: Bracket) -> list[_Contender]:
    unplayed = [
        _Contender(0, False, entry, Source(Origin.ENTRY, entry))
        for entry, standing in kept.standings.items()
        if standing.pairing is None
    ]
    return unplayed + [
        _Contender(_wins_after(kept, p), not p.is_decided, p.id, Source(Origin.WINNER, p.id))
        for p in kept.pairings.values()
        if _is_alive(p)
    ]


def _is_alive(pairing: Pairing) -> bool:
    """It is the end of its branch, and has a winner or will have one."""
    return pairing.next is None and pairing.winner is not Gap.BYE


def _wins_after(bracket: Bracket, pairing: Pairing) -> int:
    if isinstance(pairing.winner, Gap):
        return max(bracket.standings[entry].wins for entry in pairing.entries) + 1
    return bracket.standings[pairing.winner].wins
