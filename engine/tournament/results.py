"""Reads an outcome into a result, and judges its score by the match's format."""

from collections.abc import Collection, Iterable

from engine.match import DealCount, Format
from engine.tournament.errors import AlreadyPlayed, BadScore, NeedsWinner, NotInMatch
from engine.tournament.model import Forfeit, Match, MatchId, Outcome, Result, Stage

Played = Collection[MatchId]  # The matches in which a card has been played.

MOST_SCORE = 9999


def result_of(match: Match, outcome: Outcome) -> Result:
    """Returns the outcome in the order of the match's sides, or refuses what cannot be a result."""
    named = set(outcome.entries if isinstance(outcome, Forfeit) else outcome)
    is_for_it = match.is_complete and named and named <= set(match.entries)
    if is_for_it and isinstance(outcome, Forfeit):
        return Result(forfeits=frozenset(map(match.position_of, named)))
    if isinstance(outcome, Forfeit) or not is_for_it or named != set(match.side_ids):
        raise NotInMatch(f"those are not the entries of match {match.id}")
    scores = tuple(outcome[side] for side in match.side_ids)
    # Only chiamata has more than two sides. Its totals go below nought, and its final may be level.
    least = 0 if len(scores) == 2 else -MOST_SCORE
    if min(scores) < least or max(scores) > MOST_SCORE:
        raise BadScore(f"a score is a whole number from {least} to {MOST_SCORE}")
    if match.stage is Stage.KNOCK_OUT and scores == scores[:1] * 2:
        raise NeedsWinner("a knock-out match cannot end level")
    return Result(scores)


def could_end_on(match_format: Format, scores: tuple[int, ...]) -> bool:
    """Returns whether a match in this format, played to its end, can have this score."""
    if isinstance(match_format, DealCount):
        return sum(scores) == 0
    low, high = sorted(scores)
    target = match_format.target
    if match_format.counts_points:
        return low < high and high >= target
    if not match_format.exact:
        return low < high == target

    def is_all_played(wins: int) -> bool:
        return wins <= target if match_format.ties_stand else wins == target

    if not match_format.needs_winner:
        return is_all_played(low + high)
    after_decider = high == low + 1 and is_all_played(2 * low)
    return after_decider or (low < high and is_all_played(low + high))


def check_untouched(matches: Iterable[Match], played: Played) -> None:
    """Refuses a change to matches of which one has a result or a card."""
    for match in matches:
        if match.result or match.id in played:
            raise AlreadyPlayed(match.id)
