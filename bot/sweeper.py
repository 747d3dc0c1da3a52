"""Acts on the deadlines that have come."""

import asyncio
import logging
import math
from dataclasses import replace

from bot.chat.intake.hearing import HEARTBEAT_SECONDS, Hearing
from bot.chat.intake.inbox import Dispatcher
from bot.services.work import DeadlineHandlers, Runner, Work
from bot.tasks import Tasks
from storage.database import Transaction
from storage.deadlines import Deadline
from storage.errors import Damaged

_MOST_AT_ONCE = 32
_RECHECK_SECONDS = 1.0
_RETRY_SECONDS = 30.0
_BEATS_IN_A_WAIT = 100  # A wait of two weeks needs no proof every few seconds.
_REST_FACTOR = 2  # So the background takes at most a third of the time.
_LONGEST_REST = 2.0

_log = logging.getLogger(__name__)


class Sweeper:
    """Runs each deadline's handler when it falls due, and again later if that fails."""

    def __init__(
        self,
        runner: Runner,
        handlers: DeadlineHandlers,
        hearing: Hearing,
        dispatcher: Dispatcher,
        tasks: Tasks,
    ) -> None:
        self._runner = runner
        self._clock = runner.clock
        self._handlers = handlers
        self._hearing = hearing
        self._dispatcher = dispatcher
        self._tasks = tasks
        self._acting: set[Deadline] = set()
        self._wake = asyncio.Event()
        self._next_sweep = math.inf
        self._next_probe = 0.0  # By the steady clock.
        self._is_background_busy = False

    def after_commit(self, tx: Transaction) -> None:
        if tx.deadlines.earliest_set < self._next_sweep:
            self._wake.set()

    def wake(self) -> None:
        self._wake.set()

    async def run(self) -> None:
        while True:
            self._wake.clear()
            self._next_sweep = math.inf
            self._next_sweep = await self._runner.read(self._sweep)
            await self._clock.sleep(self._next_sweep - self._clock.now(), self._wake)

    async def _sweep(self, tx: Transaction) -> float:
        """Returns when to look again."""
        now = self._clock.now()
        heard_until = min(self._hearing.until, self._dispatcher.oldest_unhandled)
        for deadline in await tx.deadlines.due(now, heard_until, _MOST_AT_ONCE):
            if deadline not in self._acting and len(self._acting) < _MOST_AT_ONCE:
                self._acting.add(deadline)
                self._tasks.spawn(self._act(deadline))
        if not self._is_background_busy and (first := await tx.deadlines.due_in_background(now)):
            self._is_background_busy = True
            self._tasks.spawn(self._act_in_background(first))
        next_due, players_time = await tx.deadlines.upcoming(now)
        look_at = math.inf
        if players_time < math.inf:
            # While a clock runs, keep proof that the bot can hear, above all when it runs out.
            beat = max(HEARTBEAT_SECONDS, (players_time - self._hearing.until) / _BEATS_IN_A_WAIT)
            look_at = min(players_time, self._hearing.until + beat)
            if self._hearing.until < look_at <= now and self._next_probe <= self._clock.steady():
                self._next_probe = math.inf
                self._tasks.spawn(self._probe())
            look_at = look_at if look_at > now else now + _RECHECK_SECONDS
        return min(look_at, next_due)

    async def _probe(self) -> None:
        began, began_at = self._clock.steady(), self._clock.now()
        await self._hearing.probe()
        self._next_probe = began if self._hearing.until >= began_at else began + _RECHECK_SECONDS
        self._wake.set()

    async def _act_in_background(self, deadline: Deadline) -> None:
        """One at a time, so that a person's tap never queues behind more than one."""
        began = self._clock.steady()
        await self._carry_out(deadline)
        await self._clock.sleep(min(_REST_FACTOR * (self._clock.steady() - began), _LONGEST_REST))
        self._is_background_busy = False
        self._wake.set()

    async def _act(self, deadline: Deadline) -> None:
        await self._carry_out(deadline)
        self._acting.remove(deadline)
        self._wake.set()

    async def _carry_out(self, deadline: Deadline) -> None:
        async def act(work: Work) -> None:
            if await work.tx.deadlines.take(deadline):
                await self._handlers[deadline.kind](work, deadline)

        async def put_off(work: Work) -> None:
            if await work.tx.deadlines.take(deadline):
                await work.tx.deadlines.set(replace(deadline, due_at=work.now + _RETRY_SECONDS))

        try:
            await self._runner.run(act)
        except Damaged:
            raise
        except Exception:
            _log.exception("The %s deadline of %d failed.", deadline.kind, deadline.subject)
            await self._runner.run(put_off)
