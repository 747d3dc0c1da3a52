"""Lays a bracket out, and moves entries between its first places."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from engine.tournament.model import (
    BYE,
    OPEN,
    EntryId,
    Match,
    MatchId,
    Origin,
    Role,
    Side,
    Source,
    Stage,
)
from engine.tournament.results import Played, check_untouched

if TYPE_CHECKING:
    from engine.tournament.competition import Competition


def bracket_size(entries: int) -> int:
    """Returns the smallest number of places that holds so many entries."""
    return max(2, 1 << (entries - 1).bit_length())


def new_match(match_id: MatchId, *sources: Source) -> Match:
    return Match(match_id, Stage.KNOCK_OUT, tuple(map(Side.coming_from, sources)))


def lay_out(competition: Competition, places: Sequence[Source]) -> Competition:
    """Adds a full tree over these first-round places, with a match for third place if wanted."""
    ids = count(competition.last_match_id + 1)
    tree: list[Match] = []
    while len(places) > 1:
        level = [new_match(next(ids), *two) for two in zip(places[::2], places[1::2], strict=True)]
        tree += level
        places = [Source(Origin.WINNER, match.id) for match in level]
    final = replace(tree[-1], role=Role.FINAL)
    return fit_third_place(competition.with_matches(*tree, final), None)


def draw_if_due(competition: Competition, lot: Random) -> Competition:
    """Places the entries by lot once registration has ended or, with re-entry, play may start."""
    fills_as_it_plays = competition.allows_reentry and not competition.before_start
    if competition.is_drawn or (competition.is_open and not fills_as_it_plays):
        return competition
    entries = list(competition.entries)
    drawn = [Source(Origin.ENTRY, entry) for entry in lot.sample(entries, len(entries))]
    if competition.closed:
        places = _with_byes(drawn, competition.size)
    else:
        places = drawn + [OPEN] * (competition.size - len(drawn))
    return part_teammates(lay_out(competition, places), competition.entries)


def _with_byes(drawn: list[Source], places: int) -> list[Source]:
    """Returns the places with the byes spread evenly, and apart if over half are taken."""
    if places == 1:
        return drawn or [BYE]
    half = (len(drawn) + 1) // 2
    return _with_byes(drawn[:half], places // 2) + _with_byes(drawn[half:], places // 2)


def fit_third_place(competition: Competition, old: Match | None) -> Competition:
    """Makes the match for third place from the present semi-finals, in place of the `old` one."""
    rest = competition.without_matches(old.id) if old else competition
    if not competition.settings.third_place or rest.final is None:
        return rest
    earlier = old.sources if old else ()

    def loser_of(semi_final: Source) -> Source:
        if semi_final.origin is not Origin.WINNER:
            return BYE
        loser = Source(Origin.LOSER, semi_final.ref)
        # Pairs that were told that they are out may have gone home, or entered again.
        return BYE if rest.matches[semi_final.ref].is_decided and loser not in earlier else loser

    sources = tuple(map(loser_of, rest.final.sources))
    if set(sources) == {BYE}:
        return rest
    if old and set(sources) == set(earlier):
        return rest.with_matches(old)
    given_up = {earlier[position] for position in old.forfeits} if old else set()
    match = new_match(old.id if old else rest.last_match_id + 1, *sources)
    forfeits = (position for position, source in enumerate(sources) if source in given_up)
    return rest.with_matches(replace(match, role=Role.THIRD_PLACE).with_forfeits(forfeits))


def change_places(competition: Competition, old: Source, new: Sequence[Source]) -> Competition:
    """Gives the first places that have `old` each of the `new` sources, as far as they go."""
    places = (
        (match, position)
        for match in competition.bracket.values()
        for position, side in enumerate(match.sides)
        if side.source == old
    )
    changed: dict[MatchId, Match] = {}
    for source, (match, position) in zip(new, places, strict=False):
        match = changed.get(match.id, match)
        changed[match.id] = match.with_side(position, Side.coming_from(source))
    return competition.with_matches(*changed.values())


def move(
    competition: Competition, moves: Mapping[EntryId, EntryId], played: Played = ()
) -> Competition:
    """Gives the place in the bracket of each key of `moves` to its value."""
    theirs = [m for m in competition.bracket.values() if not moves.keys().isdisjoint(m.entries)]
    check_untouched(theirs, played)

    def moved(side: Side) -> Side:
        is_moving = side.source.origin is Origin.ENTRY and side.id in moves
        return Side.of(moves[side.id]) if is_moving else side

    return competition.with_matches(*(replace(m, sides=tuple(map(moved, m.sides))) for m in theirs))


def part_teammates(competition: Competition, free: Collection[EntryId]) -> Competition:
    """Parts teammates in the first round, wherever a match of `free` entries has none of them."""
    if not (teams := competition.teams):
        return competition
    matches = [
        list(match.entries)
        for match in competition.bracket.values()
        if match.round == 1 and match.entries and not match.result
        if all(entry in free for entry in match.entries)
    ]
    drawn = [entry for match in matches for entry in match]
    for match in matches:
        team = teams.get(match[0])
        if team is None or len(match) < 2 or teams.get(match[1]) != team:
            continue
        if other := next((m for m in matches if team not in map(teams.get, m)), None):
            match[1], other[0] = other[0], match[1]
    parted = (entry for match in matches for entry in match)
    return move(
        competition, {was: now for was, now in zip(drawn, parted, strict=True) if was != now}
    )
