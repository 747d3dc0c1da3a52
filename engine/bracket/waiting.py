"""What a waiting entry is waiting for."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.bracket.pairings import Pairing, Status
from engine.bracket.records import OPEN, BoutId, EntryId, Origin
from engine.bracket.standings import Stage
from engine.bracket.state import Bracket, Kind


@dataclass(frozen=True, slots=True)
class Wait:
    """What must happen before an entry's next match can begin."""

    start: bool  # The starting time.
    entries: int  # How many more must register.
    opponent_from: BoutId | None  # The match that will send the opponent.
    in_play: tuple[BoutId, ...]  # Those being played now that lead to it.


def waiting_for(bracket: Bracket, entry: EntryId) -> Wait | None:
    """What the entry is waiting for, or None if it is not waiting."""
    standing = bracket.standing(entry)
    if standing.stage not in (Stage.UNPLACED, Stage.WAITING):
        return None
    pairing = standing.pairing
    if pairing is None:
        missing = bracket.size - len(bracket.entries) if bracket.kind is Kind.FIXED else 0
        return Wait(bracket.before_start, missing, None, ())
    branch = {p.id: p for p in _branch(bracket, pairing)}
    # Places fill in order, so the open ones ahead of this branch must be taken too.
    places = [bout.id for bout in bracket.bouts for source in bout.sources if source == OPEN]
    return Wait(
        start=bracket.before_start,
        entries=max((n for n, bout in enumerate(places, 1) if bout in branch), default=0),
        opponent_from=next((p.id for p in undecided_feeders(bracket, pairing)), None),
        in_play=tuple(p.id for p in branch.values() if p.status is Status.IN_PLAY),
    )


def undecided_feeders(bracket: Bracket, pairing: Pairing) -> Iterator[Pairing]:
    """The undecided matches whose winner or loser goes straight to this one."""
    for source in pairing.bout.sources:
        if source.origin in (Origin.WINNER, Origin.LOSER):
            feeder = bracket.pairings[source.ref]
            if not feeder.is_decided:
                yield feeder


def _branch(bracket: Bracket, pairing: Pairing) -> Iterator[Pairing]:
    yield pairing
    for feeder in undecided_feeders(bracket, pairing):
        yield from _branch(bracket, feeder)
