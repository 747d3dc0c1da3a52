"""Turns pasted text, or the bytes of a .txt, .csv or .xlsx file, into rows of cells."""

import csv
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import StrEnum
from io import BytesIO
from itertools import islice
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import chardet

MOST_BYTES = 2**20
MOST_UNPACKED_BYTES = 4 * 2**20
MOST_ROWS = 1000  # That have something in them.

_MOST_COLUMNS = 60
_MOST_PARTS = 200  # Of a workbook.
_MOST_SHEETS = 20
_LAST_ROW = 20_000  # Of a sheet, counting the empty ones.
_MOST_CHARACTERS = 200_000
_LONGEST_CELL = 300
_LONGEST_LINE = 2000
_SUFFIXES = ("", ".txt", ".csv", ".tsv", ".xlsx")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_NOT_A_LIST = re.compile(r"[\x00-\x08\x0e-\x19]|\A\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html)", re.I)
_DELIMITERS = {"\t": "\t", ";": ";", "|": r"\|", ",": r",(?!\s)", ", ": ","}
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "mac_roman", "cp850"),  # Windows, Excel for Mac, and MS-DOS.
)


class FileFault(StrEnum):
    TOO_BIG = "too_big"
    TOO_BIG_UNPACKED = "too_big_unpacked"
    TOO_MANY_ROWS = "too_many_rows"
    OLD_EXCEL = "old_excel"  # An .xls, or a workbook with a password, which looks the same.
    WRONG_TYPE = "wrong_type"
    DAMAGED = "damaged"


class UnreadableList(Exception):
    """None of the list can be read."""

    def __init__(self, fault: FileFault) -> None:
        super().__init__(fault)
        self.fault = fault


@dataclass(frozen=True, slots=True)
class Row:
    """A line or a spreadsheet's row, with something in it."""

    number: int  # From 1, counting the empty ones.
    text: str
    cells: tuple[str, ...]
    delimiter: str = ""  # What stood between the cells. ", " is a comma as in a sentence.


def check_file(name: str, size: int) -> None:
    """Raises UnreadableList for a file that is not worth downloading."""
    suffix = PurePosixPath(name.strip()).suffix.lower()
    if suffix not in _SUFFIXES:
        raise UnreadableList(FileFault.OLD_EXCEL if suffix == ".xls" else FileFault.WRONG_TYPE)
    if size > MOST_BYTES:
        raise UnreadableList(FileFault.TOO_BIG)


def sheets_of(name: str, content: bytes) -> dict[str, list[Row]]:
    """The file's sheets by name. A text file has one, whose name is empty."""
    check_file(name, len(content))
    if content.startswith(_OLD_OFFICE):
        raise UnreadableList(FileFault.OLD_EXCEL)
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    text = _decode(content)
    if text is None or _NOT_A_LIST.search(text):
        is_workbook = name.lower().endswith(".xlsx")
        raise UnreadableList(FileFault.DAMAGED if is_workbook else FileFault.WRONG_TYPE)
    return {"": rows_of(text)}


def rows_of(text: str) -> list[Row]:
    text = re.sub("\r\n?|[\u2028\u2029\x85]", "\n", text)
    text = re.sub(r'\A"?sep=."?(?=\n)', "", text)  # Excel's hint.
    return _filled(_text_rows(text))


def _text_rows(text: str) -> Iterator[Row]:
    lines = text.split("\n")
    filled = list(islice(filter(str.strip, lines), MOST_ROWS))
    usual = Counter(map(_delimiter, filled)).most_common(1)[0][0] if filled else ""
    taken = 0
    for number, line in enumerate(lines, 1):
        if number <= taken or not line.strip():
            continue
        if line.count('"') % 2:
            line, taken = _with_continuation(lines, number)
        line = line[:_LONGEST_LINE]
        delimiter = _delimiter(line, usual)
        cells = _cells(line, delimiter[:1])
        yield Row(number, _tidy(line), tuple(map(_tidy, cells[:_MOST_COLUMNS])), delimiter)


def _delimiter(line: str, usual: str = "") -> str:
    """The list's usual one comes first, since a cell may hold another."""
    bare = re.sub(r'"[^"]*"|\([^()]*\)', "x", line[:_LONGEST_LINE])
    ordered = sorted(_DELIMITERS, key=lambda each: each != usual or each == ", ")
    return next((each for each in ordered if re.search(_DELIMITERS[each], bare)), "")


def _with_continuation(lines: list[str], number: int) -> tuple[str, int]:
    """A line with a quoted cell that goes on below, and the number of its last line."""
    if re.search(r'(?:^|[\t;|,])"(?:[^"]|"")*$', lines[number - 1][:_LONGEST_LINE]):
        for last, line in enumerate(lines[number : number + 20], number + 1):
            if '"' in line.replace('""', ""):
                if re.match(r'[^"]*"(?:[\t;|,]|$)', line.replace('""', "")):
                    return " ".join(lines[number - 1 : last]), last
                break
    return lines[number - 1], number


def _cells(line: str, delimiter: str) -> list[str]:
    with suppress(csv.Error):
        reader = csv.reader([line], delimiter=delimiter or "\t", skipinitialspace=True, strict=True)
        return next(reader)
    return line.split(delimiter) if delimiter else [line]


def _filled(rows: Iterable[Row]) -> list[Row]:
    filled, characters = [], 0
    for row in rows:
        if any(row.cells):
            filled.append(row)
            characters += sum(map(len, row.cells))
        if len(filled) > MOST_ROWS:
            raise UnreadableList(FileFault.TOO_MANY_ROWS)
        if characters > _MOST_CHARACTERS:  # A workbook can repeat a long text at no cost.
            raise UnreadableList(FileFault.TOO_BIG_UNPACKED)
    return filled


def _tidy(text: str) -> str:
    """One line with single spaces and nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFC", text[:_LONGEST_CELL]).split())
    if spaced.isprintable():
        return spaced
    shown = "".join(char for char in spaced if char.isprintable() or char == "\u200d")
    return shown.strip(" \u200d")  # Inside, the joiner holds an emoji or a script together.


def _decode(content: bytes) -> str | None:
    """Returns the file's text, or None if it is not a text file."""
    sample = content.replace(b"\r", b"\n")  # chardet takes a lone CR as a sign of MacRoman.
    found = chardet.detect(sample, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)
    return found["encoding"] and content.decode(found["encoding"], "replace")


def _workbook(content: bytes) -> dict[str, list[Row]]:
    import openpyxl  # Slow to import, and seldom needed.

    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions that it skips.
            book = openpyxl.load_workbook(
                _unpacked(content), read_only=True, data_only=True, keep_links=False
            )
            with closing(book):
                sheets = {}
                visible = (each for each in book.worksheets if each.sheet_state == "visible")
                for sheet in islice(visible, _MOST_SHEETS):
                    # The size that a sheet claims is often wrong.
                    sheet.reset_dimensions()
                    values = sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True)
                    sheets[_tidy(sheet.title)] = _filled(_sheet_rows(values))
                return sheets
    except UnreadableList:
        raise
    except Exception as error:  # A broken workbook makes the libraries raise almost anything.
        raise UnreadableList(FileFault.DAMAGED) from error


def _unpacked(content: bytes) -> BytesIO:
    """The same archive without compression, so that nothing can grow once it is checked."""
    plain = BytesIO()
    with ZipFile(BytesIO(content)) as packed, ZipFile(plain, "w") as copy:
        parts = {part.filename: part for part in packed.infolist()}
        size = sum(part.file_size for part in parts.values())
        if size > MOST_UNPACKED_BYTES or len(parts) > _MOST_PARTS:
            raise UnreadableList(FileFault.TOO_BIG_UNPACKED)
        if not any(name.startswith("xl/") for name in parts):
            raise UnreadableList(FileFault.WRONG_TYPE)
        for name, part in parts.items():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise UnreadableList(FileFault.DAMAGED)
            # A read without a length would inflate all that a false size hides.
            with packed.open(part) as file:
                copy.writestr(name, file.read(part.file_size))
    return plain


def _sheet_rows(values: Iterable[tuple[object, ...]]) -> Iterator[Row]:
    for number, row in enumerate(values, 1):
        if number > _LAST_ROW:
            raise UnreadableList(FileFault.TOO_MANY_ROWS)
        if row.count(None) < len(row):
            cells = tuple("" if v is None or isinstance(v, bool) else _tidy(str(v)) for v in row)
            yield Row(number, _tidy("; ".join(filter(None, cells))), cells, "\t")
