"""Databases ready to open. Each is made once, since migrations are most of a short test."""

import gzip
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.opening import prepare


@cache
def new_database():
    with TemporaryDirectory() as folder:
        prepare(path := Path(folder, "new.db"))
        return path.read_bytes()


@cache
def upgraded_database(packed, sql):
    """A release's gzipped database, changed by `sql` and then upgraded as at a start."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "old.db")).write_bytes(gzip.decompress(packed.read_bytes()))
        with closing(sqlite3.connect(path)) as db:
            db.executescript(sql)
        prepare(path)
        return path.read_bytes()
