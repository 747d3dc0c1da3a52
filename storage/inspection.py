"""A thorough look at a database, which changes nothing."""

from pathlib import Path

from storage import files
from storage.errors import BadFile, Damaged, blaming
from storage.schema import usable_version


def inspect(path: Path, most_groups: int) -> list[tuple[int, str]]:
    """Raises `BadFile`, or returns the ids and titles of the newest groups."""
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
