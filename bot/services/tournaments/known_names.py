"""Which of a group's regulars a typed name means, and which it is only a slip away from."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from anyascii import anyascii

from storage.people.guests import Regular

_ACCENTS = re.compile("[\u0300-\u036f]")
# Other scripts stay as they are, since different names there may sound alike.
_LATIN = re.compile("[\x80-\u02ff\u2000-\u206f]")
_WORD = re.compile(r"[^\s!-/:-@\[-`{-~]+")
_MOST_SHUFFLED = 4


class KnownNames:
    """A group's regulars, found by name whatever its case, accents, spacing and order of words."""

    def __init__(self, regulars: Sequence[Regular]) -> None:
        self.regulars = regulars
        self._by_letters = defaultdict[str, list[Regular]](list)
        for regular in regulars:
            self._by_letters[_letters(regular.name)].append(regular)

    def add(self, regular: Regular) -> None:
        self._by_letters[_letters(regular.name)].append(regular)

    def called(self, name: str) -> list[int]:
        """Returns the ids of those who have that name, the latest first."""
        alike = self._by_letters[_letters(name)]
        return [
            r.id
            for r in alike
            if r.name == name or not _spellings(name).isdisjoint(_spellings(r.name))
        ]

    def slips(self, typed: Iterable[Regular]) -> Iterator[tuple[int, int]]:
        """Yields the ids of one of these and of a regular, if their names are one slip apart."""
        by_part = defaultdict[str, set[tuple[int, str]]](set)
        for new in typed:
            for spelling in _spellings(new.name):
                for part in _ends(spelling):
                    by_part[part].add((new.id, spelling))
        for known in self.regulars if by_part else ():
            name = "".join(_words(known.name))
            for new_id, spelling in sorted({n for p in _ends(name) for n in by_part.get(p, ())}):
                if _is_one_slip(name, spelling):
                    yield new_id, known.id


@lru_cache(maxsize=16384)
def _words(name: str) -> tuple[str, ...]:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    return tuple(_WORD.findall(_LATIN.sub(lambda char: anyascii(char[0]), plain).casefold()))


@lru_cache(maxsize=16384)
def _letters(name: str) -> str:
    return "".join(sorted("".join(_words(name))))


def _spellings(name: str) -> set[str]:
    """Returns the name's words in every order, with no spaces."""
    words = _words(name)
    if len(words) > _MOST_SHUFFLED:
        return {"".join(words), "".join(sorted(words))}
    return set(map("".join, permutations(words)))


def _ends(spelling: str) -> list[str]:
    """Returns a name's start and its end, one of which a single slip leaves as it was."""
    lengths = {max((len(spelling) + change) // 2 - 1, 1) for change in (0, 1)}
    return [part for n in lengths for part in (f"<{spelling[:n]}", f"{spelling[-n:]}>")]


def _is_one_slip(one: str, other: str) -> bool:
    """Returns whether one letter is wrong, missing or extra, or two neighbours are swapped."""
    for _ in ("start", "end"):
        while one and other and one[0] == other[0]:
            one, other = one[1:], other[1:]
        one, other = one[::-1], other[::-1]
    return max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])
