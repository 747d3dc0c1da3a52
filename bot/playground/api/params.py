"""A call's parameters, from a query string, a form, multipart data or JSON."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from aiohttp import web

from bot.playground.errors import bad_request
from bot.playground.files import Upload

Shape = TypeVar("Shape", list[Any], dict[str, Any])

_PART_NAME = re.compile(r'; *(name|filename)="([^"]*)"')


@dataclass(slots=True)
class Params:
    """A call's parameters as text, and its uploaded files."""

    values: dict[str, str] = field(default_factory=dict)
    uploads: dict[str, Upload] = field(default_factory=dict)

    def text(self, name: str) -> str:
        return self.values.get(name, "")

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "yes", "1")

    def number(self, name: str) -> int | None:
        try:
            return int(self.text(name))
        except ValueError:
            return None

    def parsed(self, name: str, shape: type[Shape]) -> Shape:
        """Returns a parameter's JSON list or object, which is empty if it is missing."""
        if not self.text(name):
            return shape()
        try:
            value = json.loads(self.text(name))
        except ValueError:
            value = None
        if not isinstance(value, shape):
            raise bad_request(f"can't parse {name.replace('_', ' ')} JSON object")
        return value

    def nested(self, name: str) -> "Params":
        """Returns a parameter that holds a JSON object, as parameters of its own."""
        return Params(_as_strings(self.parsed(name, dict)), self.uploads)


async def read_params(request: web.Request) -> Params:
    params = Params(dict(request.query))
    try:
        if request.content_type == "multipart/form-data":
            _read_parts(request.headers["Content-Type"], await request.read(), params)
        elif request.content_type == "application/json":
            params.values |= _as_strings(dict(await request.json()))
        else:
            params.values.update(parse_qsl(await request.text(), errors="strict"))
    except (KeyError, TypeError, ValueError):
        raise bad_request("can't parse the request's body") from None
    return params


def _read_parts(content_type: str, body: bytes, params: Params) -> None:
    """Reads multipart data by hand, since aiohttp's streaming reader is far slower."""
    boundary = content_type.partition("boundary=")[2].partition(";")[0].strip('"')
    for part in (b"\r\n" + body).split(f"\r\n--{boundary}".encode())[1:-1]:
        headers, _, data = part.partition(b"\r\n\r\n")
        names = dict(_PART_NAME.findall(headers.decode()))
        if "filename" in names:
            params.uploads[names["name"]] = Upload(names["filename"], data)
        else:
            params.values[names["name"]] = data.decode()


def _as_strings(fields: dict[str, Any]) -> dict[str, str]:
    return {
        name: value if isinstance(value, str) else json.dumps(value)
        for name, value in fields.items()
    }
