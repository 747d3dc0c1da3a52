"""A command's arguments, as people really type them."""

import re

from engine.errors import BadTarget
from engine.match import Format

_WINS = {"win", "wins", "vittoria", "vittorie", "partita", "partite"}
_POINTS = {"point", "points", "pts", "pt", "punto", "punti"}
_FILLERS = {"a", "ai", "alle", "to", "first"}


def words_of(arguments: str) -> list[str]:
    """Lower case, with `500punti` as two words and `1.000` as one number."""
    text = re.sub(r"(?<=\d)[.,](?=\d{3}\b)", "", arguments.casefold())
    return re.findall(r"1vs?1|[-+]?\d+(?:[.,]\d+)?|[^\W\d_]+(?:-[^\W\d_]+)*|[^\s,.]", text)


def read_format(words: list[str]) -> Format | None:
    """None if there are no words. Raises `BadTarget` for anything but one allowed target."""
    if not words:
        return None
    rest = [word for word in words if word not in _WINS | _POINTS | _FILLERS]
    if len(rest) != 1 or not rest[0].isdecimal():
        raise BadTarget("not a number")
    match = Format(int(rest[0]))
    if not (_WINS if match.counts_points else _POINTS).isdisjoint(words):
        raise BadTarget("the number does not go with its unit")
    return match
