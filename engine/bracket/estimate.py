"""Rough durations, for planning a tournament. The pace is an assumption, not a measurement."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, comb, sqrt

from engine.bracket.errors import BadCount
from engine.bracket.pairings import Pairing
from engine.bracket.records import EntryId
from engine.bracket.state import Bracket, Kind, check_size
from engine.bracket.waiting import undecided_feeders, waiting_for
from engine.match import Format, Match

MINUTES_A_DEAL = 5  # Forty cards at about seven seconds each, and the pause after them.
MINUTES_BETWEEN_MATCHES = 2
_EVEN_SHARE = 60
_LEAD = 18  # After n deals, the leader is about this times √n points above an even share.


@dataclass(frozen=True, slots=True)
class Night:
    """An estimate of a whole tournament: how long it takes, and how many entries it gets."""

    minutes: int
    entries: int  # Fewer than the size means that registration will have to be closed early.


def fewest_pairs(kind: Kind, size: int, max_reentries: int | None = None) -> int:
    """The smallest number of different pairs that can fill the bracket."""
    check_size(size)
    if kind is Kind.FIXED:
        return size
    # The last entry finds one pair waiting in each round.
    uncapped = size.bit_length()
    return uncapped if max_reentries is None else max(uncapped, ceil(size / (max_reentries + 1)))


def match_minutes(match: Match) -> float:
    """The minutes likely to be left in a match between equal sides."""
    if match.winner is not None:
        return 0
    if match.format.exact:
        counted = match.deals if match.format.ties_stand else sum(match.wins)
        return MINUTES_A_DEAL * max(match.format.target - counted, 1)
    needs = [max(match.format.target - score, 1) for score in match.score]
    if match.format.counts_points:
        root = (sqrt(_LEAD**2 + 4 * _EVEN_SHARE * min(needs)) - _LEAD) / (2 * _EVEN_SHARE)
        return MINUTES_A_DEAL * max(root**2 + 0.5, 1)
    # A deal is played for each score that the match passes through.
    scores = ((a, b) for a in range(needs[0]) for b in range(needs[1]))
    return MINUTES_A_DEAL * sum(comb(a + b, a) / (1 << (a + b)) for a, b in scores)


def estimate_night(
    kind: Kind, size: int, pairs: int, match_format: Format, max_reentries: int | None = None
) -> Night:
    """Estimates a tournament whose pairs all come at the start, and re-enter when they may."""
    check_size(size)
    if pairs < 2:
        raise BadCount("a tournament needs at least two pairs")
    if kind is Kind.FIXED or pairs >= size or max_reentries == 0:
        entries = min(pairs, size)
        waves = (entries - 1).bit_length()
    else:
        most = size if max_reentries is None else min(size, pairs * (max_reentries + 1))
        waves, entries = _reentry_waves(pairs, most)
    minutes = waves * (match_minutes(Match(match_format)) + MINUTES_BETWEEN_MATCHES)
    return Night(round(minutes), entries)


def estimate_wait(
    bracket: Bracket, entry: EntryId, match_of: Callable[[Pairing], Match]
) -> int | None:
    """Minutes until a waiting entry's opponent is known.

    `match_of` gives a match's score so far, or `Match(format)` for one not begun. The answer is
    None if the entry is not waiting, or waits for the start or for entries, which nobody can time.
    """
    wait, pairing = waiting_for(bracket, entry), bracket.standing(entry).pairing
    if wait is None or pairing is None or wait.start or wait.entries:
        return None

    def until_ready(later: Pairing) -> float:
        return max(map(until_decided, undecided_feeders(bracket, later)), default=0)

    def until_decided(earlier: Pairing) -> float:
        own = 0 if earlier.is_walkover else match_minutes(match_of(earlier))
        return until_ready(earlier) + own

    return ceil(until_ready(pairing))


def _reentry_waves(pairs: int, most_entries: int) -> tuple[int, int]:
    """How many matches are played one after another, and how many entries are made."""
    by_wins = [pairs]
    entries, waves = pairs, 0
    while matches := sum(waiting // 2 for waiting in by_wins):
        reentries = min(matches, most_entries - entries)
        arriving = [reentries, *(waiting // 2 for waiting in by_wins)]
        by_wins = [left % 2 + new for left, new in zip([*by_wins, 0], arriving, strict=True)]
        entries += reentries
        waves += 1
    # If it never fills, those left all have different wins, and meet one after another.
    return waves + sum(by_wins) - 1, entries
