"""Opens a file in its own process, since a few bytes can ask calamine for millions of cells."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

from bot.reading.rows import FileFault, Row, UnreadableList

_MOST_SECONDS = 30
_MOST_MEMORY = 512 * 2**20


def open_file(name: str, content: bytes) -> dict[str, list[Row]]:
    """Returns what `sheets_of` does, after a wait. Raises UnreadableList."""
    try:
        answer = subprocess.check_output(
            (sys.executable, "-m", __name__),
            input=pickle.dumps((name, content)),
            cwd=Path(__file__).parents[2],  # So that `bot` is this one, wherever the user stands.
            env={key: text for key, text in os.environ.items() if not key.startswith("BRISCOLA_")},
            timeout=_MOST_SECONDS,
        )
    except subprocess.SubprocessError as error:
        raise UnreadableList(FileFault.TOO_BIG_UNPACKED) from error
    found: dict[str, list[Row]] | FileFault = pickle.loads(answer)
    if isinstance(found, FileFault):
        raise UnreadableList(found)
    return found


if __name__ == "__main__":
    from bot.reading.files import sheets_of  # The bot itself is spared its libraries.

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        pickle.dump(sheets_of(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
    except UnreadableList as refusal:
        pickle.dump(refusal.fault, sys.stdout.buffer)
