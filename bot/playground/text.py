"""Text with entities, from what a person types or from the HTML that a bot sends.

Lengths are in UTF-16 code units, as Telegram counts them. The HTML is parsed here because an HTML
library would forgive what Telegram refuses.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.playground.errors import ApiError, Json, bad_request
from bot.playground.links import find_links
from bot.playground.users import User

MAX_ENTITIES = 100
_HOLD_NO_LINKS = ("code", "text_link", "text_mention")

# Only the tags that the bot uses.
_KINDS = {
    "a": "text_link",
    "b": "bold",
    "i": "italic",
    "code": "code",
    "blockquote": "blockquote",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([A-Za-z0-9.-]+)))?""")
_TAG_NAME = re.compile(r"<([^\s>]*)")
_START_TAG = re.compile(rf"<[^\s>]+((?:{_ATTRIBUTE.pattern})*)\s*>")
_END_TAG = re.compile(r"</([^\s>]*)\s*>")
_USER_LINK = re.compile(r"tg://user\?id=([0-9]{1,19})")


@dataclass(frozen=True, slots=True)
class Text:
    """Plain text and its Bot API entities."""

    plain: str = ""
    entities: tuple[Json, ...] = ()


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def trimmed(plain: str, entities: list[Json]) -> Text:
    """Drops the white space at both ends, and the entities that are left with nothing."""
    kept = plain.strip(" \n")
    shift = len(plain) - len(plain.lstrip(" \n"))
    size = utf16_length(kept)
    moved = []
    for entity in entities:
        start = max(entity["offset"] - shift, 0)
        end = min(entity["offset"] + entity["length"] - shift, size)
        if end > start:
            moved.append(entity | {"offset": start, "length": end - start})
    moved.sort(key=lambda entity: (entity["offset"], -entity["length"]))
    return Text(kept, tuple(moved))


def with_links(text: Text) -> Text:
    """Adds the links that Telegram finds in every message, whoever sends it."""
    taken = [entity for entity in text.entities if entity["type"] in _HOLD_NO_LINKS]
    # The apps show a card's number as a link, but the Bot API has no such type.
    found = (_entity(text.plain, *link) for link in find_links(text.plain) if link[0] != "card")
    links = (link for link in found if not any(_overlap(link, entity) for entity in taken))
    return trimmed(text.plain, [*text.entities, *links])


def typed(plain: str, mention: User | None = None) -> Text:
    """Returns what an app makes of typed text. `mention` is someone picked by first name."""
    entities = []
    if mention:
        name = _entity(plain, "text_mention", plain.rindex(mention.first_name), mention.first_name)
        entities.append(name | {"user": mention.to_json()})
    return with_links(trimmed(plain, entities))


def _entity(plain: str, kind: str, start: int, words: str) -> Json:
    return {"type": kind, "offset": utf16_length(plain[:start]), "length": utf16_length(words)}


def _overlap(one: Json, other: Json) -> bool:
    start = max(one["offset"], other["offset"])
    return all(start < entity["offset"] + entity["length"] for entity in (one, other))


def parse_html(source: str, users: Mapping[int, User]) -> Text:
    """Parses a message in Telegram's HTML, and refuses what Telegram would."""
    text = _Parser(source, users).parse()
    if len(text.entities) > MAX_ENTITIES:
        raise bad_request("ENTITIES_TOO_LONG")
    return text


@dataclass(frozen=True, slots=True)
class _OpenTag:
    name: str
    offset: int
    fields: Json | None


class _Parser:
    def __init__(self, source: str, users: Mapping[int, User]) -> None:
        self._source = source
        self._users = users
        self._at = 0
        self._length = 0
        self._pieces: list[str] = []
        self._open: list[_OpenTag] = []
        self._entities: list[Json] = []

    def parse(self) -> Text:
        while (tag := self._source.find("<", self._at)) >= 0:
            self._read_text(tag)
            if self._source.startswith("</", tag):
                self._read_end_tag()
            else:
                self._read_start_tag()
        self._read_text(len(self._source))
        if self._open:
            name = self._open[-1].name
            raise _unparsable(f'Can\'t find end tag corresponding to start tag "{name}"')
        return trimmed("".join(self._pieces), self._entities)

    def _read_text(self, end: int) -> None:
        piece = _unescape(self._source[self._at : end])
        self._pieces.append(piece)
        self._length += utf16_length(piece)
        self._at = end

    def _read_start_tag(self) -> None:
        named = _TAG_NAME.match(self._source, self._at)
        if not named or named.end() == len(self._source):
            raise self._error("Unclosed start tag")
        name = named[1].lower()
        if name not in _KINDS:
            raise self._error(f'Unsupported start tag "{name}"')
        tag = _START_TAG.match(self._source, self._at)
        if not tag:
            raise self._error("Unclosed start tag")
        attributes = {
            key: _unescape("".join(values)) for key, *values in _ATTRIBUTE.findall(tag[1])
        }
        self._open.append(_OpenTag(name, self._length, self._fields(name, attributes)))
        self._at = tag.end()

    def _read_end_tag(self) -> None:
        if not self._open:
            raise self._error("Unexpected end tag")
        tag = _END_TAG.match(self._source, self._at)
        if not tag:
            raise self._error("Unclosed end tag")
        opened, name = self._open.pop(), tag[1].lower()
        if name not in ("", opened.name):
            raise self._error(
                "Unmatched end tag", f', expected "</{opened.name}>", found "</{name}>"'
            )
        if opened.fields:
            span = {"offset": opened.offset, "length": self._length - opened.offset}
            self._entities.append(opened.fields | span)
        self._at = tag.end()

    def _fields(self, name: str, attributes: dict[str, str]) -> Json | None:
        if name == "a":
            return self._link(attributes.get("href", ""))
        if name == "blockquote" and "expandable" in attributes:
            return {"type": "expandable_blockquote"}
        return {"type": _KINDS[name]}

    def _link(self, url: str) -> Json | None:
        """Returns a link's entity, or None for one that leads nowhere and so stays plain text."""
        if mention := _USER_LINK.fullmatch(url):
            user = self._users.get(int(mention[1]))
            return {"type": "text_mention", "user": user.to_json()} if user else None
        is_link = url.startswith(("https://", "http://", "tg://"))
        return {"type": "text_link", "url": url} if is_link else None

    def _error(self, what: str, detail: str = "") -> ApiError:
        offset = len(self._source[: self._at].encode())
        return _unparsable(f"{what} at byte offset {offset}{detail}")


def _unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text)


def _character(escape: re.Match[str]) -> str:
    name, decimal, hexadecimal = escape.groups()
    if name:
        return _NAMED[name]
    code = int(decimal) if decimal else int(hexadecimal, 16)
    if 0xD800 <= code <= 0xDFFF:
        raise _unparsable("Text contains invalid Unicode characters after decoding HTML entities")
    return chr(code) if 0 < code < 0x10FFFF else escape[0]


def _unparsable(reason: str) -> ApiError:
    return bad_request(f"can't parse entities: {reason}")
