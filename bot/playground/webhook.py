"""Delivery of updates by POST, to an address on this machine only."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

from aiohttp import ClientError, ClientSession, ClientTimeout, TCPConnector
from yarl import URL

from bot.playground.errors import Json, bad_request, conflict
from bot.playground.faults import Faults
from bot.playground.updates import Pending, Updates
from bot.playground.users import without_none

_SECRET = re.compile(r"[A-Za-z0-9_-]{0,256}")
_LONGEST_RETRY = 120
_LOOK_AGAIN = 0.01  # Real seconds, since the playground's clock may be one that is moved by hand.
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
    """Posts each update to the bot's webhook, and retries ever more slowly until it gets a 200."""

    def __init__(self, updates: Updates, faults: Faults, now: Callable[[], float]) -> None:
        self._updates = updates
        self._faults = faults
        self._now = now
        self._posting: set[int] = set()  # Lanes.
        self._retries: dict[Pending, tuple[int, float]] = {}  # Failures, and when to try again.
        self._task: asyncio.Task[None] | None = None
        self.target: Target | None = None
        self.last_error: str | None = None

    @property
    def is_busy(self) -> bool:
        """Whether it has anything to do before more time passes."""
        return bool(self._posting or self._due())

    def set(self, target: Target) -> None:
        """Sets the webhook. Setting the same again changes nothing, not even a retry's wait."""
        _check(target)
        if target == self.target:
            return
        self.delete()
        if self._faults.dns_is_down:
            raise bad_request(
                "bad webhook: Failed to resolve host: Temporary failure in name resolution"
            )
        self._updates.interrupt(conflict("terminated by setWebhook request"))
        self.target = target
        self._task = asyncio.create_task(self._deliver(target))

    def delete(self) -> None:
        self.target = self.last_error = None
        self._posting, self._retries = set(), {}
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

    def _due(self) -> list[Pending]:
        """Returns the updates to post now. Only two for each connection are in hand at once."""
        if self.target is None or self._faults.outage:
            return []
        connections, now = self.target.max_connections, self._now()
        first_in_lane: dict[int, Pending] = {}
        for pending in self._updates.waiting():
            if len(first_in_lane) == 2 * connections:
                break
            first_in_lane.setdefault(pending.lane, pending)
        due = [
            pending
            for lane, pending in first_in_lane.items()
            if lane not in self._posting and self._retries.get(pending, (0, now))[1] <= now
        ]
        return due[: connections - len(self._posting)]

    async def _deliver(self, target: Target) -> None:
        session = ClientSession(
            connector=TCPConnector(limit=target.max_connections),
            timeout=ClientTimeout(_ANSWER_WITHIN),
            headers={"X-Telegram-Bot-Api-Secret-Token": target.secret} if target.secret else None,
        )
        posting, retries = self._posting, self._retries

        async def attempt(pending: Pending) -> None:
            is_taken = await self._post(session, target.url, pending.update)
            failures, _ = retries.pop(pending, (0, 0))
            if is_taken:
                self._updates.confirm(pending)
            else:
                delay = min(2**failures, _LONGEST_RETRY) if failures else 0
                retries[pending] = (failures + 1, self._now() + delay)
            posting.remove(pending.lane)
            self._updates.arrived.set()

        async with session, asyncio.TaskGroup() as attempts:
            while True:
                self._updates.arrived.clear()
                for pending in self._due():
                    posting.add(pending.lane)
                    attempts.create_task(attempt(pending))
                is_retrying = any(pending in retries for pending in self._updates.waiting())
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_AGAIN if is_retrying else None):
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
