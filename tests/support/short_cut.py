"""Spares the bot's calls their trip over HTTP, which would be a fifth of a chat test.

A call takes the trip after all if it has a file, or while the playground is set to make trouble. So
does every call of the monkey's, and of a bot in its own process.
"""

import asyncio
import json
from types import SimpleNamespace

from bot.chat.api import _Request
from bot.playground.api.params import Params
from bot.playground.errors import ApiError

_over_http = _Request.do_request


def take_short_cut(monkeypatch, playgrounds):
    """Until the test ends, the bot reaches whatever `playgrounds()` gives directly."""

    async def do_request(self, url, method, request_data=None, **timeouts):
        base, _, name = url.rpartition("/")
        telegram = next((t for t in playgrounds() if base == f"{t.url}/bot{t.token}"), None)
        is_plain = request_data is not None and not request_data.contains_files
        if not (is_plain and telegram and self._session and _is_calm(telegram.faults)):
            return await _over_http(self, url, method, request_data, **timeouts)
        await asyncio.sleep(0)  # Other tasks still get their turns before it, and after.
        code, answer = await _answer(telegram, name, Params(request_data.json_parameters))
        await asyncio.sleep(0)
        return code, json.dumps(answer).encode()

    monkeypatch.setattr(_Request, "do_request", do_request)


def _is_calm(faults):
    return not (faults.outage or faults.latency or faults._rate or faults._scripted)


async def _answer(telegram, name, params):
    request = SimpleNamespace(match_info={"method": name}, transport=None)
    try:
        return 200, {"ok": True, "result": await telegram._gateway._call(request, params)}
    except ApiError as error:
        return error.code, error.to_json()
