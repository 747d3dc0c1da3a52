"""Brings a database to the newest schema. A released migration is never edited: add another."""

import sqlite3
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

from storage.errors import BadFile

_APPLICATION_ID = int.from_bytes(b"Bris")
_MIGRATIONS = Path(__file__).with_name("migrations")


@cache
def migrations() -> list[list[Path]]:
    """Returns each migration's steps. The one at index n leads from schema n to schema n + 1.

    A migration is one SQL script, or a folder of steps that run in the order of their names. A
    step is a script, or a module with a function `upgrade(connection)`.
    """
    scripts = [[script] for script in sorted(_MIGRATIONS.glob("*.sql"))]
    folders = sorted(_MIGRATIONS.glob("schema_*"), key=lambda each: int(each.name.split("_")[1]))
    return scripts + [sorted(folder.glob("step_*")) for folder in folders]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Returns the schema's number, or 0 for an empty file. Refuses another program's database."""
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


def migrate(connection: sqlite3.Connection, found: int, wanted: int | None = None) -> None:
    """Runs each migration in a transaction, which commits only if every reference still holds."""
    # With foreign keys on, dropping a table to rebuild it would delete the rows that refer to it.
    connection.execute("PRAGMA foreign_keys = OFF")
    for version, steps in enumerate(migrations()[found:wanted], found + 1):
        before = len(connection.execute("PRAGMA foreign_key_check").fetchall())
        with connection:
            connection.execute("BEGIN")
            for step in steps:
                _run(connection, step)
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {version}")
            if len(connection.execute("PRAGMA foreign_key_check").fetchall()) > before:
                raise sqlite3.IntegrityError(f"upgrading to schema {version} would lose references")


def _run(connection: sqlite3.Connection, step: Path) -> None:
    if step.suffix == ".py":
        import_module(f"storage.migrations.{step.parent.name}.{step.stem}").upgrade(connection)
        return
    # `executescript` would commit the steps before this one.
    for statement in _statements(step.read_text("utf-8")):
        connection.execute(statement)


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
