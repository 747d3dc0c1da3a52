"""Trouble on demand: latency, outages, and calls that fail by script or by chance."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from bot.playground.errors import ApiError, bad_gateway, too_many_requests
from bot.playground.updates import Updates


class Fault(Enum):
    """A way for a call to fail through no fault of the bot."""

    BAD_GATEWAY = auto()
    DROPPED = auto()
    """The connection ends before the call takes effect."""
    REPLY_LOST = auto()
    """The connection ends after the call took effect."""
    FLOOD = auto()


@dataclass(slots=True)
class _Scripted:
    failure: Fault | ApiError
    method: str | None
    chat_id: int | None
    times: int


class Faults:
    """The failures and delays to inject into the bot's calls."""

    def __init__(self, updates: Updates) -> None:
        self._updates = updates
        self._outage = False
        self._scripted: list[_Scripted] = []
        self._rate = 0.0
        self._kinds = tuple(Fault)
        self._random = Random(0)
        self.latency = 0.0
        """Real seconds that a call takes: half before its effect, half after."""
        self.hang = 0.0
        """Real seconds of silence before a connection ends. Enough of them make a time-out."""
        self.retry_after = 1
        self.dns_is_down = False
        """While true, the webhook's host cannot be found: setWebhook gets a 400."""

    @property
    def outage(self) -> bool:
        """While true, every call gets a 502 and no webhook is called."""
        return self._outage

    @outage.setter
    def outage(self, down: bool) -> None:
        self._outage = down
        if down:
            self._updates.interrupt(bad_gateway())
        self._updates.arrived.set()

    def at_random(
        self, rate: float, seed: int = 0, kinds: tuple[Fault, ...] = tuple(Fault)
    ) -> None:
        """Makes the share `rate` of all calls fail, each in one of these ways."""
        self._rate, self._random, self._kinds = rate, Random(seed), kinds

    def fail_next(
        self,
        failure: Fault | ApiError,
        method: str | None = None,
        chat_id: int | None = None,
        times: int = 1,
    ) -> None:
        """Fails the next matching calls. Without a method, any but getUpdates matches."""
        self._scripted.append(_Scripted(failure, method, chat_id, times))

    def for_call(self, method: str, chat_id: int | None) -> Fault | ApiError | None:
        """Returns what goes wrong with this call: an error to send, or a lost connection."""
        failure = Fault.BAD_GATEWAY if self._outage else self._next_scripted(method, chat_id)
        if not failure and self._rate and self._random.random() < self._rate:
            failure = self._random.choice(self._kinds)
            if failure is Fault.FLOOD and not method.startswith(("send", "edit")):
                failure = Fault.BAD_GATEWAY
        if failure is Fault.FLOOD:
            return too_many_requests(self.retry_after)
        return bad_gateway() if failure is Fault.BAD_GATEWAY else failure

    def _next_scripted(self, method: str, chat_id: int | None) -> Fault | ApiError | None:
        for script in self._scripted:
            is_method = method == script.method if script.method else method != "getUpdates"
            if is_method and script.chat_id in (None, chat_id):
                script.times -= 1
                if not script.times:
                    self._scripted.remove(script)
                return script.failure
        return None
