"""A tournament's terms, as people really type them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from bot.chat.ui.arguments import read_format, words_of
from bot.chat.ui.times import Reading, is_month, read_time
from engine.bracket import Kind
from engine.errors import BadTarget
from engine.match import Format

_KINDS = dict.fromkeys(
    ("fixed", "fisso", "fissato", "prefissato", "pre-fissato"), Kind.FIXED
) | dict.fromkeys(("reentry", "re-entry", "rientro", "rientri"), Kind.REENTRY)
_SIZE_WORDS = {"pairs", "entries", "places", "coppie", "posti", "iscrizioni", "with", "con", "a"}
_MOST_WORDS = 16


@dataclass(frozen=True, slots=True)
class Terms:
    """What /tournament's arguments say. None is for what they leave out."""

    size: int | None
    kind: Kind | None
    match: Format | None
    start: Reading | None = None
    match_instead: Format | None = None  # What the start's words may mean too, as in "alle 10".


def read_terms(arguments: str, now: datetime) -> Terms:
    """The first number is the size. Raises `BadTarget` unless the rest is a format or a time."""
    words = arguments.split()
    for length in range(min(len(words), _MOST_WORDS), 0, -1):
        for first in range(min(len(words), _MOST_WORDS) - length + 1):
            before, span, after = words[:first], words[first:][:length], words[first + length :]
            if _may_start_a_time(span) and (start := read_time(" ".join(span), now)):
                with suppress(BadTarget):
                    terms = _without_time(" ".join(before + after))
                    instead = None if terms.match else _format_in(span)
                    return replace(terms, start=start, match_instead=instead)
    return _without_time(arguments)


def _without_time(arguments: str) -> Terms:
    words = [word for word in words_of(arguments) if word not in _SIZE_WORDS]
    kind = next((_KINDS[word] for word in words if word in _KINDS), None)
    rest = [word for word in words if kind is None or _KINDS.get(word) is not kind]
    size = int(rest.pop(0)) if rest and rest[0].isdecimal() else None
    return Terms(size, kind, read_format(rest))


def _may_start_a_time(span: list[str]) -> bool:
    """A bare number is a size or a format, and so is "a 3"."""
    words = words_of(" ".join(span))
    if words and words[-1].isdecimal() and len(words[-1]) == 3:  # Points, as in "alle 500".
        return False
    if len(words) == 1 and ":" not in span[0]:
        return words[0] in ("mezzanotte", "mezzogiorno", "midnight", "noon")
    if span[0].isdecimal():  # "16 January" and "9 pm" do, and "3 tonight" does not.
        return len(words) > 1 and (is_month(words[1]) or words[1] in ("am", "pm"))
    return span[0].casefold() != "a"


def _format_in(span: list[str]) -> Format | None:
    with suppress(BadTarget):
        match = read_format(words_of(" ".join(span)))
        return None if match is None or match.counts_points else match
    return None
