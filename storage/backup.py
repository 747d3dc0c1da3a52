"""A consistent copy of the database, made while the bot runs."""

import filecmp
import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from storage.errors import BadFile, blaming
from storage.files import beside, check_pages, connect, connect_to_look, create_private, is_backup
from storage.runs import has_reached, state_of
from storage.schema import version_of


def back_up(source: Path, target: Path) -> str | None:
    """Replaces the target only by a whole, checked copy.

    A backup that may hold what the new one lacks is set aside. Returns a sentence that says so.
    """
    with blaming(target, "written"):
        _check_replaceable(source, target)
    draft = beside(target, f".{os.getpid()}.partial")
    with blaming(source, "read"), connect_to_look(source) as connection:
        if not version_of(connection, source):
            raise BadFile(source, "is empty: the bot has not run on it.")
        check_pages(connection, source)
        with blaming(target, "written"):
            create_private(draft)
            try:
                connection.execute("VACUUM INTO ?", (str(draft),))
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
                why = _why_keep(target, draft)
                notice = f"{target} {why}, so it is kept as {_set_aside(target)}." if why else None
                draft.replace(target.resolve())
            finally:
                draft.unlink(missing_ok=True)
    return notice


def _check_replaceable(source: Path, target: Path) -> None:
    if target.resolve() in [beside(source, end) for end in ("", "-wal", "-shm", ".lock")]:
        raise BadFile(target, "belongs to the database itself. Choose another name.")
    if not target.exists():
        return
    if not target.is_file():
        raise BadFile(target, "is not a file. Give the backup's own name.")
    if target.stat().st_size:
        if not is_backup(target):
            raise BadFile(target, "exists, and is not a backup. Choose another name.")
        with connect_to_look(target) as older:
            version_of(older, target)


def _why_keep(old: Path, new: Path) -> str | None:
    """Returns why the old backup must be kept, or None if the new one has all that it has."""
    if not old.exists() or not old.stat().st_size or filecmp.cmp(old, new, shallow=False):
        return None
    with _reading(old) as older, _reading(new) as newer:
        state = state_of(older)
        if state is None:
            return "is from a release whose backups do not say which database they are of"
        if not has_reached(newer, state):
            return "is a copy of another database, or of a later state of this one"
    return None


def _reading(backup: Path) -> closing[sqlite3.Connection]:
    return closing(connect(backup, "immutable=1"))


def _set_aside(backup: Path) -> Path:
    names = (beside(backup, f".kept-{number}") for number in count(1))
    return backup.resolve().rename(next(name for name in names if not name.exists()))
