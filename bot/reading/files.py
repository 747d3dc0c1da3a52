"""Turns the bytes of a text file or a spreadsheet into rows. Only `apart`'s process loads it."""

import re
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

import chardet
import clevercsv
import python_calamine as calamine

from bot.reading.rows import (
    DELIMITERS,
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_UNPACKED_BYTES,
    WORKBOOKS,
    FileFault,
    Row,
    UnreadableList,
    check_file,
    filled_rows,
    new_row,
    rows_of,
    suffix_of,
    text_rows,
    tidy,
)

_MOST_SHEETS = 20
_SAMPLE = 20_000  # The characters in which a file's delimiter is looked for.
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NOT_A_LIST = re.compile(r"[\x00-\x08\x0e-\x19]|\A\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html)", re.I)
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "mac_roman", "cp850"),  # Windows, Excel for Mac, and MS-DOS.
)


def sheets_of(name: str, content: bytes) -> dict[str, list[Row]]:
    """Returns the file's sheets by name. A text file has one, whose name is empty."""
    check_file(name, len(content))
    if content.startswith((_ZIP, _OLD_OFFICE)):
        return _workbook(content)
    sample = content.replace(b"\r", b"\n")  # chardet takes a lone CR as a sign of MacRoman.
    found = chardet.detect(sample, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS)
    text = found["encoding"] and content.decode(found["encoding"], "replace")
    if text is None or _NOT_A_LIST.search(text):
        is_workbook = suffix_of(name) in WORKBOOKS
        raise UnreadableList(FileFault.DAMAGED if is_workbook else FileFault.WRONG_TYPE)
    text = re.sub(r'\A"?sep=."?(?=\n)', "", re.sub("\r\n?", "\n", text))  # Excel's hint.
    if suffix_of(name) == ".txt":
        return {"": rows_of(text)}
    dialect = clevercsv.Detector().detect(text[:_SAMPLE], delimiters=list(DELIMITERS))
    return {"": filled_rows(text_rows(text, (dialect and dialect.delimiter) or "\t"))}


def _workbook(content: bytes) -> dict[str, list[Row]]:
    try:
        # calamine gives no merged cells for an .ods.
        merges = content.startswith(_OLD_OFFICE) or "content.xml" not in _parts(content)
        book = calamine.load_workbook(BytesIO(content))
        visible = calamine.SheetVisibleEnum.Visible
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
        return {
            tidy(name): filled_rows(_sheet_rows(book, name, merges))
            for name in names[:_MOST_SHEETS]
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
        values = ("" if isinstance(value, bool) else value for value in row[:MOST_COLUMNS])
        cells = [f"{value:.15g}" if isinstance(value, float) else str(value) for value in values]
        yield new_row(number, "; ".join(filter(None, cells)), cells)
