"""Delivery of updates by POST, to an address on this machine only."""

import asyncio
import re
from dataclasses import dataclass
from ipaddress import ip_address

from aiohttp import ClientError, ClientSession, ClientTimeout, TCPConnector
from yarl import URL

from bot.playground.errors import Json, bad_request, conflict
from bot.playground.faults import Faults
from bot.playground.updates import Pending, Updates
from bot.playground.users import without_none

_SECRET = re.compile(r"[A-Za-z0-9_-]{0,256}")
_FIRST_RETRY, _LONGEST_RETRY = 0.05, 1.0
_ANSWER_WITHIN = 60


@dataclass(frozen=True, slots=True)
class Target:
    """What the bot gave to setWebhook."""

    url: str
    secret: str
    max_connections: int


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


class Webhook:
    """Posts each update to the bot's webhook, and retries until it gets a 200."""

    def __init__(self, updates: Updates, faults: Faults) -> None:
        self._updates = updates
        self._faults = faults
        self._task: asyncio.Task[None] | None = None
        self.target: Target | None = None
        self.last_error: str | None = None

    def set(self, target: Target) -> None:
        _check(target)
        self.delete()
        self._updates.interrupt(conflict("terminated by setWebhook request"))
        self.target = target
        self._task = asyncio.create_task(self._deliver(target))

    def delete(self) -> None:
        self.target = self.last_error = None
        if self._task:
            self._task.cancel()

    async def close(self) -> None:
        self.delete()
        if self._task:
            await asyncio.wait([self._task])

    def info(self) -> Json:
        return without_none(
            url=self.target.url if self.target else "",
            has_custom_certificate=False,
            pending_update_count=self._updates.unconfirmed,
            max_connections=self.target.max_connections if self.target else None,
            last_error_message=self.last_error,
            allowed_updates=self._updates.allowed or None,
        )

    async def _deliver(self, target: Target) -> None:
        session = ClientSession(
            connector=TCPConnector(limit=target.max_connections),
            timeout=ClientTimeout(_ANSWER_WITHIN),
            headers={"X-Telegram-Bot-Api-Secret-Token": target.secret} if target.secret else None,
        )
        delays: dict[int, float] = {}
        busy: set[int] = set()

        async def attempt(pending: Pending) -> None:
            if await self._post(session, target.url, pending.update):
                self._updates.confirm(pending)
                delays.pop(pending.lane, None)
            else:
                delay = delays.get(pending.lane, _FIRST_RETRY)
                delays[pending.lane] = min(2 * delay, _LONGEST_RETRY)
                await asyncio.sleep(delay)
            busy.remove(pending.lane)
            self._updates.arrived.set()

        async with session, asyncio.TaskGroup() as attempts:
            while True:
                self._updates.arrived.clear()
                for pending in self._updates.waiting():
                    if self._faults.outage or len(busy) >= target.max_connections:
                        break
                    if pending.lane not in busy:
                        busy.add(pending.lane)
                        attempts.create_task(attempt(pending))
                await self._updates.arrived.wait()

    async def _post(self, session: ClientSession, url: str, update: Json) -> bool:
        await asyncio.sleep(self._faults.latency / 2)
        try:
            async with session.post(url, json=update, allow_redirects=False) as response:
                if response.status == 200:
                    return True
                status = f"{response.status} {response.reason}"
                self.last_error = f"Wrong response from the webhook: {status}"
        except (ClientError, TimeoutError):
            self.last_error = "Connection failed"
        return False


def _check(target: Target) -> None:
    try:
        url = URL(target.url)
    except ValueError:
        raise bad_request("invalid webhook URL specified") from None
    if url.scheme not in ("http", "https") or not is_loopback(url.host):
        raise bad_request("bad webhook: the playground calls loopback addresses only")
    if not _SECRET.fullmatch(target.secret):
        raise bad_request("secret token contains unallowed characters")
