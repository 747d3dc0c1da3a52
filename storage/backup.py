"""A consistent copy of the database, made while the bot runs."""

import os
from pathlib import Path

from storage.errors import BadFile, blaming
from storage.files import beside, check_pages, connect_to_look, create_private, is_backup
from storage.schema import version_of


def back_up(source: Path, target: Path) -> None:
    """The target is replaced only by a whole, checked copy."""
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
                draft.replace(target.resolve())
            finally:
                draft.unlink(missing_ok=True)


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
