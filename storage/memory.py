"""The tables, deals, people and groups that were last read or written, so that a card reads none.

It must never differ from the database. So a statement that changes any of them makes it forget
everything, unless its store has said what the statement is about.
"""

import re
import sqlite3
from collections import OrderedDict
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

_MOST_TABLES = 3000  # More than one core can have in play.
_CHANGE = re.compile(
    r"\b(UPDATE|DELETE FROM|INTO)\s+(OR \w+\s+)?(tables|seats|deals|moves|people|groups)\b"
)


class Shelf:
    """A shelf holds immutable values of one kind, and drops the oldest once it is full."""

    def __init__(self, room: int, fresh: list[tuple["Shelf", Hashable]]) -> None:
        self.values = OrderedDict[Hashable, Any]()
        self._room = room
        self._fresh = fresh

    def put(self, key: Hashable, value: object) -> None:
        self.values[key] = value
        self.values.move_to_end(key)
        self._fresh.append((self, key))
        if len(self.values) > self._room:
            self.values.popitem(last=False)

    def forget(self, key: Hashable) -> None:
        self.values.pop(key, None)


class Memory:
    def __init__(self) -> None:
        self._fresh: list[tuple[Shelf, Hashable]] = []  # What the present job has put there.
        self.tables = Shelf(_MOST_TABLES, self._fresh)
        self.deals = Shelf(_MOST_TABLES, self._fresh)
        self.groups = Shelf(_MOST_TABLES, self._fresh)
        self.people = Shelf(4 * _MOST_TABLES, self._fresh)
        self.unread_messages = Shelf(_MOST_TABLES, self._fresh)  # See `Messages.show`.

    def begin_job(self) -> None:
        self._fresh.clear()

    def roll_back_job(self) -> None:
        for shelf, key in self._fresh:
            shelf.forget(key)

    def note_statement(self, sql: str) -> None:
        if _is_change(sql):
            self.clear()

    def clear(self) -> None:
        for shelf in (self.tables, self.deals, self.groups, self.people, self.unread_messages):
            shelf.values.clear()


class Connection(sqlite3.Connection):
    """A connection with a memory of its own."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.memory = Memory()
        self._version = 0

    def notice_other_writers(self) -> None:
        """Forgets everything if another program has written to the file."""
        ((version,),) = self.execute("PRAGMA data_version").fetchall()
        if version != self._version:
            self._version = version
            self.memory.clear()

    def rollback(self) -> None:
        self.memory.clear()
        super().rollback()


@lru_cache(maxsize=1024)
def _is_change(sql: str) -> bool:
    return bool(_CHANGE.search(sql))
