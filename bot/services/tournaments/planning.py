"""Which tournament to suggest for so many entrants, and the time that they have."""

from collections.abc import Iterator

from engine.match import Format
from engine.tournament import Kind, Settings
from engine.tournament.estimate import estimate
from engine.tournament.rounds.draw import RoundByRound
from engine.tournament.state import DRAWS

USUAL_TARGET = 2  # Most clubs play to 2 or 3.
USUAL_DEALS = 5  # In chiamata, everyone then deals once.
# For people who come alone: the rounds, and a match's wins or deals. The longest evening is first.
_EVENINGS = {
    Kind.MIXER: ((9, 3), (7, 3), (5, 3), (5, 2), (4, 2), (5, 1)),
    Kind.CHIAMATA: ((4, 10), (3, 10), (4, 5), (3, 5), (2, 5)),
}
_ENTRIES_A_PAIR = 1.4  # With fewer, hardly anyone could enter again.


def suited_size(kind: Kind, entrants: int) -> int:
    """Returns the fewest places that take so many entrants."""
    wanted = entrants * _ENTRIES_A_PAIR if kind is Kind.REENTRY and entrants > 2 else entrants
    return next((size for size in kind.sizes if size >= wanted), kind.sizes[-1])


def most_rounds(kind: Kind, size: int) -> int:
    """Returns the most rounds that a kind which is drawn round by round can have."""
    draw = DRAWS[kind]
    assert isinstance(draw, RoundByRound)
    return draw.most_rounds(suited_size(kind, size))


def kind_for_individuals(people: int) -> Kind:
    """Returns changing partners, unless only chiamata can seat everyone."""
    fills_only_fives = people % 5 == 0 and people % 4 != 0
    return Kind.CHIAMATA if fills_only_fives or people > Kind.MIXER.sizes[-1] else Kind.MIXER


def for_individuals(kind: Kind, people: int, minutes: int) -> Settings:
    """Returns the longest evening of that kind that fits the time."""
    size, most = suited_size(kind, people), most_rounds(kind, people)
    evenings = (
        Settings(kind, size, Format(target, exact=kind is Kind.CHIAMATA), rounds=min(rounds, most))
        for rounds, target in _EVENINGS[kind]
    )
    return _first_that_fits(evenings, people, minutes)


def for_an_evening(entrants: int, minutes: int) -> Settings:
    """Returns the best tournament of fixed entries that fits the time."""
    return _first_that_fits(_candidates(entrants), entrants, minutes)


def _first_that_fits(candidates: Iterator[Settings], entrants: int, minutes: int) -> Settings:
    """Returns the shortest if none fits."""
    lengths = [(estimate(c, entrants).minutes, c) for c in candidates]
    fitting = (candidate for length, candidate in lengths if length <= minutes)
    return next(fitting, min(lengths, key=lambda found: found[0])[1])


def for_a_season(entrants: int) -> Settings:
    """Returns a tournament of a round a week, in which all meet if they are few enough."""
    for kind in (Kind.LEAGUE, Kind.SWISS):
        if entrants <= kind.sizes[-1]:
            break
    return Settings(kind, suited_size(kind, entrants), Format(3), called_rounds=True)


def _candidates(entrants: int) -> Iterator[Settings]:
    """Yields settings, the best first. One match is too short an evening, and one deal is luck."""
    kinds = [kind for kind in (Kind.LEAGUE, Kind.GROUPS, Kind.SWISS) if entrants in kind.sizes]
    second_chances = [Settings(kind, entrants) for kind in kinds]
    knock_out = Settings(Kind.FIXED, suited_size(Kind.FIXED, entrants))
    for choices, targets in ((second_chances, (3, 2, 1)), ([knock_out], (5, 3, 2, 1))):
        for target in targets:
            yield from (settings.but(format=Format(target)) for settings in choices)
