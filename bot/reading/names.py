"""Finds the entries that a typed name may mean."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from anyascii import anyascii

_Key = TypeVar("_Key")
_Players = list[list[str]]  # The words of each name.

_BETWEEN_PLAYERS = re.compile(r"[&+/]|\s(?:e|and|[-–—])\s", re.IGNORECASE)


def latin_words(text: str) -> list[str]:
    """Returns the text's words in small Latin letters, without accents or apostrophes."""
    return re.findall(r"[a-z0-9]+", re.sub("['`]", "", anyascii(text).lower()))


def fitting(typed: str, entries: Mapping[_Key, tuple[str, ...]]) -> list[_Key]:
    """Returns the entries that `typed` fits, given each one's players' names.

    It may be any part of a name, with its words in any order, or parts of several partners' names.
    A whole word beats part of a word, and then one player's name beats several.
    """
    wanted = list(filter(None, map(latin_words, _BETWEEN_PLAYERS.split(typed))))
    if not wanted:
        return []
    # Loose at first, for "Rossi Bianchi" as a pair and "Deluca" for De Luca.
    for word in (word for part in wanted for word in part):
        entries = {key: names for key, names in entries.items() if word in _run_together(names)}
    players = {key: list(map(latin_words, names)) for key, names in entries.items()}
    ranks = {
        key: (_whole_words(wanted, names), _in_one_name(wanted, names))
        for key, names in players.items()
    }
    best = max(ranks.values(), default=None)
    return [key for key, rank in ranks.items() if rank == best]


def _whole_words(wanted: _Players, players: _Players) -> int:
    """Counts the typed words that are a word of a name, or two run together as in "Deluca"."""
    whole = {word for player in players for word in (*player, *map("".join, pairwise(player)))}
    return sum(word in whole for part in wanted for word in part)


def _in_one_name(wanted: _Players, players: _Players) -> bool:
    names = [" ".join(player) for player in players]
    return all(any(all(word in name for word in part) for name in names) for part in wanted)


@lru_cache(maxsize=4096)  # Every entry's names are searched for each typed one.
def _run_together(names: tuple[str, ...]) -> str:
    """Returns the names with spaces only between them."""
    return " ".join("".join(latin_words(name)) for name in names)
