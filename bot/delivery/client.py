"""The connection to the Bot API."""

from telegram import Bot
from telegram.request import HTTPXRequest


def new_bot(token: str, api_url: str) -> Bot:
    return Bot(
        token,
        base_url=f"{api_url}/bot",
        request=HTTPXRequest(connection_pool_size=48, pool_timeout=10, media_write_timeout=10),
    )
