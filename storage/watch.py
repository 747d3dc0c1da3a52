"""Notices that the open database's file was removed, replaced or overwritten. SQLite does not."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from storage import files
from storage.errors import may_pass
from storage.runs import has_reached, state_of


class Watch:
    """Watches the files of one open connection, and leaves them safe when that closes."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path, self._real = path.absolute(), path.resolve()
        self._log = files.beside(path, "-wal")
        self._connection = connection
        # The last connection to close writes the log into the file, unless it is read-only.
        self._reader = files.connect(path, "mode=ro")
        for each in (connection, self._reader):
            each.execute("PRAGMA user_version").fetchall()  # The first read opens the log.
        # It stays open, since closing any handle on the file would drop SQLite's locks.
        self._file = path.open("rb", buffering=0)
        self._file_status, self._log_status = os.fstat(self._file.fileno()), self._log.stat()
        self._header = self._read_header()
        with self._connect_without_log() as alone:
            self._state = state_of(alone)

    def is_disturbed(self) -> bool:
        """Returns whether the file or its log was removed, replaced or overwritten.

        It takes four system calls, unless the file has been written to since the last look.
        """
        return (
            _is_gone(self._path, self._file_status)
            or _is_gone(self._log, self._log_status)
            or self._is_overwritten()
        )

    def before_closing(self) -> None:
        """Lets the log be written into the file that it belongs to, and into no other."""
        if not self.is_disturbed():
            self._reader.close()
        elif not self._is_overwritten():
            with suppress(sqlite3.Error):  # This makes the file whole, wherever it now is.
                self._connection.execute("PRAGMA wal_checkpoint(FULL)").fetchall()

    def after_closing(self) -> None:
        """Keeps the next start from writing our log over another file."""
        with self._file:
            self._reader.close()
            if not _is_gone(self._log, self._log_status) and self.is_disturbed():
                files.set_stale_log_aside(self._real)

    def _is_overwritten(self) -> bool:
        """Returns whether the file has gone back in time. A checkpoint only takes it forward."""
        status, header = os.fstat(self._file.fileno()), self._read_header()
        before = self._file_status.st_mtime_ns, self._file_status.st_size, self._header
        if (status.st_mtime_ns, status.st_size, header) == before:
            return False
        if not files.may_follow(header, self._header):
            return True
        if _is_gone(self._real, status):
            return False
        try:
            with self._connect_without_log() as alone:
                if self._state and not has_reached(alone, self._state):
                    return True
                self._state, self._file_status, self._header = state_of(alone), status, header
        except sqlite3.Error as error:
            return not may_pass(error)  # Out of file handles, say: the next look tries again.
        return False

    def _read_header(self) -> bytes:
        self._file.seek(0)
        return self._file.read(files.HEADER_BYTES)

    def _connect_without_log(self) -> closing[sqlite3.Connection]:
        connection = files.connect(self._real, "immutable=1")
        # A checkpoint that a reader cut short may leave the file shorter than its header says.
        connection.execute("PRAGMA writable_schema = ON")
        return closing(connection)


def _is_gone(path: Path, known: os.stat_result) -> bool:
    """Returns whether the path no longer leads to the file that it did."""
    try:
        return not os.path.samestat(path.stat(), known)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
