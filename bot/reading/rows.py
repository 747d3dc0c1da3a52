"""A list as rows of cells, and the limits on its size."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from io import StringIO
from pathlib import PurePosixPath
from typing import NamedTuple

MOST_BYTES = 2**20
MOST_UNPACKED_BYTES = 4 * 2**20
MOST_ROWS = 1000  # That have something in them.
MOST_COLUMNS = 60
WORKBOOKS = (".xlsx", ".xls", ".ods")
DELIMITERS = "\t;|,"

_MOST_CHARACTERS = 200_000
_LONGEST_CELL = 300


class FileFault(StrEnum):
    TOO_BIG = "too_big"
    TOO_BIG_UNPACKED = "too_big_unpacked"
    TOO_MANY_ROWS = "too_many_rows"
    PASSWORD = "password"
    WRONG_TYPE = "wrong_type"
    DAMAGED = "damaged"


class UnreadableList(Exception):
    def __init__(self, fault: FileFault) -> None:
        self.fault = fault


class Row(NamedTuple):
    """A line or a spreadsheet's row, with something in it."""

    number: int  # From 1, counting the empty ones.
    text: str
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def check_file(name: str, size: int) -> None:
    """Raises UnreadableList for a file that is not worth downloading."""
    if suffix_of(name) not in ("", ".txt", ".csv", ".tsv", *WORKBOOKS):
        raise UnreadableList(FileFault.WRONG_TYPE)
    if size > MOST_BYTES:
        raise UnreadableList(FileFault.TOO_BIG)


def rows_of(text: str) -> list[Row]:
    """Returns the rows of a typed list. It has columns if half of its lines have one delimiter."""
    lines = text.splitlines()
    bare = [re.sub(r'"[^"]*"|\([^()]*\)', "", line) for line in lines if line.strip()]
    usual = (each for each in DELIMITERS if 2 * sum(each in line for line in bare) >= len(bare))
    return filled_rows(text_rows("\n".join(lines), next(usual, "\0")))


def suffix_of(name: str) -> str:
    return PurePosixPath(name.strip()).suffix.lower()


def text_rows(text: str, delimiter: str) -> list[Row]:
    lines, rows, start = text.split("\n"), [], 0
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            rows.append(new_row(start + 1, " ".join(lines[start : reader.line_num]), cells))
            start = reader.line_num
    except csv.Error:  # The quotes are someone's nickname, and not a spreadsheet's.
        return [new_row(n, line, line.split(delimiter)) for n, line in enumerate(lines, 1)]
    return rows


def new_row(number: int, text: str, cells: list[str]) -> Row:
    text = cells[0] if len(cells) == 1 else text.strip()
    return Row(number, tidy(text.replace("\t", "; ")), tuple(map(tidy, cells[:MOST_COLUMNS])))


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    # A form's unused rows have only their numbers, and a ruled line has nothing.
    filled = [row for row in rows if not re.fullmatch(r"[\W_]*(?:\d{1,3}[\W_]*)?", row.text)]
    if len(filled) > MOST_ROWS:
        raise UnreadableList(FileFault.TOO_MANY_ROWS)
    if sum(len(cell) for row in filled for cell in row.cells) > _MOST_CHARACTERS:
        raise UnreadableList(FileFault.TOO_BIG_UNPACKED)
    return filled


def tidy(text: str) -> str:
    """Returns the text as one line, with single spaces and nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFC", text[:_LONGEST_CELL]).split())
    shown = "".join(char for char in spaced if char.isprintable() or char == "\u200d")
    return shown.strip(" \u200d")  # Inside, the joiner holds an emoji or a script together.
