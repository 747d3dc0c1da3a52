"""Works out which matches a typed result could mean. More than one is a reason to ask."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.reading.names import fitting
from bot.reading.results import NamedResult, TableResult

# No match is played faster than this, so an earlier score may well be for the match before it.
QUICKEST_MATCH_SECONDS = 180


class KnownEntrant(NamedTuple):
    """An entry or a side, with the names of all who have played in it."""

    tournament: int
    entry: int
    names: tuple[str, ...]


class KnownMatch(NamedTuple):
    """A match that can take a score: an open one, or a decided one to be corrected."""

    id: int
    sides: tuple[KnownEntrant, ...]
    round: int
    table: int | None = None
    is_decided: bool = False
    score: tuple[int, ...] | None = None  # None until it is decided, and for a forfeit.
    called_at: float | None = None  # None unless it is at a table now.

    @property
    def tournament(self) -> int:
        return self.sides[0].tournament

    def turned(self) -> "KnownMatch":
        """Returns the same match with its sides, and so its score, the other way round."""
        return self._replace(sides=self.sides[::-1], score=self.score and self.score[::-1])


def meanings(
    line: NamedResult | TableResult,
    matches: Sequence[KnownMatch],
    entrants: Collection[KnownEntrant],
    now: float,
) -> list[KnownMatch]:
    """Returns the matches that the line could mean, each with its sides in the line's order.

    `matches` has the open ones, the next to be played first, and the decided ones, the latest
    first. `entrants` has every entry, even one with no match.
    """
    matches = [match for match in matches if line.round in (None, match.round)]
    if isinstance(line, NamedResult):
        fits = _by_names(line, matches, entrants)
    else:
        fits = [match for match in matches if match.table == line.table]
    open_ones = _likeliest(line, [match for match in fits if not match.is_decided])
    decided = _likeliest(line, [match for match in fits if match.is_decided])
    if open_ones and all(_could_be_over(match, now) for match in open_ones):
        return open_ones
    if not open_ones and (repeated := [match for match in decided if match.score == line.score]):
        return repeated[:1]
    return open_ones + decided


def _by_names(
    line: NamedResult, matches: Sequence[KnownMatch], entrants: Collection[KnownEntrant]
) -> list[KnownMatch]:
    names = {entrant: entrant.names for entrant in entrants}
    firsts, seconds = (set(fitting(name, names)) for name in line.names)
    found = []
    for match in matches:
        one, other, *more = match.sides
        if more:
            continue
        if one in firsts and other in seconds:
            found.append(match)
        if other in firsts and one in seconds:
            found.append(match.turned())
    return found


def _likeliest(line: NamedResult | TableResult, fits: list[KnownMatch]) -> list[KnownMatch]:
    """Keeps the first match of each table, or of each two entries.

    Of two entries' meetings, one whose score the line repeats comes first.
    """
    found: dict[object, KnownMatch] = {}
    if isinstance(line, TableResult):
        for match in fits:
            found.setdefault(match.tournament, match)
    else:
        for match in sorted(fits, key=lambda match: match.score != line.score):
            found.setdefault(match.sides, match)
    return list(found.values())


def _could_be_over(match: KnownMatch, now: float) -> bool:
    return match.called_at is not None and now - match.called_at > QUICKEST_MATCH_SECONDS
