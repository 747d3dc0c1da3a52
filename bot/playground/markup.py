"""Telegram's HTML. It is not the web's: an HTML library would forgive what Telegram refuses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.playground.errors import ApiError, Json, bad_request
from bot.playground.text import Text, trimmed, utf16_length
from bot.playground.users import User, present

MAX_ENTITIES = 100

_KINDS = {
    "a": "text_link",
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([A-Za-z0-9.-]+)))?""")
_TAG_NAME = re.compile(r"<([^\s>]*)")
_START_TAG = re.compile(rf"<[^\s>]+((?:{_ATTRIBUTE.pattern})*)\s*>")
_END_TAG = re.compile(r"</([^\s>]*)\s*>")
_USER_LINK = re.compile(r"tg://user\?id=([0-9]{1,19})")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")


def parse_html(source: str, users: Mapping[int, User]) -> Text:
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
        match name:
            case "a":
                return self._link(attributes.get("href", ""))
            case "span" if attributes.get("class") != "tg-spoiler":
                raise self._error('Tag "span" must have class "tg-spoiler"')
            case "blockquote" if "expandable" in attributes:
                return {"type": "expandable_blockquote"}
            case "tg-emoji":
                if not attributes.get("emoji-id", "").isdecimal():
                    raise _unparsable("Invalid custom emoji identifier specified")
                return {"type": "custom_emoji", "custom_emoji_id": attributes["emoji-id"]}
            case "tg-time":
                return _date_time(attributes)
        return {"type": _KINDS[name]}

    def _link(self, url: str) -> Json | None:
        """A link that leads nowhere is no error: it stays plain text."""
        if mention := _USER_LINK.fullmatch(url):
            user = self._users.get(int(mention[1]))
            return {"type": "text_mention", "user": user.to_json()} if user else None
        is_link = url.startswith(("https://", "http://", "tg://"))
        return {"type": "text_link", "url": url} if is_link else None

    def _error(self, what: str, detail: str = "") -> ApiError:
        offset = len(self._source[: self._at].encode())
        return _unparsable(f"{what} at byte offset {offset}{detail}")


def _date_time(attributes: dict[str, str]) -> Json:
    unix, style = attributes.get("unix", ""), attributes.get("format", "")
    if not unix.isdecimal() or not _TIME_FORMAT.fullmatch(style):
        raise _unparsable("Invalid date format used")
    return present(type="date_time", unix_time=int(unix), date_time_format=style or None)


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
