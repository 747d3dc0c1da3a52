"""How the database can fail. Each message is one line for the operator."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PASSING_FAULTS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
)


class BadFile(Exception):
    """A database or a backup that cannot be used or written."""

    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"{path} {why}")


class Damaged(BadFile):
    """A database to which nothing more may be written."""

    def __init__(self, path: Path, finding: str) -> None:
        super().__init__(path, f"is damaged ({finding}). Put a backup in its place.")


class Emptied(Damaged):
    """A file with nothing in it. The bot never leaves one, so something else has emptied it."""

    def __init__(self, path: Path) -> None:
        cure = "Put a backup in its place, or delete it to start with no games or rankings."
        BadFile.__init__(self, path, f"is an empty file. {cure}")


class Replaced(Damaged):
    """A database whose file is no longer the one that the bot opened."""

    def __init__(self, path: Path) -> None:
        BadFile.__init__(
            self,
            path,
            "or its log was removed, replaced or overwritten while the bot ran, so the bot has "
            "stopped. Check that the right file is in its place, then start the bot again.",
        )


class Unavailable(Exception):
    """A full disk, a lock or the like. Nothing was written, and the same work may succeed later."""


def may_pass(error: sqlite3.Error) -> bool:
    """Returns whether the fault may clear by itself, unlike damage or a mistake in a query."""
    return _code(error) in _PASSING_FAULTS


def is_damage(error: sqlite3.Error) -> bool:
    return _code(error) in _DAMAGE


@contextmanager
def blaming(path: Path, verb: str) -> Iterator[None]:
    """Turns an error of the system or of SQLite into a `BadFile` that names the path."""
    advice = "Check the path, its folder's permissions and the disk's free space."
    try:
        yield
    except OSError as error:
        raise BadFile(path, f"cannot be {verb} ({error.strerror}). {advice}") from None
    except sqlite3.Error as error:
        if is_damage(error):
            raise Damaged(path, str(error)) from None
        if _code(error) == sqlite3.SQLITE_BUSY:
            advice = "Close the program that has it open."
        elif not may_pass(error):
            advice = f"Please report this, and that you have SQLite {sqlite3.sqlite_version}."
        raise BadFile(path, f"cannot be {verb} ({error}). {advice}") from None


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
