"""Reads many rows as one text, with a line of JSON for each.

A tournament's followers and tables are read for every result and every message, and hardly change.
Fetching their cells one by one costs several times more, and a line is a quick key for a cache.
"""

from collections.abc import Iterable


def as_lines(columns: Iterable[str]) -> str:
    """Returns the SQL for that text. Its lines are in no certain order."""
    return f"group_concat(json_array({', '.join(columns)}), char(10))"


def lines_in(text: str | None) -> list[str]:
    return text.split("\n") if text else []
