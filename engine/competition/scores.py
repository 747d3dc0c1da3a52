"""A match's score, and whether a format could have ended on it."""

from engine.competition.errors import BadScore, NeedsWinner
from engine.match import Format

Score = tuple[int, int]

MOST_SCORE = 9999


def check_score(score: Score, *, knock_out: bool) -> None:
    """Refuses what no second tap can make a result."""
    if min(score) < 0 or max(score) > MOST_SCORE:
        raise BadScore(f"a score is two whole numbers from 0 to {MOST_SCORE}")
    if knock_out and score[0] == score[1]:
        raise NeedsWinner("a knock-out match cannot end level")


def could_end_on(match_format: Format, score: Score) -> bool:
    low, high = sorted(score)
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


def forfeit_score(match_format: Format, forfeits: tuple[bool, bool]) -> Score:
    """The target to nil, or nil all if both forfeit."""
    first, second = (0 if forfeited else match_format.target for forfeited in forfeits)
    return first, second
