"""The bot's own HTTP servers."""

import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.config import Address, CannotRun, name_of

_BACKLOG = 1024  # After a restart, every page reconnects at once.
_GRACE_SECONDS = 0.5  # For requests in hand. Telegram sends an update again if it gets no answer.


def listen(address: Address, setting: str) -> socket.socket:
    """Opens a listening socket, or raises a `CannotRun` that names the `setting` to change."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:  # TypeError is for a host name that cannot be encoded.
        code = getattr(error, "errno", None) or 0
        why = os.strerror(code) if code in errno.errorcode else "no such host"
        raise CannotRun(
            f"{address} cannot be listened on ({why}). Free it, or change {name_of(setting)}."
        ) from None


@asynccontextmanager
async def serving(application: web.Application, port: socket.socket) -> AsyncIterator[None]:
    """Serves the application on that socket until the block ends."""
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=_GRACE_SECONDS)
    await runner.setup()
    try:
        await web.SockSite(runner, port, backlog=_BACKLOG).start()
        yield
    finally:
        await runner.cleanup()
