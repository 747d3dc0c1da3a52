"""Brings a database to the newest schema. A released migration is never edited: add another."""

import sqlite3
from importlib.resources import files
from pathlib import Path

from storage.errors import BadFile

_APPLICATION_ID = int.from_bytes(b"Bris")


def migrations() -> list[str]:
    """The script at index n takes a database from version n to n + 1."""
    scripts = sorted((files("storage") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Another program's database is refused."""
    version, owner, objects = connection.execute(
        """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id"""
    ).fetchone()
    if owner != _APPLICATION_ID and (version or owner or objects):
        raise BadFile(path, "is another program's database. Choose another file.")
    return int(version)


def usable_version(connection: sqlite3.Connection, path: Path) -> int:
    version, newest = version_of(connection, path), len(migrations())
    if version > newest:
        raise BadFile(
            path,
            f"was written by a newer release (schema {version}; this one knows {newest}). "
            "Upgrade the bot, or put an older backup in its place.",
        )
    return version


def migrate(connection: sqlite3.Connection, found: int) -> None:
    """Runs each script in a transaction, which commits only if every reference still holds."""
    # With foreign keys on, dropping a table to rebuild it would delete the rows that refer to it.
    connection.execute("PRAGMA foreign_keys = OFF")
    for version, script in enumerate(migrations()[found:], found + 1):
        before = len(connection.execute("PRAGMA foreign_key_check").fetchall())
        # `executescript` commits first, so the transaction has to begin inside the script.
        connection.executescript(
            f"""BEGIN; {script}\n; PRAGMA application_id = {_APPLICATION_ID};
            PRAGMA user_version = {version};"""
        )
        if len(connection.execute("PRAGMA foreign_key_check").fetchall()) > before:
            connection.rollback()
            raise sqlite3.IntegrityError(f"upgrading to schema {version} would lose references")
        connection.commit()
