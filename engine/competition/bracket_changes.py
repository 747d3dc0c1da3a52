"""Changes to a `Bracket` that the bracket itself does not offer: corrections and swaps."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from engine import bracket as brackets
from engine.bracket import BoutId, Bracket, EntryId, Gap, Origin, Pairing, Source
from engine.bracket.errors import AlreadyPlayed
from engine.competition.errors import CannotSwap
from engine.competition.records import TeamId, has_result, source_of
from engine.competition.scores import Score
from engine.rules import leading_side


def check_untouched(pairings: Iterable[Pairing], played: Collection[BoutId]) -> None:
    for pairing in pairings:
        if has_result(pairing) or pairing.id in played:
            raise AlreadyPlayed(pairing.id)


def decide(
    bracket: Bracket, bout: BoutId, score: Score | None, forfeits: tuple[bool, bool]
) -> Bracket:
    entries = bracket.pairing(bout).entries
    if score is not None:
        return brackets.record_win(bracket, bout, entries[score[1] > score[0]])
    if all(forfeits):
        return brackets.double_forfeit(bracket, bout)
    return brackets.forfeit(bracket, bout, entries[forfeits.index(True)])


def correct(
    bracket: Bracket,
    bout: BoutId,
    score: Score | None,
    forfeits: tuple[bool, bool],
    played: Collection[BoutId],
) -> Bracket:
    old = bracket.pairing(bout)
    won_by = None if score is None else leading_side(score)
    in_place = bracket.with_bouts(replace(old.bout, won_by=won_by, forfeits=forfeits))
    # The same entries go on, so later matches and re-entries stand.
    if all(p.sides == in_place.pairings[p.id].sides for p in bracket.pairings.values()) and (
        in_place.pairings[bout].winner == old.winner
    ):
        return in_place
    undone = brackets.undo_result(bracket, bout, played)
    check_untouched(undone.unmade, played)
    return decide(undone.bracket, bout, score, forfeits)


def swap(bracket: Bracket, one: EntryId, other: EntryId, played: Collection[BoutId]) -> Bracket:
    first_bout = {s: bout.id for bout in bracket.bouts for s in bout.sources}
    places = {first_bout.get(source_of(entry)) for entry in (one, other)}
    if None in places or len(places) < 2:
        raise CannotSwap("they are not in two different matches of the bracket")
    return move(bracket, {one: other, other: one}, played)


def move(
    bracket: Bracket, moves: Mapping[EntryId, EntryId], played: Collection[BoutId] = ()
) -> Bracket:
    """Each key of `moves` gives its place to its value."""
    theirs = (p for p in bracket.pairings.values() if not moves.keys().isdisjoint(p.entries))
    check_untouched(theirs, played)

    def moved(source: Source) -> Source:
        is_moving = source.origin is Origin.ENTRY and source.ref in moves
        return source_of(moves[source.ref]) if is_moving else source

    changed = ((bout, (moved(bout.sources[0]), moved(bout.sources[1]))) for bout in bracket.bouts)
    return bracket.with_bouts(*(replace(b, sources=new) for b, new in changed if new != b.sources))


def part_teammates(
    bracket: Bracket, teams: Mapping[EntryId, TeamId], free: Collection[EntryId]
) -> Bracket:
    """Parts teammates in the first round, wherever a match of `free` entries has none of them."""
    matches = [
        list(p.entries)
        for p in bracket.pairings.values()
        if p.round == 1 and p.entries and not has_result(p)
        if all(side in free or isinstance(side, Gap) for side in p.sides)
    ]
    drawn = [entry for match in matches for entry in match]
    for match in matches:
        team = teams.get(match[0])
        if team is None or len(match) < 2 or teams.get(match[1]) != team:
            continue
        if other := next((m for m in matches if team not in map(teams.get, m)), None):
            match[1], other[0] = other[0], match[1]
    parted = (entry for match in matches for entry in match)
    moves = {was: now for was, now in zip(drawn, parted, strict=True) if was != now}
    return move(bracket, moves) if moves else bracket
