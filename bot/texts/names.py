"""Names as people really have them, made safe to put in a line of text."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from functools import lru_cache

from storage.people.people import Person, is_guest

NAME_LENGTH = 16
TITLE_LENGTH = 28

_WHOLE_LENGTH = 48
_JOINER = "\u200d"  # Holds a composed emoji together.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0\u17b4\u17b5\u034f")
_MOST_MARKS = 3
# Telegram would make links of /command, @name, #tag, $TAG, bar.it, 1.1.1.1 and a bank card's
# number, unless something invisible breaks them.
_LINK_BREAK = "\u2060"
_LINK_SIGN = re.compile(r"[/@$]|#(?![\ufe0f\u20e3])|\.(?=\d|[^\s.]{2})")  # A keycap stays whole.
# Digits that follow a letter make no link, and an IBAN must be fit to copy.
_LONG_NUMBER = re.compile(r"[^\W\d]\d[\d -]*|(\d(?:[ -]?\d){12,})")


@lru_cache(maxsize=8192)  # Each message about a tournament needs every name in it.
def clean(text: str, most: int = NAME_LENGTH, *, keeps_numbers: bool = False) -> str:
    """Returns users' text as one short line, maybe empty, with no link and nothing hidden.

    With `keeps_numbers`, a phone's number stays as it was typed, and so may become a link.
    """
    kept, marks = [], 0
    for char in text:
        category = unicodedata.category(char)
        marks = marks + 1 if category[0] == "M" else 0
        if char.isspace() or char in _BLANKS:
            kept.append(" ")
        elif (category not in ("Cc", "Cf", "Cs") or char == _JOINER) and marks <= _MOST_MARKS:
            kept.append(char)
    line = " ".join("".join(kept).split()).strip(_JOINER + " ")
    if not any(unicodedata.category(char)[0] in "LNPS" for char in line):
        return ""
    if len(line) > most:
        line = line[: most - 1].rstrip(_JOINER + " ") + "…"
    line = _LINK_SIGN.sub(lambda sign: sign[0] + _LINK_BREAK, line)
    if not keeps_numbers:
        line = _LONG_NUMBER.sub(lambda run: _LINK_BREAK.join(run[1]) if run[1] else run[0], line)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in line):
        return f"\u2068{line}\u2069"  # Isolated, so that it does not reorder the line around it.
    return line


def name_of(person: Person, stand_in: str) -> str:
    if is_guest(person.id):  # Typed in full, and it may be the surname that tells them apart.
        return _shortened(person.first_name) or stand_in
    names = (person.first_name, person.last_name, person.username or "")
    return next(filter(None, map(clean, names)), stand_in)


def _shortened(name: str, shared: Container[str] = ()) -> str:
    """Returns a long name without words from its middle. The `shared` ones go first."""
    words = name.split()
    spare = sorted(range(len(words) - 2, 0, -1), key=lambda n: words[n] not in shared)
    for n in spare:
        if len(name) > TITLE_LENGTH:
            words[n] = "…"
            name = re.sub("( …)+", "…", " ".join(words))
    return clean(name, TITLE_LENGTH)


def _told_apart(names: Sequence[str]) -> list[str]:
    """Returns names that were shortened alike, with the words in which they differ."""
    shared = set.intersection(*(set(name.split()) for name in names))
    short = [_shortened(name, shared) for name in names]
    return short if len({*short}) == len({*names}) else [clean(n, _WHOLE_LENGTH) for n in names]


def distinct_names(people: Sequence[Person], stand_in: str) -> list[str]:
    """Returns the people's names. Namesakes get their last name's initial, or a number."""
    names = [name_of(person, stand_in) for person in people]
    alike = defaultdict(list)
    for n, person in enumerate(people):
        if is_guest(person.id) and "…" in names[n]:
            alike[names[n]].append(n)
    for places in alike.values():
        for n, name in zip(
            places, _told_apart([people[n].first_name for n in places]), strict=True
        ):
            names[n] = name
    counts = Counter(name.casefold() for name in names)
    for n, person in enumerate(people):
        initial = clean(person.last_name.strip()[:1])
        if counts[names[n].casefold()] > 1 and initial:
            names[n] += f" {initial}."
    return numbered(names)


def numbered(names: Sequence[str]) -> list[str]:
    counts = Counter(name.casefold() for name in names)
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        seen[key := name.casefold()] += 1
        result.append(f"{name} ({seen[key]})" if counts[key] > 1 else name)
    return result
