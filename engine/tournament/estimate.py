"""Estimates how long play will take. The pace is an assumption, not a measurement."""

from collections.abc import Callable
from math import ceil, comb, sqrt
from typing import NamedTuple

from engine import match as play
from engine.tournament.knock_out.bracket import undecided_feeders
from engine.tournament.model import EntryId, Match
from engine.tournament.settings import Kind, Settings
from engine.tournament.state import DRAWS, State

MINUTES_A_DEAL = 5  # Forty cards at about seven seconds each, and the pause after them.
MINUTES_BETWEEN_MATCHES = 2
_EVEN_SHARE = 60
_LEAD = 18  # After n deals, the leader is about this times √n points above an even share.


class Night(NamedTuple):
    """An estimate of a whole tournament: how long it takes, and how many entries it gets."""

    minutes: int
    entries: int  # Fewer than the size means that registration will have to be closed early.


def estimate(settings: Settings, entrants: int) -> Night:
    """Estimates a tournament to which all come at the start, with a table for every match."""
    if settings.kind is Kind.REENTRY and 2 <= entrants < settings.size:
        waves, entries = _reentry_waves(entrants, settings.size)
    else:
        entries = max(min(entrants, settings.size), settings.kind.sizes[0])
        waves = rounds_of(settings, entries)
    length = settings.format
    if settings.kind is Kind.CHIAMATA:
        length = play.Format(length.target, exact=True)
    each = match_minutes(play.Match(length)) + MINUTES_BETWEEN_MATCHES
    return Night(round(waves * each), entries)


def rounds_of(settings: Settings, entries: int) -> int:
    """Returns how many rounds so many entries would play, those of a knock-out included."""
    rounds, finalists = 0, entries
    if draw := DRAWS.get(settings.kind):
        rounds = draw.round_count(settings, entries)
        finalists = min(draw.knock_out_places(settings, entries), entries)
    return rounds + settings.kind.knock_out_rounds(finalists)


def fewest_entrants(settings: Settings) -> int:
    """Returns the smallest number of different entrants that can fill the tournament."""
    if settings.kind is not Kind.REENTRY:
        return settings.size
    # The last entry finds one pair waiting in each round.
    uncapped, cap = settings.size.bit_length(), settings.max_reentries
    return uncapped if cap is None else max(uncapped, ceil(settings.size / (cap + 1)))


def match_minutes(match: play.Match) -> float:
    """Returns the minutes likely to be left in a match between equal sides."""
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


def estimate_wait(
    state: State, entry: EntryId, so_far: Callable[[Match], play.Match]
) -> int | None:
    """Returns the minutes until a waiting entry's opponent in a knock-out is known.

    `so_far` gives a match's format and score. The answer is None if the entry is not waiting, or
    waits for the start or for entries, which nobody can time.
    """
    wait, match = state.waiting_for(entry), state.progress[entry].match
    if not wait or not match or match.id not in state.bracket or wait.start or wait.entries:
        return None

    def until_ready(later: Match) -> float:
        return max(map(until_decided, undecided_feeders(state, later)), default=0)

    def until_decided(earlier: Match) -> float:
        own = 0 if earlier.is_walkover else match_minutes(so_far(earlier))
        return until_ready(earlier) + own

    return ceil(until_ready(match))


def _reentry_waves(pairs: int, most_entries: int) -> tuple[int, int]:
    """Returns how many matches are played one after another, and how many entries are made."""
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
