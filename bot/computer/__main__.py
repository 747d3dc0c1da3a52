"""The worker process: runs the jobs on its standard input in order, until that closes."""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread

from bot.computer.worker import HEADER

_Jobs = SimpleQueue[Callable[[], object]]


def _listen(jobs: _Jobs) -> None:
    """Reads jobs in its own thread, so that the bot's exit is noticed even during a job."""
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(job: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps((job(), None))
    except Exception as error:
        # Its message is left out of the log, because it might name a card.
        where = "".join(traceback.format_tb(error.__traceback__))
        return pickle.dumps((None, f"{type(error).__name__}\n{where}"))


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops this.
    # The uncompiled stand-in has people waiting, so it must not give way to the compiler.
    if sys.platform != "win32" and "NUMBA_DISABLE_JIT" not in os.environ:
        os.nice(10)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not spoil an answer.
    jobs = _Jobs()
    Thread(target=_listen, args=[jobs], daemon=True).start()
    try:
        while True:
            answer = _answer(jobs.get())
            answers.write(HEADER.pack(len(answer)) + answer)
            answers.flush()
    finally:
        os._exit(0)


_serve()
