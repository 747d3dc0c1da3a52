"""What every store shares: the connection, and rows as models."""

import asyncio
import sqlite3
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import asdict, fields
from functools import cache, cached_property
from operator import attrgetter
from typing import Annotated, Any, Generic, TypeVar

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from engine.rules import AuctionOptions, Options
from storage.memory import Connection

Parameters = Sequence[Any] | Mapping[str, Any]
_Switches = Options | AuctionOptions
_MOST_REMEMBERED = 64
_T = TypeVar("_T")


class Remembered(Generic[_T]):
    """A cache of what was last read or written for a few owners, each under a random stamp.

    No stamp is used twice, so a rollback cannot mislead.
    """

    def __init__(self) -> None:
        self._latest: dict[int, tuple[int, _T]] = {}

    def get(self, owner: int, stamp: int) -> _T | None:
        known = self._latest.get(owner)
        return known[1] if known and known[0] == stamp else None

    def put(self, owner: int, stamp: int, value: _T) -> None:
        self._latest.pop(owner, None)
        self._latest[owner] = (stamp, value)
        if len(self._latest) > _MOST_REMEMBERED:
            del self._latest[next(iter(self._latest))]


class Columns(Generic[_T]):
    """The fields of a dataclass, as the columns of the same names."""

    def __init__(self, kind: type[_T], *, but: tuple[str, ...] = ()) -> None:
        self.names = tuple(f.name for f in fields(kind) if f.name not in but)  # type: ignore[arg-type]
        self.values = attrgetter(*self.names)
        self._kind = kind

    @cached_property
    def _adapter(self) -> TypeAdapter[_T]:
        return TypeAdapter(self._kind)

    def read(self, row: sqlite3.Row, **instead: object) -> _T:
        return self.build(dict(zip(row.keys(), row, strict=True)) | instead)

    def build(self, values: Mapping[str, Any]) -> _T:
        return self._adapter.validate_python(values)

    def write(self, value: _T, only: Iterable[str] | None = None) -> dict[str, Any]:
        row: dict[str, Any] = self._adapter.dump_python(value, include=set(only or self.names))
        return row


class Store:
    """A store holds the SQL for one subject. It runs on the event loop, so it must be quick."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._memory = connection.memory

    async def _run(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        self._memory.note_statement(sql)
        return self._run_known(sql, parameters)

    def _run_known(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        """Runs a statement whose effect on the memory is the caller's to see to."""
        return self._connection.execute(sql, parameters).fetchall()

    async def _run_aside(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        """Runs a statement that may be long in a thread. The loop goes on, but other jobs wait."""
        self._memory.note_statement(sql)
        running = asyncio.get_running_loop().run_in_executor(None, self._run_known, sql, parameters)
        try:
            return await asyncio.shield(running)
        finally:
            await asyncio.wait([running])  # Or else it could outlast a cancelled transaction.

    async def _run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._memory.note_statement(sql)
        self._connection.executemany(sql, rows)

    async def _first(self, sql: str, parameters: Parameters = ()) -> dict[str, Any] | None:
        rows = await self._run(sql, parameters)
        return dict(zip(rows[0].keys(), rows[0], strict=True)) if rows else None

    async def _value(self, sql: str, parameters: Parameters = ()) -> Any:
        rows = await self._run(sql, parameters)
        return rows[0][0] if rows else None

    async def _column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [value for (value,) in await self._run(sql, parameters)]

    async def _set(self, sql: str, parameters: Parameters = ()) -> set[Any]:
        return set(await self._column(sql, parameters))

    async def _mapping(self, sql: str, parameters: Parameters = ()) -> dict[Any, Any]:
        """Returns the second column by the first."""
        return {row[0]: row[1] for row in await self._run(sql, parameters)}

    async def _has_rows(self, sql: str, parameters: Parameters = ()) -> bool:
        return bool(await self._run(sql, parameters))

    async def _insert(self, table: str, values: Mapping[str, Any]) -> int:
        """Inserts a row, and returns its id. Nothing can be remembered of a row that is new."""
        return int(self._run_known(f"{insertion(table, tuple(values))} RETURNING id", values)[0][0])

    async def _update(self, table: str, values: Mapping[str, Any]) -> None:
        """Writes these values to the row that has their `id`."""
        self._memory.note_update(table, values["id"])
        self._run_known(_updating(table, tuple(values)), values)


def marks(values: Sized) -> str:
    """Returns a question mark for each value, to go in `IN (...)`."""
    return ", ".join("?" * len(values))


@cache
def insertion(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"


@cache
def _updating(table: str, columns: tuple[str, ...]) -> str:
    changes = ", ".join(f"{column} = :{column}" for column in columns if column != "id")
    return f"UPDATE {table} SET {changes} WHERE id = :id"


@cache
def _write_options(options: _Switches) -> str:
    return " ".join(name for name, is_on in asdict(options).items() if is_on)


def _reader(kind: type[_Switches]) -> PlainValidator:
    @cache
    def read(stored: str | _Switches) -> _Switches:
        return kind(**dict.fromkeys(stored.split(), True)) if isinstance(stored, str) else stored

    return PlainValidator(read)


# Stored as the names of the options that are on.
OptionsColumn = Annotated[Options, _reader(Options), PlainSerializer(_write_options)]
AuctionOptionsColumn = Annotated[
    AuctionOptions, _reader(AuctionOptions), PlainSerializer(_write_options)
]
