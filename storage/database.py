"""The one connection, and the transactions that take turns on it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Self

import aiosqlite

from storage.errors import CannotOpen, Unavailable
from storage.schema import migrate
from storage.transaction import Transaction

_BUSY_SECONDS = 1.0
_PASSING_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        # Coroutines that share a connection share its transaction.
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            connection = await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
        except sqlite3.Error as error:
            raise CannotOpen(f"{path}: {error}") from None
        try:
            connection.row_factory = sqlite3.Row
            await migrate(connection)
            await connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            )
        except (sqlite3.Error, CannotOpen) as error:
            await connection.close()
            raise CannotOpen(f"{path}: {error}") from None
        return cls(connection)

    async def close(self) -> None:
        await self._connection.close()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        """A consistent look, since nothing else is written meanwhile. Await no network inside."""
        async with self._lock:
            try:
                yield Transaction(self._connection)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF in _PASSING_FAULTS:
                    raise Unavailable(str(error)) from None
                raise

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self.reading() as tx:
            try:
                await self._connection.execute_fetchall("BEGIN IMMEDIATE")
                yield tx
                await self._connection.commit()
            except BaseException:
                with suppress(sqlite3.Error):  # The first error is the one that says why.
                    await self._connection.rollback()
                raise
