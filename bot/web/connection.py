"""One WebSocket, within the limits that keep it from troubling any other."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from enum import IntEnum

from aiohttp import WSMsgType, web

from bot.clock import Clock

FRAME_BYTES = 8 * 1024
FRAMES_A_SECOND = 20
BURST_FRAMES = 2 * FRAMES_A_SECOND  # A network that stalls delivers several seconds' worth at once.
UNSENT_BYTES = 128 * 1024
_KERNEL_BYTES = 64 * 1024  # Left alone, the kernel would hold megabytes for a slow reader.
_CLOSING_SECONDS = 1.0
_ENDINGS = (WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR)


class Close(IntEnum):
    """Why the server closes a socket."""

    STOPPING = 1001
    FAULT = 1011
    START_AGAIN = 1012
    BAD_FRAME = 4400
    NOT_IDENTIFIED = 4401
    ERASED = 4403
    NO_SUCH_WALL = 4404
    TOO_SLOW = 4408
    TOO_MANY = 4409
    TOO_FAST = 4429


class Connection:
    """A connection carries text frames. Neither sending nor closing waits for the other end."""

    def __init__(self, request: web.Request, clock: Clock, *, limited: bool = True) -> None:
        # Compression would cost each socket some 300 KB, for frames of about one.
        self.response = web.WebSocketResponse(
            max_msg_size=FRAME_BYTES + 1,
            compress=False,
            autoping=False,
            timeout=_CLOSING_SECONDS,
            writer_limit=sys.maxsize,  # A slow reader is dropped, never waited for.
        )
        self._request = request
        self._clock = clock
        self._limited = limited
        self._allowance = float(BURST_FRAMES)
        self._counted_at = clock.steady()
        self._closing: Close | None = None
        self._closer: asyncio.Task[bool] | None = None

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        try:
            await self.response.prepare(self._request)
        except ConnectionError:  # It has gone already, which is nothing to log.
            raise web.HTTPBadRequest from None
        with suppress(OSError, AttributeError):
            own = self.response.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BYTES)
        yield
        self.close(Close.STOPPING)
        assert self._closer is not None
        await self._closer

    async def receive(self) -> str | None:
        """Returns the next text, or None once it closes. Pings count against the limit too."""
        while not self._closing:
            message = await self.response.receive()
            if self._closing or message.type in _ENDINGS:
                break
            if not self._is_within_rate():
                self.close(Close.TOO_FAST)
            elif message.type is WSMsgType.TEXT:
                text: str = message.data
                return text
            elif message.type is WSMsgType.PING:
                self._write(bytes(message.data), WSMsgType.PONG)
            elif message.type is not WSMsgType.PONG:
                self.close(Close.BAD_FRAME)
        return None

    def send(self, text: bytes) -> None:
        """Sends text that is already in UTF-8."""
        self._write(text, WSMsgType.TEXT)

    def _write(self, data: bytes, kind: WSMsgType) -> None:
        if self._closing or (transport := self._request.transport) is None:
            return
        if transport.get_write_buffer_size() + len(data) > UNSENT_BYTES:
            self.close(Close.TOO_SLOW)
            return
        # With no compression and no limit it never waits, so it needs no task to run it.
        try:  # noqa: SIM105 (`suppress` would cost as much as the frame does)
            self.response.send_frame(data, kind).send(None)
        except (StopIteration, ConnectionError):
            pass

    def close(self, why: Close) -> None:
        """Closes the socket after what has been sent. If that takes long, the connection is cut."""
        if self._closing is None:
            self._closing, self._closer = why, asyncio.create_task(self.response.close(code=why))
            asyncio.get_running_loop().call_later(2 * _CLOSING_SECONDS, self._cut)

    def _cut(self) -> None:
        if transport := self._request.transport:
            transport.abort()

    def _is_within_rate(self) -> bool:
        now = self._clock.steady()
        earned = (now - self._counted_at) * FRAMES_A_SECOND
        self._allowance, self._counted_at = min(self._allowance + earned, BURST_FRAMES) - 1, now
        return self._allowance >= 0 or not self._limited
