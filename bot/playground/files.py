"""Photos and documents that the bot or a person has sent."""

from collections import deque
from dataclasses import dataclass
from io import BytesIO
from itertools import count
from weakref import WeakValueDictionary

from PIL import Image

from bot.playground.errors import Json, bad_request

MAX_PHOTO_BYTES = 10 * 2**20
MAX_DOCUMENT_BYTES = 50 * 2**20
MAX_DOWNLOAD_BYTES = 20 * 2**20
MAX_WIDTH_PLUS_HEIGHT = 10_000
MAX_RATIO = 20
_RECENT_FILES = 500


@dataclass(frozen=True, slots=True)
class Upload:
    """A file as it arrives in a call, not yet checked."""

    name: str
    data: bytes


@dataclass(frozen=True, eq=False)
class File:
    """An accepted photo or document, which the bot can send again by its id."""

    id: str
    kind: str
    name: str
    data: bytes
    size: int
    width: int = 0
    height: int = 0

    @property
    def path(self) -> str:
        """Where the bot downloads it."""
        return f"{self.kind}s/{self.id}"

    def identity(self) -> Json:
        return {"file_id": self.id, "file_unique_id": self.id, "file_size": self.size}

    def to_json(self) -> Json:
        fields = self.identity()
        if self.kind == "photo":
            return {"photo": [fields | {"width": self.width, "height": self.height}]}
        return {"document": fields | {"file_name": self.name}}


class Files:
    """Holds a file while a message shows it, or while it is recent, so that memory stays flat."""

    def __init__(self, keep_bytes: bool) -> None:
        self._keep_bytes = keep_bytes
        self._numbers = count(1)
        self._by_id: WeakValueDictionary[str, File] = WeakValueDictionary()
        self._recent: deque[File] = deque(maxlen=_RECENT_FILES)
        self.offered: WeakValueDictionary[str, File] = WeakValueDictionary()
        """What the bot may download, by path. Clear it to make the links lapse."""

    def get(self, file_id: str) -> File | None:
        return self._by_id.get(file_id)

    def offer(self, file_id: str) -> Json:
        """Answers getFile, after which the file may be downloaded."""
        file = self.get(file_id)
        if not file:
            raise bad_request("invalid file_id")
        if file.size > MAX_DOWNLOAD_BYTES:
            raise bad_request("file is too big")
        self.offered[file.path] = file
        return file.identity() | {"file_path": file.path}

    def reuse(self, kind: str, file_id: str) -> File:
        """Returns the file that the bot names by id, if it is of this kind."""
        file = self.get(file_id)
        if not file:
            raise bad_request("wrong file identifier/HTTP URL specified")
        if file.kind != kind:
            raise bad_request(f"can't use file of type {file.kind.title()} as {kind.title()}")
        return file

    def add(self, kind: str, upload: Upload) -> File:
        size = len(upload.data)
        if not size:
            raise bad_request("file must be non-empty")
        if size > (MAX_PHOTO_BYTES if kind == "photo" else MAX_DOCUMENT_BYTES):
            raise bad_request(f"file of size {size} bytes is too big for a {kind}")
        sides = _photo_sides(upload.data) if kind == "photo" else (0, 0)
        data = upload.data if self._keep_bytes else b""
        file = File(f"{kind}-{next(self._numbers)}", kind, upload.name, data, size, *sides)
        self._by_id[file.id] = file
        self._recent.append(file)
        return file


def _photo_sides(data: bytes) -> tuple[int, int]:
    try:
        with Image.open(BytesIO(data)) as image:
            sides = image.size
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if sum(sides) > MAX_WIDTH_PLUS_HEIGHT or max(sides) > MAX_RATIO * min(sides):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return sides
