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

_CHAT_TABLES = 300  # More than the flood limits let play in the chat at once.
_CHANGE = re.compile(
    r"\b(UPDATE|DELETE FROM|INTO)\s+(OR \w+\s+)?(tables|seats|deals|moves|people|groups)\b"
)


class Shelf:
    """A shelf holds immutable values of one kind, and drops the oldest once it is full."""

    def __init__(self, fresh: list[tuple["Shelf", Hashable]]) -> None:
        self.values = OrderedDict[Hashable, Any]()
        self.room = 0
        self._fresh = fresh

    def put(self, key: Hashable, value: object) -> None:
        self.values[key] = value
        self.values.move_to_end(key)
        self._fresh.append((self, key))
        while len(self.values) > self.room:
            self.values.popitem(last=False)

    def forget(self, key: Hashable) -> None:
        self.values.pop(key, None)


class Memory:
    def __init__(self) -> None:
        self._fresh: list[tuple[Shelf, Hashable]] = []  # What the present job has put there.
        self.tables = Shelf(self._fresh)
        self.deals = Shelf(self._fresh)
        self.groups = Shelf(self._fresh)
        self.people = Shelf(self._fresh)
        self.unread_messages = Shelf(self._fresh)  # See `Messages.show`.
        self.make_room(live_tables=0)

    def make_room(self, live_tables: int) -> None:
        """Sizes the shelves for the chat's tables and this many on pages, with room to spare."""
        room = _CHAT_TABLES + live_tables * 3 // 2
        self.tables.room = self.deals.room = self.groups.room = self.unread_messages.room = room
        self.people.room = 4 * room

    def begin_job(self) -> None:
        self._fresh.clear()

    def roll_back_job(self) -> None:
        for shelf, key in self._fresh:
            shelf.forget(key)

    def note_statement(self, sql: str) -> None:
        if _is_change(sql):
            self.clear()

    def note_update(self, table: str, row_id: int) -> None:
        shelves = {"tables": self.tables, "people": self.people, "groups": self.groups}
        if shelf := shelves.get(table):
            shelf.forget(row_id)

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
