"""Which tournament to suggest for so many entrants, and the time that they have."""

from collections.abc import Iterator

from engine.match import Format
from engine.tournament import Kind, Settings
from engine.tournament.estimate import estimate

USUAL_TARGET = 2  # Most clubs play to 2 or 3.
_ENTRIES_A_PAIR = 1.4  # With fewer, hardly anyone could enter again.


def suited_size(kind: Kind, entrants: int) -> int:
    """The fewest places that take them all."""
    wanted = entrants * _ENTRIES_A_PAIR if kind is Kind.REENTRY and entrants > 2 else entrants
    return next((size for size in kind.sizes if size >= wanted), kind.sizes[-1])


def for_an_evening(entrants: int, minutes: int) -> Settings:
    """The first of `_candidates` that fits the time or, if none does, the shortest."""
    lengths = [(estimate(c, entrants).minutes, c) for c in _candidates(entrants)]
    fitting = (candidate for length, candidate in lengths if length <= minutes)
    return next(fitting, min(lengths, key=lambda found: found[0])[1])


def for_a_season(entrants: int) -> Settings:
    """A round a week: everyone meets everyone, if there are few enough."""
    for kind in (Kind.LEAGUE, Kind.SWISS):
        if entrants <= kind.sizes[-1]:
            break
    return Settings(kind, suited_size(kind, entrants), Format(3), called_rounds=True)


def _candidates(entrants: int) -> Iterator[Settings]:
    """The best first. Nobody should go home after one match, and one deal is mostly luck."""
    kinds = [kind for kind in (Kind.LEAGUE, Kind.GROUPS, Kind.SWISS) if entrants in kind.sizes]
    second_chances = [Settings(kind, entrants) for kind in kinds]
    knock_out = Settings(Kind.FIXED, suited_size(Kind.FIXED, entrants))
    for choices, targets in ((second_chances, (3, 2, 1)), ([knock_out], (5, 3, 2, 1))):
        for target in targets:
            yield from (settings.but(format=Format(target)) for settings in choices)
