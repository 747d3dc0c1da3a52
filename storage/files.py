"""The database as files on a disk: who holds them, and how to look without changing them."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from storage.errors import BadFile, Damaged, Emptied
from storage.memory import Connection

BUSY_SECONDS = 1.0
HEADER_BYTES = 100

_STATEMENTS = 512  # Kept compiled. The bot has far more than the 128 that Python would keep.
_MAGIC = b"SQLite format 3\0"
_JOURNAL_BYTE, _WITHOUT_WAL = 18, b"\1"
_SCHEMA_CHANGES = slice(40, 44)  # A count, with its highest byte first.
_STALE_LOG = ".replaced-wal"


def beside(path: Path, suffix: str) -> Path:
    real = path.resolve()
    return real.with_name(real.name + suffix)


def create_private(path: Path) -> None:
    """Makes the file if there is none, for its owner alone, and proves that it can be written."""
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))


def is_new(path: Path) -> bool:
    """Returns whether no database has been made yet. Raises `BadFile` if only its log is left."""
    if path.exists():
        return False
    for log in (beside(path, "-wal"), beside(path, _STALE_LOG)):
        if log.exists():
            raise BadFile(
                path,
                f"is missing, but its log {log.name} is there. Put the database or a backup in "
                "its place, or delete the log to start with no games or rankings.",
            )
    return True


def lock(path: Path) -> sqlite3.Connection:
    """Takes the database's lock, which is held until the result is closed or the process dies."""
    holder = sqlite3.connect(beside(path, ".lock"), timeout=0, isolation_level=None)
    try:
        holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.Error as error:
        holder.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise BadFile(path, "is in use by another `briscola run`. Stop that first.") from None
        raise
    return holder


def is_backup(path: Path) -> bool:
    """Returns whether the file is a backup, which unlike a live database is not in WAL mode.

    Not for a process that has the database open: closing any handle on it drops SQLite's locks.
    """
    with path.open("rb") as file:
        header = file.read(_JOURNAL_BYTE + 1)
    return header.startswith(_MAGIC) and header[_JOURNAL_BYTE:] == _WITHOUT_WAL


def may_follow(header: bytes, earlier: bytes) -> bool:
    """Returns whether SQLite could have turned an open database's earlier header into this."""
    format_bytes = slice(_JOURNAL_BYTE + 1)
    return (
        header[format_bytes] == earlier[format_bytes]
        and header[_SCHEMA_CHANGES] >= earlier[_SCHEMA_CHANGES]
    )


def connect(path: Path, how: str) -> Connection:
    return sqlite3.connect(
        f"{path.resolve().as_uri()}?{how}",
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        factory=Connection,
        cached_statements=_STATEMENTS,
        uri=True,
    )


def connect_to_look(path: Path) -> closing[sqlite3.Connection]:
    if path.stat().st_size <= 1:  # SQLite takes one byte for an empty file too.
        raise Emptied(path)
    if is_backup(path) and beside(path, "-wal").exists():
        how = "immutable=1"  # The log is of the database that this one replaced.
    elif beside(path, "-wal").exists():
        how = "mode=ro"  # Or else closing would move the log into the file.
    else:
        how = "mode=rw"  # Or else an empty log would be left behind.
    return closing(connect(path, how))


def set_stale_log_aside(path: Path) -> None:
    """Renames a replaced database's log, which SQLite would write over the file now there."""
    beside(path, "-shm").unlink(missing_ok=True)
    if (log := beside(path, "-wal")).exists():
        log.replace(beside(path, _STALE_LOG))


def check_pages(connection: sqlite3.Connection, path: Path, *, thorough: bool = False) -> None:
    """Raises `Damaged` if a page is bad or, if `thorough`, an index differs from its table."""
    check = "integrity_check" if thorough else "quick_check"
    (finding,) = connection.execute(f"PRAGMA {check}(1)").fetchone()
    if finding != "ok":
        raise Damaged(path, finding.splitlines()[-1])
