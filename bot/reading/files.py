"""Turns pasted text, or the bytes of a text file or a spreadsheet, into rows of cells."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import StrEnum
from io import BytesIO, StringIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

import chardet
import clevercsv
import python_calamine as calamine

MOST_BYTES = 2**20
MOST_UNPACKED_BYTES = 4 * 2**20
MOST_ROWS = 1000  # That have something in them.

_MOST_COLUMNS = 60
_MOST_SHEETS = 20
_MOST_CHARACTERS = 200_000
_LONGEST_CELL = 300
_SAMPLE = 20_000  # The characters in which a file's delimiter is looked for.
_WORKBOOKS = (".xlsx", ".xls", ".ods")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NOT_A_LIST = re.compile(r"[\x00-\x08\x0e-\x19]|\A\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html)", re.I)
_DELIMITERS = "\t;|,"
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "mac_roman", "cp850"),  # Windows, Excel for Mac, and MS-DOS.
)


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
    if _suffix(name) not in ("", ".txt", ".csv", ".tsv", *_WORKBOOKS):
        raise UnreadableList(FileFault.WRONG_TYPE)
    if size > MOST_BYTES:
        raise UnreadableList(FileFault.TOO_BIG)


def sheets_of(name: str, content: bytes) -> dict[str, list[Row]]:
    """Returns the file's sheets by name. A text file has one, whose name is empty."""
    check_file(name, len(content))
    if content.startswith((_ZIP, _OLD_OFFICE)):
        return _workbook(content)
    sample = content.replace(b"\r", b"\n")  # chardet takes a lone CR as a sign of MacRoman.
    found = chardet.detect(sample, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)
    text = found["encoding"] and content.decode(found["encoding"], "replace")
    if text is None or _NOT_A_LIST.search(text):
        is_workbook = _suffix(name) in _WORKBOOKS
        raise UnreadableList(FileFault.DAMAGED if is_workbook else FileFault.WRONG_TYPE)
    text = re.sub(r'\A"?sep=."?(?=\n)', "", re.sub("\r\n?", "\n", text))  # Excel's hint.
    if _suffix(name) == ".txt":
        return {"": rows_of(text)}
    dialect = clevercsv.Detector().detect(text[:_SAMPLE], delimiters=list(_DELIMITERS))
    return {"": _filled(_text_rows(text, (dialect and dialect.delimiter) or "\t"))}


def rows_of(text: str) -> list[Row]:
    """Returns the rows of a typed list. It has columns if half of its lines have one delimiter."""
    lines = text.splitlines()
    bare = [re.sub(r'"[^"]*"|\([^()]*\)', "", line) for line in lines if line.strip()]
    usual = (each for each in _DELIMITERS if 2 * sum(each in line for line in bare) >= len(bare))
    return _filled(_text_rows("\n".join(lines), next(usual, "\0")))


def _suffix(name: str) -> str:
    return PurePosixPath(name.strip()).suffix.lower()


def _text_rows(text: str, delimiter: str) -> list[Row]:
    lines, rows, start = text.split("\n"), [], 0
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            rows.append(_row(start + 1, " ".join(lines[start : reader.line_num]), cells))
            start = reader.line_num
    except csv.Error:  # The quotes are someone's nickname, and not a spreadsheet's.
        return [_row(n, line, line.split(delimiter)) for n, line in enumerate(lines, 1)]
    return rows


def _row(number: int, text: str, cells: list[str]) -> Row:
    text = cells[0] if len(cells) == 1 else text.strip()
    return Row(number, _tidy(text.replace("\t", "; ")), tuple(map(_tidy, cells[:_MOST_COLUMNS])))


def _filled(rows: Iterable[Row]) -> list[Row]:
    # A form's unused rows have only their numbers, and a ruled line has nothing.
    filled = [row for row in rows if not re.fullmatch(r"[\W_]*(?:\d{1,3}[\W_]*)?", row.text)]
    if len(filled) > MOST_ROWS:
        raise UnreadableList(FileFault.TOO_MANY_ROWS)
    if sum(len(cell) for row in filled for cell in row.cells) > _MOST_CHARACTERS:
        raise UnreadableList(FileFault.TOO_BIG_UNPACKED)
    return filled


def _tidy(text: str) -> str:
    """Returns the text as one line, with single spaces and nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFC", text[:_LONGEST_CELL]).split())
    shown = "".join(char for char in spaced if char.isprintable() or char == "\u200d")
    return shown.strip(" \u200d")  # Inside, the joiner holds an emoji or a script together.


def _workbook(content: bytes) -> dict[str, list[Row]]:
    try:
        # calamine gives no merged cells for an .ods.
        merges = content.startswith(_OLD_OFFICE) or "content.xml" not in _parts(content)
        book = calamine.load_workbook(BytesIO(content))
        visible = calamine.SheetVisibleEnum.Visible
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
        return {
            _tidy(name): _filled(_sheet_rows(book, name, merges)) for name in names[:_MOST_SHEETS]
        }
    except UnreadableList:
        raise
    except calamine.PasswordError as error:
        raise UnreadableList(FileFault.PASSWORD) from error
    except Exception as error:  # A broken workbook makes the libraries raise almost anything.
        raise UnreadableList(FileFault.DAMAGED) from error


def _parts(content: bytes) -> list[str]:
    """Returns the names in a workbook's archive, once its size is checked."""
    with ZipFile(BytesIO(content)) as packed:
        if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED_BYTES:
            raise UnreadableList(FileFault.TOO_BIG_UNPACKED)
        if not any(name.startswith(("xl/", "content.xml")) for name in packed.namelist()):
            raise UnreadableList(FileFault.WRONG_TYPE)
        if packed.testzip():  # A part that is longer than it says fails this too.
            raise UnreadableList(FileFault.DAMAGED)
        return packed.namelist()


def _sheet_rows(book: calamine.CalamineWorkbook, name: str, merges: bool) -> Iterator[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
    rows = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if merges else ():
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    for number, row in enumerate(rows, 1):
        values = ("" if isinstance(value, bool) else value for value in row[:_MOST_COLUMNS])
        cells = [f"{value:.15g}" if isinstance(value, float) else str(value) for value in values]
        yield _row(number, "; ".join(filter(None, cells)), cells)
