"""Checks a database file, and gets it ready for the bot. Nothing is written until it passes."""

import logging
import math
import sqlite3
from contextlib import closing
from dataclasses import astuple
from pathlib import Path

from storage import files
from storage.backup import back_up
from storage.deadlines import Deadline
from storage.errors import BadFile, Damaged, blaming
from storage.schema import migrate, migrations, usable_version

# Left in a restored database for the bot to take. It never falls due by itself.
RESTORED = Deadline(0, "restored", "", math.inf, None)

MOST_CHECKED_AT_START = 32 * 2**20  # Bytes. A larger file would hold up the start.
_OLDEST_SQLITE = (3, 35)  # The first with RETURNING.

_log = logging.getLogger(__name__)


def check_sqlite(path: Path) -> None:
    """Raises `BadFile` if Python's SQLite is too old for the bot's queries."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise BadFile(
            path,
            f"needs SQLite {needed} or later, and this Python has {sqlite3.sqlite_version}. "
            "Upgrade the system's SQLite, or use another Python or the Docker image.",
        )


def prepare(path: Path) -> bool:
    """Creates or upgrades the database, and returns whether every page was checked.

    The caller holds the lock.
    """
    if files.is_new(path):
        _create(path)
        return True
    files.create_private(path)
    is_small = path.stat().st_size <= MOST_CHECKED_AT_START
    with files.connect_to_look(path) as connection:
        version = usable_version(connection, path)
        is_restored = version > 0 and files.is_backup(path)
        if is_small or is_restored:
            files.check_pages(connection, path)
    if version == len(migrations()) and not is_restored:
        return is_small
    if 0 < version < len(migrations()):
        copy = files.beside(path, f".schema-{version}")
        if notice := back_up(path, copy):
            _log.warning("%s", notice)
        _log.info("Upgrading the database. A copy from before is at %s.", copy)
    if is_restored:
        files.set_stale_log_aside(path)
    with closing(files.connect(path, "mode=rw")) as connection:
        if is_restored:
            connection.execute(
                """INSERT OR REPLACE INTO deadlines (subject, kind, detail, due_at, counted_from)
                VALUES (?, ?, ?, ?, ?)""",
                astuple(RESTORED),
            )
        connection.execute("PRAGMA journal_mode = WAL")
        migrate(connection, version)
    return is_small or is_restored


def _create(path: Path) -> None:
    """Builds it under another name, so that a start which is cut short leaves no database."""
    draft = files.beside(path, ".partial")
    draft.unlink(missing_ok=True)
    files.create_private(draft)
    with closing(files.connect(draft, "mode=rw")) as connection:
        connection.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
        migrate(connection, 0)
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL")
    draft.replace(path.resolve())


def inspect(path: Path, most_groups: int) -> list[tuple[int, str]]:
    """Checks the database without changing it. Returns its newest groups, or raises `BadFile`."""
    with blaming(path, "read"), files.connect_to_look(path) as connection:
        if not usable_version(connection, path):
            return []
        files.check_pages(connection, path, thorough=True)
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            raise Damaged(path, f"a row of {orphan[0]} refers to nothing")
        return connection.execute(
            "SELECT chat_id, title FROM groups ORDER BY id DESC LIMIT ?", (most_groups,)
        ).fetchall()


def is_in_use(path: Path) -> bool:
    with blaming(path, "read"):
        try:
            if files.beside(path, ".lock").exists():
                files.lock(path).close()
        except BadFile:
            return True
    return False
