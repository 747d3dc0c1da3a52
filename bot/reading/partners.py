"""Splits one entry, as a person wrote it, into its players' names and its team."""

import re
from collections.abc import Sequence
from enum import StrEnum

from bot.reading.names import latin_words
from bot.services.tournaments.guests import LONGEST_NAME, Listed

NUMBERING = re.compile(
    r"^(?:[-–—*•·▪>]+\s*)?"
    r"(?:(?:n[.°or]*|#|coppia|pair|terna)?\s*\(?\d{1,3}(?:\ufe0f?\u20e3|[\s.):°ºª–—-])[\s.):–—-]*)?",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"[^\s,;|(]+@[\w-]+\.[\w.-]+|(?:https?://|www\.)[^\s,;|]*")
_PHONE = re.compile(r"(?:\b(?:tel|cell?|phone)\b\W{0,3})?\+?\d(?:[ ./-]?\d){5,}", re.IGNORECASE)
_NEVER_A_NAME = re.compile(r"^#[A-Z/0]+[!?]?$|^(?i:n/?[ad]|n\.d\.)$|^\d+[-/]\d+[-/]\d|:$")
_REMARK = re.compile(
    r"si|no|yes|ok|x|true|false|vero|falso|(?:non |not )?(?:pagat[oaie]|paid)|unpaid|da pagare"
    r"|(?:totale|total|tot)\b.*|[\d ]*(?:eur|euro)[\d ]*"
)
_TEAM = re.compile(r"\(([^()]*)\)[\W_]*$")
_JOINER = re.compile(r"[&+/\\;|–—]|\s-|-\s|\s(?:e|ed|and|con|with)\s")
# These may also be part of a name, so they count only where names are still missing.
_CAPITAL_JOINER = re.compile(r"\s(?:E|ED|And|AND)\s")
_PARTICLE = re.compile(r"\b(?:d[aei]|de[il]|d[ae]ll[aeo]|degli|dal|l[aeio]|van|von)\s", re.I)
_EDGES = " ,;:-–—*_~"  # With the marks for bold and italics.


class LineFault(StrEnum):
    NO_NAME = "no_name"
    TOO_FEW_NAMES = "too_few_names"
    TOO_MANY_NAMES = "too_many_names"
    UNCLEAR_HYPHEN = "unclear_hyphen"  # It may join two players, or the halves of one name.
    NAME_TOO_LONG = "name_too_long"
    TWO_TEAMS = "two_teams"
    UNLIKE_THE_REST = "unlike_the_rest"


class UnreadableLine(Exception):
    def __init__(self, fault: LineFault) -> None:
        self.fault = fault


def may_be_name(cell: str) -> bool:
    """Returns False for a number, an address, a spreadsheet's error, or a remark such as "paid"."""
    return (
        any(map(str.isalpha, without_contacts(cell)))
        and not _NEVER_A_NAME.search(cell)
        and not _REMARK.fullmatch(" ".join(latin_words(cell)))
    )


def without_contacts(text: str) -> str:
    """Returns the text without its phone numbers and addresses."""
    return _PHONE.sub("", _ADDRESS.sub("", text)).strip()


def read_entry(cells: Sequence[str], size: int, team: str = "", *, apart: bool = False) -> Listed:
    """Returns the `size` names in these cells, and their team. Raises UnreadableLine.

    With `apart`, each name has its own cell, so that "Costa e Silva" is one person.
    """
    parts = [_without_team(cell) for cell in cells]
    texts = [text for text, _ in parts if text]
    named = (*(team for _, team in parts), team)
    teams = {tuple(latin_words(each)): each for each in named if each}
    if apart:
        names = [name for text in texts for name in _pieces(re.split("[&+/]", text))]
    elif len(texts) == 1:
        names = _split(texts[0], size)
    else:
        names = [name for text in texts for name in _pieces(_JOINER.split(text))]
    if len(names) != size:
        few = LineFault.TOO_FEW_NAMES if names else LineFault.NO_NAME
        raise UnreadableLine(few if len(names) < size else LineFault.TOO_MANY_NAMES)
    if len(teams) > 1:
        raise UnreadableLine(LineFault.TWO_TEAMS)
    if any(len(name) > LONGEST_NAME for name in (*names, *teams.values())):
        raise UnreadableLine(LineFault.NAME_TOO_LONG)
    return Listed(tuple(names), next(iter(teams.values()), None))


def _without_team(cell: str) -> tuple[str, str]:
    if _NEVER_A_NAME.search(cell):
        return "", ""
    text = without_contacts(NUMBERING.sub("", cell)).strip(_EDGES)
    team = ""
    while not team and (found := _TEAM.search(text)):
        text = text[: found.start()].replace(f"({found[1]})", "").strip(_EDGES)
        team = found[1].strip() if may_be_name(found[1].strip()) else ""
    return text if may_be_name(text) else "", team


def _split(text: str, size: int) -> list[str]:
    names = _pieces(_JOINER.split(text))
    if len(names) < size:
        names = _pieces([piece for name in names for piece in _CAPITAL_JOINER.split(name)])
    by_comma = [_pieces(name.split(",")) for name in names]
    if len(names) == size and all(map(_is_surname_first, by_comma)):
        return names
    names = [name for pieces in by_comma for name in pieces]
    if len(names) == 1 < size and "-" in names[0]:
        names = _pieces(names[0].split("-"))
        # "Anna-Maria Rossi" is one person, and "Mario Rossi-Luca Bianchi" two.
        if len(names) > size or len(set(map(_word_count, names))) > 1:
            raise UnreadableLine(LineFault.UNCLEAR_HYPHEN)
    return names


def _is_surname_first(pieces: list[str]) -> bool:
    """Returns True for "Rossi, Mario", and False for "Mario Rossi, Luca Bianchi"."""
    return len(pieces) == 2 and _word_count(pieces[0]) == 1


def _word_count(name: str) -> int:
    return len(_PARTICLE.sub("", name).split())


def _pieces(pieces: list[str]) -> list[str]:
    trimmed = (" ".join(piece.strip(_EDGES).split()) for piece in pieces)
    return list(filter(may_be_name, trimmed))
