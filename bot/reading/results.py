"""Reads typed results, one a line: `Rossi 2-1 Bianchi`, `3 2-1 round 4` or `3 6 3 0 -3 -6`."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from bot.reading.names import latin_words

LONGEST_LINE = 200

_DASH = r"[-‐‑‒–—―−]"
_SCORE = re.compile(rf"(?<!\d)(?=(\d+)\s*(?:{_DASH}+|[:/]|a|to)\s*(\d+))", re.IGNORECASE)
_TABLE = re.compile(r"(?:(?:tavolo|table|tav|t|n)[.°o]?\s*)?#?(\d{1,3})", re.IGNORECASE)
_TOTAL = rf"(?:\+|{_DASH})?\d{{1,5}}"
_TOTALS = re.compile(
    rf"{_TABLE.pattern}[.:)]?(?: {_DASH})?((?:(?:[,;]? |[,;]){_TOTAL}){{3,}})[ .,(\[]*",
    re.IGNORECASE,
)
_ROUND = re.compile(r"(?<![^\W\d])(?:round|turno)\s*(\d{1,3})[ .)\]]*$", re.IGNORECASE)
_NUMBERING = re.compile(r"^\d{1,3}[.)]\s*(?=[^\W\d])")
_AGAINST = re.compile(r"\s(?:vs?\.?|contro|against)\s", re.IGNORECASE)
_ODD_NUMBER = re.compile(rf"\d[.,]\d|\d{{6}}|(?:^|[^\W\d]\s+){_DASH}\d+{_DASH}")
_PUNCTUATION = " .,;:()[]=*•·-‐‑‒–—―−"


@dataclass(frozen=True, slots=True)
class NamedResult:
    """A result whose entries are named. The score is in the order of the names."""

    line: int
    text: str
    names: tuple[str, str]
    score: tuple[int, int]
    round: int | None = None


@dataclass(frozen=True, slots=True)
class TableResult:
    """The result of the match at a numbered table."""

    line: int
    text: str
    table: int
    score: tuple[int, ...]  # In chiamata, each player's total.
    round: int | None = None


class ResultFault(StrEnum):
    NO_SCORE = "no_score"  # No two whole numbers, such as 2-1.
    SEVERAL_SCORES = "several_scores"
    NO_MATCH = "no_match"  # Neither two names nor a table's number.
    TOO_LONG = "too_long"


@dataclass(frozen=True, slots=True)
class UnreadResult:
    line: int
    text: str
    fault: ResultFault


ResultLine = NamedResult | TableResult | UnreadResult


def read_results(text: str) -> list[ResultLine]:
    """Returns an item for each line that is not empty. Lines are numbered from 1."""
    visible = (
        "".join(char for char in line if unicodedata.category(char) != "Cf")
        for line in unicodedata.normalize("NFKC", text).splitlines()
    )
    lines = (" ".join(line.split()) for line in visible)
    return [_read(number, line) for number, line in enumerate(lines, 1) if line]


def _read(number: int, text: str) -> ResultLine:
    if len(text) > LONGEST_LINE:
        return UnreadResult(number, f"{text[:LONGEST_LINE]}…", ResultFault.TOO_LONG)
    ending = _ROUND.search(text)
    rest, in_round = (text[: ending.start()], int(ending[1])) if ending else (text, None)
    if listed := _TOTALS.fullmatch(rest):
        totals = (int(re.sub(_DASH, "-", total)) for total in re.findall(_TOTAL, listed[2]))
        return TableResult(number, text, int(listed[1]), tuple(totals), in_round)
    scores = list(_SCORE.finditer(rest))
    if not scores or _ODD_NUMBER.search(rest):
        return UnreadResult(number, text, ResultFault.NO_SCORE)
    found = scores[-1]
    score = int(found[1]), int(found[2])
    before = rest[: found.start()].strip(_PUNCTUATION)
    after = rest[found.end(2) :].strip(_PUNCTUATION)
    # "3 - 2-1" has two scores at first sight, so the table is tried first.
    if not after and (table := _TABLE.fullmatch(before)):
        return TableResult(number, text, int(table[1]), score, in_round)
    if len(scores) > 1:
        return UnreadResult(number, text, ResultFault.SEVERAL_SCORES)
    before = _NUMBERING.sub("", before)
    names = [before, after] if after else _opponents(before)
    if len(names) != 2 or not all(map(latin_words, names)):
        return UnreadResult(number, text, ResultFault.NO_MATCH)
    return NamedResult(number, text, (names[0], names[1]), score, in_round)


def _opponents(text: str) -> list[str]:
    """Returns the names in `Rossi - Bianchi 2-1`, as a newspaper writes it."""
    names = _AGAINST.split(text) if _AGAINST.search(text) else re.split(_DASH, text)
    return [name.strip() for name in names]
