"""What is the same for every visitor: the pages' files, their words and the card art."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Self

from aiohttp import web

from bot.pictures.deck import sheet
from bot.pictures.scenes import DeckStyle
from bot.texts import CATALOGUES, ENGLISH
from bot.texts.extraction import script_uses_in

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".wav": "audio/wav",
}
_PLURALS_LISTED = 200  # Every language's rule repeats itself by the hundred after that.


@dataclass(frozen=True, slots=True)
class Asset:
    """A response that is compressed once. A browser keeps it, and asks whether it has changed."""

    content_type: str
    plain: bytes
    compressed: bytes
    etag: str

    @classmethod
    def of(cls, content: bytes, suffix: str) -> Self:
        etag = f'W/"{blake2b(content, digest_size=8).hexdigest()}"'
        return cls(_TYPES[suffix], content, gzip.compress(content, mtime=0), etag)

    async def serve(self, request: web.Request) -> web.Response:
        headers = {"ETag": self.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if self.etag in request.headers.get("If-None-Match", ""):
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = self.content_type
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(
                body=self.compressed, headers=headers | {"Content-Encoding": "gzip"}
            )
        return web.Response(body=self.plain, headers=headers)


def files_in(folder: Path, path: str) -> Iterator[web.RouteDef]:
    """Yields a route under `path` for each file. No request ever names a place on the disk."""
    for file in sorted(folder.rglob("*")):
        if file.suffix in _TYPES:
            name = file.relative_to(folder).as_posix().removesuffix("index.html")
            yield web.get(path + name, Asset.of(file.read_bytes(), file.suffix).serve)


def version_of(folder: Path) -> Asset:
    """Returns a digest of the pages' files. An open page reloads itself when that changes."""
    files = sorted(file for file in folder.rglob("*") if file.suffix in _TYPES)
    digest = blake2b(b"".join(file.read_bytes() for file in files), digest_size=8)
    return Asset.of(json.dumps(digest.hexdigest()).encode(), ".json")


async def serve_cards(request: web.Request) -> web.Response:
    return await _cards(DeckStyle[request.match_info["deck"].upper()]).serve(request)


async def serve_words(request: web.Request) -> web.Response:
    language = request.match_info["language"]
    return await _words(language if language in CATALOGUES else ENGLISH).serve(request)


@cache
def _cards(style: DeckStyle) -> Asset:
    return Asset.of(sheet(style).encode(), ".svg")


@cache
def _words(language: str) -> Asset:
    """Returns the catalogue's part that the scripts use, keyed as in a `.mo` file."""
    t, messages = CATALOGUES[language], {}
    for use in script_uses_in(Path(__file__).parent):
        if forms := t.translation(use.forms[0], use.context):
            messages[f"{use.context}\x04{use.forms[0]}" if use.context else use.forms[0]] = forms
    plurals = [t.plural_form(count) for count in range(_PLURALS_LISTED)]
    words = {"language": language, "messages": messages, "forms": plurals}
    return Asset.of(json.dumps(words, ensure_ascii=False).encode(), ".json")
