"""One WebSocket, within the limits that keep it from troubling any other."""

import asyncio
import socket
from collections import deque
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
            max_msg_size=FRAME_BYTES + 1, compress=False, autoping=False, timeout=_CLOSING_SECONDS
        )
        self._request = request
        self._clock = clock
        self._limited = limited
        self._allowance = float(BURST_FRAMES)
        self._counted_at = clock.steady()
        self._unsent: deque[tuple[WSMsgType, bytes]] = deque()
        self._unsent_bytes = 0
        self._has_work = asyncio.Event()
        self._closing: Close | None = None

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        try:
            await self.response.prepare(self._request)
        except ConnectionError:  # It has gone already, which is nothing to log.
            raise web.HTTPBadRequest from None
        with suppress(OSError, AttributeError):
            own = self.response.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BYTES)
        writer = asyncio.create_task(self._write())
        try:
            yield
            self.close(Close.STOPPING)
            await writer
        finally:
            writer.cancel()

    async def frames(self) -> AsyncIterator[str]:
        """Ends when the socket closes. Pings and pongs count against the limit too."""
        async for message in self.response:
            if self._closing or message.type is WSMsgType.ERROR:
                return
            if not self._is_within_rate():
                self.close(Close.TOO_FAST)
            elif message.type is WSMsgType.TEXT:
                yield message.data
            elif message.type is WSMsgType.PING:
                self._queue(WSMsgType.PONG, bytes(message.data))
            elif message.type is not WSMsgType.PONG:
                self.close(Close.BAD_FRAME)
            if self._closing:
                return

    def send(self, text: bytes) -> None:
        """Sends text that is already in UTF-8."""
        self._queue(WSMsgType.TEXT, text)

    def close(self, why: Close) -> None:
        """Closes the socket after what is queued. If that takes long, the connection is cut."""
        if self._closing is None:
            self._closing = why
            self._has_work.set()
            asyncio.get_running_loop().call_later(2 * _CLOSING_SECONDS, self._cut)

    def _cut(self) -> None:
        if transport := self._request.transport:
            transport.abort()

    def _queue(self, kind: WSMsgType, data: bytes) -> None:
        if self._closing:
            return
        self._unsent_bytes += len(data)
        if self._unsent_bytes > UNSENT_BYTES:
            self._unsent.clear()
            self.close(Close.TOO_SLOW)
            return
        self._unsent.append((kind, data))
        self._has_work.set()

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while self._unsent or not self._closing:
                if self._unsent:
                    kind, data = self._unsent.popleft()
                    await self.response.send_frame(data, kind)
                    self._unsent_bytes -= len(data)
                else:
                    self._has_work.clear()
                    await self._has_work.wait()
        await self.response.close(code=self._closing or Close.STOPPING)

    def _is_within_rate(self) -> bool:
        now = self._clock.steady()
        earned = (now - self._counted_at) * FRAMES_A_SECOND
        self._allowance, self._counted_at = min(self._allowance + earned, BURST_FRAMES) - 1, now
        return self._allowance >= 0 or not self._limited
