"""A tournament's terms, as people really type them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from bot.chat.tournaments.buttons import Entrants
from bot.chat.ui.arguments import read_format, words_of
from bot.chat.ui.buttons import Action
from bot.chat.ui.notice import Choice, say
from bot.chat.ui.request import Refused
from bot.chat.ui.times import Moment, PossibleTimes, is_month, read_time
from bot.services.errors import TimeHasPassed
from engine.errors import BadTarget
from engine.match import Format
from engine.tournament import Kind
from storage.people.groups import Group, local_time

_KINDS = {
    word: kind
    for kind, words in {
        Kind.FIXED: "fixed knockout knock-out fisso fissato prefissato pre-fissato eliminazione",
        Kind.REENTRY: "reentry re-entry rientro rientri",
        Kind.LEAGUE: "league girone campionato",
        Kind.GROUPS: "groups gironi",
        Kind.SWISS: "swiss svizzero svizzera",
        Kind.MIXER: "mixer changing baraonda",
        Kind.CHIAMATA: "chiamata",
    }.items()
    for word in words.split()
}
_ENTRANTS = {
    word: entrants
    for entrants, words in {
        Entrants.SINGLES: "singles single singolo singoli individuale",
        Entrants.TRIOS: "trios trio terne terna",
        Entrants.BY_LOT: "lot sorteggio sorteggiate",
    }.items()
    for word in words.split()
}
_CARDS = {"cards", "carte"}
_EXACT = {"exactly", "secche", "secca", "secchi", "esattamente"}
_DEALS = {"deal", "deals", "mano", "mani", "smazzate"}
_ROUNDS = {"round", "rounds", "turno", "turni"}
_FILLERS = {
    *("pairs", "players", "entries", "places", "with", "real", "partners", "by", "people"),
    *("coppie", "giocatori", "posti", "iscrizioni", "con", "a", "le", "vere", "diretta", "unico"),
    *("persone", "briscola"),
}
_MOST_WORDS = 16


@dataclass(frozen=True, slots=True)
class TypedTerms:
    """What /tournament's arguments say. None is for what they leave out."""

    size: int | None
    kind: Kind | None
    match: Format | None
    start: PossibleTimes | None = None
    match_instead: Format | None = None  # What the start's words may mean too, as in "alle 10".
    entrants: Entrants | None = None
    cards: bool = False
    rounds: int | None = None


def read_terms(arguments: str, now: datetime) -> TypedTerms:
    """Reads /tournament's arguments, whose first number is the size. Raises `BadTarget`."""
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


def _without_time(arguments: str) -> TypedTerms:
    words = [word for word in words_of(arguments) if word not in _FILLERS]
    rounds = _take_rounds(words)
    if "baraonda" in words and {_KINDS.get(word) for word in words} - {None, Kind.MIXER}:
        words[words.index("baraonda")] = "lot"  # Beside another kind, it means partners by lot.
    kind = next((_KINDS[word] for word in words if word in _KINDS), None)
    entrants = next((_ENTRANTS[word] for word in words if word in _ENTRANTS), None)
    # A second kind stays among the rest, and so is refused.
    rest = [
        word
        for word in words
        if _KINDS.get(word, word) != kind and _ENTRANTS.get(word, "") != entrants
        if word not in _CARDS
    ]
    is_format = len(rest) > 1 and rest[1] in _EXACT and not any(map(str.isdecimal, rest[2:]))
    size = int(rest.pop(0)) if rest and rest[0].isdecimal() and not is_format else None
    if kind and kind.is_for_individuals and entrants is Entrants.TRIOS:
        raise BadTarget("people enter alone")
    match = _match([*rest, "exactly"] if kind is Kind.CHIAMATA and rest else rest)
    cards = not _CARDS.isdisjoint(words)
    return TypedTerms(size, kind, match, entrants=entrants, cards=cards, rounds=rounds)


def _take_rounds(words: list[str]) -> int | None:
    """Removes "3 rounds" from the words, and returns its number."""
    for n, (number, unit) in enumerate(pairwise(words)):
        if number.isdecimal() and unit in _ROUNDS:
            del words[n : n + 2]
            return int(number)
    return None


def _match(words: list[str]) -> Format | None:
    if _EXACT.isdisjoint(words):
        return read_format(words)
    if (match := read_format([word for word in words if word not in _EXACT | _DEALS])) is None:
        raise BadTarget("no number of deals")
    return replace(match, exact=True)


def _may_start_a_time(span: list[str]) -> bool:
    """Returns whether these words may be a time. A bare number or "a 3" is a size or a format."""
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


def typed_time(text: str, now: float, group: Group, choosing: Callable[[int], Action]) -> int:
    """Returns the time that was typed. If it could be several, it refuses with a button each."""
    if (reading := read_time(text, local_time(now, group))) is None:
        raise Refused(say("I can't read that time. Try 21:30, tomorrow 21:30 or 27/12 21:30."))
    if not reading.moments:
        raise TimeHasPassed
    if reading.is_sure:
        return reading.moments[0]
    choices = (Choice.of(Moment(at=at, zone=group.zone), choosing(at)) for at in reading.moments)
    raise Refused(say("Which do you mean?"), *choices, in_column=True)
