"""A low-priority process that runs jobs in order. It may be slow, die or hang without harm."""

import asyncio
import logging
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from struct import Struct
from typing import Any, TypeVar

HEADER = Struct("!I")  # The length of the answer that follows.
MOST_WAITING = 40
HUNG_AFTER = 30.0  # Seconds with jobs waiting and no answer.
RESTART_GAP = 30.0  # Seconds between starts, so that a broken install costs little.

_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")


class Unavailable(Exception):
    """The job was refused, or failed."""


class Worker:
    """Starts the worker process, sends it jobs, and restarts it when it dies or hangs.

    Jobs and their results must pickle. Each new process first runs `prepare`, with `environment`
    added to the bot's own.
    """

    def __init__(
        self, prepare: Callable[[], object], clock: Callable[[], float], **environment: str
    ) -> None:
        self._environment = environment
        self._prepare = prepare
        self._clock = clock
        self._task: asyncio.Task[None] | None = None
        self._jobs: asyncio.StreamWriter | None = None  # Only while the process is prepared.
        self._waiting: deque[asyncio.Future[Any]] = deque()
        self._settled = asyncio.Event()
        self._next_start = float("-inf")
        self._last_progress = 0.0

    @property
    def is_ready(self) -> bool:
        return self._jobs is not None

    def start(self) -> None:
        """Starts the process without waiting, unless it is running or was started just now."""
        if (self._task is None or self._task.done()) and self._clock() >= self._next_start:
            self._next_start = self._clock() + RESTART_GAP
            self._settled.clear()
            self._task = asyncio.create_task(self._supervise(), name="thinking")

    async def ready(self) -> bool:
        """Waits for the process to start, and says whether it did."""
        self.start()
        await self._settled.wait()
        return self.is_ready

    async def run(self, job: Callable[[], _Result]) -> _Result:
        """Runs a job in the process. Raises `Unavailable` if it is refused or fails."""
        self.start()
        if not self._waiting:
            self._last_progress = self._clock()
        elif self._clock() - self._last_progress > HUNG_AFTER:
            _log.warning("The computer's thinking has hung, so it will be restarted")
            await self.stop()
        if self._jobs is None or self._jobs.is_closing() or len(self._waiting) >= MOST_WAITING:
            raise Unavailable
        self._jobs.write(pickle.dumps(job))
        result: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._waiting.append(result)
        return await result

    async def close(self) -> None:
        self._next_start = float("inf")
        await self.stop()

    async def stop(self) -> None:
        """Ends the process, and fails the jobs that wait for it. It may be started again."""
        if self._task is not None:
            if not self._task.cancelling():
                self._task.cancel()
            await asyncio.wait([self._task])
        self._settled.set()

    async def _supervise(self) -> None:
        process = None
        try:
            process = await _spawn(self._environment)
            await self._converse(process)
        except (OSError, EOFError, Unavailable) as error:
            _log.warning("The strong player's process stopped: %s", type(error).__name__)
        finally:
            self._jobs = None
            self._settled.clear()
            while self._waiting:
                if not (result := self._waiting.popleft()).done():
                    result.set_exception(Unavailable())
            if process is not None:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
            self._settled.set()

    async def _converse(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        process.stdin.write(pickle.dumps(self._prepare))
        if isinstance(await _next_answer(process.stdout), Unavailable):
            raise Unavailable
        self._jobs = process.stdin
        self._settled.set()
        while True:
            answer = await _next_answer(process.stdout)
            self._last_progress = self._clock()
            result = self._waiting.popleft()
            if result.done():  # Whoever asked has stopped waiting.
                continue
            if isinstance(answer, Unavailable):
                result.set_exception(answer)
            else:
                result.set_result(answer)


async def _spawn(environment: dict[str, str]) -> asyncio.subprocess.Process:
    settings = {name: text for name, text in os.environ.items() if not name.startswith("BRISCOLA_")}
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.computer"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        cwd=Path(__file__).parents[2],  # So that `bot` is this one, wherever the user stands.
        env=settings | environment | {"OPENBLAS_NUM_THREADS": "1"},
    )


async def _next_answer(answers: asyncio.StreamReader) -> object:
    (length,) = HEADER.unpack(await answers.readexactly(HEADER.size))
    result, failure = pickle.loads(await answers.readexactly(length))
    if failure is None:
        return result
    _log.error("The computer's thinking failed: %s", failure)
    return Unavailable()
