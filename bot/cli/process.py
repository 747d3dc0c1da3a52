"""The bot as a process: its log, its signals and its exit."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Timer

from telegram.error import InvalidToken

from bot.app import Parts, running
from bot.config import CannotRun, Settings, rejected_token
from bot.operations.garbage import Collector
from bot.operations.logs import start_logging
from bot.operations.open_files import raise_limit
from storage.errors import BadFile

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

_STOP_SECONDS = 4.0

_log = logging.getLogger(__name__)


def run_until_stopped(
    settings: Settings, parts: Parts | None = None, warnings: Sequence[str] = ()
) -> None:
    """Runs the bot until SIGTERM or Ctrl-C. `warnings` are logged once it has started."""
    start_logging(settings)
    if settings.web_url:
        raise_limit()
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(_serve(settings, parts, warnings))
    except (KeyboardInterrupt, asyncio.CancelledError):
        _log.info("Stopped.")
    except InvalidToken:
        raise rejected_token() from None
    except (CannotRun, BadFile):
        raise
    except Exception:  # Python's own traceback could quote the token or a card.
        _log.exception("A fault that the bot cannot work round:")
        raise CannotRun("The bot has stopped. Nothing is lost: start it again.") from None


async def _serve(settings: Settings, parts: Parts | None, warnings: Sequence[str]) -> None:
    _stop_on_signals()
    async with running(settings, parts) as app:
        for warning in warnings:
            _log.warning("%s", warning)
        collector = Collector(app.sockets.count) if app.sockets else Collector()
        app.runner.on_commit.append(lambda _: collector.note_job())
        await app.tasks.watch()


def _stop_on_signals() -> None:
    serving = asyncio.current_task()
    assert serving is not None

    def stop() -> None:
        serving.cancel()
        # A thread can hang, as on a name look-up. Every commit is on the disk, so this is safe.
        last_resort = Timer(_STOP_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()

    with suppress(NotImplementedError):  # On Windows.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)
