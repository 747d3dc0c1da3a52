"""Tells whether one state of a database led to another, by counting each run's commits.

Every start of the bot has a random stamp. So a restored backup parts ways with the database that
it was copied from, however many commits follow on either side.
"""

import sqlite3
from typing import NamedTuple


class DatabaseState(NamedTuple):
    """How far a database has got: its latest run, and the commits that this run has made."""

    stamp: bytes
    commits: int


def count_commit(connection: sqlite3.Connection, stamp: bytes) -> None:
    connection.execute(
        """INSERT INTO runs (stamp, commits) VALUES (?, 1)
        ON CONFLICT (stamp) DO UPDATE SET commits = commits + 1""",
        (stamp,),
    )


def state_of(connection: sqlite3.Connection) -> DatabaseState | None:
    """Returns how far the database has got, or None for a schema before 6."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'runs'").fetchall():
        return None
    row = connection.execute("SELECT stamp, commits FROM runs ORDER BY id DESC LIMIT 1").fetchone()
    return DatabaseState(*row) if row else None


def has_reached(connection: sqlite3.Connection, state: DatabaseState) -> bool:
    """Returns whether this database is in that state, or has passed through it."""
    found = "SELECT 1 FROM runs WHERE stamp = ? AND commits >= ?"
    return bool(state_of(connection) and connection.execute(found, state).fetchall())
