"""The connection to the Bot API. Nothing else may touch python-telegram-bot's private names."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from secrets import token_hex
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
from telegram import Bot
from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData

_READ_SECONDS = 5.0
_SEND_SECONDS = 10.0  # To connect and to upload.
_DOWNLOAD_SECONDS = 20.0
_CONNECTIONS = 100
_ESCAPES = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})


class FileTooBig(Exception):
    """The file is past the size that the caller allows."""


class FileUnavailable(Exception):
    """Telegram did not hand the file over. Sending it again may help."""


def new_bot(token: str, api_url: str) -> Bot:
    request = _Request(api_url)
    return Bot(
        token,
        base_url=f"{api_url}/bot",
        base_file_url=f"{api_url}/file/bot",  # Left out, the token would go to Telegram's own host.
        request=request,
        get_updates_request=request,
    )


async def post(bot: Bot, method: str, fields: dict[str, Any], *, seconds: float) -> Any:
    """Calls a method with plain JSON both ways, and waits so long for the answer.

    PTB's public methods build objects that cost more CPU than the call, and one update that they
    cannot parse would fail its whole batch for ever.
    """
    return await bot._post(method, fields, read_timeout=seconds)


async def download(bot: Bot, file_id: str, most_bytes: int) -> bytes:
    """Returns a file that someone sent. Raises FileTooBig or FileUnavailable.

    PTB's own download has no limit, puts the token in the file's path, and takes a 404 for a wrong
    token.
    """
    request = bot.request
    assert isinstance(request, _Request)
    try:
        file = await post(bot, "getFile", {"file_id": file_id}, seconds=_DOWNLOAD_SECONDS)
        if file.get("file_size", 0) > most_bytes:
            raise FileTooBig
        if not file.get("file_path"):
            raise FileUnavailable("the file has no path")
        return await request.fetch(f"{bot.base_file_url}/{quote(file['file_path'])}", most_bytes)
    except TelegramError as error:
        if isinstance(error, BadRequest) and "too big" in error.message.lower():
            raise FileTooBig from None
        raise FileUnavailable(type(error).__name__) from None


def seconds_to_wait(error: RetryAfter) -> float:
    # The public property warns that it is turning from an int into a timedelta.
    wait: timedelta = error._retry_after
    return wait.total_seconds()


class _Request(BaseRequest):
    """Makes PTB's calls with aiohttp. PTB's own class, on httpx, costs several times the CPU."""

    def __init__(self, api_url: str) -> None:
        self._url = urlsplit(api_url)
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return _READ_SECONDS

    async def initialize(self) -> None:
        if self._session is None:
            connector = aiohttp.TCPConnector(limit=_CONNECTIONS, ssl=self._trust())
            self._session = aiohttp.ClientSession(connector=connector, proxy=self._proxy())

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        *_: Any,
        **__: Any,
    ) -> tuple[int, bytes]:
        if self._session is None:
            raise NetworkError("the connection is closed")
        seconds = read_timeout if isinstance(read_timeout, int | float) else _READ_SECONDS
        timeout = aiohttp.ClientTimeout(total=_SEND_SECONDS + seconds, sock_read=seconds)
        content_type, body = _encode(request_data or RequestData())
        with _own_errors():
            async with self._session.request(
                method, url, data=body, headers={"Content-Type": content_type}, timeout=timeout
            ) as response:
                return response.status, await response.read()

    async def fetch(self, url: str, most_bytes: int) -> bytes:
        """Downloads a file, and stops at the limit whatever size was promised."""
        if self._session is None:
            raise NetworkError("the connection is closed")
        timeout = aiohttp.ClientTimeout(total=_DOWNLOAD_SECONDS)
        content = bytearray()
        with _own_errors():
            async with self._session.get(url, timeout=timeout, allow_redirects=False) as response:
                if response.status != 200:
                    raise FileUnavailable(f"HTTP {response.status}")
                async for chunk in response.content.iter_any():
                    content += chunk
                    if len(content) > most_bytes:
                        raise FileTooBig
        return bytes(content)

    def _trust(self) -> ssl.SSLContext | bool:
        """Returns the system's certificates with certifi's, since some Pythons come with none."""
        if self._url.scheme != "https":
            return True
        context = ssl.create_default_context()
        context.load_verify_locations(certifi.where())
        return context

    def _proxy(self) -> str | None:
        """Returns the proxy that the environment names. aiohttp would look on every call."""
        proxies = {} if proxy_bypass(self._url.hostname or "") else getproxies()
        proxy = proxies.get(self._url.scheme) or proxies.get("all")
        return f"http://{proxy}" if proxy and "://" not in proxy else proxy


@contextmanager
def _own_errors() -> Iterator[None]:
    """Replaces aiohttp's errors with PTB's, since they may quote the URL and so the token."""
    try:
        yield
    except TimeoutError:
        raise TimedOut from None
    except aiohttp.ClientConnectorError as error:
        raise NetworkError(f"cannot connect to {error.host}: {error.os_error}") from None
    except (aiohttp.ClientError, OSError) as error:
        raise NetworkError(type(error).__name__) from None


def _encode(data: RequestData) -> tuple[str, bytes]:
    """Returns a call's content type and whole body. aiohttp's streaming form is far slower."""
    if not data.contains_files:
        return "application/json", data.json_payload
    parts = [(f'name="{name}"', text.encode()) for name, text in data.json_parameters.items()]
    for name, (filename, content, mime_type) in data.multipart_data.items():
        assert isinstance(content, bytes)
        header = f'name="{name}"; filename="{filename.translate(_ESCAPES)}"'
        parts.append((f"{header}\r\nContent-Type: {mime_type}", content))
    boundary = token_hex(16)
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {header}\r\n\r\n".encode()
        + content
        + b"\r\n"
        for header, content in parts
    )
    return f"multipart/form-data; boundary={boundary}", body + f"--{boundary}--\r\n".encode()
