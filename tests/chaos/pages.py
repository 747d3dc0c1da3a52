"""A person at the live table, whose page comes back whenever the bot does."""

import asyncio
from contextlib import suppress

import aiohttp

_RETRY_SECONDS = 0.1


async def stay_at_table(http, url, init_data, choose):
    """Until cancelled. `choose` gives a turn's move, or None if it was made in the chat."""
    while True:
        with suppress(aiohttp.ClientError, ConnectionError):
            async with http.ws_connect(f"{url}/table/socket") as socket:
                await socket.send_json({"type": "hello", "init_data": init_data})
                await _play(socket, choose)
        await asyncio.sleep(_RETRY_SECONDS)


async def _play(socket, choose):
    sent, is_seated = set(), False
    while (message := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
        view = message.json()
        if view["type"] == "tables" and view["tables"] and not is_seated:
            is_seated = True
            await socket.send_json({"type": "open", "table": view["tables"][-1]["id"]})
        if view["type"] != "view" or not view["me"] or not view["me"]["moves"]:
            continue
        table, deal, number = turn = (
            view["table"]["id"],
            view["deal"]["deal"],
            view["deal"]["number"],
        )
        if turn not in sent and (move := choose(turn, view["me"]["moves"])):
            sent.add(turn)
            where = {"table": table, "deal": deal, "number": number}
            await socket.send_json({"type": "move", "id": len(sent), "move": move, **where})
