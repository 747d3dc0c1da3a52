"""Works out a bracket's podium, and the final place of each entry in it."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from engine.tournament.model import Activity, EntryId, Podium, Progress, Role, Status

if TYPE_CHECKING:
    from engine.tournament.state import State

# How far from the title an entry ended. Beaten semi-finalists are level unless they play again.
_CHAMPION, _FINALIST, _THIRD, _SEMI_FINALIST = range(4)


def podium(state: State) -> Podium:
    """Returns the podium so far.

    An entry that forfeits without ever having come to a table gets no place on it. Third place is
    also lost by entering again, and takes a win if an early close has shortened the way to it.
    """
    contenders = _contenders(state)
    played = (m.entries for m in state.bracket.values() if m.status is Status.PLAYED)
    # Whoever has qualified from the rounds has played for that place.
    present = {p.entry.id for p in contenders if p.entry.came or state.draw}.union(*played)
    ended = [
        p
        for p in contenders
        if not p.is_live and p.match
        if p.entry.id in present or p.entry.id not in p.match.forfeited
    ]
    if state.settings.edition > 1:  # A final that is won by forfeit still has its winner.
        ended = [
            p for p in ended if p.entry.id in state.has_played or p.activity is Activity.CHAMPION
        ]
    last = {player: p.entry.id for p in contenders for player in p.entry.registered}
    third = _THIRD if state.for_third else _SEMI_FINALIST
    needs_a_win = _is_shortened(state)
    return Podium(
        first=next((p.entry.id for p in ended if p.activity is Activity.CHAMPION), None),
        second=tuple(p.entry.id for p in ended if _distance(p) == _FINALIST),
        third=tuple(
            p.entry.id
            for p in ended
            if _distance(p) == third and (p.wins or not needs_a_win)
            if all(last[n] == p.entry.id for n in p.entry.registered if n in p.entry.players)
        ),
    )


def placings(state: State) -> dict[EntryId, int]:
    """Returns each entry's place in a finished bracket, best first. Equals share the higher one."""
    distances = {each.entry.id: _distance(each) for each in _contenders(state)}
    places: dict[float, int] = {}
    for place, distance in enumerate(sorted(distances.values()), 1):
        places.setdefault(distance, place)
    best_first = sorted(distances, key=lambda entry: distances[entry])
    # A place on the podium that is left empty, or given up, passes to nobody.
    steps = podium(state)
    highest = {steps.first: 1} | dict.fromkeys(steps.second, 2) | dict.fromkeys(steps.third, 3)
    return {entry: max(places[distances[entry]], highest.get(entry, 4)) for entry in best_first}


def at_final_table(state: State) -> dict[EntryId, int]:
    """Returns the places at a final table, if there is one. A tie follows the earlier standings."""
    if (final := state.final) is None:
        return {}
    totals = dict(zip(final.entries, state.score(final), strict=False))
    seeds = (entry for entry in state.order if entry in final.entries)
    best_first = sorted(seeds, key=lambda entry: (entry in final.forfeited, -totals.get(entry, 0)))
    return {entry: place for place, entry in enumerate(best_first, 1)}


def _contenders(state: State) -> list[Progress]:
    everyone = state.progress.values()
    return [each for each in everyone if each.match and each.match.id in state.bracket]


def _is_shortened(state: State) -> bool:
    """Returns whether closing early made semi-finals of matches that were in earlier rounds."""
    is_relaid = any(match.relaid for match in state.bracket.values())
    is_shorter = is_relaid or 2**state.knock_out_rounds < state.size
    return state.allows_reentry and is_shorter and state.size > 4


def _distance(progress: Progress) -> float:
    last = progress.match
    if last is None or last.to_final is None:
        return inf
    if last.role is Role.THIRD_PLACE:
        return _THIRD if progress.entry.id in last.winners else _SEMI_FINALIST
    if last.role is Role.FINAL:
        return _CHAMPION if progress.activity is Activity.CHAMPION else _FINALIST
    return _SEMI_FINALIST + last.to_final - 1
