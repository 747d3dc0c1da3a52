"""A call's parameters, from a query string, a form, multipart data or JSON."""

import json
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from aiohttp import BodyPartReader, web

from bot.playground.errors import bad_request
from bot.playground.files import Upload

Shape = TypeVar("Shape", list[Any], dict[str, Any])


@dataclass(slots=True)
class Params:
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
        return Params(_as_strings(self.parsed(name, dict)), self.uploads)


async def read_params(request: web.Request) -> Params:
    params = Params(dict(request.query))
    try:
        if request.content_type == "multipart/form-data":
            await _read_parts(request, params)
        elif request.content_type == "application/json":
            params.values |= _as_strings(dict(await request.json()))
        else:
            params.values.update(parse_qsl(await request.text(), errors="strict"))
    except (ValueError, TypeError):
        raise bad_request("can't parse the request's body") from None
    return params


async def _read_parts(request: web.Request, params: Params) -> None:
    async for part in await request.multipart():
        if isinstance(part, BodyPartReader) and part.name:
            data = bytes(await part.read())
            if part.filename is None:
                params.values[part.name] = data.decode()
            else:
                params.uploads[part.name] = Upload(part.filename, data)


def _as_strings(fields: dict[str, Any]) -> dict[str, str]:
    return {
        name: value if isinstance(value, str) else json.dumps(value)
        for name, value in fields.items()
    }
