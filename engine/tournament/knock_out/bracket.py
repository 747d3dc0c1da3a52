"""Works out from the results who is in each match of a bracket, and how each entry is doing.

Nothing is moved forward by hand: recording a result is the whole advance.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.tournament.model import (
    OPEN,
    Activity,
    EntryId,
    Match,
    MatchId,
    Origin,
    Progress,
    Role,
    Side,
    Status,
    Wait,
)

if TYPE_CHECKING:
    from engine.tournament.state import State


def resolve(matches: Iterable[Match], before_start: bool) -> dict[MatchId, Match]:
    """Returns the matches with their entries and rounds, each after those that feed it."""
    ordered = sorted(matches, key=lambda match: (match.role is Role.THIRD_PLACE, match.id))
    onward = {
        s.ref: match.id for match in ordered for s in match.sources if s.origin is Origin.WINNER
    }
    to_final: dict[MatchId, int] = {}
    for match in reversed(ordered):
        if match.role is not Role.ROUND:
            to_final[match.id] = 0
        elif onward.get(match.id) in to_final:
            to_final[match.id] = to_final[onward[match.id]] + 1
    resolved: dict[MatchId, Match] = {}
    for match in ordered:
        sides, rounds = zip(*[_arrival(side, resolved) for side in match.sides], strict=True)
        started = not before_start and all(side.entries for side in sides)
        number, distance, onto = max(rounds) + 1, to_final.get(match.id), onward.get(match.id)
        was = (match.sides, match.round, match.started, match.to_final, match.next)
        if (sides, number, started, distance, onto) != was:
            match = replace(
                match, sides=sides, round=number, started=started, to_final=distance, next=onto
            )
        resolved[match.id] = match
    return resolved


def _arrival(side: Side, resolved: Mapping[MatchId, Match]) -> tuple[Side, int]:
    """Returns the side with whoever has come from its source, and the round that they come from."""
    origin, ref = side.source
    if origin is Origin.WINNER or origin is Origin.LOSER:
        feeder = resolved[ref]
        entries = feeder.winners if origin is Origin.WINNER else feeder.beaten
        is_known, earlier = feeder.is_decided, feeder.round
    else:
        entries, is_known, earlier = (ref,) * (origin is Origin.ENTRY), origin is not Origin.OPEN, 0
    is_bye = is_known and not entries
    if (entries, is_bye) != (side.entries, side.is_bye):
        side = side._replace(entries=entries, is_bye=is_bye)
    return side, earlier


def progress(state: State) -> dict[EntryId, Progress]:
    """Returns the progress of each entry that is in the bracket."""
    latest: dict[EntryId, Match] = {}
    wins: Counter[EntryId] = Counter()
    for match in state.bracket.values():
        for entry in match.entries:
            latest[entry] = match
        for entry in match.winners:
            wins[entry] += match.is_complete
    return {
        entry: Progress(state.entries[entry], _activity(entry, last), last, wins[entry])
        for entry, last in latest.items()
    }


def _activity(entry: EntryId, last: Match) -> Activity:
    if entry in last.winners:
        # A winner with no next match exists only while a bracket is being laid out again.
        ends = {Role.FINAL: Activity.CHAMPION, Role.THIRD_PLACE: Activity.OUT}
        return ends.get(last.role, Activity.WAITING)
    if last.is_decided or entry in last.forfeited:
        return Activity.OUT
    return Activity.PLAYING if last.status is Status.IN_PLAY else Activity.WAITING


def wait_for(state: State, match: Match) -> Wait:
    """Returns what must happen before this match can begin."""
    branch = {each.id: each for each in _branch(state, match)}
    # Places fill in order, so the open ones ahead of this branch must be taken too.
    places = [m.id for m in state.bracket.values() for source in m.sources if source == OPEN]
    return Wait(
        start=state.before_start,
        entries=max((n for n, place in enumerate(places, 1) if place in branch), default=0),
        opponent_from=next((feeder.id for feeder in undecided_feeders(state, match)), None),
        in_play=tuple(each.id for each in branch.values() if each.status is Status.IN_PLAY),
    )


def undecided_feeders(state: State, match: Match) -> Iterator[Match]:
    """Yields the undecided matches whose winner or loser goes straight to this one."""
    for origin, ref in match.sources:
        if origin in (Origin.WINNER, Origin.LOSER) and not state.matches[ref].is_decided:
            yield state.matches[ref]


def _branch(state: State, match: Match) -> Iterator[Match]:
    yield match
    for feeder in undecided_feeders(state, match):
        yield from _branch(state, feeder)
