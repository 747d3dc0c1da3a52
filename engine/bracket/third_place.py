"""The optional match between the pairs beaten in the semi-finals."""

from dataclasses import replace

from engine.bracket.errors import PlayHasBegun
from engine.bracket.pairings import Status
from engine.bracket.records import BYE, Bout, Origin, Role, Source
from engine.bracket.state import Bracket


def set_third_place(bracket: Bracket, wanted: bool) -> Bracket:
    """Adds or removes the match. A semi-finalist who is already out is not called back."""
    if wanted == bracket.third_place:
        return bracket
    present = bracket.for_third
    if bracket.is_finished or (present and present.status in (Status.IN_PLAY, Status.PLAYED)):
        raise PlayHasBegun("it is too late to change the match for third place")
    return fit_third_place(replace(bracket, third_place=wanted))


def fit_third_place(bracket: Bracket) -> Bracket:
    """Rebuilds the match from the bracket's present semi-finals, or drops it."""
    old = next((bout for bout in bracket.bouts if bout.role is Role.THIRD_PLACE), None)
    if old is None and not bracket.third_place:
        return bracket
    rest = replace(bracket, bouts=tuple(bout for bout in bracket.bouts if bout is not old))
    if not bracket.third_place or rest.final is None:
        return rest
    forfeits = dict(zip(old.sources, old.forfeits, strict=True)) if old else {}

    def loser_of(semi_final: Source) -> Source:
        if semi_final.origin is not Origin.WINNER:
            return BYE
        loser = Source(Origin.LOSER, semi_final.ref)
        # Pairs that were told that they are out may have gone home, or entered again.
        gone = rest.pairings[semi_final.ref].is_decided and loser not in forfeits
        return BYE if gone else loser

    first, second = map(loser_of, rest.final.bout.sources)
    if first == second == BYE:
        return rest
    if old and {first, second} == set(old.sources):
        return bracket
    return bracket.with_bouts(
        Bout(
            old.id if old else bracket.last_bout_id + 1,
            (first, second),
            Role.THIRD_PLACE,
            forfeits=(forfeits.get(first, False), forfeits.get(second, False)),
        )
    )
