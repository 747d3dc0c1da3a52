"""Cutting a bracket into parts that each fit one message."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.bracket import Bracket, Origin, Pairing, Role


@dataclass(frozen=True, slots=True)
class Section:
    root: Pairing
    rounds: tuple[tuple[Pairing, ...], ...]  # The earliest first, each from top to bottom.

    @property
    def pairings(self) -> Iterator[Pairing]:
        return (pairing for level in self.rounds for pairing in level)


def sections(bracket: Bracket, rounds: int, height: int) -> list[Section]:
    """Trees of at most `height` rounds. The last has the final, and may overlap the others."""
    pairings = [p for p in bracket.pairings.values() if p.bout.role is not Role.THIRD_PLACE]
    # An early close cuts off the matches that sent nobody onward.
    cut_off = [p for p in pairings if p.to_final is None and p.next is None]
    found = [_tree(bracket, root, rounds) for root in cut_off]
    for to_final in (*range(rounds - height, 0, -height), 0):
        found += (_tree(bracket, p, height) for p in pairings if p.to_final == to_final)
    return found


def _tree(bracket: Bracket, root: Pairing, height: int) -> Section:
    levels: list[tuple[Pairing, ...]] = []
    level: tuple[Pairing, ...] = (root,)
    while level and len(levels) < height:
        levels.insert(0, level)
        sources = (source for pairing in level for source in pairing.bout.sources)
        level = tuple(bracket.pairings[s.ref] for s in sources if s.origin is Origin.WINNER)
    return Section(root, tuple(levels))
