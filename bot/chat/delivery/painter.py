"""Paints pictures and sheets in threads, so that the event loop goes on."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.pictures.scenes import PrintScene, Scene

_TURN_PATIENCE = 0.25  # Seconds that a turn waits for its picture.
_PATIENCE = 3.0
_WARM_UP_AFTER = 2.0  # Seconds in which the CPU is for the taps that waited through a restart.
_log = logging.getLogger(__name__)


class Painter:
    """Draws pictures off the event loop, and never waits long for one."""

    def __init__(self, *, patient: bool = False) -> None:
        """A patient one waits however long a picture takes, as tests need. It never warms up."""
        self._patient = patient
        # So that a turn never queues behind a large bracket.
        self._for_turns = ThreadPoolExecutor(1, "turn painter")
        self._for_the_rest = ThreadPoolExecutor(2, "painter")  # The warm-up takes one.

    async def warm_up(self) -> None:
        if self._patient:
            return
        await asyncio.sleep(_WARM_UP_AFTER)
        try:
            await asyncio.wrap_future(self._for_the_rest.submit(_warm_up))
        except Exception:
            _log.exception("Pictures cannot be drawn, so messages go out as text.")

    async def paint(self, scene: Scene, *, is_turn: bool) -> bytes | None:
        """None if it fails or takes too long."""
        thread = self._for_turns if is_turn else self._for_the_rest
        patience = _TURN_PATIENCE if is_turn else _PATIENCE
        try:
            async with asyncio.timeout(None if self._patient else patience):
                return await asyncio.wrap_future(thread.submit(_render, scene))
        except TimeoutError:
            return None
        except Exception as error:  # Its message might name a card.
            _log.error("A %s could not be drawn: %s", type(scene).__name__, type(error).__name__)
            return None

    async def blank(self) -> bytes:
        return await asyncio.wrap_future(self._for_the_rest.submit(_blank))

    def close(self) -> None:
        for thread in (self._for_turns, self._for_the_rest):
            thread.shutdown(wait=False, cancel_futures=True)


# Pillow is imported in a thread, so that start-up does not wait for it.
def _warm_up() -> None:
    from bot.pictures.render import warm_up

    warm_up()


def _blank() -> bytes:
    from bot.pictures.render import blank

    return blank()


def _render(scene: Scene) -> bytes:
    from bot.pictures.render import render

    return render(scene)


def print_pdf(scene: PrintScene) -> bytes:
    from bot.pictures import printing

    return printing.print_pdf(scene)
