"""Writes rows as a CSV file that a spreadsheet opens as it is."""

import csv
from collections.abc import Iterable
from functools import partial
from io import StringIO

from bot.chat.ui.screen import File
from bot.texts import Texts

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def csv_file(t: Texts, name: str, rows: Iterable[Iterable[object]]) -> File:
    """The rows are read only as the file is sent, so a generator's work is off the event loop."""
    return File(f"{name}.csv", partial(_written, t, rows))


def _written(t: Texts, rows: Iterable[Iterable[object]]) -> bytes:
    content = StringIO()
    separator = t.context("between a spreadsheet's cells: ; where decimals have a comma", ",")
    # Quoting every cell keeps a name whole, whichever separator a spreadsheet guesses.
    writer = csv.writer(content, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerows([_as_text(cell, separator) for cell in row] for row in rows)
    # The byte-order mark is how Excel knows that it is UTF-8.
    return content.getvalue().encode("utf-8-sig")


def _as_text(cell: object, separator: str) -> object:
    """Returns the cell as a spreadsheet needs it, with an apostrophe to disarm a formula."""
    if isinstance(cell, float) and separator == ";":
        return str(cell).replace(".", ",")
    if not isinstance(cell, str) or not cell or cell.isdigit():
        return cell
    text = cell.replace("\u2060", "")  # It keeps Telegram from making links, and spoils a search.
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
