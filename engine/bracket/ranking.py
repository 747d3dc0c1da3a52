"""The podium, and every entry's final place."""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf

from engine.bracket.pairings import Status
from engine.bracket.records import EntryId, Role
from engine.bracket.standings import Stage, Standing
from engine.bracket.state import Bracket

# How far from the title an entry ended. Beaten semi-finalists are level unless they play again.
_CHAMPION, _FINALIST, _THIRD, _SEMI_FINALIST = range(4)


@dataclass(frozen=True, slots=True)
class Podium:
    """The first three places so far. It is complete once the bracket `is_finished`."""

    first: EntryId | None
    second: tuple[EntryId, ...]  # Two after a double forfeit in the final.
    third: tuple[EntryId, ...]  # Shared if there is no match for it.


def podium(bracket: Bracket, came: Collection[EntryId] = ()) -> Podium:
    """The podium so far.

    An entry that forfeits without ever having played gets no place on it. `came` names those that
    did come to a table; one with a match that was played out counts anyway. Third place is also
    lost by entering again, and takes a win if an early close has shortened the way to it.
    """
    played = (p.entries for p in bracket.pairings.values() if p.status is Status.PLAYED)
    present = set(came).union(*played)
    ended = [
        s
        for s in bracket.standings.values()
        if not s.is_live and s.pairing
        if s.entry.id in present or s.entry.id not in s.pairing.forfeited
    ]
    last = {player: entry.id for entry in bracket.entries for player in entry.registered}
    third, needs_a_win = _THIRD if bracket.for_third else _SEMI_FINALIST, _is_shortened(bracket)
    return Podium(
        first=bracket.champion,
        second=tuple(s.entry.id for s in ended if _distance(s) == _FINALIST),
        third=tuple(
            s.entry.id
            for s in ended
            if _distance(s) == third and (s.wins or not needs_a_win)
            if all(last[p] == s.entry.id for p in s.entry.registered if p in s.entry.players)
        ),
    )


def placings(bracket: Bracket, came: Collection[EntryId] = ()) -> dict[EntryId, int]:
    """Each entry's place, best first, once the bracket is finished. Equals share the higher one."""
    if not bracket.is_finished:
        return {}
    distances = {entry: _distance(standing) for entry, standing in bracket.standings.items()}
    places: dict[float, int] = {}
    for place, distance in enumerate(sorted(distances.values()), 1):
        places.setdefault(distance, place)
    best_first = sorted(distances, key=lambda entry: distances[entry])
    # A place on the podium that is left empty, or given up, passes to nobody.
    steps = podium(bracket, came)
    highest = {steps.first: 1} | dict.fromkeys(steps.second, 2) | dict.fromkeys(steps.third, 3)
    return {entry: max(places[distances[entry]], highest.get(entry, 4)) for entry in best_first}


def _is_shortened(bracket: Bracket) -> bool:
    """Whether closing early made semi-finals of matches that were in earlier rounds."""
    is_relaid = any(bout.relaid for bout in bracket.bouts) or 2**bracket.rounds < bracket.size
    return is_relaid and bracket.size > 4


def _distance(standing: Standing) -> float:
    last = standing.pairing
    if last is None or last.to_final is None:
        return inf
    if last.bout.role is Role.THIRD_PLACE:
        return _THIRD if last.winner == standing.entry.id else _SEMI_FINALIST
    if last.bout.role is Role.FINAL:
        return _CHAMPION if standing.stage is Stage.CHAMPION else _FINALIST
    return _SEMI_FINALIST + last.to_final - 1
