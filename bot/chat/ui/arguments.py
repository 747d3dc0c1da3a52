"""A command's arguments, as people really type them."""

import re
import unicodedata

from anyascii import anyascii

from engine.errors import BadTarget
from engine.match import Format

_WINS = {"win", "wins", "vittoria", "vittorie", "partita", "partite"}
_POINTS = {"point", "points", "pts", "pt", "punto", "punti"}
_FILLERS = {"a", "ai", "alle", "to", "first"}
_COURTESIES = re.compile(r"\b(please|pls|thanks|thank you|per favore|per piacere|grazie|dai)\b")
_ASSENT = {"ok", "okay", "yes", "no", "si", "va", "bene", "mille", "perfetto", "great", "ciao"}
_WAYS_BACK = {"annulla", "annullare", "indietro", "esci", "lascia stare", "niente", "basta"}
_WAYS_BACK |= {"cancel", "back", "go back", "never mind", "nothing", "stop", "exit"}


def folded(text: str) -> str:
    """Returns the text in lower case, with single spaces and no accents or emoji."""
    return " ".join(anyascii(_without_emoji(text)).lower().split())


def words_of(arguments: str) -> list[str]:
    """Returns the words in lower case, with `500punti` as two and `1.000` as one number.

    Punctuation, emoji and "please" are left out.
    """
    text = _COURTESIES.sub(" ", _without_emoji(arguments).casefold())
    text = re.sub(r"(?<=\d)[.,](?=\d{3}\b)", "", text)
    return re.findall(r"1vs?1|[-+]?\d+(?:[.,]\d+)?|[^\W\d_]+(?:-[^\W\d_]+)*|[^\s,.!?…;()\"]", text)


def is_small_talk(text: str) -> bool:
    """Returns whether the text is like "ok, thanks", which answers no question."""
    plain = folded(text)
    return any(map(str.isalpha, plain)) and _ASSENT.issuperset(words_of(plain))


def is_way_back(text: str) -> bool:
    """Returns whether the text calls a question off, as "no, annulla" does."""
    return " ".join(w for w in words_of(folded(text)) if w not in _ASSENT) in _WAYS_BACK


def may_be_a_time(words: list[str]) -> bool:
    """Returns whether the words are like "alle 9", which is nine o'clock or nine wins."""
    return "alle" in words and (_WINS | _POINTS).isdisjoint(words)


def _without_emoji(text: str) -> str:
    kept = (c for c in text if unicodedata.category(c) not in ("So", "Sk", "Cf") and c != "\ufe0f")
    return "".join(kept)


def read_format(words: list[str]) -> Format | None:
    """Returns the format that the words give, or None for no words. Raises `BadTarget`."""
    if not words:
        return None
    rest = [word for word in words if word not in _WINS | _POINTS | _FILLERS]
    if len(rest) != 1 or not rest[0].isdecimal():
        raise BadTarget("not a number")
    match = Format(int(rest[0]))
    if not (_WINS if match.counts_points else _POINTS).isdisjoint(words):
        raise BadTarget("the number does not go with its unit")
    return match
