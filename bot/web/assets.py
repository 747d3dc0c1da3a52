"""What is the same for every visitor: the pages' files, their words and the card art."""

import gzip
import json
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
}
_FOR_GOOD = "max-age=31536000, immutable"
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


class Files:
    """The pages' own files. Each address has their version in it, so a browser keeps them for good.

    They are all read at once, and no request ever names a place on the disk.
    """

    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.glob("*/static/*") if path.suffix in _TYPES)
        contents = {path: path.read_bytes() for path in paths}
        self._version = blake2b(b"".join(contents.values()), digest_size=8).hexdigest()
        self._assets = {
            (path.parent.parent.name, path.name): Asset.of(content, path.suffix)
            for path, content in contents.items()
        }

    def page(self, name: str) -> Asset:
        """Returns a page's `index.html`, with the version in place of each `VERSION`."""
        html = self._assets[name, "index.html"].plain
        return Asset.of(html.replace(b"VERSION", self._version.encode()), ".html")

    async def serve(self, request: web.Request) -> web.Response:
        """Serves today's file even at an earlier version's address, but then not for good."""
        asked = request.match_info
        if not (asset := self._assets.get((asked["page"], asked["name"]))):
            raise web.HTTPNotFound
        response = await asset.serve(request)
        if asked["version"] == self._version:
            response.headers["Cache-Control"] = _FOR_GOOD
        return response

    async def serve_version(self, _: web.Request) -> web.Response:
        """An open page reloads itself when this answer changes."""
        return web.json_response(self._version, headers={"Cache-Control": "no-store"})


files_in = cache(Files)  # Compressed once, however often a process starts the bot.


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
